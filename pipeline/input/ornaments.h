// Reads an ornament style.
//
//     [end 60%]        a situation, and how many of them are treated; all if it does not say
//     3 statue         what goes there, as in any other .style list
//     1 brazier
#pragma once

#include "input/assets.h"
#include "model/ornaments.h"

// NULL after an error.
const Ornaments *ornaments_parse(Assets *assets, const char *name, const char *file, Slice text);
