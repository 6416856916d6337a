#include "stages/plan/rooms.h"

#include "core/bounds.h"
#include "stages/link/exit_rules.h"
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

// Proves the room by itself, within the ring of floor that a level gives it. Returns why it must be
// left out, or NULL, and moves `source` to the object at fault.
static const char *prove_alone(Log *log, const HandMap *map, Source *source)
{
    Arena *arena = log->arena;
    PlacedList shifted = {0};
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        PUSH(arena, shifted, (Placed){placed.entity, {placed.at.x + 1, placed.at.y + 1}});
    }
    Box inside = {1, 1, map->scene.width, map->scene.height};
    Scene scene = {.rules = map->scene.rules,
                   .width = map->scene.width + 2,
                   .height = map->scene.height + 2,
                   .lists = &shifted,
                   .list_count = 1,
                   .hand_made = {&inside, 1, 1}};
    Proof proof = prove(arena, &scene);
    if (!proof.fault && !proof.doubt) {
        return NULL;
    }
    *source = proof_source(&proof, shifted, map);
    const char *cause = text_format(arena, "at %d,%d: %s", proof.fault_square.x - 1,
                                    proof.fault_square.y - 1, proof.cause);
    if (proof.doubt) {
        log_warning(log, *source, "a level with this room will be in doubt: %s", cause);
    }
    return proof.fault ? cause : NULL;
}

static HandMadeRoom *make_room(Arena *arena, const char *name, const HandMap *map)
{
    HandMadeRoom *room = NEW(arena, HandMadeRoom);
    *room = (HandMadeRoom){.name = name,
                           .width = map->scene.width,
                           .height = map->scene.height,
                           .entities = map->entities,
                           .properties = map->properties};
    room->has_floor = NEW_ARRAY(arena, bool, room->width * room->height);
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        room->has_floor[placed.at.y * room->width + placed.at.x] |=
            entity_has(placed.entity, ENTITY_COVERS);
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
    if (!objection.cause) {
        objection.cause = prove_alone(assets->log, map, &objection.source);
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
    if (objection.cause) {
        log_warning(assets->log, objection.source, "the room is left out: %s", objection.cause);
    } else if (map) {
        file->loaded = make_room(assets->log->arena, strchr(file->name, '/') + 1, map);
    }
    return file->loaded;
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
    case STYLE_INHERITANCE:
        return shelf_load_inheritance(assets, file);
    default:
        return shelf_load(assets, style_file_kind(file), file);
    }
}
