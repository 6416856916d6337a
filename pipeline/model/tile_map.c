#include "model/tile_map.h"

#include "core/numbers.h"

const char *const ROLE_NAMES[ROLES] = {
    [ROLE_FLOOR] = "floor", [ROLE_WALL] = "wall",       [ROLE_DECOR] = "decor",
    [ROLE_SIGN] = "sign",   [ROLE_ITEM] = "item",       [ROLE_EXIT] = "exit",
    [ROLE_DOOR] = "door",   [ROLE_CHEST] = "chest",     [ROLE_KEY] = "key",
    [ROLE_TRAP] = "trap",   [ROLE_MONSTER] = "monster",
};

Role role_of(const Object *object)
{
    static const uint8_t BY_TYPE[] = {
        [TYPE_EXIT] = ROLE_EXIT,       [TYPE_TELEPORTER] = ROLE_EXIT,
        [TYPE_DOOR] = ROLE_DOOR,       [TYPE_LOCKED_DOOR] = ROLE_DOOR,
        [TYPE_GATE] = ROLE_DOOR,       [TYPE_TIMED_GATE] = ROLE_DOOR,
        [TYPE_SPECIAL_KEY] = ROLE_KEY, [TYPE_TREASURE] = ROLE_CHEST,
        [TYPE_RUNE] = ROLE_TRAP,       [TYPE_TRAP] = ROLE_TRAP,
    };
    size_t type = (size_t)object->traits.type;
    if (object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR)) {
        return ROLE_MONSTER;
    }
    if (type < COUNT_OF(BY_TYPE) && BY_TYPE[type]) {
        // A stand-in for a draw from a list is loot on the floor, with nothing to open.
        return type == TYPE_TREASURE && object_has(object, TRAIT_ROLLED) ? ROLE_ITEM
                                                                         : (Role)BY_TYPE[type];
    }
    if (type == TYPE_CONTAINER && (object->traits.slaying || object->inventory.count)) {
        return ROLE_CHEST;
    }
    if (object_has(object, TRAIT_BLOCKS)) {
        return object_has(object, TRAIT_ALIVE) ? ROLE_DOOR : ROLE_WALL; // a weak wall gives way
    }
    if (object_has(object, TRAIT_FLOOR)) {
        return ROLE_FLOOR;
    }
    if (type && !object_has(object, TRAIT_FIXED)) {
        return ROLE_ITEM;
    }
    return object_field(object, "msg") ? ROLE_SIGN : ROLE_DECOR;
}

static void add_thing(Arena *arena, TileMap *tiles, Thing thing)
{
    int index = (int)tiles->things.count;
    const Object *object = thing.placed.object;
    PUSH(arena, tiles->things, thing);
    for (size_t i = 0; i < object->inventory.count; i++) {
        const Object *held = object->inventory.items[i];
        Role role = role_of(held);
        bool keeps_role = role == ROLE_KEY || role == ROLE_TRAP || role == ROLE_CHEST;
        add_thing(
            arena, tiles,
            (Thing){{held, thing.placed.at}, keeps_role ? role : ROLE_ITEM, thing.list, index, 0});
    }
    tiles->things.items[index].end = (int)tiles->things.count;
}

static void bar_squares(TileMap *tiles, Placed placed)
{
    for (size_t part = 0; part < object_squares(placed.object); part++) {
        Point at = placed_square(placed, part);
        if (tile_map_contains(tiles, at) &&
            (!part || placed.object->archetype->tails.items[part - 1].blocks) &&
            !tiles->walls[tile_map_square(tiles, at)]) {
            tiles->walls[tile_map_square(tiles, at)] = placed.object;
        }
    }
}

// False if the grids cannot stand for the object.
static bool put_on_grid(TileMap *tiles, Placed placed, Role role)
{
    int square = tile_map_square(tiles, placed.at);
    bool is_small = object_squares(placed.object) == 1;
    if (role == ROLE_WALL) {
        bool is_first = !tiles->walls[square];
        bar_squares(tiles, placed);
        return is_small && is_first;
    }
    if (role == ROLE_FLOOR && is_small && !tiles->floors[square]) {
        tiles->floors[square] = placed.object;
        return true;
    }
    return false;
}

// A bridge lets a walker over whatever else is on its square.
static void open_bridged_squares(TileMap *tiles, PlacedList bridges)
{
    for (size_t i = 0; i < bridges.count; i++) {
        int square = tile_map_square(tiles, bridges.items[i].at);
        if (!tiles->floors[square]) {
            tiles->floors[square] = tiles->walls[square];
        }
        tiles->walls[square] = NULL;
    }
}

TileMap tile_map_of(Arena *arena, const Scene *scene)
{
    TileMap tiles = {.width = scene->width, .height = scene->height, .entry = scene->entry};
    tiles.floors = NEW_ARRAY(arena, const Object *, scene->width * scene->height);
    tiles.walls = NEW_ARRAY(arena, const Object *, scene->width * scene->height);
    PlacedList bridges = {0};
    for (size_t list = 0; list < scene->list_count; list++) {
        for (size_t i = 0; i < scene->lists[list].count; i++) {
            Placed placed = scene->lists[list].items[i];
            Role role = role_of(placed.object);
            if (!tile_map_contains(&tiles, placed.at)) {
                continue;
            }
            if (object_has(placed.object, TRAIT_ALLOWS)) {
                PUSH(arena, bridges, placed);
            }
            if (!put_on_grid(&tiles, placed, role)) {
                add_thing(arena, &tiles, (Thing){placed, role, list, NO_HOLDER, 0});
            }
        }
    }
    open_bridged_squares(&tiles, bridges);
    return tiles;
}

Box placed_box(Placed placed)
{
    Box box = {placed.at.x, placed.at.y, placed.at.x, placed.at.y};
    for (size_t part = 1; part < object_squares(placed.object); part++) {
        Point at = placed_square(placed, part);
        box = (Box){min_int(box.left, at.x), min_int(box.top, at.y), max_int(box.right, at.x),
                    max_int(box.bottom, at.y)};
    }
    return box;
}

bool is_hidden_door(const Object *object)
{
    return object_field(object, HIDDEN_DOOR_FIELD) != NULL;
}

const char *lock_code(const Object *object)
{
    int type = object->traits.type;
    bool has_code = type == TYPE_LOCKED_DOOR || type == TYPE_CONTAINER || type == TYPE_SPECIAL_KEY;
    return has_code ? object->traits.slaying : NULL;
}

Slice wall_family(const Object *wall)
{
    Slice name = slice_of(wall->archetype->name);
    while (name.length > 2 && name.bytes[name.length - 2] == '_' &&
           is_digit(name.bytes[name.length - 1])) {
        name.length -= 2;
    }
    return name;
}
