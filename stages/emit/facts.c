#include "stages/emit/facts.h"

#include "core/files.h"
#include "model/mats.h"
#include "stages/emit/own_objects.h"

static TileMap sort_scene(Arena *arena, const Scene *scene)
{
    TileMap tiles = tile_map_of(arena, scene);
    for (size_t i = 0; i < tiles.things.count; i++) {
        Thing *thing = &tiles.things.items[i];
        if (thing->list == LAYER_DECOR && thing->role == ROLE_ITEM && thing->holder == NO_HOLDER) {
            thing->role = ROLE_DECOR;
        }
    }
    return tiles;
}

TileMap level_tile_map(const Level *level)
{
    Scene scene = level_scene(level);
    return sort_scene(level->arena, &scene);
}

// False unless the entity always takes a player who steps on it to one place on the level.
static bool find_landing(const Scene *scene, Mats mats, Placed placed, Point *landing)
{
    const Entity *entity = placed.entity;
    if (entity_has(entity, ENTITY_INERT | ENTITY_LEADS_AWAY) || entity->role == ROLE_ONEWAY) {
        return false;
    }
    if (entity_has(entity, ENTITY_MAT)) {
        *landing = next_mat(mats, placed.at);
        return !same_point(*landing, placed.at);
    }
    Effect effect = scene->rules->effect_of(placed);
    Box box = effect.landing;
    *landing = (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    return effect.kind == EFFECT_CARRIER && scene_contains(scene, *landing);
}

static PlacedList with_carriers_as_exits(Arena *arena, const Scene *scene, PlacedList list)
{
    Points squares = {0};
    for (size_t i = 0; i < list.count && squares.count < MOST_MATS; i++) {
        if (entity_has(list.items[i].entity, ENTITY_MAT)) {
            PUSH(arena, squares, list.items[i].at);
        }
    }
    Mats mats = group_mats(arena, squares.items, squares.count);
    COPY_ITEMS(arena, list);
    for (size_t i = 0; i < list.count; i++) {
        Point landing;
        if (find_landing(scene, mats, list.items[i], &landing)) {
            Entity *exit = arena_copy(arena, list.items[i].entity, sizeof *exit);
            exit->role = ROLE_EXIT;
            exit->target = (Target){.square = landing};
            list.items[i].entity = exit;
        }
    }
    return list;
}

TileMap level_tile_map_2(const Level *level)
{
    Scene scene = level_scene(level);
    PlacedList *lists = arena_copy(level->arena, level->layers, sizeof level->layers);
    // Only what people drew is meant to carry anyone.
    lists[LAYER_ROOM] = with_carriers_as_exits(level->arena, &scene, lists[LAYER_ROOM]);
    scene.lists = lists;
    TileMap tiles = sort_scene(level->arena, &scene);
    if (scene.kit) {
        number_drawn_objects(level, &tiles);
    }
    return tiles;
}

const char *role_of_object(const Thing *thing)
{
    bool is_ground = thing->role == ROLE_TERRAIN || thing->role == ROLE_BRIDGE;
    return ROLE_NAMES[is_ground ? ROLE_DECOR : thing->role];
}

// A hand-made room's box takes in its walls.
static Box floor_of(const Room *room)
{
    const HandMadeRoom *made = room->hand_made;
    Box box = room->box;
    Box floor = {box.right, box.bottom, box.left, box.top};
    for (Point at = {0, 0}; made && made->outline && at.y < made->height; at.y++) {
        for (at.x = 0; at.x < made->width; at.x++) {
            if (room_cell(made, at) == CELL_FLOOR) {
                floor = box_including(floor, (Point){box.left + at.x, box.top + at.y});
            }
        }
    }
    return floor.left <= floor.right && floor.top <= floor.bottom ? floor : box;
}

static RoomFacts facts_of_room(const Level *level, const Room *room, size_t number)
{
    const HandMadeRoom *made = room->hand_made;
    bool is_sanctum = made && made == level->plan->quest.sanctum;
    const char *purpose = is_sanctum ? "sanctum" : made ? made->purpose : NULL;
    purpose = room->purpose ? room->purpose : purpose;
    return (RoomFacts){floor_of(room),
                       room->name ? room->name : text_format(level->arena, "%zu", number),
                       purpose ? purpose : "",
                       made && !is_sanctum ? made->name : "",
                       made && level->plan->game->kit ? made->properties : (Fields){0},
                       0};
}

RoomFactsList level_room_facts(const Level *level)
{
    RoomFactsList list = {0};
    for (size_t i = 0; i < level->rooms.count; i++) {
        PUSH(level->arena, list, facts_of_room(level, &level->rooms.items[i], i + 1));
    }
    const HandMap *edit = level->plan->edit;
    if (edit && edit->rooms.count) {
        return edit->rooms;
    }
    for (size_t i = 0; edit && i < edit->scene.hand_made.count; i++) {
        const char *name = text_format(level->arena, "%zu", i + 1);
        PUSH(level->arena, list,
             (RoomFacts){edit->scene.hand_made.items[i], name, "", "file", {0}, 0});
    }
    return list;
}

const PortPlan *port_of_exit(const Level *level, const Entity *exit)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        if (port_exit(level, i) == exit) {
            return &level->plan->ports.items[i];
        }
    }
    return NULL;
}

const char *way_name(const PortPlan *port)
{
    return port ? WAY_NAMES[port->way] : "other";
}

const char *exit_target(const Level *level, const Entity *exit)
{
    const char *path = exit->target.map;
    return path ? path_resolve(level->arena, level->plan->path, path) : level->plan->path;
}
