// Makes a style of what its file offers.
#pragma once

#include "input/assets.h"

// An entry that cannot serve is an error if `strict`, and else left out with a warning.
// NULL after an error.
const Style *style_make(Assets *assets, StyleKind kind, const char *name, const char *file,
                        Candidates candidates, bool strict);
