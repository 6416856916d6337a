// Copies of hand-made maps, changed to lead to and from the chains. No byte changes that need not.
// input/reader.h says what each function does.
#pragma once

#include "input/assets.h"

Junction *join_origin(Assets *assets, const Setting *origin_map, const Point *square);
Junction *join_final(Assets *assets, const Setting *final_map, bool way_back);
// Puts a map that has been joined in this reset group, unless it has one. A claim that `insists`
// replaces one that did not.
void join_reset_group(Assets *assets, const char *path, const char *group, bool insists);
PatchedMaps patched_maps(const Assets *assets);
Slice patched_text(Arena *arena, const PatchedMap *patched);
