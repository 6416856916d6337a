// What a player does beside walking, in words.
#include "stages/prove/board.h"

Deed deed_of_key(const Board *board, int key)
{
    const DoorKey *lying = &board->keys.items[key];
    DeedKind kind = board->codes.items[lying->code].is_wire ? DEED_PULL : DEED_TAKE;
    return (Deed){kind, lying->entity, board_point(board, lying->square), 0};
}

static const char *door_noun(const Entity *door)
{
    if (entity_has(door, ENTITY_HIDDEN)) {
        return "hidden door";
    }
    return door->role == ROLE_DOOR ? "locked door" : "gate";
}

const char *deed_text(Arena *arena, Deed deed)
{
    const Entity *entity = deed.entity;
    const char *words = "go";
    if (deed.kind == DEED_TAKE) {
        words = text_format(arena, "take the %s", entity->name ? entity->name : "key");
    } else if (deed.kind == DEED_PULL) {
        words = text_format(arena, "pull the %s", entity->name ? entity->name : "lever");
    } else if (deed.kind == DEED_OPEN) {
        words = text_format(arena, "open the %s", door_noun(entity));
    } else if (entity) {
        words = entity->role == ROLE_ONEWAY ? "cross the one-way square" : "take the one-way exit";
    }
    return text_format(arena, "%s %s %d,%d", words, entity ? "at" : "to", deed.at.x, deed.at.y);
}
