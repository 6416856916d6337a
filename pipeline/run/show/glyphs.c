#include "run/show/glyphs.h"

#include "model/tile_map.h"

const GlyphLook GLYPH_LOOKS[GLYPHS] = {
    [GLYPH_FLOOR] = {'.', "90", "floor"},
    [GLYPH_TERRAIN] = {':', "32", "shore or grass"},
    [GLYPH_DEEP] = {'~', "34", "terrain that blocks"},
    [GLYPH_BRIDGE] = {'=', "33", "bridge"},
    [GLYPH_DECOR] = {',', "32", "decor"},
    [GLYPH_SIGN] = {'?', "36", "sign"},
    [GLYPH_TRAP] = {'^', "35", "trap"},
    [GLYPH_WALL] = {'#', "0", "wall"},
    [GLYPH_DOOR] = {'+', "33", "door"},
    [GLYPH_MONSTER] = {'m', "31", "monster"},
    [GLYPH_CHEST] = {'$', "1;93", "treasure"},
    [GLYPH_LOCKED_CHEST] = {'&', "1;93", "locked chest"},
    [GLYPH_KEY] = {'k', "1;96", "key"},
    [GLYPH_CARRIER] = {'K', "1;96", "monster with a key"},
    [GLYPH_LEVER] = {'!', "1;96", "lever"},
    [GLYPH_ONE_WAY_NORTH] = {'N', "1;92", "one way, north"},
    [GLYPH_ONE_WAY_EAST] = {'E', "1;92", "one way, east"},
    [GLYPH_ONE_WAY_SOUTH] = {'S', "1;92", "one way, south"},
    [GLYPH_ONE_WAY_WEST] = {'W', "1;92", "one way, west"},
    [GLYPH_GATE] = {'G', "1;95", "gate"},
    [GLYPH_HIDDEN_DOOR] = {'h', "1;95", "hidden door"},
    [GLYPH_LOCKED_DOOR] = {'L', "1;95", "locked door"},
    [GLYPH_HIDDEN_LOCK] = {'H', "1;95", "hidden locked door"},
    [GLYPH_WAY_ON] = {'>', "1;92", "way on"},
    [GLYPH_WAY_IN] = {'<', "1;92", "way in"},
};

static bool carries_key(const Entity *entity)
{
    for (size_t i = 0; i < entity->contents.count; i++) {
        if (entity->contents.items[i]->role == ROLE_KEY) {
            return true;
        }
    }
    return false;
}

static Glyph glyph_of(const Entity *entity)
{
    static const uint8_t BY_ROLE[ROLES] = {
        [ROLE_FLOOR] = GLYPH_FLOOR, [ROLE_WALL] = GLYPH_WALL,   [ROLE_DECOR] = GLYPH_DECOR,
        [ROLE_SIGN] = GLYPH_SIGN,   [ROLE_EXIT] = GLYPH_WAY_ON, [ROLE_KEY] = GLYPH_KEY,
        [ROLE_TRAP] = GLYPH_TRAP,   [ROLE_LEVER] = GLYPH_LEVER, [ROLE_BRIDGE] = GLYPH_BRIDGE,
    };
    Role role = entity->role;
    switch (role) {
    case ROLE_MONSTER:
        return carries_key(entity) ? GLYPH_CARRIER : GLYPH_MONSTER;
    case ROLE_DOOR:
        if (entity_has(entity, ENTITY_HIDDEN)) {
            return entity->lock ? GLYPH_HIDDEN_LOCK : GLYPH_HIDDEN_DOOR;
        }
        return entity->lock ? GLYPH_LOCKED_DOOR : GLYPH_DOOR;
    case ROLE_GATE:
        return entity_has(entity, ENTITY_HIDDEN) ? GLYPH_HIDDEN_LOCK : GLYPH_GATE;
    case ROLE_ONEWAY:
        return entity->direction
                   ? (Glyph)(GLYPH_ONE_WAY_NORTH + entity->direction - DIRECTION_NORTH)
                   : GLYPH_FLOOR;
    case ROLE_CHEST:
        return entity->lock ? GLYPH_LOCKED_CHEST : GLYPH_CHEST;
    case ROLE_TERRAIN:
        return entity_has(entity, ENTITY_BLOCKS) ? GLYPH_DEEP : GLYPH_TERRAIN;
    case ROLE_ITEM:
        return entity_has(entity, ENTITY_SPILLS) ? GLYPH_CHEST : GLYPH_DECOR;
    default:
        return (Glyph)BY_ROLE[role];
    }
}

static void draw(const Scene *scene, uint8_t *glyphs, Point at, Glyph glyph)
{
    if (at.x >= 0 && at.y >= 0 && at.x < scene->width && at.y < scene->height &&
        glyphs[at.y * scene->width + at.x] < glyph) {
        glyphs[at.y * scene->width + at.x] = (uint8_t)glyph;
    }
}

uint8_t *scene_glyphs(Arena *arena, const Scene *scene)
{
    uint8_t *glyphs = NEW_ARRAY(arena, uint8_t, scene->width * scene->height);
    for (size_t list = 0; list < scene->list_count; list++) {
        for (size_t i = 0; i < scene->lists[list].count; i++) {
            Placed placed = scene->lists[list].items[i];
            Glyph glyph = glyph_of(placed.entity);
            for (size_t part = 0; part < entity_squares(placed.entity); part++) {
                draw(scene, glyphs, placed_square(placed, part),
                     part && glyph == GLYPH_CARRIER ? GLYPH_MONSTER : glyph);
            }
        }
    }
    draw(scene, glyphs, scene->entry, GLYPH_WAY_IN);
    return glyphs;
}
