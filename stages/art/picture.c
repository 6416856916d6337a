#include "stages/art/picture.h"

typedef struct {
    Report *report;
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
        if (!sheet_image(canvas->report, canvas->game, sprite.sheet, &image)) {
            return false;
        }
        PUSH(canvas->report->arena, canvas->sheets, image);
    }
    Rectangle area = sprite.area;
    int side = canvas->side;
    area = (Rectangle){area.x * side / TILE_SIDE, area.y * side / TILE_SIDE,
                       area.width * side / TILE_SIDE, area.height * side / TILE_SIDE};
    image_draw(canvas->picture, area, &canvas->sheets.items[sprite.sheet_number],
               sheet_tile(sprite.sheet, sprite.tile));
    return true;
}

bool scene_picture(Report *report, const GameImages *game, const Scene *scene, int side,
                   Image *picture)
{
    Scenery scenery = scenery_of(report->arena, scene);
    Artist *artist = artist_new(report->arena, game, &scenery);
    Canvas canvas = {report, game, side, picture, {0}};
    *picture = image_new(report->arena, scene->width * side, scene->height * side);
    for (Point at = {0, 0}; at.y < scene->height; at.y++) {
        for (at.x = 0; at.x < scene->width; at.x++) {
            if (!draw(&canvas, floor_sprite(artist, at)) ||
                !draw(&canvas, wall_sprite(artist, at))) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < scenery.things.count; i = (size_t)scenery.things.items[i].end) {
        if (!draw(&canvas, thing_sprite(artist, &scenery.things.items[i]))) {
            return false;
        }
    }
    return true;
}
