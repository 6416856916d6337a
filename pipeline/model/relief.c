#include "model/relief.h"

#include "core/numbers.h"

static bool is_open(const TileMap *tiles, Point at)
{
    return tile_map_contains(tiles, at) && !tiles->walls[tile_map_square(tiles, at)];
}

Direction climb_on(const Scene *scene, const TileMap *tiles, Point at)
{
    int height = scene->heights[tile_map_square(tiles, at)];
    for (Direction up = DIRECTION_NORTH; is_open(tiles, at) && up < DIRECTION_COUNT; up++) {
        Point step = direction_step(up);
        Point ahead = {at.x + step.x, at.y + step.y};
        Point behind = {at.x - step.x, at.y - step.y};
        if (is_open(tiles, ahead) && scene->heights[tile_map_square(tiles, ahead)] > height &&
            is_open(tiles, behind) && scene->heights[tile_map_square(tiles, behind)] < height) {
            return up;
        }
    }
    return DIRECTION_NONE;
}

HeightRange height_range(const Scene *scene, const TileMap *tiles)
{
    HeightRange range = {0, 0};
    bool any = false;
    for (int square = 0; square < tiles->width * tiles->height; square++) {
        int height = scene->heights[square];
        if (!tiles->walls[square]) {
            range =
                any ? (HeightRange){min_int(range.lowest, height), max_int(range.highest, height)}
                    : (HeightRange){height, height};
            any = true;
        }
    }
    return range;
}
