#include "run/sweep/findings.h"

#include "run/listing.h"

#include <inttypes.h>

enum { RECENT_SLOTS = 64 };

static const struct {
    const char *name;
    int percent;
} PERCENTILES[] = {{"min", 0}, {"p10", 10}, {"median", 50}, {"p90", 90}, {"max", 100}};

// The address only picks a slot of the cache, so nothing that is printed depends on it.
static void add_drawn(Arena *arena, Drawn *drawn, const Entity **recent, const Entity *entity)
{
    const Entity **slot = &recent[(uintptr_t)entity->entry / sizeof(Entity) % RECENT_SLOTS];
    if (entity->entry && *slot != entity->entry) {
        *slot = entity->entry;
        PUSH(arena, *drawn, entity->entry);
    }
    for (size_t i = 0; i < entity->contents.count; i++) {
        add_drawn(arena, drawn, recent, entity->contents.items[i]);
    }
}

Drawn entries_drawn(Arena *arena, const Level *level)
{
    const Entity *recent[RECENT_SLOTS] = {0};
    const Entity *last = NULL;
    Drawn drawn = {0};
    for (int layer = 0; layer < LAYERS; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            const Entity *entity = level->layers[layer].items[i].entity;
            if (entity != last) {
                add_drawn(arena, &drawn, recent, last = entity);
            }
        }
    }
    return drawn;
}

typedef struct {
    char text[2 * sizeof(uintptr_t) + 1];
} Address;

static Address address_of(const Entity *entry)
{
    Address address = {{0}};
    uintptr_t bits = (uintptr_t)entry;
    for (size_t i = 0; bits; i++, bits /= 16) {
        address.text[i] = (char)('a' + bits % 16);
    }
    return address;
}

static bool was_drawn(const Findings *findings, const Entity *entry)
{
    Address address = address_of(entry);
    return table_get(&findings->entries_seen, slice_of(address.text)) != NULL;
}

static void note_styles(Findings *findings, const Level *level)
{
    StyleList styles = plan_styles(level->arena, level->plan);
    for (size_t i = 0; i < styles.count; i++) {
        if (table_add(findings->arena, &findings->styles_seen, styles.items[i]->name)) {
            PUSH(findings->arena, findings->styles, styles.items[i]);
        }
    }
}

void note_level(Findings *findings, Seed seed, const Built *built, Drawn drawn)
{
    const LevelPlan *plan = built->level.plan;
    findings->levels++;
    if (built->proof.doubt && !findings->levels_in_doubt++) {
        findings->first_doubt =
            (Failure){seed, text_format(findings->arena, "%s: %s", plan->path, built->proof.doubt)};
    }
    for (int figure = 0;
         figure < FIGURES && !plan->parent && built->proof.board && !built->proof.fault; figure++) {
        distribution_add(&findings->figures[figure], built->figures.of[figure]);
    }
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        Occurrences *retries = &findings->retries[outcome];
        if (built->retries[outcome] && !retries->count) {
            *retries = (Occurrences){0, seed, text_copy(findings->arena, slice_of(plan->path))};
        }
        retries->count += built->retries[outcome];
    }
    note_styles(findings, &built->level);
    for (size_t i = 0; i < drawn.count; i++) {
        if (!was_drawn(findings, drawn.items[i])) {
            Address address = address_of(drawn.items[i]);
            table_add(findings->arena, &findings->entries_seen,
                      text_copy(findings->arena, slice_of(address.text)));
        }
    }
}

static Strings unseen_entries(const Findings *findings, const Style *style)
{
    Strings unseen = {0};
    for (size_t i = 0; i < style->entries.count; i++) {
        const Entry *entry = &style->entries.items[i];
        bool seen = was_drawn(findings, entry->entity);
        for (int piece = 0; entry->pieces && piece < WALL_PIECES; piece++) {
            seen = seen || was_drawn(findings, entry->pieces[piece]);
        }
        const char *archetype = entry->entity->kind;
        const char *called = field_value(entry->entity->properties, "name");
        if (!seen) {
            PUSH(findings->arena, unseen,
                 called ? text_format(findings->arena, "%s \"%s\"", archetype, called) : archetype);
        }
    }
    return unseen;
}

static json_t *json_of_seed(Arena *arena, Seed seed)
{
    return json_string(text_format(arena, "%" PRIu64, seed));
}

static json_t *json_of_figures(const Findings *findings)
{
    json_t *figures = json_object();
    for (int figure = 0; figure < findings->figure_count; figure++) {
        const Distribution *distribution = &findings->figures[figure];
        json_t *spread = json_pack("{sf}", "mean", distribution_mean(distribution));
        for (size_t i = 0; i < COUNT_OF(PERCENTILES); i++) {
            spread = json_with(
                spread, PERCENTILES[i].name,
                json_integer(distribution_percentile(distribution, PERCENTILES[i].percent)));
        }
        figures = json_with(figures, FIGURE_NAMES[figure], spread);
    }
    return figures;
}

