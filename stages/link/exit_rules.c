#include "stages/link/exit_rules.h"

#include "crossfire/landing.h"
#include "model/scene.h"

typedef struct {
    bool is_at_hand, is_teams;
    Landing landing;
} OutsideMap;

Link link_of(Arena *arena, const char *map_path, Placed exit)
{
    const Traits *traits = &exit.object->traits;
    return (Link){exit.at,
                  traits->slaying ? path_resolve(arena, map_path, traits->slaying) : "",
                  {traits->hp, traits->sp},
                  object_field(exit.object, ONE_WAY_FIELD) != NULL};
}

Links links_among(Arena *arena, const char *map_path, PlacedList objects)
{
    Links links = {0};
    for (size_t i = 0; i < objects.count; i++) {
        if (is_map_exit(objects.items[i].object)) {
            PUSH(arena, links, link_of(arena, map_path, objects.items[i]));
        }
    }
    return links;
}

Point link_arrival(Link link, Point entry)
{
    return link.to.x == -1 && link.to.y == -1 ? entry : link.to;
}

const char *link_text(Arena *arena, Link link)
{
    return text_format(arena, "at %d,%d: the exit to %s %d,%d", link.at.x, link.at.y,
                       *link.target ? link.target : "nowhere", link.to.x, link.to.y);
}

const char *objection_to_exit(const LinkedLevel *from, Link link)
{
    if (link.is_one_way &&
        (!text_equal(link.target, from->path) || !same_point(link.to, from->entry))) {
        return "is one-way, so it must lead to the entry of its own level";
    }
    return !*link.target || text_starts(link.target, "/!") || text_starts(link.target, "/@")
               ? "leads to no baked map"
               : NULL;
}

const char *objection_to_entering(const LinkedLevel *level, const char *from_path, Link link)
{
    Point arrival = link_arrival(link, level->entry);
    bool is_proven = same_point(arrival, level->entry);
    bool leads_back = false;
    for (size_t i = 0; i < level->links.count; i++) {
        const Link *other = &level->links.items[i];
        if (same_point(other->at, arrival)) {
            is_proven = is_proven || !other->is_one_way;
            leads_back = leads_back || text_equal(other->target, from_path);
        }
    }
    if (!is_proven) {
        return "does not arrive on the entry or an exit of that level";
    }
    return leads_back || link.is_one_way ? NULL : "does not arrive on an exit that leads back";
}

// A look at a map neither makes it an input of the pack nor reports its mistakes.
static const OutsideMap *look_at(OutsideMaps *maps, const char *path)
{
    OutsideMap *outside = table_get(&maps->by_path, slice_of(path));
    if (outside) {
        return outside;
    }
    Log quiet = {.arena = maps->arena};
    Assets unrecorded = *maps->assets;
    unrecorded.log = &quiet;
    unrecorded.maps = (Table){0};
    unrecorded.team_files = (Files){0};
    unrecorded.game_files.count = unrecorded.game_files.capacity = 0;
    const MapFile *map =
        path[0] == '/' && path_stays_inside(path + 1) ? assets_map(&unrecorded, path) : NULL;
    outside = NEW(maps->arena, OutsideMap);
    if (map) {
        *outside =
            (OutsideMap){true, unrecorded.team_files.count > 0, landing_survey(maps->arena, map)};
        log_input(maps->assets->log, map->file);
    }
    table_put(maps->arena, &maps->by_path, text_copy(maps->arena, slice_of(path)), outside);
    return outside;
}

bool outside_map_is_at_hand(OutsideMaps *maps, const char *path)
{
    return look_at(maps, path)->is_at_hand;
}

const char *objection_to_leaving(OutsideMaps *maps, Link link)
{
    const OutsideMap *outside = look_at(maps, link.target);
    if (!outside->is_at_hand) {
        return NULL;
    }
    const Landing *landing = &outside->landing;
    Point arrival = link_arrival(link, landing->entry);
    bool is_safe = landing_can_arrive(landing, arrival) ||
                   (!maps->assets->game && grid_contains(&landing->grid, arrival) &&
                    landing_is_in_doubt(landing, arrival));
    // A rebuild must come to the same verdict, so here the map does count as an input.
    if (!is_safe || outside->is_teams) {
        assets_map(maps->assets, link.target);
    }
    return is_safe ? NULL : NOBODY_CAN_STAND;
}

const char *objection_to_room_exit(Assets *assets, Placed placed)
{
    if (!is_map_exit(placed.object)) {
        return NULL;
    }
    Arena *arena = assets->log->arena;
    OutsideMaps maps = {.arena = arena_child(arena), .assets = assets};
    Link link = link_of(arena, "/", placed);
    // No level is at this path: a room cannot know which one it will be in.
    const char *objection = objection_to_exit(&(LinkedLevel){.path = ""}, link);
    objection = objection ? objection : objection_to_leaving(&maps, link);
    arena_free(maps.arena);
    return objection ? text_format(arena, "%s %s", link_text(arena, link), objection) : NULL;
}
