#include "run/crossfire/record_map.h"

#include "core/bounds.h"
#include "crossfire/data.h"
#include "crossfire/landing.h"
#include "crossfire/read_map.h"
#include "crossfire/server_limits.h"
#include "stages/emit/format.h"

static const Point NOWHERE = {-1, -1};

static void find_open_squares(Arena *arena, const MapFile *map, MapRecord *record)
{
    Landing landing = landing_survey(arena, map);
    uint8_t *bits = NEW_ARRAY(arena, uint8_t, open_squares_bytes(record));
    for (int bit = 0; bit < map->width * map->height; bit++) {
        Point at = {bit % map->width, bit / map->width};
        bool is_open = record->generated
                           ? grid_is_open(&landing.grid, grid_square(&landing.grid, at.x, at.y))
                           : landing_can_arrive(&landing, at) || landing_is_in_doubt(&landing, at);
        bits[bit / 8] |= (uint8_t)(is_open << bit % 8);
    }
    record->open_squares = bits;
}

// The index, which names the goal, comes after the maps. This is where it most likely is.
static Point likely_goal(const MapRecord *record)
{
    for (size_t i = 0; i < record->links.count; i++) {
        Link link = record->links.items[i];
        if (!link.is_one_way && !same_point(link.at, record->entry) &&
            !text_ends(link.target, "-side") &&
            !(record->room && box_contains(*record->room, link.at))) {
            return link.at;
        }
    }
    return NOWHERE;
}

static void measure(Arena *arena, const MapFile *map, const Proof *proof, MapRecord *record)
{
    Points route = {0};
    record->route_end = likely_goal(record);
    if (same_point(record->route_end, NOWHERE)) {
        find_open_squares(arena, map, record);
    } else {
        route = proof_route(arena, proof, map->entry, record->route_end);
    }
    Figures figures = measure_level(proof, route);
    record->figures = arena_copy(arena, &figures, sizeof figures);
}

// What follows `mark` and that many words, on the line of a header's message that starts with it.
static const char *marked_text(Arena *arena, const char *message, const char *mark, int words)
{
    const char *start = strstr(message, mark);
    if (!start) {
        return "";
    }
    start += strlen(mark);
    Slice line = {start, strcspn(start, "\n")};
    for (int i = 0; i < words; i++) {
        slice_word(&line, " ");
    }
    return text_copy(arena, slice_trim(line));
}

static void prove_level(Arena *arena, const Catalog *catalog, const MapFile *map,
                        const Scene *scene, MapRecord *record)
{
    if (strlen(object_field(map->header, "msg")) > MAX_HEADER_MESSAGE ||
        memchr(map->text.bytes, '\r', map->text.length)) {
        record->fault =
            "the server cannot load it: it has CRLF line ends, or too long a header message";
        return;
    }
    record->fault = server_overrun(map->header, 0);
    for (size_t i = 0; !record->fault && i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        if (placed.object == &placed.object->archetype->plain &&
            !placed.object->archetype->unknown) {
            continue; // as most of a map is
        }
        const char *overrun = server_overrun(placed.object, 0);
        if (overrun) {
            record->fault = text_format(arena, "at %d,%d: %s", placed.at.x, placed.at.y, overrun);
        } else if (!catalog_knows(catalog, placed.object)) {
            record->lacks_facts = !catalog->complete;
            record->fault = text_format(
                arena, "at %d,%d: it holds an archetype or a face that the game lacks, in %s",
                placed.at.x, placed.at.y, placed.object->archetype->name);
        }
    }
    if (record->fault) {
        return;
    }
    Proof proof = prove(arena, scene);
    record->fault = proof.fault;
    record->doubt = proof.doubt;
    record->quest = proof.quest;
    if (!proof.fault) {
        measure(arena, map, &proof, record);
    }
}

MapRecord record_map(Log *log, const Assets *assets, const char *map_path, Slice text)
{
    const Catalog *catalog = catalog_of(assets);
    Arena *arena = log->arena;
    MapFile map;
    if (!map_file_parse(log, catalog, NULL, text, &map) || !map_file_check_size(log, &map)) {
        const Message *message = &log->messages.items[0];
        return (MapRecord){
            .fault = text_format(arena, "line %d: %s", message->source.line, message->cause)};
    }
    const char *message = object_field(map.header, "msg");
    const HandMap *read = hand_map_of(arena, &map);
    MapRecord record = {
        .generated = message && text_starts(message, GENERATED_MARK),
        .width = map.width,
        .height = map.height,
        .moves = read->scene.rules->moves,
        .entry = map.entry,
        .links = links_among(arena, map_path, read->entities),
    };
    if (record.generated) {
        record.layout = marked_text(arena, message, "\nLayout: ", 0);
        record.room_name = marked_text(arena, message, "\n" ROOM_MARK, 4);
        record.room = read->scene.hand_made.items;
        record_contents(arena, &read->scene, &record);
        prove_level(arena, catalog, &map, &read->scene, &record);
    } else {
        find_open_squares(arena, &map, &record);
    }
    return record;
}
