// Draws the graph of one level from a flow that has been checked.
#pragma once

#include "core/random.h"
#include "flow/flow.h"

// With `wanted_rooms` at 0, every choice that stays within the limit of rooms is as likely as the
// flow says. Otherwise flows are nested, and links lengthened, to come as near to that count as
// the flow allows.
Flow flow_expand(Arena *arena, const Flow *flow, int wanted_rooms, Random *random);
