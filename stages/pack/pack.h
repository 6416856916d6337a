// The pack stage: the members of a pack, their order, and its digest.
#pragma once

#include "stages/pack/container.h"
#include "stages/plan/plan.h"

// Text that grows with the number of levels waits in a temporary file.
typedef struct {
    Stream *stream; // NULL until there is some
    size_t size;
    Hasher hasher;
} Spool;

typedef struct {
    Log *log;
    const Plan *plan;
    const Packing *packing;
    Container *container;
    Spool sums, index, script;
    Hasher dungeons;
    Hash digest; // once finished
} Pack;

bool pack_open(Log *log, const Plan *plan, const Packing *packing, const char *destination,
               Pack *pack);
bool pack_add_parcel(Pack *pack, const Parcel *parcel);
// Each appends to a member that comes after all the parcels: levels.jsonl, or the formats' script.
bool pack_add_to_index(Pack *pack, Slice lines);
bool pack_add_to_script(Pack *pack, Slice text);
// Adds the source and the summaries, and gives the pack its name.
bool pack_finish(Pack *pack, Slice canonical_manifest);

// The path of the plan's script in the pack, or NULL if none of its formats has one.
const char *script_path(Arena *arena, const Plan *plan);
// The hand-made maps that the plan changes, once every level is linked.
Files patched_files(Arena *arena, const Plan *plan);
// Whether the file at this path in a pack is one of the dungeons that the digest identifies.
bool counts_in_digest(const char *path);
// Adds the file's line of SHA256SUMS, if it counts.
void add_to_digest(Hasher *digest, const char *path, const Hash *hash);

#define SOURCE_FOLDER "source/"
#define SOURCE_MANIFEST SOURCE_FOLDER "manifest"
