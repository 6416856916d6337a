#include "manifest/level_set.h"

#include "manifest/setting.h"

LevelSet level_range(Arena *arena, int first, int last)
{
    return (LevelSet){arena_copy(arena, &(LevelRun){first, last, 1}, sizeof(LevelRun)), 1, 1};
}

static bool parse_run(Arena *arena, Slice typed, int highest, LevelRun *run)
{
    const char *text = text_lower(arena, typed);
    const char *every = strstr(text, "every");
    Slice first_text;
    Slice last_text;
    split_range((Slice){text, every ? (size_t)(every - text) : typed.length}, &first_text,
                &last_text);
    int64_t first;
    int64_t last;
    int64_t step = 1;
    if (!slice_to_int(first_text, &first) || !slice_to_int(last_text, &last) ||
        (every &&
         (first == last || !slice_to_int(slice_trim(slice_of(every + strlen("every"))), &step)))) {
        return false;
    }
    *run = (LevelRun){(int)first, (int)last, (int)step};
    return first >= 0 && first <= last && last <= highest && step >= 1 && step <= highest;
}

bool level_set_parse(Arena *arena, Slice text, int highest, LevelSet *set)
{
    *set = (LevelSet){0};
    for (Slice part; (part = slice_word(&text, ",")).length;) {
        LevelRun run;
        if (!parse_run(arena, slice_trim(part), highest, &run)) {
            return false;
        }
        PUSH(arena, *set, run);
    }
    return set->count > 0;
}

const char *level_set_text(Arena *arena, LevelSet set)
{
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < set.count; i++) {
        LevelRun run = set.items[i];
        buffer_format(&text, "%s%d", i ? "," : "", run.first);
        if (run.last > run.first) {
            buffer_format(&text, "..%d", run.last);
        }
        if (run.step > 1) {
            buffer_format(&text, " every %d", run.step);
        }
    }
    return buffer_string(&text);
}

bool level_set_has(LevelSet set, int number)
{
    for (size_t i = 0; i < set.count; i++) {
        if (number <= set.items[i].last && run_level_from(set.items[i], number) == number) {
            return true;
        }
    }
    return false;
}
