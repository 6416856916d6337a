#include "art/sprites.h"

#include "art/icon_choice.h"
#include "art/terrain_tiles.h"
#include "core/grid.h"
#include "core/numbers.h"

// A longer name of a kind is cut, so that it makes a name for a file.
enum { LONGEST_SUBJECT = 60, MEMOS = 61, SMALL_KEY = 20 };

// Saves looking a sheet up by name for every square. It has no bearing on the result.
typedef struct {
    const Entity *entity;
    SheetKind kind;
    Sprite sprite;
} Memo;

struct Artist {
    Arena *arena;
    const GameImages *game;
    const TileMap *tiles;
    Table sprites; // the first tile of each sheet, by the sheet's name
    Sheets sheets;
    // Where our walls join: on walls, on hidden doors, and on a frame round the map.
    bool *is_solid;
    int stride;
    uint8_t shapes[JOIN_SETS];
    Memo memos[MEMOS];
    IconMemory icons;
};

static bool *solid_at(const Artist *artist, Point at)
{
    return &artist->is_solid[(at.y + 1) * artist->stride + at.x + 1];
}

static bool is_solid(const TileMap *tiles, Point at)
{
    if (!tile_map_contains(tiles, at)) {
        return true;
    }
    const Entity *wall = tiles->walls[tile_map_square(tiles, at)];
    return wall && wall->role != ROLE_TERRAIN;
}

Artist *artist_new(Arena *arena, const GameImages *game, const TileMap *tiles)
{
    Artist *artist = NEW(arena, Artist);
    artist->arena = arena;
    artist->game = game;
    artist->tiles = tiles;
    artist->stride = tiles->width + 2;
    artist->is_solid = NEW_ARRAY(arena, bool, artist->stride *(tiles->height + 2));
    number_wall_shapes(artist->shapes);
    for (Point at = {-1, -1}; at.y <= tiles->height; at.y++) {
        for (at.x = -1; at.x <= tiles->width; at.x++) {
            *solid_at(artist, at) = is_solid(tiles, at);
        }
    }
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        if (thing->role == ROLE_DOOR && entity_has(thing->placed.entity, ENTITY_HIDDEN)) {
            *solid_at(artist, thing->placed.at) = true;
        }
    }
    artist->icons.arena = arena;
    return artist;
}

Sheets artist_sheets(const Artist *artist)
{
    return artist->sheets;
}

static Sprite open_sheet(Artist *artist, SheetKind kind, Slice subject)
{
    Arena *arena = artist->arena;
    if (kind != SHEET_GAME && subject.length > LONGEST_SUBJECT) {
        subject.length = LONGEST_SUBJECT;
    }
    Sprite *sprite =
        table_get(&artist->sprites, slice_of(sheet_name(arena, artist->game, kind, subject)));
    if (!sprite) {
        sprite = NEW(arena, Sprite);
        sprite->sheet = sheet_new(arena, artist->game, kind, subject);
        sprite->sheet_number = artist->sheets.count;
        PUSH(arena, artist->sheets, sprite->sheet);
        table_put(arena, &artist->sprites, sprite->sheet->name, sprite);
    }
    return *sprite;
}

static const GameImage *game_image_of(const Artist *artist, const Entity *entity)
{
    const char *look = entity->look;
    return artist->game && look ? game_image(artist->game, slice_of(look)) : NULL;
}

// The game's image if it is the size of a square, and else our own sheet of this kind.
static Sprite surface_sprite(Artist *artist, const Entity *entity, SheetKind kind)
{
    Memo *memo = &artist->memos[(uintptr_t)entity % MEMOS];
    if (memo->entity != entity || memo->kind != kind) {
        const GameImage *image = game_image_of(artist, entity);
        *memo = (Memo){.entity = entity, .kind = kind};
        if (image && image->width == TILE_SIDE && image->height == TILE_SIDE) {
            memo->sprite = open_sheet(artist, SHEET_GAME, slice_of(entity->look));
        } else {
            Slice name = slice_of(entity->kind);
            bool is_by_kind = kind == SHEET_FLOOR || kind == SHEET_TERRAIN;
            memo->sprite = open_sheet(artist, kind, is_by_kind ? name : entity->family);
        }
    }
    return memo->sprite;
}

