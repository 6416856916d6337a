#include "manifest/condition.h"

#include <inttypes.h>

static const struct {
    const char *symbol;
    unsigned accepted;
} COMPARISONS[] = {
    {"<", COMPARE_LESS},
    {"<=", COMPARE_LESS | COMPARE_EQUAL},
    {"=", COMPARE_EQUAL},
    {"==", COMPARE_EQUAL},
    {"!=", COMPARE_LESS | COMPARE_GREATER},
    {">=", COMPARE_GREATER | COMPARE_EQUAL},
    {">", COMPARE_GREATER},
};

static bool parse_one(Arena *arena, Slice text, Condition *condition)
{
    if (!text.length || strchr("<>=!", text.bytes[0])) {
        return false;
    }
    condition->figure = text_lower(arena, slice_word(&text, " \t<>=!"));
    text = slice_trim(text);
    Slice symbol = {text.bytes, 0};
    while (symbol.length < text.length && strchr("<>=!", text.bytes[symbol.length])) {
        symbol.length++;
    }
    for (size_t i = 0; i < COUNT_OF(COMPARISONS); i++) {
        condition->accepted |=
            slice_is(symbol, COMPARISONS[i].symbol) ? COMPARISONS[i].accepted : 0;
    }
    Slice bound = slice_trim(slice_from(text, symbol.length));
    // That figure is a percentage, and people write it so.
    bound.length -= bound.length && bound.bytes[bound.length - 1] == '%' &&
                    text_equal(condition->figure, "floor");
    return condition->accepted && slice_to_int(bound, &condition->bound) && condition->bound >= 0 &&
           condition->bound < INT64_MAX;
}

bool conditions_parse(Arena *arena, Source source, Slice text, Conditions *conditions)
{
    size_t before = conditions->count;
    for (Slice part; (part = slice_word(&text, ",")).length;) {
        Condition condition = {.source = source};
        if (!parse_one(arena, slice_trim(part), &condition)) {
            return false;
        }
        PUSH(arena, *conditions, condition);
    }
    return conditions->count > before;
}

Conditions conditions_on_level(Arena *arena, Requirements requirements, int number)
{
    Conditions all = {0};
    for (size_t i = 0; i < requirements.count; i++) {
        const Requirement *requirement = &requirements.items[i];
        bool applies = level_set_has(requirement->levels, number);
        for (size_t c = 0; applies && c < requirement->conditions.count; c++) {
            PUSH(arena, all, requirement->conditions.items[c]);
        }
    }
    return all;
}

const char *condition_text(Arena *arena, const Condition *condition)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(COMPARISONS) && COMPARISONS[i].accepted != condition->accepted) {
        i++;
    }
    return text_format(arena, "%s %s %" PRId64, condition->figure, COMPARISONS[i].symbol,
                       condition->bound);
}

int64_t condition_shortfall(const Condition *condition, int64_t value)
{
    int64_t excess = value - condition->bound;
    if (condition->accepted & (excess < 0   ? COMPARE_LESS
                               : excess > 0 ? COMPARE_GREATER
                                            : COMPARE_EQUAL)) {
        return 0;
    }
    return (excess < 0 ? -excess : excess) + !(condition->accepted & COMPARE_EQUAL);
}
