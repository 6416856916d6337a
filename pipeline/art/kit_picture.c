#include "art/kit_picture.h"

#include "art/surfaces.h"
#include "core/numbers.h"

enum { RECENT_STAMPS = 509, FARTHEST = 1 << 20 };

static int scaled(Decimal pixels, int square)
{
    return clamp_int(pixels * TILE_SIDE / (square * DECIMAL_UNIT), -FARTHEST, FARTHEST);
}

// The edges are scaled, not the size, so that a tile still ends where its square does.
static Rectangle area_of(const KitTiles *kit, TmxCell cell, TmxPoint corner, TmxPoint size)
{
    corner.x += cell.tileset->tile_offset.x * DECIMAL_UNIT;
    corner.y += cell.tileset->tile_offset.y * DECIMAL_UNIT;
    Rectangle area = {scaled(corner.x, kit->tile_width), scaled(corner.y, kit->tile_height), 0, 0};
    area.width = scaled(corner.x + size.x, kit->tile_width) - area.x;
    area.height = scaled(corner.y + size.y, kit->tile_height) - area.y;
    return area;
}

Stamp object_stamp(const KitTiles *kit, const TmxObject *object)
{
    TmxUpright upright = tmx_object_upright(object);
    TmxCell cell = {object->cell.tileset, object->cell.id, upright.flips};
    return (Stamp){cell, UNTINTED,
                   cell.tileset ? area_of(kit, cell, upright.corner, upright.size)
                                : (Rectangle){0}};
}

static TmxColor tint_of(const TmxLayer *layer)
{
    TmxColor tint = layer->tint == TMX_NO_COLOR ? UNTINTED : layer->tint;
    return (tint >> 24) * layer->opacity / DECIMAL_UNIT << 24 | (tint & 0xffffff);
}

// A tile of any size stands on the bottom left corner of its square.
static Stamp tile_stamp(const KitTiles *kit, const TmxLayer *layer, uint32_t gid, Point at)
{
    TmxCell cell = tmx_cell(kit->tilesets, gid);
    TmxPicture picture = tmx_picture(cell.tileset, cell.id);
    TmxPoint size = {picture.width * DECIMAL_UNIT, picture.height * DECIMAL_UNIT};
    if (text_equal(cell.tileset->tile_render_size, "grid")) {
        size = (TmxPoint){kit->tile_width * DECIMAL_UNIT, kit->tile_height * DECIMAL_UNIT};
    } else if (cell.flips & TMX_FLIP_DIAGONAL) {
        size = (TmxPoint){size.y, size.x};
    }
    TmxPoint corner = {layer->offset.x + DECIMAL_UNIT * at.x * kit->tile_width,
                       layer->offset.y + DECIMAL_UNIT * (at.y + 1) * kit->tile_height - size.y};
    return (Stamp){cell, tint_of(layer), area_of(kit, cell, corner, size)};
}

static void add_team_objects(Arena *arena, const Scene *scene, PlacedArt placed, Stamps *stamps)
{
    for (size_t i = 0; i < placed.art->layers.count; i++) {
        const TmxLayer *layer = &placed.art->layers.items[i];
        for (size_t n = 0; n < layer->objects.count; n++) {
            TmxObject object = placed_art_object(scene, placed, layer, layer->objects.items[n]);
            Stamp stamp = object_stamp(scene->kit, &object);
            stamp.tint = tint_of(layer);
            if (object.visible && stamp.cell.tileset) {
                PUSH(arena, *stamps, stamp);
            }
        }
    }
}

Stamps ground_stamps(Arena *arena, const Scene *scene, const KitDrawing *drawing)
{
    Stamps stamps = {0};
    for (size_t i = 0; i < drawing->layers.count; i++) {
        const TmxLayer *layer = &drawing->layers.items[i];
        for (int square = 0;
             layer->visible && layer->opacity && square < scene->width * scene->height; square++) {
            Point at = {square % scene->width, square / scene->width};
            if (layer->gids[square]) {
                PUSH(arena, stamps, tile_stamp(scene->kit, layer, layer->gids[square], at));
            }
        }
    }
    for (size_t i = 0; i < scene->art.count; i++) {
        add_team_objects(arena, scene, scene->art.items[i], &stamps);
    }
    return stamps;
}

