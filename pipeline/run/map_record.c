#include "run/map_record.h"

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
