// What a player has done so far, and what that puts within reach. Keys, items and levers are all
// keys here: a lever is one that is never used up, to the gates on its wire.
#pragma once

#include "stages/prove/board.h"

// For one proof or route. A state with more than USUAL_STATE_BYTES counts for more than one.
enum { MOST_STATES = 250000, USUAL_STATE_BYTES = 1000 };

// The work on a board so far.
typedef struct {
    Arena *arena;
    const Board *board;
    Arena *scratch; // only for moves_succeed()
    int64_t bytes;  // of all its states
} Play;

typedef struct {
    int place;    // where the player is
    int *found;   // keys by code, spent ones included
    int *held;    // by code
    bool *taken;  // by key
    bool *opened; // by place, of the locks that use up a key
} State;

typedef struct {
    bool *reached; // by place
    bool *seen;    // reached, or shut and next to what is. Set beforehand, it keeps the player out.
    Numbers shut;  // the locks and gates next to what is reached
} Reach;

typedef enum { MOVE_TAKE, MOVE_OPEN, MOVE_CROSS } MoveKind;

typedef struct {
    MoveKind kind;
    int what; // a key; a lock's place; or a place that there is no sure way back from
} Move;
typedef LIST(Move) Moves;

// Whatever a search finds after this is void.
static inline bool play_is_exhausted(const Play *play)
{
    return play->bytes > (int64_t)MOST_STATES * USUAL_STATE_BYTES;
}

// On a freshly reset map, with or without the keys to its seals.
State state_at(Play *play, int place, bool brings_keys);
State state_copy(Play *play, State state);
State state_after(Play *play, State state, Move move);
void state_apply(const Board *board, State *state, Move move);

bool state_can_take(const Board *board, State state, int key);
bool state_opens_chests(const Board *board, State state, Numbers codes);
// Whether the place is no lock or gate, or one that lets the player by as things are.
bool state_can_pass(const Board *board, State state, int place);
// With a key found for every door of a code, the order of opening them cannot matter.
bool state_can_spare_key(const Board *board, State state, int lock);

Reach reach_none(const Play *play);
bool reaches_any(Reach reach, Numbers places);

// Takes and opens all that can be had at no risk, as if the player could come back from anywhere.
void state_spread(const Play *play, State *state, Reach *reach);
// The same, as if no key were used up. No play from `state` gets further than this.
void state_spread_hopefully(const Play *play, State *state, Reach *reach);
// Where the player can walk without taking or opening anything.
Reach state_reach(const Play *play, State state);
// The part of that from which the player can also walk back, nearest first. `is_home` is by place.
Numbers state_home(const Play *play, State state, bool **is_home);

// Takes and opens all that can be had at no risk without leaving home, and adds that to `moves`.
void state_settle(Play *play, State *state, Moves *moves);
// All that the player can do next.
Moves state_moves(const Play *play, State state);
// Two states have the same name if they differ only in where at home the player stands.
const char *state_name(const Play *play, State state);
