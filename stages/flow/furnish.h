// Puts a flow's keys, items, levers, doors, gates and one-way squares on its level.
#pragma once

#include "model/level.h"

// Once the walls stand, since a hidden door looks like its wall. It leaves any other level alone.
void furnish_flow(Level *level);