static Sprite on_square(Sprite sprite, int tile, Point at)
{
    sprite.tile = sprite.sheet->kind == SHEET_GAME ? 0 : tile;
    sprite.area = (Rectangle){at.x * TILE_SIDE, at.y * TILE_SIDE, TILE_SIDE, TILE_SIDE};
    return sprite;
}

static Sprite ground_sprite(Artist *artist, const Entity *ground, Point at)
{
    if (!ground) {
        return (Sprite){0};
    }
    // Repeats every seven squares, which the eye misses and deflate does not.
    int variant = (at.x * at.x + 3 * at.x * at.y + 5 * at.y) % 7 % FLOOR_VARIANTS;
    return on_square(surface_sprite(artist, ground, SHEET_FLOOR), variant, at);
}

Sprite floor_sprite(Artist *artist, Point at)
{
    return ground_sprite(artist, artist->tiles->floors[tile_map_square(artist->tiles, at)], at);
}

// In the order of the JOIN_ bits.
static const Point AROUND[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                               {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

static Point beside(Point at, size_t neighbour)
{
    return (Point){at.x + AROUND[neighbour].x, at.y + AROUND[neighbour].y};
}

static const Entity *terrain_at(const TileMap *tiles, Point at)
{
    return tiles->terrains && tile_map_contains(tiles, at)
               ? tiles->terrains[tile_map_square(tiles, at)]
               : NULL;
}

// Terrain runs up to a wall, and a shore runs on under the water's edge.
static Sprite shaped_terrain(Artist *artist, const Entity *terrain, Point at)
{
    if (!terrain) {
        return (Sprite){0};
    }
    unsigned joins = 0;
    for (size_t i = 0; i < COUNT_OF(AROUND); i++) {
        const Entity *other = terrain_at(artist->tiles, beside(at, i));
        bool is_alike =
            other && (entity_has(other, ENTITY_BLOCKS) || !entity_has(terrain, ENTITY_BLOCKS));
        joins |= (unsigned)(is_alike || *solid_at(artist, beside(at, i))) << i;
    }
    return on_square(surface_sprite(artist, terrain, SHEET_TERRAIN), artist->shapes[joins], at);
}

Sprite terrain_sprite(Artist *artist, Point at)
{
    return shaped_terrain(artist, terrain_at(artist->tiles, at), at);
}

Sprite sprite_under_wall(Artist *artist, Point at)
{
    const TileMap *tiles = artist->tiles;
    const Entity *own = terrain_at(tiles, at);
    if (!own || own != tiles->walls[tile_map_square(tiles, at)]) {
        return shaped_terrain(artist, own, at);
    }
    for (size_t i = 0; i < SIDES; i++) {
        const Entity *shore = terrain_at(tiles, beside(at, i));
        if (shore && !entity_has(shore, ENTITY_BLOCKS)) {
            return shaped_terrain(artist, shore, at);
        }
    }
    return (Sprite){0};
}

static Sprite bridge_sprite(Artist *artist, Placed bridge)
{
    const TileMap *tiles = artist->tiles;
    bool is_barred[SIDES];
    for (size_t i = 0; i < SIDES; i++) {
        Point at = beside(bridge.at, i);
        is_barred[i] = !tile_map_contains(tiles, at) || tiles->walls[tile_map_square(tiles, at)];
    }
    int shape = is_barred[WEST] || is_barred[EAST] ? BRIDGE_DOWN : BRIDGE_ACROSS;
    return on_square(open_sheet(artist, SHEET_BRIDGE, bridge.entity->family), shape, bridge.at);
}

static int wall_shape(const Artist *artist, Point at)
{
    const bool *here = solid_at(artist, at);
    const bool *above = here - artist->stride;
    const bool *below = here + artist->stride;
    return artist
        ->shapes[here[-1] * JOIN_WEST | here[1] * JOIN_EAST | *above * JOIN_NORTH |
                 *below * JOIN_SOUTH | above[-1] * JOIN_NORTH_WEST | above[1] * JOIN_NORTH_EAST |
                 below[-1] * JOIN_SOUTH_WEST | below[1] * JOIN_SOUTH_EAST];
}

static Sprite icon_sprite(Artist *artist, Icon icon, Point at)
{
    if ((int)icon >= ICONS_ON_SHEET) {
        const char *number = text_format(artist->arena, "%d", (int)icon);
        return on_square(open_sheet(artist, SHEET_ICON, slice_of(number)), 0, at);
    }
    return on_square(open_sheet(artist, SHEET_ICONS, slice_of("")), (int)icon, at);
}

Sprite wall_sprite(Artist *artist, Point at)
{
    const Entity *wall = artist->tiles->walls[tile_map_square(artist->tiles, at)];
    if (!wall) {
        return (Sprite){0};
    }
    if (wall->role == ROLE_TERRAIN) {
        return shaped_terrain(artist, wall, at);
    }
    if (entity_squares(wall) > 1 && game_image_of(artist, wall)) {
        return icon_sprite(artist, ICON_NOTHING, at); // it is drawn once, as a thing
    }
    return on_square(surface_sprite(artist, wall, SHEET_WALL), wall_shape(artist, at), at);
}

// It takes after a wall next to it or, with only other doors there, after the one round the map.
static Sprite hidden_door_sprite(Artist *artist, Placed door)
{
    const TileMap *tiles = artist->tiles;
    Slice family = tiles->walls[0] ? tiles->walls[0]->family : slice_of("wall");
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        Point at = {door.at.x + neighbour % 3 - 1, door.at.y + neighbour / 3 - 1};
        if (tile_map_contains(tiles, at) && tiles->walls[tile_map_square(tiles, at)]) {
            family = tiles->walls[tile_map_square(tiles, at)]->family;
        }
    }
    SheetKind kind = door.entity->lock ? SHEET_SECRET_LOCK : SHEET_SECRET;
    return on_square(open_sheet(artist, kind, family), wall_shape(artist, door.at), door.at);
}

// The game hangs a big image from the bottom right corner of the squares that it covers. An
// object with a small image for each square has only its head's at hand.
static Rectangle hang(const GameImage *image, Placed placed)
{
    Box box = placed_box(placed);
    bool is_small = image->width <= TILE_SIDE && image->height <= TILE_SIDE;
    Point corner = is_small ? placed.at : (Point){box.right, box.bottom};
    return (Rectangle){(corner.x + 1) * TILE_SIDE - image->width,
                       (corner.y + 1) * TILE_SIDE - image->height, image->width, image->height};
}

// The largest square in the middle of the box.
static Rectangle square_within(Box box)
{
    int width = (box.right - box.left + 1) * TILE_SIDE;
    int height = (box.bottom - box.top + 1) * TILE_SIDE;
    int side = min_int(width, height);
    return (Rectangle){box.left * TILE_SIDE + (width - side) / 2,
                       box.top * TILE_SIDE + (height - side) / 2, side, side};
}

static bool lies_on_chest(const TileMap *tiles, const Thing *thing)
{
    for (const Thing *below = tiles->things.items; below < thing; below++) {
        if (below->role == ROLE_CHEST && same_point(below->placed.at, thing->placed.at)) {
            return true;
        }
    }
    return false;
}

Sprite thing_sprite(Artist *artist, const Thing *thing)
{
    Placed placed = thing->placed;
    const GameImage *image = game_image_of(artist, placed.entity);
    if (image) {
        Sprite sprite = open_sheet(artist, SHEET_GAME, slice_of(placed.entity->look));
        sprite.area = hang(image, placed);
        return sprite;
    }
    if (thing->role == ROLE_BRIDGE) {
        return bridge_sprite(artist, placed);
    }
    if (thing->role == ROLE_DOOR && entity_has(placed.entity, ENTITY_HIDDEN)) {
        return hidden_door_sprite(artist, placed);
    }
    Sprite sprite = icon_sprite(artist, icon_for(&artist->icons, artist->tiles, thing), placed.at);
    sprite.area = square_within(placed_box(placed));
    if (thing->role == ROLE_KEY && lies_on_chest(artist->tiles, thing)) {
        sprite.area.width = sprite.area.height = SMALL_KEY; // so that both show
    }
    return sprite;
}