static bool print_json(Command *command, const Findings *findings)
{
    Arena *arena = command->arena;
    json_t *retries = json_object();
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        Occurrences found = findings->retries[outcome];
        if (found.count) {
            retries = json_with(retries, outcome_name((Outcome)outcome),
                                json_pack("{sI so ss}", "count", (json_int_t)found.count, "seed",
                                          json_of_seed(arena, found.example), "path",
                                          found.example_path));
        }
    }
    json_t *failures = json_array();
    for (size_t i = 0; i < findings->failures.count; i++) {
        Failure failure = findings->failures.items[i];
        failures =
            json_appended(failures, json_pack("{so so}", "seed", json_of_seed(arena, failure.seed),
                                              "message", json_of_text(arena, failure.message)));
    }
    json_t *unseen = json_object();
    for (size_t i = 0; i < findings->styles.count; i++) {
        Strings entries = unseen_entries(findings, findings->styles.items[i]);
        unseen = entries.count
                     ? json_with(unseen, text_ascii(arena, findings->styles.items[i]->name),
                                 json_of_strings(arena, entries))
                     : unseen;
    }
    json_t *result = json_pack(
        "{so so sI so so sI so so}", "first_seed", json_of_seed(arena, findings->first_seed),
        "last_seed", json_of_seed(arena, findings->last_seed), "levels",
        (json_int_t)findings->levels, "figures", json_of_figures(findings), "retries", retries,
        "failed_seeds", (json_int_t)findings->failed_seeds, "failures", failures, "never_appeared",
        unseen);
    result = json_with(result, "in_doubt", json_integer(findings->levels_in_doubt));
    json_t *seeds = findings->where.count ? json_array() : NULL;
    for (size_t i = 0; i < findings->qualifying.count; i++) {
        seeds = json_appended(seeds, json_of_seed(arena, findings->qualifying.items[i]));
    }
    return command_print_json(command,
                              findings->where.count ? json_with(result, "seeds", seeds) : result);
}

static void add_figures(Buffer *text, const Findings *findings)
{
    buffer_format(text, "\n%-12s", "figure");
    for (size_t i = 0; i < COUNT_OF(PERCENTILES); i++) {
        buffer_format(text, "%11s", PERCENTILES[i].name);
    }
    buffer_format(text, "%12s\n", "mean");
    for (int figure = 0; figure < findings->figure_count; figure++) {
        buffer_format(text, "%-12s", FIGURE_NAMES[figure]);
        for (size_t i = 0; i < COUNT_OF(PERCENTILES); i++) {
            buffer_format(
                text, " %10" PRId64,
                distribution_percentile(&findings->figures[figure], PERCENTILES[i].percent));
        }
        buffer_format(text, " %11.1f\n", distribution_mean(&findings->figures[figure]));
    }
}

static void add_mishaps(Buffer *text, const Findings *findings)
{
    buffer_add_text(text, "\nRetries:");
    size_t bare = text->length;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        Occurrences found = findings->retries[outcome];
        if (found.count) {
            buffer_format(text, "\n    %-10s %" PRId64 ", as with --seed %" PRIu64 " on %s",
                          outcome_name((Outcome)outcome), found.count, found.example,
                          found.example_path);
        }
    }
    buffer_add_text(text, text->length == bare ? " none\n" : "\n");
    if (findings->failed_seeds) {
        buffer_format(text, "\n%" PRId64 " seed%s cannot be baked, such as:\n",
                      findings->failed_seeds, plural(findings->failed_seeds));
    }
    for (size_t i = 0; i < findings->failures.count; i++) {
        buffer_format(text, "    --seed %" PRIu64 ": %s\n", findings->failures.items[i].seed,
                      findings->failures.items[i].message);
    }
    if (findings->levels_in_doubt) {
        buffer_format(text,
                      "\n%" PRId64 " level%s in doubt, such as:\n    --seed %" PRIu64 ": %s\n",
                      findings->levels_in_doubt, plural(findings->levels_in_doubt),
                      findings->first_doubt.seed, findings->first_doubt.message);
    }
    buffer_add_text(text, "\nStyle entries that never appeared:");
    bare = text->length;
    for (size_t i = 0; i < findings->styles.count; i++) {
        Strings entries = unseen_entries(findings, findings->styles.items[i]);
        buffer_format(text, entries.count ? "\n    %s:" : "%.0s", findings->styles.items[i]->name);
        for (size_t e = 0; e < entries.count; e++) {
            add_wrapped(text,
                        text_format(text->arena, "%s%s", entries.items[e],
                                    e + 1 < entries.count ? "," : ""),
                        8);
        }
    }
    buffer_add_text(text, text->length == bare ? " none\n" : "\n");
}

bool print_findings(Command *command, const Findings *findings)
{
    if (command_option(command, OPTION_JSON)) {
        return print_json(command, findings);
    }
    Buffer text = {.arena = command->arena};
    buffer_format(&text, "Seeds %" PRIu64 "..%" PRIu64 ": %" PRId64 " level%s\n",
                  findings->first_seed, findings->last_seed, findings->levels,
                  plural(findings->levels));
    add_figures(&text, findings);
    add_mishaps(&text, findings);
    if (findings->where.count) {
        Strings conditions = {0};
        for (size_t i = 0; i < findings->where.count; i++) {
            PUSH(command->arena, conditions,
                 condition_text(command->arena, &findings->where.items[i]));
        }
        buffer_format(&text, "\nSeeds whose every main level has %s: %zu\n",
                      text_join(command->arena, conditions, ", "), findings->qualifying.count);
    }
    for (size_t i = 0; i < findings->qualifying.count; i++) {
        buffer_format(&text, "seed %" PRIu64 "\n", findings->qualifying.items[i]);
    }
    return command_print(command, buffer_slice(&text));
}
