#include "crossfire/catalog.h"

#include "core/numbers.h"
#include "crossfire/game_text.h"
#include "crossfire/server_limits.h"
#include "input/style_list.h"

enum { FARTHEST_PART = 1000 };

static Archetype *new_archetype(Arena *arena, Slice name)
{
    Archetype *archetype = NEW(arena, Archetype);
    archetype->name = text_copy(arena, name);
    archetype->plain.archetype = archetype;
    return archetype;
}

static void add_archetype(Arena *arena, Catalog *catalog, Archetype *archetype)
{
    table_put(arena, &catalog->archetypes, archetype->name, archetype);
    PUSH(arena, catalog->names, archetype->name);
    if (archetype->plain.traits.face) {
        table_add(arena, &catalog->faces, archetype->plain.traits.face);
    }
}

static int part_offset(Slice text)
{
    return clamp_int(slice_leading_int(text), -FARTHEST_PART, FARTHEST_PART);
}

// Reads the fields up to the archetype's `end`, passing over its inventory.
static bool read_fields(Log *log, GameText *text, Archetype *archetype, Point *offset)
{
    Source start = text->source;
    int depth = 1;
    for (GameLine line; game_text_next(log, text, &line);) {
        depth += is_game_word(line.key, "arch") - is_game_word(line.key, "end");
        if (depth == 0) {
            return true;
        }
        if (depth > 1) {
            continue;
        }
        if (is_game_word(line.key, "x") || is_game_word(line.key, "y")) {
            *(is_game_word(line.key, "x") ? &offset->x : &offset->y) = part_offset(line.value);
        } else if (is_trait(line.key)) {
            traits_apply(&archetype->plain.traits, line.key, text_copy(log->arena, line.value));
        }
    }
    return log_error(log, start, "'Object %s' has no end", archetype->name);
}

bool catalog_read_archetypes(Log *log, Catalog *catalog, const char *file, Slice content)
{
    Arena *arena = log->arena;
    GameText text = game_text_open(file, content);
    Archetype *head = NULL;
    bool is_tail = false;
    for (GameLine line; game_text_next(log, &text, &line);) {
        if (!is_game_word(line.key, "Object")) {
            is_tail = is_tail || is_game_word(line.key, "More");
            continue;
        }
        Archetype *archetype = new_archetype(arena, line.value);
        Part part = {0};
        if (!read_fields(log, &text, archetype, &part.offset)) {
            return false;
        }
        add_archetype(arena, catalog, archetype);
        if (is_tail && head) {
            part.blocks = object_has(&archetype->plain, TRAIT_BLOCKS);
            PUSH(arena, head->tails, part);
        } else {
            head = archetype;
        }
        is_tail = false;
    }
    catalog->complete = true;
    return !text.failed;
}

// A part blocks as the head does, or the other way if it ends in !.
static void read_parts(Arena *arena, Archetype *archetype, Slice parts)
{
    bool head_blocks = object_has(&archetype->plain, TRAIT_BLOCKS);
    for (Slice x; (x = slice_word(&parts, ",;")).length;) {
        Slice y = slice_word(&parts, ",;");
        bool differs = y.length && y.bytes[y.length - 1] == '!';
        PUSH(arena, archetype->tails,
             (Part){{part_offset(x), part_offset(y)}, head_blocks != differs});
    }
}

bool catalog_read_facts(Log *log, Catalog *catalog, const char *file, Slice text)
{
    Arena *arena = log->arena;
    Source source = in_file(file);
    for (Slice line; slice_line(&text, &line);) {
        source.line++;
        if (!line.length || line.bytes[0] == '#') {
            continue;
        }
        Archetype *archetype = new_archetype(arena, slice_word(&line, " "));
        size_t errors = log->errors;
        for (Field field; style_list_field(log, source, &line, &field);) {
            if (text_equal(field.key, "parts")) {
                read_parts(arena, archetype, slice_of(field.value));
            } else {
                traits_apply(&archetype->plain.traits, slice_of(field.key), field.value);
            }
        }
        if (log->errors > errors) {
            return false;
        }
        add_archetype(arena, catalog, archetype);
    }
    return true;
}

