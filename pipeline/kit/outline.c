#include "kit/drawing.h"

// By square: whether it is empty and leads to the map's edge through empty squares.
static const bool *find_outside(Arena *arena, const HandMadeRoom *room)
{
    bool *is_outside = NEW_ARRAY(arena, bool, room->width * room->height);
    LIST(Point) waiting = {0};
    for (Point at = {0, 0}; at.y < room->height; at.y++) {
        for (at.x = 0; at.x < room->width; at.x++) {
            if (!box_contains((Box){1, 1, room->width - 2, room->height - 2}, at)) {
                PUSH(arena, waiting, at);
            }
        }
    }
    while (waiting.count) {
        Point at = waiting.items[--waiting.count];
        if (!box_contains((Box){0, 0, room->width - 1, room->height - 1}, at) ||
            room_cell(room, at) != CELL_VOID || is_outside[at.y * room->width + at.x]) {
            continue;
        }
        is_outside[at.y * room->width + at.x] = true;
        for (int step = -1; step <= 1; step += 2) {
            PUSH(arena, waiting, (Point){at.x + step, at.y});
            PUSH(arena, waiting, (Point){at.x, at.y + step});
        }
    }
    return is_outside;
}

static bool has_art(const Art *art, int square)
{
    for (size_t i = 0; i < art->layers.count; i++) {
        if (art->layers.items[i].gids && art->layers.items[i].gids[square]) {
            return true;
        }
    }
    return false;
}

// A doorway is wall until it is used. A gap that the room encloses is rock, unless it has art or
// the room's floor was not drawn at all.
void finish_outline(const Drawing *drawing)
{
    HandMadeRoom *room = drawing->room;
    for (size_t i = 0; i < room->doorways.count; i++) {
        Box box = room->doorways.items[i];
        for (int y = box.top; y <= box.bottom; y++) {
            memset(&room->outline[y * room->width + box.left], CELL_WALL,
                   (size_t)box.right - (size_t)box.left + 1);
        }
    }
    const bool *is_outside = find_outside(drawing->log->arena, room);
    for (int square = 0; square < room->width * room->height; square++) {
        if (room->outline[square] == CELL_VOID && !is_outside[square]) {
            room->outline[square] =
                !drawing->has_floor || has_art(drawing->art, square) ? CELL_FLOOR : CELL_WALL;
        }
    }
}

static bool is_barred(const HandMadeRoom *room, Point at)
{
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        if (entity_has(placed.entity, ENTITY_BLOCKS) && box_contains(placed_box(placed), at)) {
            return true;
        }
    }
    return room_cell(room, at) != CELL_FLOOR;
}

static void check_marks(const Drawing *drawing)
{
    Log *log = drawing->log;
    const HandMadeRoom *room = drawing->room;
    RoomEntrances entrances = room_entrances(log->arena, room);
    bool *leads_in = NEW_ARRAY(log->arena, bool, room->doorways.count + 1);
    for (size_t i = 0; i < entrances.count; i++) {
        leads_in[entrances.items[i].doorway + 1] = true;
    }
    for (size_t i = 0; i < room->doorways.count; i++) {
        if (!leads_in[i + 1]) {
            log_error(log, drawing->doorway_sources.items[i],
                      "this doorway leads nowhere; move it onto the room's outer wall, with free "
                      "floor behind it");
        }
    }
    if (!room->doorways.count && !entrances.count) {
        log_error(log, drawing->map->source,
                  "the room has no way in; draw it with tiles that have the roles floor and wall, "
                  "and keep its outer wall one square thick somewhere");
    }
    for (size_t i = 0; i < room->spots.count; i++) {
        if (is_barred(room, room->spots.items[i].at)) {
            log_error(log, drawing->spot_sources.items[i],
                      "this spot is not on free floor; move it into the room");
        }
    }
}

// The property that an entity cannot work without and does not have, or NULL.
static const char *lacking_property(const Entity *entity)
{
    if (entity->role == ROLE_KEY || entity_has(entity, ENTITY_LOCKED)) {
        return entity->lock ? NULL : "lock_code";
    }
    if (entity->role == ROLE_LEVER || entity->role == ROLE_GATE) {
        return entity->wire ? NULL : "wire";
    }
    return entity->role == ROLE_ONEWAY && !entity->direction ? "direction" : NULL;
}

// A plain door can be left out where its doorway is not used. Anything else would be walled in.
static bool is_walled_in(const HandMadeRoom *room, Placed placed)
{
    bool is_plain_door =
        placed.entity->role == ROLE_DOOR && !entity_has(placed.entity, ENTITY_LOCKED);
    return room_cell(room, placed.at) == CELL_WALL && !entity_has(placed.entity, ENTITY_INERT) &&
           !(is_plain_door && doorway_at(room, placed.at) >= 0);
}

static void check_entities(const Drawing *drawing)
{
    for (size_t i = 0; i < drawing->others.count; i++) {
        Placed placed = drawing->others.items[i];
        Source source = {drawing->map->source.file, drawing->other_lines.items[i]};
        if (is_walled_in(drawing->room, placed)) {
            log_error(drawing->log, source,
                      "at %d,%d: %s stands in a wall or a doorway; move it onto the floor",
                      placed.at.x, placed.at.y, placed.entity->kind);
        }
        if (lacking_property(placed.entity)) {
            log_error(drawing->log, source,
                      "at %d,%d: %s needs the custom property %s; place it with Insert Tile on an "
                      "object layer, and give it one",
                      placed.at.x, placed.at.y, placed.entity->kind,
                      lacking_property(placed.entity));
        }
        Box box = placed_box(placed);
        bool is_oblong = box.right - box.left != box.bottom - box.top;
        if (is_oblong && placed.entity->flips & TMX_FLIP_DIAGONAL) {
            log_error(drawing->log, source,
                      "at %d,%d: %s is not square, so it cannot be rotated; turn it upright, or "
                      "give the kit a tile that lies that way",
                      placed.at.x, placed.at.y, placed.entity->kind);
        } else if (is_oblong && drawing->room->may_turn) {
            log_error(
                drawing->log, source,
                "%s is not square, so the room cannot be turned; clear the map's property 'turn'",
                placed.entity->kind);
        }
    }
}

void check_drawing(const Drawing *drawing)
{
    check_marks(drawing);
    check_entities(drawing);
}
