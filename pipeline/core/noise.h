// Smooth random shapes in integers, for what should look natural: rock, shores and rivers.
#pragma once

#include "core/grid.h"
#include "core/random.h"

enum { NOISE_RANGE = 256 };

// Random heights on a lattice, with smooth slopes between them.
typedef struct {
    uint64_t salt;
    int pace; // lattice cells to a square, in 1/65536
} Noise;

// `wavelength` is the lattice's spacing in squares: about the width of a hill.
Noise noise_new(Random *random, int wavelength);
// From 0 to NOISE_RANGE - 1, and mostly near the middle. Neither x nor y is negative.
int noise_at(Noise noise, Point at);

// How a line swings from side to side, in squares.
typedef struct {
    int spacing; // from one bend to the next, on average
    int swing;   // how far a bend may lie from the line's course
} Winding;

// The squares of a smooth curve within `limits`, each sharing an edge with the one before.
Points winding_line(Arena *arena, Random *random, Point from, Point to, Winding winding,
                    Box limits);
