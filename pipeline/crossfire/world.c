#include "crossfire/world.h"

#include "core/numbers.h"
#include "crossfire/chain_header.h"
#include "crossfire/data.h"
#include "crossfire/landing.h"
#include "crossfire/patches.h"

typedef struct {
    bool is_at_hand, is_teams;
    Landing landing;
} Surveyed;

static const char *objection_to_root(const char *map_root)
{
    return text_starts(map_root, "/random")
               ? "the server takes every path that starts with /random for its own"
               : NULL;
}

static bool find_entrance(Assets *assets, const Setting *origin, Point square, Entrance *entrance)
{
    Log *log = assets->log;
    const MapFile *map = hand_made_map(assets, origin->text);
    if (!map) {
        log_warning(log, origin->source, "nothing is inherited: the origin map is not at hand");
        return false;
    }
    const char *difficulty = object_field(map->header, "difficulty");
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        if (is_map_exit(placed.object) && object_covers(placed, square)) {
            entrance->kind = text_lower(log->arena, slice_of(placed.object->archetype->name));
            entrance->squares = (int)object_squares(placed.object);
            entrance->difficulty =
                clamp_int(slice_leading_int(slice_of(difficulty ? difficulty : "")), 0,
                          KEYS[KEY_DIFFICULTY].high);
            return true;
        }
    }
    log_warning(log, origin->source, "nothing is inherited: %s has no exit at %d,%d%s",
                origin->text, square.x, square.y,
                assets->game_folder ? "" : " of a kind that is known without --game");
    return false;
}

static const Surveyed *survey(Assets *assets, const char *path)
{
    Arena *arena = assets->log->arena;
    Table *landings = &crossfire_data(assets)->landings;
    Surveyed *surveyed = table_get(landings, slice_of(path));
    if (surveyed) {
        return surveyed;
    }
    surveyed = NEW(arena, Surveyed);
    Arena *scratch = arena_child(arena);
    bool is_map_path = path[0] == '/' && path_stays_inside(path + 1);
    const MapFile *map =
        is_map_path ? peek_at_map(assets, scratch, path, &surveyed->is_teams) : NULL;
    if (map) {
        surveyed->is_at_hand = true;
        surveyed->landing = landing_survey(arena, map);
        log_input(assets->log, map->file);
    }
    arena_free(scratch);
    table_put(arena, landings, text_copy(arena, slice_of(path)), surveyed);
    return surveyed;
}

static Arrival arrival_at(Assets *assets, const char *path, Point square)
{
    const Surveyed *map = survey(assets, path);
    if (!map->is_at_hand) {
        return ARRIVAL_UNKNOWN;
    }
    const Landing *landing = &map->landing;
    square = arrival_square(square, landing->entry);
    bool is_safe = landing_can_arrive(landing, square) ||
                   (!assets->game_folder && grid_contains(&landing->grid, square) &&
                    landing_is_in_doubt(landing, square));
    // A rebuild must come to the same verdict, so here the map does count as an input.
    if (!is_safe || map->is_teams) {
        hand_made_map(assets, path);
    }
    return is_safe ? ARRIVAL_SAFE : ARRIVAL_BLOCKED;
}

const World CROSSFIRE_WORLD = {
    .objection_to_root = objection_to_root,
    .join_origin = join_origin,
    .join_final = join_final,
    .find_entrance = find_entrance,
    .patched_maps = patched_maps,
    .patched_text = patched_text,
    .arrival = arrival_at,
    .chain_properties = chain_properties,
};
