// What verify makes of one map, without looking at any other.
#include "run/verify/inspection.h"

#include "core/bounds.h"
#include "stages/emit/format.h"
#include "stages/link/landing.h"

static Links find_links(Arena *arena, const MapFile *map, const char *map_path)
{
    Links links = {0};
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed placed = map->objects.items[i];
        const Traits *traits = &placed.object->traits;
        if (is_map_exit(placed.object)) {
            const char *target =
                traits->slaying ? path_resolve(arena, map_path, traits->slaying) : "";
            PUSH(arena, links,
                 (Link){placed.at,
                        target,
                        {traits->hp, traits->sp},
                        object_field(placed.object, ONE_WAY_FIELD) != NULL,
                        false});
        }
    }
    return links;
}

static const bool *find_arrivals(Arena *arena, const MapFile *map)
{
    Landing landing = landing_survey(arena, map);
    bool *can_arrive = NEW_ARRAY(arena, bool, map->width * map->height);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            can_arrive[y * map->width + x] = landing_can_arrive(&landing, (Point){x, y}) ||
                                             landing_is_in_doubt(&landing, (Point){x, y});
        }
    }
    return can_arrive;
}

static void prove_level(Arena *arena, const Catalog *catalog, const MapFile *map, MapRecord *record)
{
    if (strlen(object_field(map->header, "msg")) > MAX_HEADER_MESSAGE ||
        memchr(map->text.bytes, '\r', map->text.length)) {
        record->fault =
            "the server cannot load it: it has CRLF line ends, or too long a header message";
        return;
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed placed = map->objects.items[i];
        if (!catalog_knows(catalog, placed.object)) {
            record->lacks_facts = !catalog->complete;
            record->fault = text_format(
                arena, "at %d,%d: it holds an archetype or a face that the game lacks, in %s",
                placed.at.x, placed.at.y, placed.object->archetype->name);
            return;
        }
    }
    Scene scene = scene_of_map(arena, map);
    Proof proof = prove(arena, &scene);
    record->fault = proof.fault;
    record->quest = proof.quest;
}

MapRecord record_map(Report *report, const Catalog *catalog, const char *map_path, Slice text)
{
    Arena *arena = report->arena;
    MapFile map;
    if (!map_file_parse(report, catalog, NULL, text, &map) || !map_file_check_size(report, &map)) {
        const Message *message = &report->messages.items[0];
        return (MapRecord){
            .fault = text_format(arena, "line %d: %s", message->source.line, message->cause)};
    }
    const char *message = object_field(map.header, "msg");
    MapRecord record = {
        .generated = message && text_starts(message, GENERATED_MARK),
        .width = map.width,
        .height = map.height,
        .entry = map.entry,
        .links = find_links(arena, &map, map_path),
    };
    if (record.generated) {
        prove_level(arena, catalog, &map, &record);
    } else {
        record.can_arrive = find_arrivals(arena, &map);
    }
    return record;
}
