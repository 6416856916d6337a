#include "crossfire/entities.h"

#include "core/numbers.h"
#include "crossfire/mechanisms.h"

enum { CREATURE = TRAIT_MONSTER | TRAIT_GENERATOR | TRAIT_ALIVE };

// The traits that are flags of an entity under another name.
static const struct {
    unsigned traits, flag;
} TRAIT_FLAGS[] = {
    {TRAIT_BLOCKS, ENTITY_BLOCKS},
    {TRAIT_ALLOWS, ENTITY_BRIDGES},
    {TRAIT_FLOOR, ENTITY_COVERS},
    {CREATURE, ENTITY_GIVES_WAY},
    {TRAIT_ALIVE, ENTITY_ALIVE},
    {TRAIT_FIXED, ENTITY_FIXED},
    {TRAIT_NO_DROP | TRAIT_GOD_GIVEN, ENTITY_VANISHES},
    {TRAIT_MONSTER, ENTITY_ROAMS},
    {TRAIT_GENERATOR, ENTITY_SPAWNS},
};

static Role role_of(const Object *object, bool has_message)
{
    static const uint8_t BY_TYPE[] = {
        [TYPE_EXIT] = ROLE_EXIT,       [TYPE_TELEPORTER] = ROLE_EXIT,
        [TYPE_DOOR] = ROLE_DOOR,       [TYPE_LOCKED_DOOR] = ROLE_DOOR,
        [TYPE_GATE] = ROLE_DOOR,       [TYPE_TIMED_GATE] = ROLE_DOOR,
        [TYPE_SPECIAL_KEY] = ROLE_KEY, [TYPE_TREASURE] = ROLE_CHEST,
        [TYPE_RUNE] = ROLE_TRAP,       [TYPE_TRAP] = ROLE_TRAP,
    };
    size_t type = (size_t)object->traits.type;
    if (object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR)) {
        return ROLE_MONSTER;
    }
    if (type < COUNT_OF(BY_TYPE) && BY_TYPE[type]) {
        // A stand-in for a draw from a list is loot on the floor, with nothing to open.
        return type == TYPE_TREASURE && object_has(object, TRAIT_ROLLED) ? ROLE_ITEM
                                                                         : (Role)BY_TYPE[type];
    }
    if (object_field(object, TERRAIN_FIELD) && !object_has(object, TRAIT_ALIVE)) {
        return object_has(object, TRAIT_ALLOWS) ? ROLE_BRIDGE : ROLE_TERRAIN;
    }
    // An empty container with no lock is only furniture.
    if (type == TYPE_CONTAINER && (object->traits.slaying || object->inventory.count)) {
        return ROLE_CHEST;
    }
    if (object_has(object, TRAIT_BLOCKS)) {
        return object_has(object, TRAIT_ALIVE) ? ROLE_DOOR : ROLE_WALL; // a weak wall gives way
    }
    if (object_has(object, TRAIT_FLOOR)) {
        return ROLE_FLOOR;
    }
    if (type && !object_has(object, TRAIT_FIXED)) {
        return ROLE_ITEM;
    }
    return has_message ? ROLE_SIGN : ROLE_DECOR;
}

static unsigned flags_of_lock(const Object *object)
{
    return ENTITY_LOCKED | (object_field(object, ON_CYCLE_FIELD) ? 0 : ENTITY_SOLE_WAY);
}

static unsigned flags_of_type(const Object *object, Role role)
{
    switch (object->traits.type) {
    case TYPE_DOOR:
        return ENTITY_GIVES_WAY;
    case TYPE_LOCKED_DOOR:
        return flags_of_lock(object);
    case TYPE_SPECIAL_KEY:
        return object_field(object, KEEPS_KEY_FIELD) ? ENTITY_KEEPS_KEY : 0;
    case TYPE_GATE:
    case TYPE_TIMED_GATE:
        return ENTITY_GATE;
    case TYPE_EXIT:
        return object_has(object, TRAIT_FIRES) ? ENTITY_FIRES : 0;
    case TYPE_TELEPORTER:
        // With no map to lead to, it carries a player to a near one.
        return object->traits.slaying ? ENTITY_FIRES | ENTITY_BOUNCES : ENTITY_MAT;
    case TYPE_SHOP_MAT:
        return ENTITY_MAT;
    case TYPE_TREASURE:
        return ENTITY_SPILLS;
    default:
        return role == ROLE_DOOR ? ENTITY_WEAK_WALL : 0;
    }
}

// A generator would copy the key, and golems and the like vanish without a fight.
static bool can_carry_key(const Object *object)
{
    const unsigned telling = TRAIT_MONSTER | TRAIT_GENERATOR | TRAIT_USED_UP | TRAIT_FLEETING;
    return (object->traits.flags & telling) == TRAIT_MONSTER && object->traits.type == 0;
}

static bool is_inert(const Object *object)
{
    int type = object->traits.type;
    return (type == 0 || type == TYPE_TERRAIN) && !object->inventory.count &&
           !object_has(object, CREATURE | TRAIT_STALLS | TRAIT_WIRED);
}

