// A level being built: a grid, and lists of objects placed on it.
#pragma once

#include "core/grid.h"
#include "model/level_plan.h"
#include "model/pieces.h"
#include "model/scene.h"

// From the bottom of a square to its top.
typedef enum {
    LAYER_FLOOR,   // row by row, and no more than one to a square
    LAYER_TERRAIN, // and the bridges over it
    LAYER_DECOR,
    LAYER_WALL,
    LAYER_ORNAMENT, // on a wall or on open floor; never blocks by itself
    LAYER_ROOM,     // a hand-made room, in its own order
    LAYER_DOOR,
    LAYER_FIXTURE, // exits, signs and fountains
    LAYER_CHEST,
    LAYER_KEY,
    LAYER_MONSTER,
    LAYERS,
} Layer;

// What the stages tell each other about a square.
enum {
    MARK_TAKEN = 1 << 0, // by an exit, a sign, a chest or a key, or to be left bare
    MARK_CALM = 1 << 1,  // an arrival square or its neighbour
    MARK_MONSTER = 1 << 2,
    MARK_BARRIER = 1 << 3,  // a vault's doorway
    MARK_VAULT = 1 << 4,    // behind one
    MARK_ORNAMENT = 1 << 5, // which decor keeps off
};

typedef LIST(int) Squares;

// A place for concentrated treasure. With a doorway it is a vault: the doorway's squares are
// joined edge to edge, and are the only way to the squares inside.
typedef struct {
    int square;
    Squares doorway, inside;
} Hoard;

// Where one of the plan's ports is.
typedef struct {
    int square; // chosen whether or not there is an exit, so that adding one moves nothing
    // Where its exit is, if it has one. That leads nowhere until the level is linked.
    Layer layer;
    size_t index;
} Port;

// The boxes of a level's rooms neither overlap nor touch, even at a corner.
typedef struct {
    // The rectangle round its floor, which may hold columns, or rock in a round room's corners.
    // A hand-made room's is all its squares, with whatever walls it brings.
    Box box;
    const HandMadeRoom *hand_made; // NULL if the layout drew it. A quest's sanctum has one too.
    const char *name;              // in the level's flow, or NULL
    const char *purpose;           // from the flow or the stock stage, or NULL
} Room;

typedef LIST(Room) Rooms;

// Two rooms that a door or passage joins without crossing a third, by their places in the list.
typedef struct {
    int one, other;
    // A flow's link keeps the order of its rooms, and has these too:
    bool is_one_way; // from `one` to `other`
    bool is_hidden;
    bool is_barred; // by a lock or a gate
} Connection;

// A place that the ornament stage has found and will dress, in every mirrored copy.
typedef struct {
    Situation situation;
    Box box; // in the top left copy; an opening's or a portal's has a jamb at each end
} Motif;

enum { WALL_CLASSES = 3, HIGHEST_WALL = 10 };

// Why an attempt at a level was given up. Nothing else is a reason to try again.
typedef enum {
    ACCEPTED,
    RETRY_NO_SEAM,  // the mirrored copies could not be joined
    RETRY_NO_WAYS,  // no squares for the exits in the direction asked for
    RETRY_TOO_DULL, // the way on lay near the way in
    RETRY_NO_VAULT, // no place for the treasure and its doors
    RETRY_NO_SITE,  // no place for a hand-made room or the way to a side dungeon
    RETRY_NO_SPACE, // the rooms of a flow did not fit the size asked for
    RETRY_UNMET,    // a `require` was not met
    OUTCOMES,
} Outcome;

typedef struct Course Course;
typedef struct FlowSites FlowSites;

