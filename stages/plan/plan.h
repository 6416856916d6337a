// The plan stage: from a manifest to the plan of each level.
//
// Expanding checks the whole manifest, loads every style and map that it needs, and settles all
// that spans levels. Levels are then planned one at a time, so a plan takes no memory for them.
#pragma once

#include "input/assets.h"
#include "manifest/manifest.h"
#include "model/level_plan.h"
#include "stages/emit/format.h"

// The key that names each kind of style, or KEY_TOTAL.
extern const KeyId STYLE_KEYS[STYLE_KINDS];

// The setting in force for each key, or NULL.
typedef struct {
    const Setting *of[KEY_TOTAL];
} View;

// The levels that the same [level] sections apply to. They need not be neighbours.
typedef struct {
    int first; // the number of the first of them
    int reroll;
    Source source;
    View view;
} Span;

typedef struct Chain Chain;

// A chain that starts or ends on a level of another.
typedef struct {
    const Chain *chain;
    Way end; // WAY_BACK or WAY_ON
} Branch;

struct Chain {
    size_t index; // in the plan
    const char *name;
    const char *title; // for a dungeon with no name of its own
    Seed pack_seed, seed;
    int copy; // its number among those that one section makes
    bool is_bare;
    int reroll;
    int first, last; // the numbers of its levels
    const Span *spans;
    size_t span_count;
    const int *span_at; // each level's place among those, from the first; NULL if there is one span
    Requirements requirements;
    PortPlan origin, final; // of its first and last levels
    const Chain *hosts[2];  // by Way: the chains that it starts and ends on in their place, or NULL
    Fields map_properties;
    LIST(Branch) branches; // that it is the host of
    Strings inherited;     // the names of keys
};

typedef struct {
    Assets *assets;
    const char *name, *version, *map_root;
    const char *seed; // in decimal
    const Generator *generator;
    Formats formats;
    LIST(Chain) chains;
    Table chain_names;              // each one's index, by its name in lower case
    PatchedMaps patched;            // those that the pack ships
    size_t level_count, side_count; // side dungeons are not among the former
    int largest_area;               // in squares, of any one level
} Plan;

// The one that holds the level with this number.
const Span *span_of(const Chain *chain, int number);
// Gives the chain the seed that it has in a pack with this one.
void chain_set_pack_seed(Chain *chain, Seed pack_seed);

const char *level_path(Arena *arena, const Plan *plan, const Chain *chain, int number);
// Whether a map path is named like a level, in the folder of one of the plan's chains.
bool plan_owns_path(const Plan *plan, Arena *arena, const char *path);

// Sets the fields from `name` to `formats`, from the manifest's top section and the plan's assets.
// Part of plan_expand().
void plan_read_pack_keys(Log *log, const Section *section, Plan *plan);
// Reports every mistake. The manifest's `pack` must be set.
bool plan_expand(const Manifest *manifest, Assets *assets, Plan *plan);

typedef struct {
    size_t chain;
    int levels_done; // of that chain
} PlanCursor;

// Plans the next level into `arena`. Start with a zeroed cursor. False after the last.
bool plan_next(const Plan *plan, PlanCursor *cursor, Arena *arena, LevelPlan *level);
// Moves on without planning. False after the last.
bool plan_advance(const Plan *plan, PlanCursor *cursor);
// For the calling thread only, like all planning: it loads the styles that are not loaded yet.
void plan_level(const Plan *plan, const Chain *chain, int number, Arena *arena, LevelPlan *level);

static inline size_t plan_total_levels(const Plan *plan)
{
    return plan->level_count + plan->side_count;
}
