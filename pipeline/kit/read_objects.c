// Turns the objects of a baked Tiled map back into entities and rooms.
#include "kit/baked_map.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "kit/properties.h"
#include "model/mats.h"

#include <limits.h>

// The proof looks through them all for every square.
enum { MOST_HAND_MADE = 4096 };

typedef struct {
    const TmxObject *object;
    Entity *entity;
    Point at;
    int64_t holder; // an object's id, or 0
} Found;

typedef LIST(Found) FoundList;

static const char *text_of(const TmxObject *object, const char *name)
{
    const TmxProperty *property = property_named(object->properties, name);
    return property ? property->text : NULL;
}

// A game's own field may have the name of one of the baker's, but is always a string.
static int64_t number_of(const TmxObject *object, const char *name, TmxType type, int64_t unset)
{
    const TmxProperty *property = tmx_property(object->properties, name);
    return property && property->type == type ? property->number : unset;
}

// An object that a designer added has its tile's role, such as stairs_up. ROLES for any other word.
static Role role_named(const char *word, bool *is_locked)
{
    for (int role = 0; role < ROLES; role++) {
        if (text_equal(word, ROLE_NAMES[role])) {
            return (Role)role;
        }
    }
    for (int role = 0; role < KIT_ROLES; role++) {
        if (text_equal(word, KIT_ROLE_MEANINGS[role].name)) {
            *is_locked = *is_locked || role == KIT_LOCKED_DOOR;
            return KIT_ROLE_MEANINGS[role].role;
        }
    }
    return ROLES;
}

static int square_along(Decimal pixels, int side)
{
    Decimal unit = side * DECIMAL_UNIT;
    return clamp_int(pixels / unit - (pixels % unit < 0), -MAX_SIDE, 2 * MAX_SIDE);
}

// It stands on the square under the bottom left corner of its picture, or on the nearest.
static Point drawn_square(const TmxMap *map, const TmxLayer *layer, const TmxObject *object)
{
    TmxUpright upright = tmx_object_upright(object);
    TmxPoint size = upright.size;
    Decimal wide = map->tile_width * DECIMAL_UNIT;
    Decimal high = map->tile_height * DECIMAL_UNIT;
    Decimal left = layer->offset.x + upright.corner.x;
    Decimal bottom = layer->offset.y + upright.corner.y + size.y;
    return (Point){square_along(left + (size.x < wide ? size.x : wide) / 2, map->tile_width),
                   square_along(bottom - (size.y < high ? size.y : high) / 2, map->tile_height)};
}

static Entity *new_entity(BakedMap *baked, const TmxObject *object, Role role, bool is_locked)
{
    // `walls` has whatever bars the way, and a floor that is an object hides nothing.
    role = role == ROLE_WALL || role == ROLE_FLOOR || role == ROLE_TERRAIN || role == ROLE_BRIDGE
               ? ROLE_DECOR
               : role;
    const char *kind = baked->kit ? object->class_name : text_of(object, "archetype");
    kind = kind && *kind ? kind : ROLE_NAMES[role];
    Entity entity = {.role = role,
                     .flags = flags_of_role(role, is_locked) &
                              (baked->is_of_kit ? ~0U : ~(unsigned)ENTITY_FIRES),
                     .kind = kind,
                     .family = slice_of(kind),
                     .name = *object->name ? object->name : NULL,
                     .quantity = clamp_int(number_of(object, "quantity", TMX_INT, 1), 1, INT_MAX),
                     .level = clamp_int(number_of(object, "level", TMX_INT, 0), INT_MIN, INT_MAX),
                     .threat =
                         number_of(object, baked->is_of_kit ? "threat" : "experience", TMX_INT, 1)};
    if (entity_has(&entity, ENTITY_LOCKED)) {
        bool is_seal = baked->has_roles ? number_of(object, "seal", TMX_BOOL, 0)
                                        : text_equal(object->name, "seal");
        entity.flags |= is_seal ? ENTITY_SEAL : 0;
        entity.flags |= number_of(object, "sole_way", TMX_BOOL, 0) ? ENTITY_SOLE_WAY : 0;
    }
    return arena_copy(baked->log->arena, &entity, sizeof entity);
}

