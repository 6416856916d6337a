// Designed levels for tests, drawn in rows that each end in a line end:
//
//   # wall   . floor   < the entry and way back   > the way on   + hidden door
//   A B C  locks that use up their keys a b c     I J  doors to the items i j
//   G H    gates to the levers g h                L    a lock to key l that claims to be the only
//   way N E S W  one-way squares                      o    a one-way exit to the entry $ chest   &
//   a chest locked with key k         Q    a seal, whose key a player brings { the entry and 0 a
//   one-way exit, as above, but they fire when stepped on
#pragma once

#include "tests/support/levels.h"

// Under these rules, which must not look at an entity's native form.
const Scene *plain_puzzle(const char *picture, const Rules *rules);
// The text of a Crossfire map, with what generator 2's Game.make gives for each. No exit fires.
const char *crossfire_puzzle_text(const char *picture);
// As `verify` reads such a text.
const Scene *crossfire_puzzle(const char *text);
