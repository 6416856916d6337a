#include "stages/plan/rooms.h"

#include "core/bounds.h"
#include "stages/link/exit_rules.h"
#include "stages/plan/flows.h"
#include "stages/prove/prove.h"

static bool has_stray_exit(const Entity *entity)
{
    Target target = entity->target;
    if (entity_has(entity, ENTITY_LEADS_AWAY) &&
        (!target.map || target.map[0] != '/' || target.kind != TARGET_FIXED)) {
        return true;
    }
    for (size_t i = 0; i < entity->contents.count; i++) {
        if (has_stray_exit(entity->contents.items[i])) {
            return true;
        }
    }
    return false;
}

// Why the entity cannot be pasted, or NULL.
static const char *objection_to_pasting(Assets *assets, const Scene *room, Placed placed)
{
    for (size_t part = 0; part < entity_squares(placed.entity); part++) {
        if (!scene_contains(room, placed_square(placed, part))) {
            return "an object lies outside it";
        }
    }
    if (has_stray_exit(placed.entity)) {
        return "an exit in it does not lead to a fixed map by its whole path";
    }
    return objection_to_room_exit(assets, placed);
}

// What the room brings and the walls that it takes from the level, moved by one square.
static PlacedList furnished_in_ring(Arena *arena, const HandMadeRoom *room)
{
    static const Entity WALL = {
        .role = ROLE_WALL, .flags = ENTITY_BLOCKS | ENTITY_INERT, .kind = "wall"};
    PlacedList shifted = {0};
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        PUSH(arena, shifted, (Placed){placed.entity, {placed.at.x + 1, placed.at.y + 1}});
    }
    for (int square = 0; square < room->width * room->height; square++) {
        if (room->outline[square] == CELL_WALL && !room->has_wall[square]) {
            PUSH(arena, shifted,
                 (Placed){&WALL, {square % room->width + 1, square / room->width + 1}});
        }
    }
    return shifted;
}

// Proves the room by itself, within the ring of floor that a level gives it. Returns why it must be
// left out, or NULL, and moves `source` to the object at fault.
static const char *prove_alone(Assets *assets, const HandMap *map, const HandMadeRoom *room,
                               Source *source)
{
    Log *log = assets->log;
    Arena *arena = log->arena;
    PlacedList shifted = furnished_in_ring(arena, freestanding_room(arena, room));
    Box inside = {1, 1, map->scene.width, map->scene.height};
    Scene scene = {.rules = assets->game->rules,
                   .width = map->scene.width + 2,
                   .height = map->scene.height + 2,
                   .lists = &shifted,
                   .list_count = 1,
                   .hand_made = {&inside, 1, 1}};
    Proof proof = prove(arena, &scene);
    if (!proof.fault && !proof.doubt) {
        return NULL;
    }
    *source = proof_source(
        &proof, furnished_in_ring(arena, &(HandMadeRoom){.entities = map->entities}), map);
    const char *cause = text_format(arena, "at %d,%d: %s", proof.fault_square.x - 1,
                                    proof.fault_square.y - 1, proof.cause);
    if (proof.doubt) {
        log_warning(log, *source, "a level with this room will be in doubt: %s", cause);
    }
    return proof.fault ? cause : NULL;
}

// Where a map says nothing of its outline, all its squares are its own.
static const HandMadeRoom *make_room(Arena *arena, const char *name, const HandMap *map)
{
    HandMadeRoom *room = map->room
                             ? arena_copy(arena, map->room, sizeof *room)
                             : new_hand_made_room(arena, name, map->scene.width, map->scene.height);
    if (!map->room) {
        memset(room->outline, CELL_FLOOR, (size_t)room->width * (size_t)room->height);
        room->is_entered_as_drawn = true;
    }
    room->name = name;
    room->entities = map->entities;
    room->properties = map->properties;
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        int square = placed.at.y * room->width + placed.at.x;
        room->has_floor[square] |= entity_has(placed.entity, ENTITY_COVERS);
        if (placed.entity->role == ROLE_WALL) {
            room->has_wall[square] = true;
            room->outline[square] = CELL_WALL;
        }
    }
    return room;
}

// Its cause is NULL if the room can be used.
static Message objection_to_room(Assets *assets, const HandMap *map)
{
    Message objection = {.source = {map->file, 1}};
    if (map->scene.width > MAX_SIDE / 2 || map->scene.height > MAX_SIDE / 2) {
        objection.cause = "it is too large";
    }
    for (size_t i = 0; !objection.cause && i < map->entities.count; i++) {
        objection.cause = objection_to_pasting(assets, &map->scene, map->entities.items[i]);
        objection.source = hand_map_source(map, i);
    }
    return objection;
}

const HandMadeRoom *load_room(Assets *assets, StyleFile *file)
{
    if (file->tried) {
        return file->loaded;
    }
    file->tried = true;
    const char *label;
    Message objection = {0};
    const HandMap *map = shelf_read(assets, file, &label)
                             ? assets->reader->read_room(assets, label, file->content, &objection)
                             : NULL;
    if (map && !objection.cause) {
        objection = objection_to_room(assets, map);
    }
    const HandMadeRoom *room = NULL;
    if (map && !objection.cause) {
        room = make_room(assets->log->arena, strchr(file->name, '/') + 1, map);
        objection.cause = prove_alone(assets, map, room, &objection.source);
    }
    if (objection.cause) {
        log_warning(assets->log, objection.source, "the room is left out: %s", objection.cause);
    }
    file->loaded = objection.cause ? NULL : room;
    return file->loaded;
}

HandMadeRooms load_all_rooms(Assets *assets)
{
    HandMadeRooms rooms = {0};
    for (size_t i = 0; i < assets->styles.count; i++) {
        StyleFile *file = assets->styles.items[i];
        if (style_file_kind(file) == STYLE_ROOM && shelf_is_usable(assets, assets->log, file) &&
            load_room(assets, file)) {
            PUSH(assets->log->arena, rooms, file->loaded);
        }
    }
    return rooms;
}

bool load_any_style(Assets *assets, StyleFile *file)
{
    switch (style_file_kind(file)) {
    case STYLE_ROOM:
        return load_room(assets, file);
    case STYLE_PATCH:
        return shelf_load_templates(assets, file);
    case STYLE_ORNAMENT:
        return shelf_load_ornaments(assets, file);
    case STYLE_QUEST:
        return shelf_load_quest(assets, file);
    case STYLE_FLOW:
        return load_flow(assets, file);
    case STYLE_INHERITANCE:
        return shelf_load_inheritance(assets, file);
    default:
        return shelf_load(assets, style_file_kind(file), file);
    }
}
