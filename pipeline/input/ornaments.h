// Reads an ornament style.
//
//     [end 60%]        a situation, and how many of them are treated; all if it does not say
//     3 statue         what goes there, as in any other .style list
//     1 brazier
#pragma once

#include "input/assets.h"
#include "model/ornaments.h"

// NULL after an error.
const Ornaments *ornaments_parse(Assets *assets, const char *name, const char *file, Slice text,
                                 bool with_entities);

// The kind of each situation's entries, or STYLE_KINDS if it lists none.
extern const StyleKind ORNAMENT_ENTRY_KINDS[SITUATIONS];