struct Level {
    Arena *arena;
    Arena *scratch; // forgets all after each step, and is empty once the level is built
    const LevelPlan *plan;
    Seed seed; // of this attempt
    Grid grid;
    bool has_heart; // the layout leads to a room of its own for the way on
    uint8_t *marks;
    uint8_t *generations; // of the crawler that built each wall, or NULL with other layouts
    // By square, like `marks`, and NULL without an ornament style. Both are 0 but on walls, and on
    // a vault's doorway, which takes after the wall that it stands in.
    uint8_t *wall_classes; // 1, the grandest, to WALL_CLASSES
    uint8_t
        *wall_heights; // the wall's thickness there: 1 to HIGHEST_WALL, so a mass rises in steps
    const Entry *walls[WALL_CLASSES]; // what each class is built of
    LIST(Motif) motifs;
    Rooms rooms;                  // the hand-made ones first: see rooms.h
    LIST(Connection) connections; // none unless the layout or connect_rooms() gives them
    Pieces pieces;                // none on a flat level
    uint8_t *spots; // by square, the SpotKind that the pieces give it; NULL on a flat level
    int *heights;   // by square, of the middle of its floor, in 1/METRE m; NULL on a flat level
    bool floors_have_heights; // their entities say them
    Landscape *landscape;     // or NULL
    LIST(Port) ports;         // one for each of the plan's
    LIST(Hoard) hoards;
    const Quota *quota;       // with `game_balance`, and else NULL
    Course *course;           // see stages/stock/course.h; NULL until it is surveyed
    const char *threat_unmet; // why its monsters miss its threat by more than a tenth, or NULL
    // These are zero unless the level is laid out from a flow:
    const FlowSites *flow_sites;
    Box sanctum_site;     // within its exit room
    int quest_key_square; // where no order of play shuts the key away
    Point size_needed;    // after RETRY_NO_SPACE
    PlacedList layers[LAYERS];
    Strings solution; // the steps of its chain's quest that happen here
};

enum { MOST_IMAGES = 4 };

typedef struct {
    Box boxes[MOST_IMAGES];
    int count;
} Images;

// The box and its mirror images, each once.
Images images_of(const Level *level, Box box);

// With nothing on it yet, not even a grid.
Level level_start(Arena *arena, const LevelPlan *plan, Seed seed);
void level_place(Level *level, Layer layer, const Entity *entity, int square);
// Keeps a square where players arrive for its exit, and its neighbours free of danger.
void level_claim_arrival(Level *level, int square);
// Whether one of the eight neighbours has one of these marks.
bool level_touches(const Level *level, int square, unsigned marks);
bool level_is_port(const Level *level, int square);
// Places the exit of a port that has its square.
void level_place_exit(Level *level, size_t port, Layer layer, const Entity *exit);
void level_replace_exit(Level *level, size_t port, const Entity *exit);
// NULL if the port leads nowhere.
const Entity *port_exit(const Level *level, size_t port);
Point port_point(const Level *level, size_t port);
// Makes room for `count` objects in an empty layer.
void level_reserve(Level *level, Layer layer, int count);
// Whether `object` with its head on `square` would cover only floor without these marks.
bool level_has_room(const Level *level, const Entity *entity, int square, unsigned unwanted);
void level_mark_under(Level *level, const Entity *entity, int square, unsigned mark);
// The floor squares without these marks.
Squares level_free_squares(const Level *level, unsigned unwanted);
// The one among them that is the fewest steps from `square`, or NO_SQUARE.
int level_nearest_free(const Level *level, int square, unsigned unwanted);
// The same among the spots of one kind.
int level_nearest_spot(const Level *level, int square, SpotKind kind, unsigned unwanted);
// Takes all but the spots of one kind out of the list.
Squares level_keep_spots(const Level *level, Squares squares, SpotKind kind);
// "Crypt level 3"
const char *level_title(const Level *level);
// All that a player would find there, and nothing of how it was made.
Scene level_scene(const Level *level);

const char *outcome_name(Outcome outcome);
// The squares whose flag is 1 and not 0. Flagging first and listing after has no branch to
// mispredict, and lets the compiler work on many squares at once.
Squares squares_flagged(Arena *arena, const uint8_t *flags, int size);
// Takes a random square out of a list that has some.
int squares_take(Squares *squares, Random *random);

// The same level, for working out what need not last as long as it does.
static inline Level level_in_arena(const Level *level, Arena *arena)
{
    Level copy = *level;
    copy.arena = arena;
    return copy;
}

static inline const Entity *level_make(const Level *level, Recipe recipe)
{
    return level->plan->game->make(level->arena, &recipe);
}

static inline Random level_stream(const Level *level, const char *purpose)
{
    return random_stream(level->seed, purpose);
}

// On a flat level, any square is a spot for anything. Any square will do for SPOT_NONE.
static inline bool level_has_spot(const Level *level, int square, SpotKind kind)
{
    return !level->spots || kind == SPOT_NONE || level->spots[square] == kind;
}

static inline bool level_is_free(const Level *level, int square, unsigned unwanted)
{
    return grid_is_floor(&level->grid, square) && !(level->marks[square] & unwanted);
}
