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

typedef LIST(int) Numbers;

typedef enum {
    PLACE_FLOOR,   // squares that a player walks between freely
    PLACE_LOCK,    // doors that one key opens together
    PLACE_FIRING,  // a square that can be stepped on, but not crossed
    PLACE_CARRIER, // a square that leads only to its landing
    PLACE_GATE,    // a square that a lever opens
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
    int wire;       // a number for the effect's wire
    bool is_heeded; // the stance makes something of it
} Caution;

typedef struct {
    PlaceKind kind;
    int square;        // one of its squares
    int code;          // of a lock, or the wire of a gate
    bool outside_room; // in part at least
    Numbers neighbours;
} Place;

typedef struct {
    int square;
    int code;
    int count;
    Numbers behind; // the codes of the locked chests round it
    bool is_usable; // under the stance
} DoorKey;

typedef struct {
    const Entity *entity;
    int square;
    Numbers codes;  // of the locks on it and in it
    bool is_way;    // an exit that may lead to another level of the chain
    bool is_usable; // under the stance
} Goal;

struct Board {
    Arena *arena;
    const Scene *scene;
    Stance stance;
    int stride, size; // with a frame of wall round the level
    int steps[DIRECTIONS];
    uint8_t *squares;
    int *place_at;
    LIST(Place) places;
    PlacedList notable; // all but plain floors, walls and decor
    int *covered; // by square: how many of the notable came before its last floor; NULL if none did
    LIST(Caution) cautions;
    int wire_count;
    Strings codes;
    LIST(DoorKey) keys;
    LIST(Goal) goals;
    LIST(Goal) locked_doors;
    Numbers arrivals;      // squares; the entry is first
    Numbers one_way_exits; // squares
    Numbers seals;         // places
    bool *is_carried;      // by code: a player brings its key from an earlier level
    bool *is_sealed_off;   // by place
    const bool *reached;   // by place, in the last game that was played
    const char *fault;
    Point fault_square;
};

// These record a fault and return false if the level is wrong.
bool board_survey(Board *board);
bool board_take_stance(Board *board);
bool board_divide(Board *board);
bool board_check_cautions(Board *board);
bool board_play(Board *board);
bool board_check_seals(Board *board, QuestFacts *facts);

// The caution that is most likely behind the fault of a board that has some, or NULL.
const Caution *board_blame(const Board *board);

void board_find_seals(Board *board);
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
