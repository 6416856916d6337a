// Everything decided about a level before it is built. The stages read nothing else.
#pragma once

#include "crossfire/map_file.h"
#include "input/ornaments.h"
#include "input/style.h"
#include "input/templates.h"
#include "manifest/condition.h"
#include "manifest/keys.h"

typedef struct Layout Layout;
typedef struct Junction Junction;

enum { MIRROR_LEFT_RIGHT = 1, MIRROR_TOP_BOTTOM = 2 }; // the `symmetry` key, less one

typedef enum {
    ORIENTATION_DOWN = 1,
    ORIENTATION_UP,
    ORIENTATION_RIGHT,
    ORIENTATION_LEFT,
    ORIENTATION_NORTH,
    ORIENTATION_SOUTH,
} Orientation;

// A hand-made room, proven by itself and ready to paste.
typedef struct {
    const char *name;
    int width, height;
    PlacedList objects;
    bool *has_floor;    // of its own, row by row
    LIST(Field) header; // a shop's settings, which the level's map must take over
} HandMadeRoom;

enum { MOST_LAYOUT_SETTINGS = 8 };

typedef struct {
    const Layout *layout;
    int options1, options2;
    int settings[MOST_LAYOUT_SETTINGS]; // in the order in which the layout lists them
    const Templates *templates;         // of a patchwork
    int width, height;
    int mirrors;
    bool doubled;
    const HandMadeRoom *room; // or NULL
} Shape;

typedef enum { WAY_BACK, WAY_ON, WAY_SIDE, WAYS } WayKind;

// Where an exit leads.
typedef struct {
    const char *path;   // NULL if the level has no such exit
    Junction *junction; // NULL if that is another generated level
} Destination;

// A style is NULL where it is turned off.
typedef struct {
    const Style *floor, *wall, *monsters, *decor, *fountains;
    const Style *horizontal_doors, *vertical_doors;
    const Style *exits[WAYS];
    const Style *chests, *traps, *treasure;
    const Ornaments *ornaments;
    const char *treasure_list;      // the game's, in place of a treasure style
    const char *names[STYLE_KINDS]; // as a manifest would give them
} Styles;

// The archetypes that the stages place by themselves.
typedef struct {
    const Object *sign, *key, *fountain, *loose_treasure;
    const Object *horizontal_lock, *vertical_lock, *horizontal_door, *vertical_door;
} Props;

typedef struct {
    const char *code; // players carry spare keys far, so no two locks anywhere share one
    const char *key_name;
    const char *message; // what its door says
} Lock;

// A level's part in its chain's quest. All of it is empty without one.
typedef struct {
    const char *sign;
    Lock key, side_key; // to a seal, and lying here or in the side dungeon
    // On the last level:
    const HandMadeRoom *sanctum;
    LIST(Lock) seals; // from the outermost
    const char *boss, *lair_message;
} QuestPart;

// A hand-edited map that takes the level's place.
typedef struct {
    const MapFile *map;
    const Placed *exits[WAYS]; // among its objects, or NULL
} HandEdit;

typedef struct LevelPlan {
    const char *chain;
    int number;
    const char *path;
    const char *parent; // of a side dungeon, the path of the level that leads to it
    const char *dungeon_name;
    Source source; // the section that asks for it
    Seed seed;
    Shape shape;
    Orientation orientation;
    int difficulty, darkness;
    unsigned treasure_options;
    int trap_chance, decor_percent;
    bool outdoor, multiple_floors, sign;
    Styles styles;
    const Props *props;
    const Object *final_exit; // in place of the style's way on, or NULL
    Destination destinations[WAYS];
    QuestPart quest;
    Requirements requirements;    // the whole chain's
    Strings inherited;            // the keys that were filled in from the origin's exit
    const HandEdit *edit;         // or NULL
    const struct LevelPlan *side; // or NULL
} LevelPlan;

static inline bool plan_has_treasure(const LevelPlan *plan)
{
    return plan->styles.treasure || plan->styles.treasure_list;
}

// NULL for a quest's sanctum too, which takes a room's place but is built like the rest.
static inline const HandMadeRoom *plan_hand_made_room(const LevelPlan *plan)
{
    return plan->quest.sanctum ? NULL : plan->shape.room;
}
