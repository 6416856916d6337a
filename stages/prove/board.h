// The prover's own picture of a level: what each square does to a walking player, and the graph
// of the places that a player can be in.
#pragma once

#include "model/effect.h"
#include "stages/prove/prove.h"

enum {
    SQUARE_WALL = 1 << 0,
    SQUARE_LOCKED = 1 << 1,
    SQUARE_FIRES = 1 << 2,    // stepping on it leaves the level, or the stance bars crossing it
    SQUARE_OCCUPIED = 1 << 3, // by something that gives way, but not to an arriving player
    SQUARE_ALLOWED = 1 << 4,  // something on it overrides every block
    SQUARE_MAT = 1 << 5,
    SQUARE_IN_ROOM = 1 << 6,
    SQUARE_DOOR = 1 << 7,
};

enum { DIRECTIONS = 8, EDGE_DIRECTIONS = 4, NO_PLACE = -1, NO_CODE = -1 };
enum { MOST_LOCKS = 256 };

typedef LIST(int) Numbers;

typedef enum {
    PLACE_FLOOR,   // squares that a player walks between freely
    PLACE_LOCK,    // doors that one key opens together
    PLACE_FIRING,  // a square that can be stepped on, but not crossed
    PLACE_CARRIER, // a square that leads only to its landing
    PLACE_GATE,    // squares that a lever opens
} PlaceKind;

// How the board takes the entities that act on a player.
typedef enum {
    STANCE_PLAIN,   // as if they did nothing
    STANCE_WARY,    // at their worst
    STANCE_HOPEFUL, // at their best; and it is enough that one order of play gets to the way on
} Stance;

// An entity that acts on a player or is wired to one that does, or one that is hard to use.
typedef struct {
    const Entity *entity;
    int square;
    Point head; // where the entity is placed
    Effect effect;
    Use use;
    int wire;       // the code of the effect's wire
    bool is_heeded; // the stance makes something of it
} Caution;

typedef struct {
    PlaceKind kind;
    int square;         // one of its squares
    int code;           // of a lock or a gate; else NO_CODE
    const Entity *door; // of a lock, or of a gate that opens for good
    bool outside_room;  // in part at least
    Numbers neighbours; // the places that a step leads to
    Numbers sources;    // and those that one leads from; only on a designed level
    Numbers keys;       // that a player can take there
} Place;

typedef struct {
    const char *name;
    bool is_wire;    // of levers and gates
    bool is_kept;    // nothing uses its keys up
    bool is_carried; // a player brings its key from an earlier level
    int locks;       // the places that would use one up
} Code;

// Or a lever.
typedef struct {
    const Entity *entity;
    int square;
    int code;
    int count;      // more than any level has locks counts as just that
    Numbers behind; // the codes of the locked chests round it
    bool is_usable; // under the stance
} DoorKey;

// A one-way square, or a one-way exit to a square of the same level.
typedef struct {
    const Entity *entity;
    int square, landing;
} Crossing;

typedef struct {
    const Entity *entity;
    int square;
    Numbers codes;  // of the locks on it and in it
    bool is_way;    // an exit that may lead to another level of the chain
    bool is_usable; // under the stance
} Goal;

enum { HARMLESS_REMEMBERED = 61 };

