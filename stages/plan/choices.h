// Settles one level's parameters: draws from lists and ranges, and fills in what is unset.
// Each key draws from a stream of its own, so changing one changes no other.
#pragma once

#include "stages/plan/plan.h"

typedef struct {
    const Plan *plan;
    Log *log;
    Arena *arena; // the level's
    const View *view;
    Seed chain_seed;
    Seed level_seed; // without the level's reroll, which the plan does not depend on
    Source source;
    bool is_new_view; // to the chain, so that checks of the view alone are made once
} Choices;

int choose_number(const Choices *choices, KeyId key, int unset);
// NULL if the key is unset.
const char *choose_word(const Choices *choices, KeyId key);
// The line that sets `key`, or else the level's section.
Source source_of(const Choices *choices, KeyId key);

// Whether the game has entities of one of a kit's roles. If not, and the manifest `asked` for them
// with `key`, that is an error.
bool has_role(const Choices *choices, const char *role, KeyId key, bool asked);
// The same error, for a setting. Returns false.
bool refuse_for_role(Log *log, const Setting *setting, const char *role);

// The candidate with the highest hash wins, so that adding one changes few choices.
bool outranks(Seed seed, const char *name, const char *rival /* or NULL */);

// These report what cannot be had.
const HandMadeRoom *choose_named_room(const Choices *choices);
void choose_shape(const Choices *choices, const HandMadeRoom *room, Shape *shape);
// Also settles the orientation and the treasure options, which depend on the styles.
void choose_styles(const Choices *choices, LevelPlan *level);
// `direction` is "up/", "down/" or "generic/".
const Style *choose_exits(const Choices *choices, const char *direction, const char *style);
// A random room, a fountain and a side dungeon, once all the rest is chosen.
void choose_extras(const Choices *choices, LevelPlan *level);

void warn_of_idle_keys(const Choices *choices, const Chain *chain);

// Reports the names in a setting that stand for nothing. False if there is one.
bool check_style_names(Assets *assets, const Setting *setting);
bool check_layout_names(Log *log, const Setting *setting, const Generator *generator);
