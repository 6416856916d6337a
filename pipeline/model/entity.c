#include "model/entity.h"

#include "core/numbers.h"

const char *const ROLE_NAMES[ROLES] = {
    [ROLE_FLOOR] = "floor",   [ROLE_WALL] = "wall",       [ROLE_DECOR] = "decor",
    [ROLE_SIGN] = "sign",     [ROLE_ITEM] = "item",       [ROLE_EXIT] = "exit",
    [ROLE_DOOR] = "door",     [ROLE_CHEST] = "chest",     [ROLE_KEY] = "key",
    [ROLE_TRAP] = "trap",     [ROLE_MONSTER] = "monster", [ROLE_LEVER] = "lever",
    [ROLE_GATE] = "gate",     [ROLE_ONEWAY] = "oneway",   [ROLE_TERRAIN] = "terrain",
    [ROLE_BRIDGE] = "bridge",
};

const char *const DIRECTION_NAMES[DIRECTION_COUNT] = {"none", "north", "east", "south", "west"};

const char *field_value(Fields fields, const char *key)
{
    for (size_t i = fields.count; i > 0; i--) {
        if (text_equal(fields.items[i - 1].key, key)) {
            return fields.items[i - 1].value;
        }
    }
    return NULL;
}

Box placed_box(Placed placed)
{
    Box box = {placed.at.x, placed.at.y, placed.at.x, placed.at.y};
    for (size_t part = 1; part < entity_squares(placed.entity); part++) {
        Point at = placed_square(placed, part);
        box = (Box){min_int(box.left, at.x), min_int(box.top, at.y), max_int(box.right, at.x),
                    max_int(box.bottom, at.y)};
    }
    return box;
}

void point_entity(Entity *entity, Direction direction)
{
    static const uint32_t FLIPS[DIRECTION_COUNT] = {
        [DIRECTION_EAST] = TMX_FLIP_DIAGONAL | TMX_FLIP_HORIZONTAL,
        [DIRECTION_SOUTH] = TMX_FLIP_HORIZONTAL | TMX_FLIP_VERTICAL,
        [DIRECTION_WEST] = TMX_FLIP_DIAGONAL | TMX_FLIP_VERTICAL,
    };
    entity->direction = direction;
    entity->flips = FLIPS[direction];
}
