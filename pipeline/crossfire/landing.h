// Where on a hand-made map a player can be set down.
#pragma once

#include "core/grid.h"
#include "crossfire/map_file.h"

typedef struct {
    Arena *arena;
    Grid grid; // CELL_FLOOR where a player can stand, CELL_DOOR where something gives way
    uint8_t *uses;
    LIST(int) by_nearness; // the free squares, from the entry outward; made on first use
    size_t claimed;
    Point entry;
} Landing;

Landing landing_survey(Arena *arena, const MapFile *map);
bool landing_can_arrive(const Landing *landing, Point square);
// Whether that is only a guess, for lack of the game's archetypes.
bool landing_is_in_doubt(const Landing *landing, Point square);
// `square` if a player can arrive there, else the nearest square where one can.
bool landing_near(const Landing *landing, Point square, Point *found);
// The free square nearest the entry: floor with nothing on it that acts. No square is given twice.
bool landing_claim(Landing *landing, Point *found);
