// The JSON in a pack: a line of levels.jsonl for each level, and pack.json.
#pragma once

#include "core/json.h"
#include "stages/plan/plan.h"
#include "stages/prove/proven_level.h"

// The fields that name a level and its shape, which `plan` prints too.
json_t *level_identity(const LevelPlan *plan);
// The level must be linked.
void add_index_line(Buffer *lines, const Built *built);
Slice summary_text(Arena *arena, const Plan *plan, const Hash *digest);
// How many of the figures a line has, from the first: its generator may lack the later ones.
int figures_in_line(const json_t *line);
