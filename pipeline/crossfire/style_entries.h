// Reads the entries of a style as objects: from the lines of a .style list, or from a style map.
#pragma once

#include "input/assets.h"

void *typed_entry(Assets *assets, Source source, Slice kind, Fields fields, void *holder);
// Each occupied square is one chance for the object on top of it.
bool read_style_map(Assets *assets, const char *file, Slice text, Candidates *candidates);