// All that a designer may have set, and its tile.
static void dress_from_kit(BakedMap *baked, const TmxLayer *layer, Found *found)
{
    Arena *arena = baked->log->arena;
    const TmxObject *object = found->object;
    TmxProperties own = {0};
    for (size_t i = 0; i < object->properties.count; i++) {
        if (!is_bakers_property(object->properties.items[i].name)) {
            PUSH(arena, own, object->properties.items[i]);
        }
    }
    give_properties(baked->log, found->entity, own);
    found->entity->drawn_id = object->id;
    TmxCell cell = {object->cell.tileset, object->cell.id, tmx_object_upright(object).flips};
    baked_give_tile(baked, found->entity, baked_gid(baked, cell, object->source));
    found->at = drawn_square(baked->map, layer, object);
    found->at.y -= placed_box((Placed){found->entity, {0, 0}}).bottom;
}

// Without a kit, the box round a large entity need not start at its own square.
static void dress_for_proof(BakedMap *baked, Found *found)
{
    const TmxObject *object = found->object;
    baked_point(baked->log, object->properties, "square", &found->at);
    read_workings(baked->log, found->entity, object->properties);
    if (baked->is_of_kit && found->entity->role == ROLE_MONSTER) {
        read_footprint(baked->log, found->entity, object->properties);
    }
}

static void read_exit(BakedMap *baked, const Found *found)
{
    Scene *scene = &baked->level->scene;
    const char *way = text_of(found->object, "way");
    Target *target = &found->entity->target;
    *target = (Target){text_of(found->object, "target_map"), {-1, -1}, TARGET_FIXED};
    baked_point(baked->log, found->object->properties, "target", &target->square);
    if (text_equal(way, "on")) {
        scene->way_on = arena_copy(baked->log->arena, &found->at, sizeof found->at);
    } else if (text_equal(way, "back") && baked->kit) {
        scene->entry = found->at; // the designer may have moved it
    }
    if (!text_equal(way, "other")) {
        return;
    }
    Point entry = scene->entry;
    baked_point(baked->log, baked->map->properties, "entry", &entry);
    if (text_equal(target->map, baked->path) && same_point(target->square, entry)) {
        found->entity->flags |= ENTITY_NO_RETURN; // from behind a quest's seals
    } else {
        PUSH(baked->log->arena, baked->other_exits, found->at);
    }
}

// False if the object is the team's own.
static bool read_thing(BakedMap *baked, const TmxLayer *layer, const TmxObject *object,
                       FoundList *list)
{
    bool is_locked = number_of(object, "locked", TMX_BOOL, 0);
    const char *word = baked->has_roles ? property_word(baked->log->arena,
                                                        property_named(object->properties, "role"))
                                        : object->class_name;
    Role role = role_named(word, &is_locked);
    const KitEntity *known =
        baked->kit ? kit_entity_at(baked->kit, kit_gid(baked->kit, object->cell)) : NULL;
    // As in a room, a floor or a wall that is placed as an object is the team's own.
    bool is_bakers = text_of(object, "square_x") || (known && !is_ground(&known->entity));
    if (role == ROLES || !is_bakers) {
        return false;
    }
    Found found = {object, new_entity(baked, object, role, is_locked),
                   .holder = number_of(object, "holder", TMX_OBJECT, 0)};
    if (baked->kit) {
        dress_from_kit(baked, layer, &found);
    } else {
        dress_for_proof(baked, &found);
    }
    if (role == ROLE_EXIT) {
        read_exit(baked, &found);
    }
    PUSH(baked->log->arena, *list, found);
    return true;
}

static bool read_room(BakedMap *baked, const TmxLayer *layer, const TmxObject *object)
{
    if (!baked->has_roles || !text_equal(text_of(object, "role"), "room")) {
        return false;
    }
    const TmxMap *map = baked->map;
    TmxPoint half = {map->tile_width * DECIMAL_UNIT / 2, map->tile_height * DECIMAL_UNIT / 2};
    TmxPoint corner = {object->at.x + layer->offset.x, object->at.y + layer->offset.y};
    Box box = {square_along(corner.x + half.x, map->tile_width),
               square_along(corner.y + half.y, map->tile_height),
               square_along(corner.x + object->width - half.x, map->tile_width),
               square_along(corner.y + object->height - half.y, map->tile_height)};
    const char *texts[] = {text_of(object, "room"), text_of(object, "purpose"),
                           text_of(object, "template")};
    RoomFacts room = {box, texts[0] ? texts[0] : "", texts[1] ? texts[1] : "",
                      texts[2] ? texts[2] : "", .drawn_id = object->id};
    for (size_t i = 0; baked->kit && i < object->properties.count; i++) {
        const TmxProperty *own = &object->properties.items[i];
        PUSH(baked->log->arena, room.properties, (Field){own->name, own->text, own});
    }
    PUSH(baked->log->arena, baked->level->rooms, room);
    if (*room.template_name && baked->level->scene.hand_made.count == MOST_HAND_MADE) {
        log_error(baked->log, object->source,
                  "the map has more than the limit of %d hand-made rooms", MOST_HAND_MADE);
    } else if (*room.template_name) {
        PUSH(baked->log->arena, baked->level->scene.hand_made, box);
    }
    return true;
}

