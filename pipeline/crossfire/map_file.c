#include "crossfire/map_file.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "crossfire/game_text.h"
#include "manifest/typed_text.h"

enum { LAST_COORDINATE = 32767, MOST_SQUARES = 4 * MAX_SIDE * MAX_SIDE };

typedef struct {
    Log *log;
    const Catalog *catalog;
    GameText text;
    const Archetype *last_archetype; // maps repeat one over and over
} Parser;

static int coordinate(Slice text)
{
    return clamp_int(slice_leading_int(text), -LAST_COORDINATE, LAST_COORDINATE);
}

// The server cannot read CRLF, so it must not travel from a style map into a level.
static const char *without_carriage_returns(Arena *arena, Slice text)
{
    char *copy = arena_alloc(arena, text.length + 1, 1);
    for (size_t from = 0, to = 0; from < text.length; from++) {
        if (text.bytes[from] != '\r') {
            copy[to++] = text.bytes[from];
        }
    }
    return copy;
}

// To the game it is a letter, so the field would be another, or its number 0.
static bool has_no_break_space(GameLine line)
{
    return memmem(line.key.bytes, line.key.length, "\xc2\xa0", 2) ||
           (line.value.length > 1 && memcmp(line.value.bytes, "\xc2\xa0", 2) == 0 &&
            !field_closer(line.key));
}

// Reads what follows an `arch NAME` line. NULL after an error.
static const Object *parse_object(Parser *parser, Slice name, int depth, Point *at)
{
    Arena *arena = parser->log->arena;
    Source start = parser->text.source;
    if (depth > MAX_NESTING) {
        log_error(parser->log, start, "objects are nested deeper than the limit of %d",
                  MAX_NESTING);
        return NULL;
    }
    if (!parser->last_archetype || !slice_is(name, parser->last_archetype->name)) {
        parser->last_archetype = catalog_archetype(arena, parser->catalog, name);
    }
    const Object *plain = &parser->last_archetype->plain;
    Object *changed = NULL;
    for (GameLine line; game_text_next(parser->log, &parser->text, &line);) {
        if (is_game_word(line.key, "end")) {
            return changed ? changed : plain;
        }
        if (is_game_word(line.key, "x") || is_game_word(line.key, "y")) {
            *(is_game_word(line.key, "x") ? &at->x : &at->y) = coordinate(line.value);
            continue;
        }
        changed = changed ? changed : object_derive(arena, plain);
        if (is_game_word(line.key, "arch")) {
            const Object *item = parse_object(parser, line.value, depth + 1, &(Point){0, 0});
            if (!item) {
                return NULL;
            }
            PUSH(arena, changed->inventory, item);
        } else if (has_no_break_space(line)) {
            log_error(parser->log, parser->text.source,
                      "the line has a no-break space, which the game does not take for a blank");
            return NULL;
        } else {
            Field field = {text_copy(arena, line.key), without_carriage_returns(arena, line.value),
                           NULL};
            PUSH(arena, changed->fields, field);
            traits_apply(&changed->traits, line.key, field.value);
        }
    }
    if (!parser->text.failed) {
        log_error(parser->log, start, "'arch %.*s' has no end", QUOTED(name));
    }
    return NULL;
}

// Unlike an object's keys, a header's must be in lower case.
static int header_number(const MapFile *map, const char *key)
{
    int number = 0;
    for (size_t i = 0; i < map->header->fields.count; i++) {
        Field field = map->header->fields.items[i];
        number = text_equal(field.key, key) ? coordinate(slice_of(field.value)) : number;
    }
    return number;
}

static bool parse_header(Parser *parser, MapFile *map)
{
    GameLine line;
    if (!game_text_next(parser->log, &parser->text, &line) || !slice_is(line.key, "arch") ||
        !slice_is(line.value, "map")) {
        return log_error(parser->log, (Source){map->file, max_int(1, parser->text.source.line)},
                         "is not a Crossfire map: it does not start with 'arch map'");
    }
    map->header = parse_object(parser, line.value, 1, &(Point){0, 0});
    if (!map->header) {
        return false;
    }
    map->width = header_number(map, "width");
    map->height = header_number(map, "height");
    map->entry = (Point){header_number(map, "enter_x"), header_number(map, "enter_y")};
    return true;
}

bool map_file_parse(Log *log, const Catalog *catalog, const char *file, Slice text, MapFile *map)
{
    *map = (MapFile){.file = file, .text = text};
    if (memchr(text.bytes, '\0', text.length)) {
        return log_error(
            log, (Source){file, 1},
            "is not a Crossfire map: it holds NUL bytes, as UTF-16 does; save it as UTF-8");
    }
    if (!memchr(text.bytes, '\n', text.length) && memchr(text.bytes, '\r', text.length)) {
        return log_error(log, (Source){file, 1},
                         "its lines end in CR alone, which the game cannot read; save it with LF");
    }
    Parser parser = {log, catalog, game_text_open(file, text), NULL};
    if (!parse_header(&parser, map)) {
        return false;
    }
    bool is_tail = false; // old maps spell out the parts that the server would add anyway
    for (GameLine line; game_text_next(log, &parser.text, &line);) {
        if (is_game_word(line.key, "more")) {
            is_tail = true;
            continue;
        }
        if (!is_game_word(line.key, "arch")) {
            return log_error(log, parser.text.source, "'%.*s' stands outside any object",
                             QUOTED(line.key));
        }
        Extent extent = {parser.text.source.line, line.whole};
        PlacedObject placed = {0};
        placed.object = parse_object(&parser, line.value, 1, &placed.at);
        if (!placed.object) {
            return false;
        }
        extent.text.length = (size_t)(parser.text.rest.bytes - extent.text.bytes);
        if (!is_tail) {
            PUSH(log->arena, map->objects, placed);
            PUSH(log->arena, map->extents, extent);
        }
        is_tail = false;
    }
    return !parser.text.failed;
}

bool map_file_check_size(Log *log, const MapFile *map)
{
    Source header = {map->file, 1};
    if (map->width <= 0 || map->height <= 0) {
        return log_error(log, header, "the map's header lacks a width or a height");
    }
    return map->width * map->height <= MOST_SQUARES ||
           log_error(log, header, "the map has more than the limit of %d squares", MOST_SQUARES);
}

bool looks_like_map(Slice text)
{
    // One that was saved as UTF-16 counts, so that it is refused for that and not passed over.
    static const char WIDE[] = "a\0r\0c\0h\0 \0m\0a\0p";
    enum { WIDE_MARK_BYTES = 2 };
    if (text.length >= WIDE_MARK_BYTES + sizeof WIDE &&
        memmem(text.bytes, WIDE_MARK_BYTES + sizeof WIDE, WIDE, sizeof WIDE - 1)) {
        return true;
    }
    Lines lines = {.rest = without_byte_order_mark(text)};
    Slice line;
    return lines_next(&lines, &line) && slice_is(slice_word(&line, " \t"), "arch") &&
           slice_is(slice_trim(slice_word(&line, "\r")), "map");
}
