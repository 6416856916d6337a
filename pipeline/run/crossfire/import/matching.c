// Each rule in turn pairs up what the surer ones have left, the nearest first.
#include "run/crossfire/import/matching.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    OldChains chains;
    FoundExits exits;
    const char **chain_prints, **exit_prints;
    bool *is_taken; // by exit
} Matching;

typedef bool MatchRule(const Matching *matching, size_t chain, size_t exit);

static bool is_on_same_map(const Matching *matching, size_t chain, size_t exit)
{
    return text_equal(matching->chains.items[chain].map, matching->exits.items[exit].map);
}

static bool is_in_same_place(const Matching *matching, size_t chain, size_t exit)
{
    return same_point(matching->chains.items[chain].at, matching->exits.items[exit].at) &&
           is_on_same_map(matching, chain, exit);
}

static bool has_same_parameters(const Matching *matching, size_t chain, size_t exit)
{
    return matching->chains.items[chain].is_imported &&
           text_equal(matching->chain_prints[chain], matching->exit_prints[exit]);
}

// Without the comment, a difference may be the operator's edit, so the place must do.
static bool is_unchanged(const Matching *matching, size_t chain, size_t exit)
{
    return is_in_same_place(matching, chain, exit) && (!matching->chains.items[chain].imported_as ||
                                                       has_same_parameters(matching, chain, exit));
}

static bool has_moved_on_its_map(const Matching *matching, size_t chain, size_t exit)
{
    return has_same_parameters(matching, chain, exit) && is_on_same_map(matching, chain, exit);
}

// It has moved, and either it or its chain has been edited too: most of their keys agree.
static bool is_alike_on_its_map(const Matching *matching, size_t chain, size_t exit)
{
    if (!matching->chains.items[chain].is_imported || !is_on_same_map(matching, chain, exit)) {
        return false;
    }
    const Section *found = &matching->exits.items[exit].section;
    int majority = 0;
    for (size_t i = 0; i < found->settings.count; i++) {
        const Setting *theirs = found->settings.items[i];
        const Setting *ours =
            section_get(&matching->chains.items[chain].section->section, theirs->key);
        if (!is_origin_key(theirs->key)) {
            majority += ours && text_equal(setting_value(matching->arena, ours),
                                           setting_value(matching->arena, theirs))
                            ? 1
                            : -1;
        }
    }
    return majority > 0;
}

typedef struct {
    int distance;
    size_t chain, exit;
} Pair;

static int compare_pairs(const void *a, const void *b)
{
    const Pair *one = a;
    const Pair *other = b;
    if (one->distance != other->distance) {
        return one->distance < other->distance ? -1 : 1;
    }
    if (one->chain != other->chain) {
        return one->chain < other->chain ? -1 : 1;
    }
    return (one->exit > other->exit) - (one->exit < other->exit);
}

static void match_by(const Matching *matching, MatchRule *rule)
{
    LIST(Pair) pairs = {0};
    for (size_t chain = 0; chain < matching->chains.count; chain++) {
        Point from = matching->chains.items[chain].at;
        for (size_t exit = 0; !matching->chains.items[chain].exit && exit < matching->exits.count;
             exit++) {
            Point to = matching->exits.items[exit].at;
            if (!matching->is_taken[exit] && rule(matching, chain, exit)) {
                PUSH(matching->arena, pairs,
                     (Pair){abs(from.x - to.x) + abs(from.y - to.y), chain, exit});
            }
        }
    }
    if (pairs.count) {
        qsort(pairs.items, pairs.count, sizeof(Pair), compare_pairs);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        OldChain *chain = &matching->chains.items[pairs.items[i].chain];
        if (!chain->exit && !matching->is_taken[pairs.items[i].exit]) {
            chain->exit = &matching->exits.items[pairs.items[i].exit];
            matching->is_taken[pairs.items[i].exit] = true;
        }
    }
}

const bool *match_exits(Arena *arena, OldChains chains, FoundExits exits)
{
    static MatchRule *const RULES[] = {is_unchanged, has_moved_on_its_map, is_in_same_place,
                                       is_alike_on_its_map, has_same_parameters};
    Matching matching = {arena,
                         chains,
                         exits,
                         NEW_ARRAY(arena, const char *, chains.count),
                         NEW_ARRAY(arena, const char *, exits.count),
                         NEW_ARRAY(arena, bool, exits.count)};
    for (size_t i = 0; i < chains.count; i++) {
        const OldChain *chain = &chains.items[i];
        matching.chain_prints[i] = chain->imported_as
                                       ? chain->imported_as
                                       : parameters_fingerprint(arena, &chain->section->section);
    }
    for (size_t i = 0; i < exits.count; i++) {
        matching.exit_prints[i] = parameters_fingerprint(arena, &exits.items[i].section);
    }
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        match_by(&matching, RULES[i]);
    }
    return matching.is_taken;
}
