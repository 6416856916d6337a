#include "run/verify/record_tiled.h"

#include "kit/read_level.h"

static bool is_passage(const char *map_path, Link link, Point entry)
{
    return text_equal(link.target, map_path) && !(link.is_one_way && same_point(link.to, entry));
}

static void record_links(Arena *arena, const char *map_path, const HandMap *map, MapRecord *record)
{
    Links all = links_among(arena, map_path, map->entities);
    for (size_t i = 0; i < all.count; i++) {
        Link link = all.items[i];
        link.is_hand_made = scene_is_hand_made_at(&map->scene, link.at);
        // Where a game's pits and movers set a player down is the proof's business.
        if (record->is_of_kit || !is_passage(map_path, link, map->scene.entry)) {
            PUSH(arena, record->links, link);
        }
    }
}

static const uint8_t *find_open_squares(Arena *arena, const HandMap *map, const MapRecord *record)
{
    size_t bytes = open_squares_bytes(record);
    uint8_t *bits = memset(arena_alloc_raw(arena, bytes), UINT8_MAX, bytes);
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        if (placed.entity->role == ROLE_WALL) {
            int bit = placed.at.y * record->width + placed.at.x;
            bits[bit / 8] &= (uint8_t) ~(1 << bit % 8);
        }
    }
    return bits;
}

// Generator 1's map does not say where its room is, so the reader's guess may hide a fault.
static bool guess_hides_a_way(const Scene *scene)
{
    return scene->way_on && scene_is_hand_made_at(scene, *scene->way_on);
}

// A game's hand-made maps can hold machinery that Tiled's properties do not describe.
static bool may_lack_facts(const MapRecord *record, const Scene *scene, const Proof *proof,
                           bool is_guessed)
{
    if (record->is_of_kit || text_equal(record->layout, "file")) {
        return !record->is_of_kit;
    }
    return is_guessed ? scene->hand_made.count > 0
                      : scene_is_hand_made_at(scene, proof->fault_square);
}

static Proof prove_scene(Arena *arena, const HandMap *map, MapRecord *record)
{
    bool is_guessed = !field_value(map->properties, "moves");
    Scene *scene = arena_copy(arena, &map->scene, sizeof *scene);
    if (is_guessed && scene->hand_made.count) {
        Scene *strict = arena_copy(arena, scene, sizeof *scene);
        strict->hand_made.count = 0;
        record->fault_without_room = prove(arena, strict).fault;
        scene = guess_hides_a_way(scene) ? strict : scene;
    }
    Proof proof = prove(arena, scene);
    if (proof.fault && may_lack_facts(record, scene, &proof, is_guessed)) {
        proof.doubt = text_format(
            arena, "%s, but a Tiled map does not say all that a game's hand-made objects do",
            proof.fault);
        proof.fault = NULL;
        record->lacks_quest = true;
    }
    return proof;
}

MapRecord record_tiled_map(Log *log, const char *map_path, File file)
{
    Arena *arena = log->arena;
    const HandMap *map = read_shipped_level(log, file);
    if (!map) {
        const Message *message = &log->messages.items[0];
        return (MapRecord){
            .fault = text_format(arena, "line %d: %s", message->source.line, message->cause)};
    }
    const char *layout = field_value(map->properties, "layout");
    MapRecord record = {.generated = true,
                        .is_of_kit = text_equal(field_value(map->properties, "kit"), "true"),
                        .width = map->scene.width,
                        .height = map->scene.height,
                        .entry = map->scene.entry,
                        .moves = map->scene.rules->moves,
                        .layout = layout ? layout : "",
                        .route_end = {-1, -1}};
    record_links(arena, map_path, map, &record);
    record_contents(arena, &map->scene, &record);
    Proof proof = prove_scene(arena, map, &record);
    record.fault = proof.fault;
    record.doubt = proof.doubt;
    record.quest = proof.quest;
    if (!text_equal(field_value(map->properties, "path"), map_path)) {
        record.fault = "its property 'path' is not the map path that it lies at";
    }
    if (!record.fault && !record.lacks_quest) {
        Figures figures = measure_level(&proof, (Points){0});
        record.figures = arena_copy(arena, &figures, sizeof figures);
        record.open_squares = map->scene.way_on ? NULL : find_open_squares(arena, map, &record);
    }
    return record;
}
