// Copies of hand-made maps, changed to lead to and from the chains.
#pragma once

#include "input/assets.h"
#include "manifest/setting.h"
#include "stages/link/link.h"

typedef struct Patch Patch;

typedef struct {
    Assets *assets;
    LIST(Patch *) maps; // in the order in which the plan first names them
    Table by_path;
} Patches;

// These plan the changes. `square` is where on the origin map the chain starts, or NULL.
Junction *join_origin(Patches *patches, const Setting *origin_map, const Point *square);
Junction *join_final(Patches *patches, const Setting *final_map, bool way_back);

const char *patch_path(const Patch *patch);
const MapFile *patch_original(const Patch *patch);
bool patch_changes_map(const Patch *patch);
// Whether the object with this index in the original is an exit that is pointed at a chain.
bool patch_redirects(const Patch *patch, size_t index);
// The patched map, once all its junctions are linked. No byte changes that need not.
Slice patch_apply(Arena *arena, const Patch *patch);