struct Board {
    Arena *arena;
    const Scene *scene;
    Stance stance;
    int stride, size;      // with a frame of wall round the level
    int steps[DIRECTIONS]; // the first EDGE_DIRECTIONS go from edge to edge
    int directions;        // how many of them a player can take
    uint8_t *squares;
    uint8_t *bars;    // by square: a bit for each direction that it cannot be left in; NULL if none
    bool is_designed; // see entity_shows_design()
    int *place_at;
    LIST(Place) places;
    PlacedList notable; // all but plain floors, walls and decor
    int *covered; // by square: how many of the notable came before its last floor; NULL if none did
    LIST(Caution) cautions;
    LIST(Code) codes;
    LIST(DoorKey) keys;
    LIST(Goal) goals;
    LIST(Goal) locked_doors; // and gates that open for good
    PlacedList hidden_doors; // that have no lock
    LIST(Crossing) crossings;
    Numbers after_one_ways; // the places that can be stepped to from one with no step back
    Numbers arrivals;       // squares; the entry is first
    Numbers one_way_exits;  // squares
    Numbers ends;           // places, where a designed level is finished
    Numbers seals;          // places
    bool *is_sealed_off;    // by place
    const bool *reached;    // by place, in the last game that was played
    const char *fault;
    Point fault_square;
    // By their addresses, entities that the game has said do nothing. Most are placed many times.
    const Entity *harmless[HARMLESS_REMEMBERED];
};

// These record a fault and return false if the level is wrong.
bool board_survey(Board *board);
bool board_check_codes(Board *board);
bool board_take_stance(Board *board);
bool board_divide(Board *board);
bool board_check_one_ways(Board *board);
bool board_check_cautions(Board *board);
bool board_play(Board *board);
bool board_check_seals(Board *board, QuestFacts *facts);

// Of a proven board: whether a player can get back to the entry, whatever that player has done.
bool board_is_retraceable(const Board *board);
// Of a retraceable one: whether no order of spending keys puts this one out of reach.
bool board_keeps_in_reach(const Board *board, int key);

// The caution that is most likely behind the fault of a board that has some, or NULL.
const Caution *board_blame(const Board *board);

void board_find_seals(Board *board);
// Gives the codes their locks, and the places their keys.
void board_hand_out_keys(Board *board);
// The number of a code, which is added if it is new.
int board_code(Board *board, const char *name, bool is_wire);
Deed deed_of_key(const Board *board, int key);

// Bars the steps that the surveyed level forbids between open squares. Places, play and routes all
// go by these bars, so anything else that parts two neighbours needs only to be added there.
void board_bar_steps(Board *board);
// Only that way. `direction` is an index of the board's `steps`. To bar a step and not the step
// back makes the level a designed one, so the survey must have said so.
void board_bar_step(Board *board, int square, int direction);
// The squares of the box that are on the level and are not wall.
Numbers board_open_squares(const Board *board, Box box);
// By square: 1 if it has none of these SQUARE_ bits, else 0.
uint8_t *board_flag_without(const Board *board, uint8_t bits);
bool board_fail(Board *board, int square, const char *format, ...) PRINTF_LIKE(3, 4);
// Marks the places that can be reached from `start` without entering one that is `shut`.
void board_explore(const Board *board, int start, const bool *shut, bool *reached);

static inline int board_square(const Board *board, Point point)
{
    return (point.y + 1) * board->stride + point.x + 1;
}

static inline bool board_in_room(const Board *board, Point point)
{
    return scene_is_hand_made_at(board->scene, point);
}

static inline Point board_point(const Board *board, int square)
{
    return (Point){square % board->stride - 1, square / board->stride - 1};
}

static inline bool board_is_open_at(const Board *board, Point point)
{
    return scene_contains(board->scene, point) &&
           board->place_at[board_square(board, point)] != NO_PLACE;
}

static inline bool board_allows_step(const Board *board, int square, int direction)
{
    return !board->bars || !(board->bars[square] >> direction & 1);
}

// The board's steps are in such an order that each is beside its opposite, or mirrors it.
static inline int opposite_direction(int direction)
{
    return direction ^ (direction < EDGE_DIRECTIONS ? 1 : 3);
}

static inline int code_of_door(const Goal *door)
{
    return door->codes.items[door->codes.count - 1];
}

static inline bool numbers_have(Numbers numbers, int number)
{
    for (size_t i = 0; i < numbers.count; i++) {
        if (numbers.items[i] == number) {
            return true;
        }
    }
    return false;
}
