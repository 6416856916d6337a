#include "art/picture.h"

typedef struct {
    Log *log;
    const GameImages *game;
    int side;
    Image *picture;
    LIST(Image) sheets; // by their numbers
} Canvas;

static bool draw(Canvas *canvas, Sprite sprite)
{
    if (!sprite.sheet) {
        return true;
    }
    if (sprite.sheet_number == canvas->sheets.count) {
        Image image;
        if (!sheet_image(canvas->log, canvas->game, sprite.sheet, &image)) {
            return false;
        }
        PUSH(canvas->log->arena, canvas->sheets, image);
    }
    Rectangle area = rectangle_scaled(sprite.area, canvas->side, TILE_SIDE);
    image_draw(canvas->picture, area, &canvas->sheets.items[sprite.sheet_number],
               sheet_tile(sprite.sheet, sprite.tile));
    return true;
}

bool scene_picture(Log *log, const GameImages *game, const Scene *scene, int side, Image *picture)
{
    TileMap tiles = tile_map_of(log->arena, scene);
    Artist *artist = artist_new(log->arena, game, &tiles);
    Canvas canvas = {log, game, side, picture, {0}};
    *picture = image_new(log->arena, scene->width * side, scene->height * side);
    for (Point at = {0, 0}; at.y < scene->height; at.y++) {
        for (at.x = 0; at.x < scene->width; at.x++) {
            if (!draw(&canvas, floor_sprite(artist, at)) ||
                !draw(&canvas, sprite_under_wall(artist, at)) ||
                !draw(&canvas, wall_sprite(artist, at))) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < tiles.things.count; i = (size_t)tiles.things.items[i].end) {
        if (!draw(&canvas, thing_sprite(artist, &tiles.things.items[i]))) {
            return false;
        }
    }
    return true;
}
