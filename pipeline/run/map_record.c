#include "run/map_record.h"

#include "model/tile_map.h"

// The formats may spell other characters differently.
static Seed with_ascii(Seed seed, const char *text)
{
    for (; text && *text; text++) {
        seed = *text >= ' ' && *text <= '~' ? seed_with_number(seed, (uint64_t)*text) : seed;
    }
    return seed;
}

static Seed hash_of_thing(const TileMap *tiles, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    Role role = thing->role;
    bool counts =
        role == ROLE_KEY || (thing->holder == NO_HOLDER &&
                             (role == ROLE_DOOR || role == ROLE_CHEST || role == ROLE_MONSTER ||
                              role == ROLE_LEVER || role == ROLE_GATE || role == ROLE_ONEWAY));
    Seed seed = seed_with_number(role, (uint64_t)tile_map_square(tiles, thing->placed.at));
    bool has_code = role == ROLE_KEY || role == ROLE_DOOR || role == ROLE_CHEST;
    return counts ? with_ascii(seed_with_number(seed, entity->direction),
                               has_code ? entity->lock : NULL)
                  : 0;
}

// They are sums, since the formats order things differently.
void record_contents(Arena *arena, const Scene *scene, MapRecord *record)
{
    TileMap tiles = tile_map_of(arena, scene);
    for (int square = 0; square < tiles.width * tiles.height; square++) {
        record->walls += tiles.walls[square] ? random_scramble((uint64_t)square + 1) : 0;
    }
    for (size_t i = 0; i < tiles.things.count; i++) {
        record->things += hash_of_thing(&tiles, &tiles.things.items[i]);
    }
}

size_t open_squares_bytes(const MapRecord *map)
{
    return ((size_t)map->width * (size_t)map->height + 7) / 8;
}

bool map_may_be_open_at(const MapRecord *map, Point square)
{
    if (!box_contains((Box){0, 0, map->width - 1, map->height - 1}, square)) {
        return false;
    }
    int bit = square.y * map->width + square.x;
    return !map->open_squares || map->open_squares[bit / 8] >> bit % 8 & 1;
}