static bool is_passage(const BakedMap *baked, const Found *found)
{
    const Entity *entity = found->entity;
    return entity->role == ROLE_EXIT && !entity_has(entity, ENTITY_NO_RETURN) &&
           text_equal(entity->target.map, baked->path);
}

// A game's mats were written as rings of exits. Any other exit to its own map is a step with no
// way back, unless it arrives on an exit.
static void sort_passages(BakedMap *baked, FoundList list)
{
    Points squares = {0};
    for (size_t i = 0; i < list.count && squares.count < MOST_MATS; i++) {
        if (is_passage(baked, &list.items[i])) {
            PUSH(baked->log->arena, squares, list.items[i].at);
        }
    }
    Mats mats = group_mats(baked->log->arena, squares.items, squares.count);
    bool are_mats = true;
    for (size_t i = 0; are_mats && i < list.count; i++) {
        const Found *found = &list.items[i];
        are_mats = !is_passage(baked, found) ||
                   same_point(found->entity->target.square, next_mat(mats, found->at));
    }
    for (size_t i = 0; i < list.count; i++) {
        if (is_passage(baked, &list.items[i])) {
            list.items[i].entity->flags =
                are_mats ? ENTITY_MAT : ENTITY_LEADS_AWAY | ENTITY_NO_RETURN | ENTITY_FIRES;
        }
    }
}

static void give_to_holder(BakedMap *baked, const Table *by_id, const Found *held)
{
    Arena *arena = baked->log->arena;
    Found *holder =
        table_get(by_id, slice_of(text_format(arena, "%d", clamp_int(held->holder, -1, INT_MAX))));
    if (holder) {
        PUSH(arena, holder->entity->contents, held->entity);
    } else if (baked->kit) {
        log_warning(baked->log, held->object->source,
                    "%s is left out, since its holder is no longer on the map", held->entity->kind);
    } else {
        log_error(baked->log, held->object->source, "the holder of %s is not on the map",
                  held->entity->kind);
    }
}

static void place_things(BakedMap *baked, FoundList list)
{
    Arena *arena = baked->log->arena;
    Table by_id = {0};
    for (Found *found = list.items; found != LIST_END(list); found++) {
        if (!found->holder) {
            baked_place(baked, found->entity, found->at, found->object->source);
            table_put(arena, &by_id, text_format(arena, "%d", found->object->id), found);
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].holder) {
            give_to_holder(baked, &by_id, &list.items[i]);
        }
    }
}

TmxLayer *baked_read_objects(BakedMap *baked)
{
    Arena *arena = baked->log->arena;
    const TmxLayers layers = baked->map->layers;
    TmxLayer *teams = NEW_ARRAY(arena, TmxLayer, layers.count);
    FoundList list = {0};
    for (size_t i = 0; i < layers.count; i++) {
        const TmxLayer *layer = &layers.items[i];
        for (size_t n = 0; n < layer->objects.count && !log_is_full(baked->log); n++) {
            TmxObject object = layer->objects.items[n];
            if (!read_room(baked, layer, &object) &&
                !read_thing(baked, layer, &layer->objects.items[n], &list) && baked->kit) {
                object.cell = tmx_cell(baked->kit->tiles.tilesets,
                                       baked_gid(baked, object.cell, object.source));
                PUSH(arena, teams[i].objects, object);
            }
        }
    }
    if (!baked->is_of_kit) {
        sort_passages(baked, list);
    }
    place_things(baked, list);
    return teams;
}
