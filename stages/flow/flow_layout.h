// The layouts that draw a level from a flow: FLOW_LAYOUT for the key `flow`, and CYCLIC.
#pragma once

#include "stages/layout/layout.h"

// About what a generated room takes of its level, with its share of passages and rock.
enum { SQUARES_PER_ROOM = 170 };
