#include "input/style_list.h"

#include "crossfire/map_file.h"
#include "manifest/typed_text.h"

enum { HEAVIEST = 1000000 };

bool style_list_field(Log *log, Source source, Slice *rest, Field *field)
{
    *rest = slice_trim(*rest);
    if (!rest->length || rest->bytes[0] == '#') {
        return false;
    }
    Slice key = slice_word(rest, " \t=");
    *rest = slice_trim(*rest);
    if (rest->length < 2 || rest->bytes[0] != '=') {
        return log_error(
            log, source,
            "'%.*s' is not a field: write key=value, with quotes round a value that has blanks",
            QUOTED(key));
    }
    bool stands_apart = is_blank(rest->bytes[1]);
    *rest = slice_trim(slice_from(*rest, 1));
    if (!check_no_curly_quote(log, source, *rest)) {
        return false;
    }
    Slice value;
    if (rest->bytes[0] == '"') {
        const char *closing = memchr(rest->bytes + 1, '"', rest->length - 1);
        if (!closing) {
            return log_error(log, source, "the quote is never closed");
        }
        value = (Slice){rest->bytes + 1, (size_t)(closing - rest->bytes) - 1};
        *rest = slice_from(*rest, value.length + 2);
    } else {
        value = slice_word(rest, " \t");
        if (stands_apart && (value.bytes[0] == '#' || memchr(value.bytes, '=', value.length))) {
            return log_error(log, source, "%.*s has no value", QUOTED(key));
        }
    }
    *field = (Field){text_copy(log->arena, key), text_copy(log->arena, value)};
    return true;
}

// The game spells its fields in lower case, but for the stats.
static const char *game_spelling(Arena *arena, const char *key)
{
    static const char *const STATS[] = {"Str", "Dex", "Con", "Int", "Wis", "Pow", "Cha"};
    const char *lower = text_lower(arena, slice_of(key));
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        if (lower[0] == STATS[i][0] - 'A' + 'a' && text_equal(lower + 1, STATS[i] + 1)) {
            return STATS[i];
        }
    }
    return lower;
}

static void set_field(Log *log, Source source, Object *object, Field field)
{
    static const char *const STRUCTURE[] = {"arch", "end",    "more",    "object", "x",
                                            "y",    "endmsg", "endlore", "maplore"};
    const char *key = game_spelling(log->arena, field.key);
    bool settable = !key[strspn(key, "abcdefghijklmnopqrstuvwxyz_0123456789SDCIWP")];
    for (size_t i = 0; i < COUNT_OF(STRUCTURE); i++) {
        settable = settable && !text_equal(key, STRUCTURE[i]);
    }
    const char *closer = field_closer(slice_of(key));
    int64_t number;
    if (!settable) {
        log_error(log, source, "'%.*s' is not a field that a style can set", QUOTED(slice_of(key)));
    } else if (object_field(object, key)) {
        log_error(log, source, "%s is set twice in one entry", key);
    } else if (is_numeric_trait(slice_of(key)) && !slice_to_int(slice_of(field.value), &number)) {
        // The game would read `yes` as 0, and `1,000` as 1.
        log_error(log, source, "%s cannot be '%.*s': it takes a whole number", key,
                  QUOTED(slice_of(field.value)));
    } else if (closer) {
        // The blank keeps a message that starts like its closing word from ending early.
        const char *indent = text_starts(field.value, closer) ? " " : "";
        object_set(log->arena, object, key, text_format(log->arena, "%s%s\n", indent, field.value));
    } else {
        object_set(log->arena, object, key, field.value);
    }
}

static Object *parse_object(Log *log, const Catalog *catalog, Source source, Slice rest)
{
    Slice name = slice_word(&rest, " \t");
    if (!name.length || name.bytes[0] == '#') {
        log_error(log, source, "the line names no archetype; write it as '6 orc'");
    }
    const Archetype *archetype = catalog_archetype(log->arena, catalog, name);
    const Archetype *in_lower_case =
        archetype->unknown ? catalog_find(catalog, text_lower(log->arena, name)) : NULL;
    Object *object =
        object_derive(log->arena, in_lower_case ? &in_lower_case->plain : &archetype->plain);
    for (Field field = {"", ""};
         !log_is_full(log) && style_list_field(log, source, &rest, &field);) {
        set_field(log, source, object, field);
    }
    return object;
}

int style_list_weight(Log *log, Source source, Slice *line)
{
    if (!is_digit(line->bytes[0]) && line->bytes[0] != '-') {
        return 1;
    }
    Slice word = slice_word(line, " \t");
    int64_t weight;
    if (!slice_to_int(word, &weight) || weight < 0 || weight > HEAVIEST) {
        log_error(log, source, "a weight cannot be '%.*s': it is a whole number from 0 to %d",
                  QUOTED(word), HEAVIEST);
        return 0;
    }
    return (int)weight;
}

void style_list_line(Log *log, const Catalog *catalog, Source source, Slice line, Object **holder,
                     Candidates *candidates)
{
    if (line.bytes[0] != '+') {
        int weight = style_list_weight(log, source, &line);
        *holder = parse_object(log, catalog, source, line);
        PUSH(log->arena, *candidates, (Candidate){*holder, weight, source});
    } else if (*holder) {
        const Object *item = parse_object(log, catalog, source, slice_from(line, 1));
        PUSH(log->arena, (*holder)->inventory, item);
    } else {
        log_error(log, source, "a '+' line needs an entry above it to carry it");
    }
}

bool style_list_parse(Log *log, const Catalog *catalog, const char *file, Slice text,
                      Candidates *candidates)
{
    size_t errors = log->errors;
    Lines lines;
    if (!lines_open(log, file, text, &lines)) {
        return false;
    }
    Object *holder = NULL;
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line);) {
        style_list_line(log, catalog, lines.source, line, &holder, candidates);
    }
    return log->errors == errors;
}

bool style_map_parse(Log *log, const Catalog *catalog, const char *file, Slice text,
                     Candidates *candidates)
{
    Arena *arena = log->arena;
    MapFile map;
    if (!map_file_parse(log, catalog, file, text, &map)) {
        return false;
    }
    Table occupied = {0};
    bool *on_top = NEW_ARRAY(arena, bool, map.objects.count);
    for (size_t i = map.objects.count; i-- > 0;) {
        Point at = map.objects.items[i].at;
        on_top[i] = table_add(arena, &occupied, text_format(arena, "%d,%d", at.x, at.y));
    }
    for (size_t i = 0; i < map.objects.count; i++) {
        if (on_top[i]) {
            Source source = {file, map.extents.items[i].line};
            PUSH(arena, *candidates, (Candidate){map.objects.items[i].object, 1, source});
        }
    }
    return true;
}
