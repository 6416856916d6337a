// Mirrors and turns a hand-made room. Both are made of one move each, applied in turn.
#include "model/hand_made_room.h"

#include "core/numbers.h"

enum { QUARTER_TURNS = 4, RIGHT_ANGLE = 90 };

// A mirroring east for west, or a quarter turn clockwise, of something of this size in squares.
typedef struct {
    Arena *arena;
    bool is_turn;
    int width, height;
} Move;

static Point moved_square(Move move, Point at)
{
    return move.is_turn ? (Point){move.height - 1 - at.y, at.x}
                        : (Point){move.width - 1 - at.x, at.y};
}

static Box moved_box(Move move, Box box)
{
    Point one = moved_square(move, (Point){box.left, box.top});
    Point other = moved_square(move, (Point){box.right, box.bottom});
    return (Box){min_int(one.x, other.x), one.y, max_int(one.x, other.x), other.y};
}

// For anything that has an item for each square, row by row.
static void *moved_rows(Move move, const void *items, size_t size)
{
    char *moved = arena_alloc(move.arena, (size_t)move.width * (size_t)move.height, size);
    int stride = move.is_turn ? move.height : move.width;
    for (int square = 0; square < move.width * move.height; square++) {
        Point to = moved_square(move, (Point){square % move.width, square / move.width});
        memcpy(moved + (size_t)(to.y * stride + to.x) * size,
               (const char *)items + (size_t)square * size, size);
    }
    return moved;
}

// Only the flips of `gid` change.
static uint32_t moved_gid(Move move, uint32_t gid)
{
    if (!move.is_turn) {
        return gid ^ TMX_FLIP_HORIZONTAL;
    }
    return (gid & ~TMX_FLIPS) | (gid & TMX_FLIP_VERTICAL ? 0 : TMX_FLIP_HORIZONTAL) |
           (gid & TMX_FLIP_HORIZONTAL ? TMX_FLIP_VERTICAL : 0) | (~gid & TMX_FLIP_DIAGONAL);
}

static TmxPoint moved_vector(Move move, TmxPoint vector)
{
    return move.is_turn ? (TmxPoint){-vector.y, vector.x} : (TmxPoint){-vector.x, vector.y};
}

static TmxPoint moved_pixel(Move move, const Art *art, TmxPoint at)
{
    int across = move.is_turn ? art->height * art->tile_height : art->width * art->tile_width;
    at = moved_vector(move, at);
    return (TmxPoint){at.x + across * DECIMAL_UNIT, at.y};
}

static void swap_sides(TmxObject *object)
{
    Decimal width = object->width;
    object->width = object->height;
    object->height = width;
}

// Many engines ignore rotation, so a shape that had none gets none. Tiles and texts stay upright.
static void move_by_middle(Move move, const Art *art, TmxObject *object)
{
    TmxPoint corner = tmx_object_corner(object);
    TmxPoint middle = moved_pixel(
        move, art, (TmxPoint){corner.x + object->width / 2, corner.y + object->height / 2});
    if (move.is_turn && object->shape != TMX_TILE && object->shape != TMX_TEXT) {
        swap_sides(object);
    }
    object->at.x += middle.x - object->width / 2 - corner.x;
    object->at.y += middle.y - object->height / 2 - corner.y;
}

static void move_by_origin(Move move, const Art *art, TmxObject *object)
{
    object->at = moved_pixel(move, art, object->at);
    if (object->points.count) {
        COPY_ITEMS(move.arena, object->points);
        for (size_t i = 0; i < object->points.count; i++) {
            object->points.items[i] = moved_vector(move, object->points.items[i]);
        }
        object->rotation = move.is_turn ? object->rotation : -object->rotation;
    } else if (move.is_turn) {
        object->rotation += RIGHT_ANGLE * DECIMAL_UNIT;
    } else {
        // A mirrored box keeps its corner if its two sides change places.
        object->rotation =
            (object->cell.tileset ? -RIGHT_ANGLE : RIGHT_ANGLE) * DECIMAL_UNIT - object->rotation;
        swap_sides(object);
    }
}