static unsigned flags_of(const Object *object, Role role)
{
    unsigned flags = flags_of_type(object, role);
    for (size_t i = 0; i < COUNT_OF(TRAIT_FLAGS); i++) {
        flags |= object_has(object, TRAIT_FLAGS[i].traits) ? TRAIT_FLAGS[i].flag : 0;
    }
    flags |= is_inert(object) ? ENTITY_INERT : 0;
    flags |= can_carry_key(object) ? ENTITY_CAN_CARRY : 0;
    flags |= object_has(object, TRAIT_ROLLED) && object->traits.treasure_list ? ENTITY_STAND_IN : 0;
    flags |= is_map_exit(object) ? ENTITY_LEADS_AWAY : 0;
    flags |= object->archetype->unknown ? ENTITY_UNKNOWN : 0;
    flags |= object_field(object, HIDDEN_DOOR_FIELD) ? ENTITY_HIDDEN : 0;
    flags |= object_field(object, SEAL_FIELD) ? ENTITY_SEAL : 0;
    return flags | (object_field(object, ONE_WAY_FIELD) ? ENTITY_NO_RETURN : 0);
}

// "stwall" of "stwall_2_1_1".
static Slice family_of(const Archetype *archetype)
{
    Slice name = slice_of(archetype->name);
    while (name.length > 2 && name.bytes[name.length - 2] == '_' &&
           is_digit(name.bytes[name.length - 1])) {
        name.length -= 2;
    }
    return name;
}

static const char *lock_of(const Traits *traits)
{
    bool has_code = traits->type == TYPE_LOCKED_DOOR || traits->type == TYPE_CONTAINER ||
                    traits->type == TYPE_SPECIAL_KEY;
    return has_code ? traits->slaying : NULL;
}

static Loot loot_of(const Traits *traits)
{
    if (!traits->treasure_list || text_equal(traits->treasure_list, "none")) {
        return (Loot){0};
    }
    bool counts_rolls = traits->type == TYPE_TREASURE && traits->hp > 0;
    return (Loot){traits->treasure_list, counts_rolls ? traits->hp : 1};
}

static TargetKind kind_of_target(const char *map)
{
    if (text_starts(map, "/!")) {
        return text_equal(map, "/!") ? TARGET_NEXT_LEVEL : TARGET_GENERATED;
    }
    return text_starts(map, "/@") ? TARGET_TEMPLATE : TARGET_FIXED;
}

// An exit's destination is its target, and none of its properties.
static void read_target(Arena *arena, const Object *object, Entity *exit)
{
    const char *map = object->traits.slaying;
    exit->target =
        (Target){map, {object->traits.hp, object->traits.sp}, kind_of_target(map ? map : "")};
    exit->properties = (Fields){0};
    for (size_t i = 0; i < object->fields.count; i++) {
        if (!is_destination_field(slice_of(object->fields.items[i].key))) {
            PUSH(arena, exit->properties, object->fields.items[i]);
        }
    }
}

static void read_mechanism(const Object *object, Entity *entity)
{
    switch (mechanism_of(object)) {
    case MECHANISM_LEVER:
        entity->role = ROLE_LEVER;
        break;
    case MECHANISM_GATE:
        entity->role = ROLE_GATE;
        entity->flags &= ~(unsigned)ENTITY_GATE;
        break;
    case MECHANISM_ITEM_DOOR:
        entity->role = ROLE_DOOR;
        entity->flags |= flags_of_lock(object) | ENTITY_KEEPS_KEY;
        entity->lock = object->traits.slaying;
        break;
    case MECHANISM_ONE_WAY:
        entity->role = ROLE_ONEWAY;
        entity->direction = mechanism_direction(object);
        break;
    default:
        break;
    }
}

static Entity *read_entity(Arena *arena, const Object *object)
{
    const Traits *traits = &object->traits;
    const char *message = object_field(object, "msg");
    Role role = role_of(object, message != NULL);
    Entity *entity = arena_alloc_raw(arena, sizeof *entity);
    *entity = (Entity){
        .role = role,
        .flags = flags_of(object, role),
        .parts = object->archetype->tails,
        .native = object,
        .kind = object->archetype->name,
        .family = family_of(object->archetype),
        .name = traits->name,
        .message = message,
        .look = traits->face,
        .lock = lock_of(traits),
        .wire = traits->wire,
        .loot = loot_of(traits),
        .quantity = traits->count > 0 ? traits->count : 1,
        .level = traits->level,
        .hit_points = traits->hp,
        .threat = clamp_int(traits->experience, 0, INT32_MAX),
        .excess_threat = traits->experience > INT32_MAX ? traits->experience - INT32_MAX : 0,
        .properties = object->fields,
        .entry = object->entry,
    };
    read_mechanism(object, entity);
    if (role == ROLE_EXIT || entity_has(entity, ENTITY_LEADS_AWAY)) {
        read_target(arena, object, entity);
    }
    for (size_t i = 0; i < object->inventory.count; i++) {
        const Entity *item = entity_of(arena, object->inventory.items[i]);
        PUSH(arena, entity->contents, item);
    }
    return entity;
}

const Entity *entity_of(Arena *arena, const Object *object)
{
    return object->text.length ? object->entry : read_entity(arena, object);
}

const Entity *entity_for_entry(Arena *arena, Object *object)
{
    Entity *entity = read_entity(arena, object);
    entity->entry = object->entry = entity;
    object_keep_text(arena, object);
    return entity;
}
