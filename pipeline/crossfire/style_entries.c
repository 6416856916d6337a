#include "crossfire/style_entries.h"

#include "crossfire/data.h"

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

void *typed_entry(Assets *assets, Source source, Slice kind, Fields fields, void *holder)
{
    Log *log = assets->log;
    const Catalog *catalog = catalog_of(assets);
    const Archetype *archetype = catalog_archetype(log->arena, catalog, kind);
    const Archetype *in_lower_case =
        archetype->unknown ? catalog_find(catalog, text_lower(log->arena, kind)) : NULL;
    Object *object =
        object_derive(log->arena, in_lower_case ? &in_lower_case->plain : &archetype->plain);
    for (size_t i = 0; i < fields.count && !log_is_full(log); i++) {
        set_field(log, source, object, fields.items[i]);
    }
    if (holder) {
        PUSH(log->arena, ((Object *)holder)->inventory, object);
    }
    return object;
}

bool read_style_map(Assets *assets, const char *file, Slice text, Candidates *candidates)
{
    Arena *arena = assets->log->arena;
    MapFile map;
    if (!map_file_parse(assets->log, catalog_of(assets), file, text, &map)) {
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
            PUSH(arena, *candidates,
                 (Candidate){.form = object_derive(arena, map.objects.items[i].object),
                             .weight = 1,
                             .source = source});
        }
    }
    return true;
}
