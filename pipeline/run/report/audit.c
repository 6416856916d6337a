#include "run/report/audit.h"

#include "run/verify/index_line.h"

// The steps that stages/quest writes into the index, whose words are frozen with the generators.
// The first row that fits a step counts.
static const struct {
    const char *start;
    const char *noun; // NULL if the step needs nothing
    Role role;
} STEPS[] = {
    {"Take the hoard at ", NULL, ROLE_CHEST}, {"Take the exit at ", "exit", ROLE_EXIT},
    {"Take the ", "key", ROLE_KEY},           {"Open the seal at ", "seal", ROLE_DOOR},
    {"Defeat ", "boss's key", ROLE_KEY},
};

static bool is_where_step_says(const TileMap *tiles, const char *step, Role role)
{
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        if (thing->role == role && step_names_square(step, thing->placed.at)) {
            return true;
        }
    }
    return false;
}

const char *missing_for_step(const TileMap *tiles, const char *step)
{
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if (text_starts(step, STEPS[i].start)) {
            return is_where_step_says(tiles, step, STEPS[i].role) ? NULL : STEPS[i].noun;
        }
    }
    return NULL;
}

static bool has_exit_on(const TileMap *tiles, Point at)
{
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        if (thing->role == ROLE_EXIT && box_contains(placed_box(thing->placed), at)) {
            return true;
        }
    }
    return false;
}

// NULL if nothing is wrong, so far.
static const char *quest_fault(Audit *audit, const IndexedLevel *level, const Proof *proof)
{
    Arena *arena = audit->quest.arena;
    if (!text_equal(audit->chain, level->chain)) {
        arena_reset(arena);
        *audit = (Audit){text_copy(arena, slice_of(level->chain)), {.arena = arena}, false};
    }
    audit->is_quest_given_up = audit->is_quest_given_up || proof->fault;
    if (audit->is_quest_given_up) {
        return NULL;
    }
    const char *fault = chain_proof_add(&audit->quest, indexed_claim(arena, level), &proof->quest);
    audit->is_quest_given_up = fault != NULL;
    return fault;
}

Strings audit_level(Audit *audit, const SourcedLevel *level, const Chart *chart)
{
    Arena *arena = level->arena;
    const Proof *proof = chart->walk.proof;
    IndexedLevel indexed;
    index_line_read(arena, level->line, &indexed);
    Strings warnings = {0};
    if (chart->walk.fault) {
        PUSH(arena, warnings,
             text_format(arena, "The level is %s, so it has no route: %s.",
                         proof->fault ? "not proven" : "in doubt", chart->walk.fault));
    }
    for (size_t i = 0; i < indexed.exit_count; i++) {
        Link link = indexed.exits[i].link;
        if (!has_exit_on(&chart->tiles, link.at)) {
            PUSH(arena, warnings,
                 text_format(arena, "The exit at %d,%d to %s is missing from the map.", link.at.x,
                             link.at.y, link.target));
        }
    }
    const char *fault = quest_fault(audit, &indexed, proof);
    if (fault) {
        PUSH(arena, warnings, text_format(arena, "The quest is not proven: %s.", fault));
    }
    return warnings;
}
