// Loads flows, with the flows and the hand-made rooms that they name, and gives a level its own.
#pragma once

#include "stages/plan/choices.h"

// A flow that has passed every check, or NULL after an error.
const Flow *load_flow(Assets *assets, StyleFile *file);

// The one that the key `flow` gives the level, or NULL if a layoutstyle is to draw it.
const char *choose_flow_name(const Choices *choices);

// For a shape that has its size and its room.
void give_flow(const Choices *choices, const char *name, Shape *shape);

// In squares. That of a flow's level is a guess, unless the manifest sets it.
int likely_area(const Shape *shape);
