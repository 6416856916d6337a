#include "model/scene.h"

#include "core/numbers.h"

static int take_number(Slice *rest)
{
    return clamp_int(slice_leading_int(slice_word(rest, " ")), 0, INT16_MAX);
}

Scene scene_of_map(Arena *arena, const MapFile *map)
{
    Scene scene = {map->width, map->height, map->entry, &map->objects, 1, NULL, NULL};
    const char *message = object_field(map->header, "msg");
    const char *line = message ? strstr(message, "\n" ROOM_MARK) : NULL;
    if (line) {
        Slice rest = slice_of(line + strlen("\n" ROOM_MARK));
        Box *room = NEW(arena, Box);
        room->left = take_number(&rest);
        room->top = take_number(&rest);
        room->right = take_number(&rest);
        room->bottom = take_number(&rest);
        scene.room = room;
    }
    return scene;
}
