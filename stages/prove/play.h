// What the two sets of claims share: those about a generated level, and those about a designed one.
#pragma once

#include "stages/prove/state.h"

typedef struct {
    Board *board;
    Play play;
    int arrival;      // a square
    bool brings_keys; // to the seals; without them a player need only get away
} Game;

bool must_be_reached(const Place *place);
const char *place_noun(const Place *place);

// These record a fault and return false if the level is wrong.
bool check_not_exhausted(Game *game);
bool check_keys_to_carry(Game *game, State state);
bool check_back_doors(Game *game);
bool play_designed(Game *game);
// Records "`what` `problem` a player who arrives at ...", unless the search was cut short.
bool game_fail(Game *game, int square, const char *what, const char *problem);
