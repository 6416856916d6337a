// Everything decided about a level before it is built. The stages read nothing else.
#pragma once

#include "manifest/condition.h"
#include "manifest/keys.h"
#include "model/game.h"
#include "model/hand_made_room.h"
#include "model/landscape.h"
#include "model/ornaments.h"
#include "model/scene.h"
#include "model/templates.h"

typedef struct Flow Flow;
typedef struct Layout Layout;
typedef struct RoomTemplate RoomTemplate;

typedef struct Generator Generator;

enum { MIRROR_LEFT_RIGHT = 1, MIRROR_TOP_BOTTOM = 2 }; // the `symmetry` key, less one

typedef enum {
    ORIENTATION_DOWN = 1,
    ORIENTATION_UP,
    ORIENTATION_RIGHT,
    ORIENTATION_LEFT,
    ORIENTATION_NORTH,
    ORIENTATION_SOUTH,
} Orientation;

enum { MOST_LAYOUT_SETTINGS = 8 };

typedef struct {
    const Layout *layout;
    int options1, options2;
    int settings[MOST_LAYOUT_SETTINGS]; // in the order in which the layout lists them
    const Templates *templates;         // of a patchwork
    const Flow *flow;                   // that the level is laid out from, or NULL
    const RoomTemplate *flow_room;      // `room`, made ready to be one of the flow's
    int width, height;                  // with a flow, each is 0 to be as large as it needs
    Source size_source;                 // the line to blame if a flow does not fit
    int mirrors;
    bool doubled;
    const HandMadeRoom *room; // or NULL
} Shape;

typedef enum {
    WAY_BACK,
    WAY_ON,
    WAY_SIDE,   // to the level's side dungeon
    WAY_BRANCH, // to the first level of a chain that starts here
    WAY_REJOIN, // to the last level of a chain that ends here
    WAYS,
} Way;

enum { FIRST_SIDE_PORT = WAY_SIDE };

extern const char *const WAY_NAMES[WAYS];

// Where a chain meets a hand-made map.
typedef struct {
    Point arrival; // on that map
    Source source;
    const char *unpatched; // why that map lacks the exit to the chain that it should have, or NULL
    // How a person would write that exit, as in "add an exit by hand, with ...".
    const char *(*explain_exit)(Arena *arena, Target target);
    // Set once the chain's level is linked, for the exit that leads to it from that map:
    Target way_in;
    const Entity *look; // for an exit that has to be added
} Junction;

// One level of a pack.
typedef struct {
    size_t chain; // its place in the plan
    int number;
    bool is_side; // the side dungeon of that level
} LevelId;

// A way in and out of a level.
typedef struct {
    Way way;
    const char *path;   // where it leads; NULL if it is only a square, with no exit
    Junction *junction; // if it leads to a hand-made map
    LevelId level;      // otherwise
    Way far_way;        // of the port that it meets on that level
    const Style *exits;
    const Entity *exit;  // in place of one of those, or NULL
    const Placed *drawn; // in a hand-edited level, where that exit was drawn; or NULL
} PortPlan;

// A style is NULL where it is turned off.
typedef struct {
    const Style *floor, *wall, *monsters, *decor, *fountains, *terrain;
    const Style *horizontal_doors, *vertical_doors;

    const Style *chests, *traps, *treasure;
    const Ornaments *ornaments;
    const char *treasure_list;      // the game's, in place of a treasure style
    const char *names[STYLE_KINDS]; // as a manifest would give them
} Styles;

typedef struct {
    const char *code; // players carry spare keys far, so no two locks anywhere share one
    const char *key_name;
    const char *message; // what its door says
} Lock;

// A level's part in its chain's quest. All of it is empty without one.
typedef struct {
    const char *sign;
    bool has_seals;     // on any level of the chain
    Lock key, side_key; // to a seal, and lying here or in the side dungeon
    // On the last level:
    const HandMadeRoom *sanctum;
    LIST(Lock) seals; // from the outermost
    const char *boss, *lair_message;
} QuestPart;

typedef enum { PACING_RISING, PACING_WAVES, PACING_EVEN, PACINGS } Pacing;

enum { UNSET = -1 };

// What the manifest asks of a level's monsters, treasure and decor.
typedef struct {
    int threat, threat_increase; // each may be UNSET
    Source threat_source;
    Pacing pacing;
    int loot, decor_density;   // percent of the usual
    bool has_treasure_options; // and so they are not only the generator's own draw
    bool scatters_decor;
    bool has_game_balance;
} Stocking;

static inline bool is_threat_asked(const Stocking *stocking)
{
    return stocking->threat != UNSET || stocking->threat_increase != UNSET;
}

typedef struct LevelPlan {
    LevelId id;
    const char *chain;
    int number;
    const char *path;
    const char *parent; // of a side dungeon, the path of the level that leads to it
    const char *dungeon_name;
    Fields map_properties; // the game's own, for its map
    Source source;         // the section that asks for it
    Seed seed;
    Shape shape;
    LandscapePlan landscape;
    Orientation orientation;
    int difficulty, darkness;
    unsigned treasure_options;
    int trap_chance, decor_percent, terrain_percent;
    bool outdoor, multiple_floors, sign;
    Stocking stocking;
    Styles styles;
    const Game *game;
    const Generator *generator;
    // The first two are the way back and the way on, so those values of Way are their numbers.
    // A side dungeon's comes next, if there is one.
    LIST(PortPlan) ports;
    bool has_back_door; // as in a Scene. Where maps reset it is false, since more is proven there.
    QuestPart quest;
    Requirements requirements;    // the whole chain's
    Strings inherited;            // the keys that were filled in from the origin's exit
    const HandMap *edit;          // a hand-edited map that takes the level's place, or NULL
    const struct LevelPlan *side; // or NULL
} LevelPlan;

typedef LIST(const Style *) StyleList;

// The port of the level's side dungeon, or NULL.
PortPlan *plan_side_port(const LevelPlan *plan);
PortPlan *plan_add_side_port(Arena *arena, LevelPlan *plan);
// The styles of entities that the level draws from.
StyleList plan_styles(Arena *arena, const LevelPlan *plan);

static inline bool same_level(LevelId one, LevelId other)
{
    return one.chain == other.chain && one.number == other.number && one.is_side == other.is_side;
}

// Where the way back or the way on leads, or NULL.
static inline const char *plan_way(const LevelPlan *plan, Way way)
{
    return plan->ports.items[way].path;
}

static inline bool plan_has_treasure(const LevelPlan *plan)
{
    return plan->styles.treasure || plan->styles.treasure_list;
}

// NULL for a quest's sanctum too, which takes a room's place but is built like the rest.
static inline const HandMadeRoom *plan_hand_made_room(const LevelPlan *plan)
{
    return plan->quest.sanctum ? NULL : plan->shape.room;
}
