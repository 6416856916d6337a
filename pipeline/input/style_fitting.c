#include "input/style_fitting.h"

#include "input/placement.h"

enum { MOST_TOTAL_WEIGHT = 1000000000 };

static Entry *add_entry(Assets *assets, StyleKind kind, Style *style, const Candidate *candidate,
                        const Fitted *fitted)
{
    const Entity *entity = fitted->entity;
    Entry *entry = &style->entries.items[style->entries.count++];
    *entry = (Entry){.entity = entity, .placement = fitted->placement, .source = candidate->source};
    read_placement(assets->log, candidate->source, candidate->placement, &entry->placement);
    if (kind == STYLE_WALL || entity->role == ROLE_BRIDGE) {
        entry->pieces = assets->reader->wall_pieces(assets, candidate, entity);
    }
    return entry;
}

// The same entity in two places is two entries.
static Slice identity_of(Arena *arena, const Candidate *candidate, Slice entity)
{
    Buffer identity = {.arena = arena};
    buffer_add(&identity, entity);
    for (size_t i = 0; i < candidate->placement.count; i++) {
        Field field = candidate->placement.items[i];
        buffer_format(&identity, "\n%s=%s", field.key, field.value);
    }
    return buffer_slice(&identity);
}

static void lend_bridges(Assets *assets, Style *style)
{
    for (size_t i = 0; i < style->entries.count; i++) {
        if (style->entries.items[i].entity->role == ROLE_BRIDGE) {
            return;
        }
    }
    for (size_t i = 0; i < assets->bridges.count; i++) {
        Candidate bridge = assets->bridges.items[i];
        Fitted fitted = assets->reader->fit(assets, STYLE_TERRAIN, &bridge, true);
        add_entry(assets, STYLE_TERRAIN, style, &bridge, &fitted)->weight = bridge.weight;
    }
}

const Style *style_make(Assets *assets, StyleKind kind, const char *name, const char *file,
                        Candidates candidates, bool strict)
{
    Log *log = assets->log;
    Arena *arena = log->arena;
    size_t errors = log->errors;
    Style *style = NEW(arena, Style);
    style->name = name;
    style->entries.items = NEW_ARRAY(arena, Entry, candidates.count + assets->bridges.count);
    Table by_identity = {0};
    int64_t total = 0;
    for (size_t i = 0; i < candidates.count && total <= MOST_TOTAL_WEIGHT && !log_is_full(log);
         i++) {
        Candidate candidate = candidates.items[i];
        Fitted fitted = assets->reader->fit(assets, kind, &candidate, strict);
        if (!fitted.entity && strict) {
            log_error(log, candidate.source, "%s", fitted.objection);
        } else if (!fitted.entity) {
            log_warning(log, candidate.source, "an entry is left out: %s", fitted.objection);
        } else if (candidate.weight > 0) {
            Slice identity = identity_of(arena, &candidate, fitted.identity);
            Entry *entry = table_get(&by_identity, identity);
            if (!entry) {
                entry = add_entry(assets, kind, style, &candidate, &fitted);
                table_put(arena, &by_identity, text_copy(arena, identity), entry);
            }
            entry->weight += candidate.weight;
            total += candidate.weight;
        }
    }
    if (total > MOST_TOTAL_WEIGHT) {
        log_error(log, (Source){file, 1}, "the weights add up to more than %d", MOST_TOTAL_WEIGHT);
    } else if (!total && log->errors == errors) {
        log_error(log, (Source){file, 1}, "the style has no entry that can be %s",
                  ENTRY_NOUNS[kind]);
    }
    if (log->errors > errors) {
        return NULL;
    }
    if (kind == STYLE_TERRAIN) {
        lend_bridges(assets, style);
    }
    style_index_weights(arena, style);
    return style;
}
