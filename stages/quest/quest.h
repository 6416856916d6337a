// A level's part in its chain's quest.
//
//   ################   The last level gets a sanctum, where a hand-made room would be. The
//   ####.....#######   seals (L) stand in a row, then comes the boss's lair (B) with a locked
//   ####.....##...^#   door of its own, and then the chamber with the prize (>). From there a
//   LLLL...B.L.....#   one-way exit (^) leads back to the level's entry, since the seals may
//   ####.....##...>#   have returned by the time that a player does.
//   ####.....#######
//   ################
#pragma once

#include "model/level.h"

// The space that this quest's sanctum needs, as a room with nothing in it.
const HandMadeRoom *sanctum_room(Arena *arena, const QuestPart *quest);
// The style's strongest monster that can be a boss, or NULL.
const Entity *boss_candidate(const Style *monsters);

// These do nothing on a level that has no part in a quest.

// Just after the layout: builds the sanctum's walls, and moves the way on into it.
Outcome raise_sanctum(Level *level);
// Before the monsters: the sanctum's doors, boss and exit, a key, and the sign.
void place_quest(Level *level);
