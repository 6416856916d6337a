#include "crossfire/rooms.h"

#include "core/bounds.h"
#include "stages/link/exit_rules.h"
#include "stages/prove/prove.h"

typedef LIST(int64_t) Wires;

// `connected` numbers are global to a map, and rooms choose theirs without regard for others.
static Object *rewired(Arena *arena, const Object *object, Wires *wires)
{
    Object *copy = object_derive(arena, object);
    const char *connected = object_field(object, "connected");
    int64_t wire = connected ? slice_leading_int(slice_of(connected)) : 0;
    if (wire) {
        size_t number = 0;
        while (number < wires->count && wires->items[number] != wire) {
            number++;
        }
        if (number == wires->count) {
            PUSH(arena, *wires, wire);
        }
        object_set_number(arena, copy, "connected", (int64_t)number + 1);
    }
    copy->inventory.count = copy->inventory.capacity = 0;
    for (size_t i = 0; i < object->inventory.count; i++) {
        const Object *item = rewired(arena, object->inventory.items[i], wires);
        PUSH(arena, copy->inventory, item);
    }
    return copy;
}

static bool has_stray_exit(const Object *object)
{
    const char *target = object->traits.slaying;
    if (is_map_exit(object) &&
        (!target || target[0] != '/' || target[1] == '!' || target[1] == '@')) {
        return true;
    }
    for (size_t i = 0; i < object->inventory.count; i++) {
        if (has_stray_exit(object->inventory.items[i])) {
            return true;
        }
    }
    return false;
}

// Why the object cannot be pasted, or NULL.
static const char *add_object(const Assets *assets, HandMadeRoom *room, Placed placed, Wires *wires)
{
    Arena *arena = assets->log->arena;
    const char *objection = catalog_objection(arena, &assets->catalog, placed.object);
    if (objection) {
        return objection;
    }
    for (size_t part = 0; part < object_squares(placed.object); part++) {
        if (!box_contains((Box){0, 0, room->width - 1, room->height - 1},
                          placed_square(placed, part))) {
            return "an object lies outside it";
        }
    }
    if (has_stray_exit(placed.object)) {
        return "an exit in it does not lead to a fixed map by its whole path";
    }
    room->has_floor[placed.at.y * room->width + placed.at.x] |=
        object_has(placed.object, TRAIT_FLOOR);
    placed.object = object_freeze(arena, rewired(arena, placed.object, wires));
    PUSH(arena, room->objects, placed);
    return NULL;
}

// Proves the room by itself, within the ring of floor that a level gives it. Returns why it must be
// left out, or NULL, and moves `source` to the object at fault.
static const char *prove_alone(Log *log, const HandMadeRoom *room, const MapFile *map,
                               Source *source)
{
    Arena *arena = log->arena;
    PlacedList shifted = {0};
    for (size_t i = 0; i < room->objects.count; i++) {
        Placed placed = room->objects.items[i];
        PUSH(arena, shifted, (Placed){placed.object, {placed.at.x + 1, placed.at.y + 1}});
    }
    Scene scene = {.width = room->width + 2,
                   .height = room->height + 2,
                   .lists = &shifted,
                   .list_count = 1,
                   .room = &(Box){1, 1, room->width, room->height}};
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

static const HandMadeRoom *make_room(Assets *assets, const char *name, const MapFile *map)
{
    Arena *arena = assets->log->arena;
    HandMadeRoom *room = NEW(arena, HandMadeRoom);
    *room = (HandMadeRoom){.name = name, .width = map->width, .height = map->height};
    room->has_floor = NEW_ARRAY(arena, bool, map->width * map->height);
    static const char *const SHOP_KEYS[] = {"shopitems", "shopgreed", "shopmin", "shopmax",
                                            "shoprace"};
    for (size_t i = 0; i < COUNT_OF(SHOP_KEYS); i++) {
        const char *value = object_field(map->header, SHOP_KEYS[i]);
        if (value) {
            PUSH(arena, room->header, (Field){SHOP_KEYS[i], value});
        }
    }
    Wires wires = {0};
    Source source = {map->file, 1};
    const char *objection =
        map->width > MAX_SIDE / 2 || map->height > MAX_SIDE / 2 ? "it is too large" : NULL;
    for (size_t i = 0; !objection && i < map->objects.count; i++) {
        objection = add_object(assets, room, map->objects.items[i], &wires);
        objection = objection ? objection : objection_to_room_exit(assets, map->objects.items[i]);
        source.line = objection ? map->extents.items[i].line : 1;
    }
    objection = objection ? objection : prove_alone(assets->log, room, map, &source);
    if (objection) {
        log_warning(assets->log, source, "the room is left out: %s", objection);
    }
    return objection ? NULL : room;
}

const HandMadeRoom *load_room(Assets *assets, StyleFile *file)
{
    const char *label;
    MapFile map;
    if (file->tried) {
        return file->loaded;
    }
    file->tried = true;
    if (shelf_read(assets, file, &label) &&
        map_file_parse(assets->log, &assets->catalog, label, file->content, &map) &&
        map_file_check_size(assets->log, &map)) {
        file->loaded = make_room(assets, strchr(file->name, '/') + 1, &map);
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
