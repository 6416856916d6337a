// Finds doorways that are the only way to a square. Locks are right by construction: a doorway
// has exactly two sides, no vault lies within another, and the way in is outside them all.
#pragma once

#include "core/flood.h"
#include "model/level.h"

typedef struct {
    Level *level;
    const int *distances; // from the way in
    Flood flood;
    // For searches behind a doorway. Between them, every open square is unvisited.
    uint8_t *unvisited;
    int *queue;
} Surveyor;

Surveyor surveyor_start(Level *level);

// Looks for a narrow place on the way to `target`, with at most `largest` squares behind it.
// The way on may be among them only if it is the target.
bool find_pocket(Surveyor *surveyor, int target, int largest, Hoard *hoard);
// Makes a doorway of all the squares round `target`, if nobody needs them to pass.
bool find_niche(Surveyor *surveyor, int target, Hoard *hoard);

// Marks the vault on the level, and makes doors of its doorway's squares.
void seal_vault(Level *level, const Hoard *hoard);
