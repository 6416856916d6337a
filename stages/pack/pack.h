// The pack stage: the members of a pack, their order, and its digest.
#pragma once

#include "stages/expand/plan.h"
#include "stages/pack/container.h"

// Text that grows with the number of levels waits in a temporary file.
typedef struct {
    Stream *stream;
    size_t size;
} Spool;

typedef struct {
    Report *report;
    const Plan *plan;
    const Packing *packing;
    Container *container;
    Spool sums, index;
    Hasher index_hasher, dungeons;
    Hash digest; // once finished
} Pack;

bool pack_open(Report *report, const Plan *plan, const Packing *packing, const char *destination,
               Pack *pack);
// In plan order. `index_lines` are the levels' lines of levels.jsonl.
bool pack_add_levels(Pack *pack, const Parcel *parcel, Slice index_lines);
// Adds the patched maps, the source and the summaries, and gives the pack its name.
bool pack_finish(Pack *pack, Slice canonical_manifest);

// The hand-made maps that the plan changes, once every level is linked.
Files patched_files(Arena *arena, const Plan *plan);
// Whether the file at this path in a pack is one of the dungeons that the digest identifies.
bool counts_in_digest(const char *path);
// Adds the file's line of SHA256SUMS, if it counts.
void add_to_digest(Hasher *digest, const char *path, const Hash *hash);

#define SOURCE_FOLDER "source/"
#define SOURCE_MANIFEST SOURCE_FOLDER "manifest"
