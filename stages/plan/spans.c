#include "stages/plan/spans.h"

#include "core/numbers.h"

#include <inttypes.h>

void view_overlay(View *view, const Section *section)
{
    for (size_t i = 0; i < section->settings.count; i++) {
        view->of[section->settings.items[i]->key] = section->settings.items[i];
    }
}

const Span *span_of(const Chain *chain, int number)
{
    return &chain->spans[chain->span_at ? chain->span_at[number - chain->first] : 0];
}

// The part of the run that lies in the chain. It is empty if `first` is past `last`.
static LevelRun within(const Chain *chain, LevelRun run)
{
    return (LevelRun){run_level_from(run, chain->first), min_int(run.last, chain->last), run.step};
}

static void check_levels_exist(Log *log, const ChainSection *sections, const LevelSection *section,
                               const Chain *chain)
{
    for (size_t i = 0; i < section->numbers.count; i++) {
        LevelRun run = within(chain, section->numbers.items[i]);
        if (run.first > run.last) {
            const char *which =
                section->numbers.count == 1
                    ? "such level"
                    : text_format(
                          log->arena, "level %s",
                          level_set_text(log->arena, (LevelSet){&section->numbers.items[i], 1, 1}));
            log_error(log, section->section.source, "chain %s has no %s: its levels are %d to %d",
                      sections->name, which, chain->first, chain->last);
        }
    }
}

// For each level, a hash of which sections apply to it.
static Seed *hash_sections(Arena *arena, const ChainSection *sections, const Chain *chain)
{
    Seed *hashes = NEW_ARRAY(arena, Seed, chain->last - chain->first + 1);
    for (size_t i = 0; i < sections->levels.count; i++) {
        LevelSet set = sections->levels.items[i].numbers;
        Seed own = seed_with_number(0, i + 1);
        for (size_t r = 0; r < set.count; r++) {
            LevelRun run = within(chain, set.items[r]);
            for (int number = run.first; number <= run.last; number += run.step) {
                hashes[number - chain->first] += own;
            }
        }
    }
    return hashes;
}

// Gives each level its span, and returns how many there are.
static int number_spans(Arena *scratch, const ChainSection *sections, const Chain *chain,
                        int *span_at)
{
    const Seed *hashes = hash_sections(scratch, sections, chain);
    Table firsts = {0};
    for (int i = 0; i <= chain->last - chain->first; i++) {
        const char *hash = text_format(scratch, "%" PRIx64, hashes[i]);
        const int *earlier = table_get(&firsts, slice_of(hash));
        span_at[i] = earlier ? *earlier : (int)firsts.count;
        table_put(scratch, &firsts, hash, &span_at[i]);
    }
    return (int)firsts.count;
}

static void apply_section(const LevelSection *section, const Chain *chain, Span *spans)
{
    const Setting *reroll = section_get(&section->section, KEY_REROLL);
    for (size_t i = 0; i < section->numbers.count; i++) {
        LevelRun run = within(chain, section->numbers.items[i]);
        for (int number = run.first; number <= run.last; number += run.step) {
            Span *span = &spans[chain->span_at[number - chain->first]];
            if (span->first == number) {
                view_overlay(&span->view, &section->section);
                span->source = section->section.source;
                span->reroll = reroll ? reroll->low : span->reroll;
            }
        }
    }
}

void divide_into_spans(Log *log, const ChainSection *sections, const View *view, Chain *chain)
{
    int length = chain->last - chain->first + 1;
    int *span_at = NULL;
    chain->span_count = 1;
    if (sections->levels.count) {
        Arena *scratch = arena_child(log->arena);
        chain->span_at = span_at = NEW_ARRAY(log->arena, int, length);
        chain->span_count = (size_t)number_spans(scratch, sections, chain, span_at);
        arena_free(scratch);
    }
    Span *spans = NEW_ARRAY(log->arena, Span, chain->span_count);
    for (int i = 0, made = 0; made < (int)chain->span_count; i++) {
        if (!span_at || span_at[i] == made) {
            spans[made++] = (Span){chain->first + i, 0, sections->section.source, *view};
        }
    }
    for (size_t i = 0; span_at && i < sections->levels.count; i++) {
        check_levels_exist(log, sections, &sections->levels.items[i], chain);
        apply_section(&sections->levels.items[i], chain, spans);
    }
    chain->spans = spans;
}
