#include "model/tile_map.h"

static void add_thing(Arena *arena, TileMap *tiles, Thing thing)
{
    int index = (int)tiles->things.count;
    const Entity *entity = thing.placed.entity;
    PUSH(arena, tiles->things, thing);
    for (size_t i = 0; i < entity->contents.count; i++) {
        const Entity *held = entity->contents.items[i];
        Role role = held->role;
        bool keeps_role = role == ROLE_KEY || role == ROLE_TRAP || role == ROLE_CHEST;
        add_thing(
            arena, tiles,
            (Thing){{held, thing.placed.at}, keeps_role ? role : ROLE_ITEM, thing.list, index, 0});
    }
    tiles->things.items[index].end = (int)tiles->things.count;
}

static void bar_squares(TileMap *tiles, Placed placed)
{
    for (size_t part = 0; part < entity_squares(placed.entity); part++) {
        Point at = placed_square(placed, part);
        if (tile_map_contains(tiles, at) && part_blocks(placed.entity, part) &&
            !tiles->walls[tile_map_square(tiles, at)]) {
            tiles->walls[tile_map_square(tiles, at)] = placed.entity;
        }
    }
}

// False if the grids cannot stand for the entity.
static bool put_on_grid(TileMap *tiles, Placed placed, Role role)
{
    int square = tile_map_square(tiles, placed.at);
    bool is_small = entity_squares(placed.entity) == 1;
    bool is_first_wall = !tiles->walls[square];
    if (role == ROLE_WALL || role == ROLE_TERRAIN ||
        ((role == ROLE_DECOR || role == ROLE_SIGN) && entity_has(placed.entity, ENTITY_BLOCKS))) {
        bar_squares(tiles, placed);
    }
    const Entity **grounds = role == ROLE_FLOOR     ? tiles->floors
                             : role == ROLE_TERRAIN ? tiles->terrains
                                                    : NULL;
    if (grounds && is_small && !grounds[square]) {
        grounds[square] = placed.entity;
        return true;
    }
    return role == ROLE_WALL && is_small && is_first_wall;
}

// A bridge lets a walker over whatever else is on its square.
static void open_bridged_squares(TileMap *tiles, PlacedList bridges)
{
    for (size_t i = 0; i < bridges.count; i++) {
        int square = tile_map_square(tiles, bridges.items[i].at);
        if (!tiles->floors[square] && !(tiles->terrains && tiles->terrains[square])) {
            tiles->floors[square] = tiles->walls[square];
        }
        tiles->walls[square] = NULL;
    }
}

TileMap tile_map_of(Arena *arena, const Scene *scene)
{
    TileMap tiles = {.width = scene->width, .height = scene->height, .entry = scene->entry};
    tiles.floors = NEW_ARRAY(arena, const Entity *, scene->width * scene->height);
    tiles.walls = NEW_ARRAY(arena, const Entity *, scene->width * scene->height);

    PlacedList bridges = {0};
    for (size_t list = 0; list < scene->list_count; list++) {
        for (size_t i = 0; i < scene->lists[list].count; i++) {
            Placed placed = scene->lists[list].items[i];
            Role role = placed.entity->role;
            if (!tile_map_contains(&tiles, placed.at)) {
                continue;
            }
            if (entity_has(placed.entity, ENTITY_BRIDGES)) {
                PUSH(arena, bridges, placed);
            }
            if (role == ROLE_TERRAIN && !tiles.terrains) {
                tiles.terrains = NEW_ARRAY(arena, const Entity *, scene->width * scene->height);
            }
            if (!put_on_grid(&tiles, placed, role)) {
                add_thing(arena, &tiles, (Thing){placed, role, list, NO_HOLDER, 0});
            }
        }
    }
    open_bridged_squares(&tiles, bridges);
    return tiles;
}
