#include "input/placement.h"

#include "manifest/setting.h"

enum { LARGEST_GROUP = 100, HIGHEST_NUMBER = INT32_MAX };

typedef struct {
    Log *log;
    Source source;
    const char *key;
    Slice text; // in lower case
} Reading;

static bool refuse(const Reading *reading, const char *usage)
{
    return log_error(reading->log, reading->source, "%s cannot be '%.*s': it takes %s",
                     reading->key, QUOTED(reading->text), usage);
}

static bool parse_between(Slice text, int low, int high, int *number)
{
    // A property of Tiled's type float may be saved so.
    text.length -= text.length > 2 && slice_is(slice_from(text, text.length - 2), ".0") ? 2 : 0;
    int64_t parsed;
    bool fits = slice_to_int(text, &parsed) && parsed >= low && parsed <= high;
    *number = fits ? (int)parsed : 0;
    return fits;
}

static bool read_number(const Reading *reading, int *number)
{
    return parse_between(reading->text, 0, HIGHEST_NUMBER, number) ||
           refuse(reading,
                  text_format(reading->log->arena, "a whole number from 0 to %d", HIGHEST_NUMBER));
}

static bool read_value(const Reading *reading, Placement *placement)
{
    return read_number(reading, &placement->value);
}

static bool read_min_difficulty(const Reading *reading, Placement *placement)
{
    return read_number(reading, &placement->min_difficulty);
}

static bool read_max_difficulty(const Reading *reading, Placement *placement)
{
    return read_number(reading, &placement->max_difficulty);
}

static bool read_group(const Reading *reading, Placement *placement)
{
    Slice low;
    Slice high;
    split_range(reading->text, &low, &high);
    return (parse_between(low, 1, LARGEST_GROUP, &placement->smallest_group) &&
            parse_between(high, placement->smallest_group, LARGEST_GROUP,
                          &placement->largest_group)) ||
           refuse(reading,
                  text_format(reading->log->arena,
                              "a whole number or a rising range A..B from 1 to %d", LARGEST_GROUP));
}

static bool read_purposes(const Reading *reading, Placement *placement)
{
    Arena *arena = reading->log->arena;
    Slice rest = reading->text;
    placement->purposes = (Strings){0};
    for (Slice word; (word = slice_word(&rest, ", \t")).length;) {
        if (!slice_is(word, "any")) {
            PUSH(arena, placement->purposes, text_copy(arena, word));
        }
    }
    return true;
}

static bool read_standing(const Reading *reading, Placement *placement)
{
    static const struct {
        const char *word;
        Standing standing;
    } WORDS[] = {{"any", AT_ANY},
                 {"wall", AT_WALL},
                 {"corner", AT_CORNER},
                 {"centre", AT_CENTRE},
                 {"center", AT_CENTRE}};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (slice_is(reading->text, WORDS[i].word)) {
            placement->standing = WORDS[i].standing;
            return true;
        }
    }
    return refuse(reading, "wall, corner, centre or any");
}

typedef struct {
    const char *key;
    bool (*read)(const Reading *reading, Placement *placement);
} PlacementKey;

static const PlacementKey *key_called(const char *key)
{
    static const PlacementKey ALL[] = {
        {"value", read_value},
        {"min_difficulty", read_min_difficulty},
        {"max_difficulty", read_max_difficulty},
        {"group", read_group},
        {"purpose", read_purposes},
        {"place", read_standing},
    };
    for (size_t i = 0; i < COUNT_OF(ALL); i++) {
        if (text_equal(key, ALL[i].key)) {
            return &ALL[i];
        }
    }
    return NULL;
}

bool is_placement_key(const char *key)
{
    return key_called(key) != NULL;
}

bool read_placement(Log *log, Source source, Fields fields, Placement *placement)
{
    bool is_sound = true;
    for (size_t i = 0; i < fields.count; i++) {
        const PlacementKey *key = key_called(text_lower(log->arena, slice_of(fields.items[i].key)));
        // Tiled saves a property that was added and never filled in.
        Slice text = key ? slice_trim(slice_of(fields.items[i].value)) : (Slice){0};
        if (text.length) {
            Reading reading = {log, source, key->key, slice_of(text_lower(log->arena, text))};
            is_sound = key->read(&reading, placement) && is_sound;
        }
    }
    if (placement->max_difficulty && placement->max_difficulty < placement->min_difficulty) {
        return log_error(log, source, "max_difficulty %d is below min_difficulty %d",
                         placement->max_difficulty, placement->min_difficulty);
    }
    return is_sound;
}