// NULL after an error.
static const Image *decoded(KitImages *images, const TmxImage *source)
{
    Arena *arena = images->log->arena;
    Image *image = table_get(&images->by_path, slice_of(source->path));
    if (image) {
        return image;
    }
    image = NEW(arena, Image);
    if (!image_from_png(arena, source->content, image)) {
        log_error(images->log, source->source,
                  "the image '%.*s' cannot be drawn; save it as a PNG of up to %d pixels a side",
                  QUOTED(slice_of(source->path)), LONGEST_PNG_SIDE);
        return NULL;
    }
    table_put(arena, &images->by_path, source->path, image);
    return image;
}

static Color tinted(Color color, TmxColor tint, TmxColor transparent)
{
    Color clear = color_of((uint32_t)transparent);
    if (transparent != TMX_NO_COLOR && color.red == clear.red && color.green == clear.green &&
        color.blue == clear.blue) {
        return (Color){0};
    }
    Color by = color_of((uint32_t)tint);
    return (Color){
        (uint8_t)(color.red * by.red / OPAQUE), (uint8_t)(color.green * by.green / OPAQUE),
        (uint8_t)(color.blue * by.blue / OPAQUE), (uint8_t)(color.alpha * (tint >> 24) / OPAQUE)};
}

bool stamp_image(Arena *arena, KitImages *images, Stamp stamp, Image *image)
{
    TmxPicture part = tmx_picture(stamp.cell.tileset, stamp.cell.id);
    const Image *whole = decoded(images, part.image);
    if (!whole) {
        return false;
    }
    uint32_t flips = stamp.cell.flips;
    bool is_diagonal = flips & TMX_FLIP_DIAGONAL;
    Point size = {min_int(part.width, whole->width), min_int(part.height, whole->height)};
    *image = is_diagonal ? image_new(arena, size.y, size.x) : image_new(arena, size.x, size.y);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            Point from = {flips & TMX_FLIP_HORIZONTAL ? image->width - 1 - x : x,
                          flips & TMX_FLIP_VERTICAL ? image->height - 1 - y : y};
            from = is_diagonal ? (Point){part.x + from.y, part.y + from.x}
                               : (Point){part.x + from.x, part.y + from.y};
            if (box_contains((Box){0, 0, whole->width - 1, whole->height - 1}, from)) {
                *image_at(image, x, y) =
                    tinted(*image_at(whole, from.x, from.y), stamp.tint, part.image->transparent);
            }
        }
    }
    return true;
}

typedef struct {
    Stamp stamp;
    Image image;
} RecentStamp;

static bool look_alike(Stamp a, Stamp b)
{
    return a.cell.tileset == b.cell.tileset && a.cell.id == b.cell.id &&
           a.cell.flips == b.cell.flips && a.tint == b.tint;
}

bool kit_picture(Arena *arena, KitImages *images, const Scene *scene, int side, Image *picture)
{
    TileMap tiles = tile_map_of(arena, scene);
    KitDrawing drawing = kit_drawing(arena, scene, &tiles);
    Stamps stamps = ground_stamps(arena, scene, &drawing);
    for (size_t i = 0; i < tiles.things.count; i = (size_t)tiles.things.items[i].end) {
        const TmxObject *object = drawing.objects[i];
        if (object && object->visible && object->cell.tileset) {
            PUSH(arena, stamps, object_stamp(scene->kit, object));
        }
    }
    RecentStamp *recent = NEW_ARRAY(arena, RecentStamp, RECENT_STAMPS);
    *picture = image_new(arena, scene->width * side, scene->height * side);
    for (size_t i = 0; i < stamps.count; i++) {
        Stamp stamp = stamps.items[i];
        RecentStamp *known = &recent[gid_of_cell(scene->kit->tilesets, stamp.cell) % RECENT_STAMPS];
        if (!look_alike(known->stamp, stamp) && !stamp_image(arena, images, stamp, &known->image)) {
            return false;
        }
        known->stamp = stamp;
        image_draw(picture, rectangle_scaled(stamp.area, side, TILE_SIDE), &known->image,
                   image_bounds(&known->image));
    }
    return true;
}
