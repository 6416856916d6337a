#include "crossfire/read_map.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "crossfire/crossfire.h"
#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "crossfire/server_limits.h"

enum { HEADER_MARKS = 100 }; // the bytes that baking may add to a header's message
enum { RECENT_OBJECTS = 127 };

static int take_number(Slice *rest)
{
    return clamp_int(slice_leading_int(slice_word(rest, " ")), 0, INT16_MAX);
}

static Boxes with_marked(Arena *arena, Boxes rooms, const char *message, const char *mark)
{
    while (message && (message = strstr(message, mark))) {
        message += strlen(mark);
        Slice rest = slice_of(message);
        Box room;
        room.left = take_number(&rest);
        room.top = take_number(&rest);
        room.right = take_number(&rest);
        room.bottom = take_number(&rest);
        PUSH(arena, rooms, room);
    }
    return rooms;
}

static Boxes marked_rooms(Arena *arena, const char *message)
{
    Boxes named = with_marked(arena, (Boxes){0}, message, "\n" ROOM_MARK);
    return named.count ? with_marked(arena, named, message, "\n" SHORT_ROOM_MARK) : named;
}

static const Point *marked_goal(Arena *arena, const char *message)
{
    const char *mark = message ? strstr(message, "\n" GOAL_MARK) : NULL;
    if (!mark) {
        return NULL;
    }
    Slice rest = slice_of(mark + strlen("\n" GOAL_MARK));
    Point *goal = NEW(arena, Point);
    goal->x = take_number(&rest);
    goal->y = take_number(&rest);
    return goal;
}

static const int *marked_heights(Arena *arena, const MapFile *map)
{
    const char *message = object_field(map->header, "msg");
    if (!message || !strstr(message, "\n" HEIGHTS_MARK)) {
        return NULL;
    }
    int *heights = NEW_ARRAY(arena, int, map->width * map->height);
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        const char *elevation = object_field(placed.object, "elevation");
        if (elevation && box_contains((Box){0, 0, map->width - 1, map->height - 1}, placed.at)) {
            heights[placed.at.y * map->width + placed.at.x] =
                clamp_int(slice_leading_int(slice_of(elevation)), -HIGHEST_FLOOR, HIGHEST_FLOOR);
        }
    }
    return heights;
}

HandMap *hand_map_of(Arena *arena, const MapFile *map)
{
    const size_t count = map->objects.count;
    Placed *entities = arena_alloc_raw(arena, count * sizeof *entities);
    int *lines = arena_alloc_raw(arena, count * sizeof *lines);
    // Most of a map is the same few floors and walls, which need one entity each.
    const Entity *recent[RECENT_OBJECTS] = {0};
    for (size_t i = 0; i < count; i++) {
        const Object *object = map->objects.items[i].object;
        const Entity **entity = &recent[(uintptr_t)object % RECENT_OBJECTS];
        if (!*entity || object_of(*entity) != object) {
            *entity = entity_of(arena, object);
        }
        entities[i] = (Placed){*entity, map->objects.items[i].at};
        lines[i] = map->extents.items[i].line;
    }
    HandMap *read = NEW(arena, HandMap);
    *read = (HandMap){
        .file = map->file,
        .scene = {&CROSSFIRE_RULES, map->width, map->height, map->entry, &read->entities, 1,
                  .hand_made = marked_rooms(arena, object_field(map->header, "msg")),
                  .heights = marked_heights(arena, map),
                  .goal = marked_goal(arena, object_field(map->header, "msg"))},
        .entities = {entities, count, count},
        .lines = lines,
        .properties = map->header->fields,
    };
    return read;
}

const HandMap *read_shipped_map(Log *log, const Assets *assets, File file, bool may_guess)
{
    const Catalog *catalog = catalog_of(assets);
    MapFile map;
    if (!map_file_parse(log, catalog, file.path, file.content, &map) ||
        !map_file_check_size(log, &map)) {
        return NULL;
    }
    for (size_t i = 0; !may_guess && i < map.objects.count; i++) {
        const Archetype *archetype = map.objects.items[i].object->archetype;
        if (archetype->unknown) {
            log_error(log, (Source){file.path, map.extents.items[i].line},
                      "unknown archetype '%s'%s", archetype->name,
                      catalog->complete ? ""
                                        : "; a pack that was baked with --game needs it here too");
            return NULL;
        }
    }
    return hand_map_of(log->arena, &map);
}

static bool parse_sized_map(Assets *assets, const char *file, Slice text, MapFile *map)
{
    return map_file_parse(assets->log, catalog_of(assets), file, text, map) &&
           map_file_check_size(assets->log, map);
}

// The first object that the server could not load. Its cause is NULL if there is none.
static Message first_objection(const Assets *assets, const MapFile *map, Point *at)
{
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        const char *cause =
            catalog_objection(assets->log->arena, catalog_of(assets), placed.object);
        if (cause) {
            *at = placed.at;
            return (Message){.source = {map->file, map->extents.items[i].line}, .cause = cause};
        }
    }
    return (Message){0};
}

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

static Fields shop_settings(Arena *arena, const Object *header)
{
    static const char *const SHOP_KEYS[] = {"shopitems", "shopgreed", "shopmin", "shopmax",
                                            "shoprace"};
    Fields settings = {0};
    for (size_t i = 0; i < COUNT_OF(SHOP_KEYS); i++) {
        const char *value = object_field(header, SHOP_KEYS[i]);
        if (value) {
            PUSH(arena, settings, (Field){SHOP_KEYS[i], value, NULL});
        }
    }
    return settings;
}

const HandMap *read_room(Assets *assets, const char *file, Slice text, Message *objection)
{
    Arena *arena = assets->log->arena;
    MapFile map;
    if (!parse_sized_map(assets, file, text, &map)) {
        return NULL;
    }
    *objection = first_objection(assets, &map, &(Point){0, 0});
    Wires wires = {0};
    for (size_t i = 0; i < map.objects.count; i++) {
        Object *object = rewired(arena, map.objects.items[i].object, &wires);
        entity_for_entry(arena, object);
        map.objects.items[i].object = object;
    }
    HandMap *room = hand_map_of(arena, &map);
    room->properties = shop_settings(arena, map.header);
    return room;
}

static bool check_header(Log *log, const MapFile *map)
{
    const char *message = object_field(map->header, "msg");
    if (message && strlen(message) > MAX_HEADER_MESSAGE - HEADER_MARKS) {
        return log_error(log, (Source){map->file, 1},
                         "the header's message is longer than the limit of %d bytes; a longer "
                         "one kills the server",
                         MAX_HEADER_MESSAGE - HEADER_MARKS);
    }
    const char *overrun = server_overrun(map->header, 0);
    return !overrun || log_error(log, (Source){map->file, 1}, "in the header, %s", overrun);
}

const HandMap *read_edited_level(Assets *assets, const char *file, Slice text)
{
    MapFile map;
    if (!parse_sized_map(assets, file, text, &map) || !check_header(assets->log, &map)) {
        return NULL;
    }
    Point at = {0, 0};
    Message objection = first_objection(assets, &map, &at);
    if (objection.cause) {
        log_error(assets->log, objection.source, "at %d,%d: %s", at.x, at.y, objection.cause);
        return NULL;
    }
    return hand_map_of(assets->log->arena, &map);
}
