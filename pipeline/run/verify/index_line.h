// A line of levels.jsonl, as verify keeps it.
#pragma once

#include "core/json.h"
#include "model/level_plan.h"
#include "stages/link/exit_rules.h"
#include "stages/prove/chain.h"
#include "stages/prove/figures.h"

typedef struct {
    Way kind; // WAYS if it is none of them
    Link link;
} IndexedExit;

// A text that the line lacks is "".
typedef struct {
    const char *chain, *path, *parent, *layout, *room;
    int number, width, height, difficulty, seals;
    Point entry, goal;
    IndexedExit *exits;
    size_t exit_count;
    Figures figures;
    uint64_t quest; // a hash of the steps
} IndexedLevel;

// Copies what it keeps. False unless `line` is an object with a level's path.
bool index_line_read(Arena *arena, const json_t *line, IndexedLevel *level);
// The name of the first field that differs, the figures aside, or NULL.
const char *index_line_difference(const IndexedLevel *a, const IndexedLevel *b);
// NULL if it has none.
const Link *indexed_exit(const IndexedLevel *level, Way kind);
// What the proof of its chain needs to be told of it.
LevelClaim indexed_claim(Arena *arena, const IndexedLevel *level);
bool same_link(Link a, Link b);
bool has_link(Links links, Link wanted);

static inline bool is_hand_edited(const IndexedLevel *level)
{
    return text_equal(level->layout, "file");
}

static inline bool is_from_flow(const IndexedLevel *level)
{
    return text_equal(level->layout, "flow") || text_equal(level->layout, "cyclic");
}