static TmxLayer moved_layer(Move move, const Art *art, TmxLayer layer)
{
    layer.offset = moved_vector(move, layer.offset);
    if (layer.gids) {
        uint32_t *gids = moved_rows(move, layer.gids, sizeof *gids);
        for (int square = 0; square < move.width * move.height; square++) {
            gids[square] = gids[square] ? moved_gid(move, gids[square]) : 0;
        }
        layer.gids = gids;
    }
    COPY_ITEMS(move.arena, layer.objects);
    for (size_t i = 0; i < layer.objects.count; i++) {
        TmxObject *object = &layer.objects.items[i];
        if (object->rotation || object->points.count) {
            move_by_origin(move, art, object);
        } else {
            move_by_middle(move, art, object);
        }
    }
    return layer;
}

static const Art *moved_art(Move move, const Art *art)
{
    Art *moved = arena_copy(move.arena, art, sizeof *art);
    COPY_ITEMS(move.arena, moved->layers);
    for (size_t i = 0; i < art->layers.count; i++) {
        moved->layers.items[i] = moved_layer(move, art, art->layers.items[i]);
    }
    moved->width = move.is_turn ? art->height : art->width;
    moved->height = move.is_turn ? art->width : art->height;
    return moved;
}

static Direction moved_direction(Move move, Direction direction)
{
    Point step = direction_step(direction);
    step = move.is_turn ? (Point){-step.y, step.x} : (Point){-step.x, step.y};
    Direction moved = DIRECTION_NONE;
    while (!same_point(direction_step(moved), step)) {
        moved++;
    }
    return moved;
}

static Placed moved_entity(Move move, Placed placed)
{
    const Entity *entity = placed.entity;
    Box box = moved_box(move, placed_box(placed));
    Box own = placed_box((Placed){entity, {0, 0}});
    placed.at = (Point){box.left - own.left, box.top - own.top};
    bool is_surface = entity->role == ROLE_FLOOR || entity->role == ROLE_WALL ||
                      entity->role == ROLE_TERRAIN || entity->role == ROLE_BRIDGE;
    if (entity->direction ||
        (is_surface && entity->tiling && entity->tiling->kind == TILING_PLAIN)) {
        Entity *moved = arena_copy(move.arena, entity, sizeof *entity);
        moved->flips = moved_gid(move, entity->flips);
        moved->direction = moved_direction(move, entity->direction);
        placed.entity = moved;
    }
    return placed;
}

static HandMadeRoom *moved_room(Arena *arena, const HandMadeRoom *room, bool is_turn)
{
    Move move = {arena, is_turn, room->width, room->height};
    HandMadeRoom *moved = arena_copy(arena, room, sizeof *room);
    moved->width = is_turn ? room->height : room->width;
    moved->height = is_turn ? room->width : room->height;
    moved->has_floor = moved_rows(move, room->has_floor, sizeof *room->has_floor);
    moved->has_wall = moved_rows(move, room->has_wall, sizeof *room->has_wall);
    moved->outline = moved_rows(move, room->outline, sizeof *room->outline);
    moved->art = room->art ? moved_art(move, room->art) : NULL;
    COPY_ITEMS(arena, moved->entities);
    for (size_t i = 0; i < room->entities.count; i++) {
        moved->entities.items[i] = moved_entity(move, room->entities.items[i]);
    }
    COPY_ITEMS(arena, moved->doorways);
    for (size_t i = 0; i < room->doorways.count; i++) {
        moved->doorways.items[i] = moved_box(move, room->doorways.items[i]);
    }
    COPY_ITEMS(arena, moved->spots);
    for (size_t i = 0; i < room->spots.count; i++) {
        moved->spots.items[i].at = moved_square(move, room->spots.items[i].at);
    }
    return moved;
}

const HandMadeRoom *turned_room(Arena *arena, const HandMadeRoom *room, int quarter_turns,
                                bool mirrored)
{
    room = mirrored ? moved_room(arena, room, false) : room;
    for (int i = 0; i < quarter_turns % QUARTER_TURNS; i++) {
        room = moved_room(arena, room, true);
    }
    return room;
}
