// Makes a level of a hand-edited map, in place of the stages that would have built one.
#pragma once

#include "model/level.h"

// The map's objects keep their order. Whether they make a sound level is for the prover to say.
void adopt_hand_edit(Level *level);