void catalog_read_faces(Arena *arena, Catalog *catalog, Slice text)
{
    for (Slice line; slice_line(&text, &line);) {
        const char *slash = memrchr(line.bytes, '/', line.length);
        if (slash && line.bytes[0] != '#') {
            Slice face = slice_trim(slice_from(line, (size_t)(slash + 1 - line.bytes)));
            table_add(arena, &catalog->faces, text_copy(arena, face));
        }
    }
}

void catalog_read_face_list(Arena *arena, Catalog *catalog, Slice text)
{
    for (Slice line; slice_line(&text, &line);) {
        if (slice_is(slice_word(&line, " \t"), "face")) {
            table_add(arena, &catalog->faces, text_copy(arena, slice_trim(line)));
        }
    }
}

void catalog_read_regions(Arena *arena, Catalog *catalog, Slice text)
{
    Log ignored = {.arena = arena}; // the regions before a mistake are still the game's
    GameText lines = game_text_open(NULL, text);
    for (GameLine line; game_text_next(&ignored, &lines, &line);) {
        if (is_game_word(line.key, "region")) {
            char *name = text_copy(arena, line.value);
            table_put(arena, &catalog->regions, text_lower(arena, line.value), name);
            PUSH(arena, catalog->region_names, name);
        }
    }
}

void catalog_read_treasure_lists(Arena *arena, Catalog *catalog, Slice text)
{
    for (Slice line; slice_line(&text, &line);) {
        Slice word = slice_word(&line, " \t");
        if (slice_is(word, "treasure") || slice_is(word, "treasureone")) {
            Slice name = slice_trim(line);
            table_put(arena, &catalog->treasure_lists, text_lower(arena, name),
                      text_copy(arena, name));
        }
    }
}

const Archetype *catalog_find(const Catalog *catalog, const char *name)
{
    return table_get(&catalog->archetypes, slice_of(name));
}

const Archetype *catalog_archetype(Arena *arena, const Catalog *catalog, Slice name)
{
    Archetype *archetype = table_get(&catalog->archetypes, name);
    if (!archetype) {
        archetype = new_archetype(arena, name);
        archetype->unknown = true;
    }
    return archetype;
}

static const char *hint_without_game(const Catalog *catalog)
{
    return catalog->complete ? "" : " (with --game, all of the game's are known)";
}

const char *catalog_explain_unknown(Arena *arena, const Catalog *catalog, const char *name)
{
    return text_format(arena, "unknown archetype '%.*s'%s%s", QUOTED(slice_of(name)),
                       hint_without_game(catalog), text_suggestion(arena, name, catalog->names));
}

// The object itself or the first thing in it that has an unknown archetype or face, or NULL.
static const Object *find_stranger(const Catalog *catalog, const Object *object)
{
    const char *face = object->fields.count ? object_field(object, "face") : NULL;
    if (object->archetype->unknown || (face && !table_get(&catalog->faces, slice_of(face)))) {
        return object;
    }
    const Object *stranger = NULL;
    for (size_t i = 0; !stranger && i < object->inventory.count; i++) {
        stranger = find_stranger(catalog, object->inventory.items[i]);
    }
    return stranger;
}

bool catalog_knows(const Catalog *catalog, const Object *object)
{
    return !find_stranger(catalog, object);
}

const char *catalog_objection(Arena *arena, const Catalog *catalog, const Object *object)
{
    const Object *stranger = find_stranger(catalog, object);
    if (!stranger) {
        return server_overrun(object, 0);
    }
    if (stranger->archetype->unknown) {
        return catalog_explain_unknown(arena, catalog, stranger->archetype->name);
    }
    return text_format(arena, "unknown face '%.*s'%s, which would kill the server",
                       QUOTED(slice_of(object_field(stranger, "face"))),
                       hint_without_game(catalog));
}
