#include "input/inheritance.h"

#include "manifest/typed_text.h"

#include <fnmatch.h>

static bool parse_header(Arena *arena, Slice line, InheritanceRule *rule)
{
    if (line.bytes[line.length - 1] != ']') {
        return false;
    }
    Slice rest = slice_of(text_lower(arena, (Slice){line.bytes + 1, line.length - 2}));
    Slice kind = slice_word(&rest, " \t");
    if (slice_is(kind, "exit")) {
        for (Slice pattern; (pattern = slice_word(&rest, " \t,")).length;) {
            PUSH(arena, rule->patterns, text_copy(arena, pattern));
        }
        return rule->patterns.count > 0;
    }
    Slice low;
    Slice high;
    split_range(rest, &low, &high);
    rule->kind = slice_is(kind, "squares") ? MATCH_SQUARES : MATCH_DIFFICULTY;
    return (slice_is(kind, "squares") || slice_is(kind, "difficulty")) &&
           slice_to_int(low, &rule->low) && slice_to_int(high, &rule->high) &&
           rule->low <= rule->high;
}

// These say which chain it is and where, so no entrance can decide them.
static void check_keys(Log *log, const Section *section)
{
    static const KeyId OWN[] = {KEY_RANDOM_SEED, KEY_COUNT,    KEY_ORIGIN_MAP,
                                KEY_ORIGIN_X,    KEY_ORIGIN_Y, KEY_INHERIT};
    for (size_t i = 0; i < COUNT_OF(OWN); i++) {
        const Setting *setting = section_get(section, OWN[i]);
        if (setting) {
            log_error(log, setting->source, "%s cannot be inherited", KEYS[OWN[i]].name);
        }
    }
}

const Inheritance *inheritance_parse(Log *log, const char *file, Slice content)
{
    size_t errors = log->errors;
    Inheritance *table = NEW(log->arena, Inheritance);
    Lines lines;
    if (!lines_open(log, file, content, &lines)) {
        return NULL;
    }
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line);) {
        InheritanceRule rule = {.section.source = lines.source};
        if (line.bytes[0] != '[' && table->count) {
            section_parse_line(log, lines.source, line, &table->items[table->count - 1].section);
            continue;
        }
        if (line.bytes[0] != '[' || !parse_header(log->arena, without_comment(line), &rule)) {
            log_error(
                log, lines.source,
                "a section starts with [exit PATTERN...], [squares A..B] or [difficulty A..B]");
        }
        PUSH(log->arena, *table, rule);
    }
    for (size_t i = 0; i < table->count; i++) {
        check_keys(log, &table->items[i].section);
    }
    if (!table->count) {
        log_error(log, (Source){file, 1}, "the table has no section");
    }
    return log->errors == errors ? table : NULL;
}

bool rule_matches(const InheritanceRule *rule, const Entrance *entrance)
{
    for (size_t i = 0; i < rule->patterns.count; i++) {
        if (fnmatch(rule->patterns.items[i], entrance->kind, 0) == 0) {
            return true;
        }
    }
    int number = rule->kind == MATCH_SQUARES ? entrance->squares : entrance->difficulty;
    return rule->kind != MATCH_EXIT && number >= rule->low && number <= rule->high;
}
