// Tells a designer how a player is stranded.
#pragma once

#include "flow/search.h"

// "take the red key in vault, open the door from hall to closet, and no red key is left for ..."
const char *stranding_text(Arena *arena, const Flow *flow, Acts acts);

// The line of the flow that has the last choice among the acts.
Source stranding_source(const Flow *flow, Acts acts);
