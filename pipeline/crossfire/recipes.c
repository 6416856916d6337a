// The order in which fields are set is the order in a map's text, and so part of its digest.
#include "crossfire/recipes.h"

#include "core/numbers.h"
#include "crossfire/entities.h"
#include "crossfire/mechanisms.h"

enum { MOST_IN_16_BITS = 32000 };

static void set_name(Arena *arena, Object *object, const Recipe *recipe)
{
    if (recipe->name) {
        object_set(arena, object, "name", recipe->name);
    }
}

// A line that starts with one of these words would end the message, or begin a dialogue.
static void set_message(Arena *arena, Object *object, const char *message)
{
    Buffer text = {.arena = arena};
    Slice rest = slice_of(message);
    for (Slice line; slice_line(&rest, &line);) {
        bool is_special = line.bytes[0] == '@' || text_starts(line.bytes, "endmsg");
        buffer_add_text(&text, is_special ? " " : "");
        buffer_add(&text, line);
        buffer_add_char(&text, '\n');
    }
    object_set(arena, object, "msg", buffer_string(&text));
}

static void take_face(Arena *arena, Object *object, const Entity *disguise)
{
    if (disguise->look) {
        object_set(arena, object, "face", disguise->look);
    }
}

static void make_key(Arena *arena, Object *key, const Recipe *recipe)
{
    object_set(arena, key, "name", recipe->name);
    object_set(arena, key, "name_pl", recipe->name);
    object_set(arena, key, "slaying", recipe->lock);
    if (recipe->flags & ENTITY_KEEPS_KEY) {
        object_set(arena, key, KEEPS_KEY_FIELD, "1");
    }
}

static void hide(Arena *arena, Object *door, const Recipe *recipe)
{
    if (recipe->disguise) {
        object_set(arena, door, "name", recipe->disguise->name ? recipe->disguise->name : "wall");
        take_face(arena, door, recipe->disguise);
        object_set(arena, door, "blocksview", "1");
    }
    if (recipe->disguise || recipe->flags & ENTITY_HIDDEN) {
        object_set(arena, door, HIDDEN_DOOR_FIELD, "1");
    }
}

static void lock_door(Arena *arena, Object *door, const Recipe *recipe)
{
    object_set(arena, door, "slaying", recipe->lock);
    if (recipe->message) {
        set_message(arena, door, recipe->message);
    }
    if (recipe->flags & ENTITY_KEEPS_KEY) {
        make_mechanism(arena, door, MECHANISM_ITEM_DOOR, recipe);
    }
    if (!(recipe->flags & ENTITY_SOLE_WAY)) {
        object_set(arena, door, ON_CYCLE_FIELD, "1");
    }
}

static void make_door(Arena *arena, Object *door, const Recipe *recipe)
{
    if (recipe->lock) {
        lock_door(arena, door, recipe);
    } else {
        object_set(arena, door, "randomitems", "none"); // or it might gain a trap at each reset
    }
    set_name(arena, door, recipe);
    if (recipe->flags & ENTITY_SEAL) {
        object_set(arena, door, SEAL_FIELD, "1");
    }
    hide(arena, door, recipe);
}

void point_exit(Arena *arena, Object *exit, Target target)
{
    object_set(arena, exit, "slaying", target.map);
    object_set_number(arena, exit, "hp", target.square.x);
    object_set_number(arena, exit, "sp", target.square.y);
}

const Entity *random_map_exit(Arena *arena, const Entity *exit, const char *parameters)
{
    Object *object = object_derive(arena, object_of(exit));
    point_exit(arena, object, (Target){.map = "/!", .square = {-1, -1}});
    object_set(arena, object, "msg", parameters);
    return entity_of(arena, object);
}

static void make_exit(Arena *arena, Object *exit, const Recipe *recipe)
{
    set_name(arena, exit, recipe);
    if (recipe->flags & ENTITY_NO_RETURN) {
        object_set(arena, exit, ONE_WAY_FIELD, "1");
    }
    point_exit(arena, exit, *recipe->target);
}

// A potion in disguise, which cannot be carried off or burnt.
static void make_fountain(Arena *arena, Object *water, const Recipe *recipe)
{
    set_name(arena, water, recipe);
    object_set(arena, water, "name_pl", text_format(arena, "%ss", recipe->name));
    take_face(arena, water, recipe->disguise);
    object_set(arena, water, "no_pick", "1");
    object_set(arena, water, "identified", "1");
    object_set(arena, water, "material", "0");
}

static void make_monster(Arena *arena, Object *monster, const Recipe *recipe)
{
    set_name(arena, monster, recipe);
    if (recipe->hit_points) {
        int hit_points = clamp_int(recipe->hit_points, 1, MOST_IN_16_BITS);
        object_set_number(arena, monster, "hp", hit_points);
        object_set_number(arena, monster, "maxhp", hit_points);
    }
    if (recipe->threat) {
        object_set_number(arena, monster, "exp", recipe->threat);
    }
    for (size_t i = 0; i < recipe->contents.count; i++) {
        PUSH(arena, monster->inventory, object_of(recipe->contents.items[i]));
    }
}

// Last in the file is first out of the chest, so a trap fires before the loot is free.
static void fill_chest(Arena *arena, Object *chest, const Recipe *recipe)
{
    Loot loot = recipe->loot;
    for (size_t i = 0; i < recipe->contents.count; i++) {
        const Entity *item = recipe->contents.items[i];
        // An entry such as random_wealth stands for a list, and the server does not look for
        // those deep inside a chest. The chest takes the list over.
        if (entity_has(item, ENTITY_STAND_IN)) {
            loot.list = loot.list ? loot.list : object_of(item)->traits.treasure_list;
            loot.rolls++;
        } else {
            PUSH(arena, chest->inventory, object_of(item));
        }
    }
    object_set(arena, chest, "randomitems", loot.list ? loot.list : "none");
    if (loot.list) {
        object_set_number(arena, chest, "hp", loot.rolls);
    }
}

// The kind of chest that springs traps ignores locks, and the kind that locks ignores traps. So
// the one goes inside the other.
static Object *lock_up(Arena *arena, const Object *chest, const Recipe *recipe)
{
    Object *strongbox = object_derive(arena, object_of(recipe->base));
    strongbox->inventory.count = strongbox->inventory.capacity = 0;
    object_set(arena, strongbox, "name", "locked chest");
    object_set_number(arena, strongbox, "type", TYPE_CONTAINER);
    object_set(arena, strongbox, "slaying", recipe->lock);
    object_set(arena, strongbox, "no_pick", "1");
    object_set(arena, strongbox, "randomitems", "none");
    // With no material it cannot be burnt or smashed open.
    object_set(arena, strongbox, "material", "0");
    PUSH(arena, strongbox->inventory, chest);
    return strongbox;
}

const Entity *crossfire_make(Arena *arena, const Recipe *recipe)
{
    Object *object = object_derive(arena, object_of(recipe->base));
    switch (recipe->role) {
    case ROLE_KEY:
        make_key(arena, object, recipe);
        break;
    case ROLE_DOOR:
        make_door(arena, object, recipe);
        break;
    case ROLE_LEVER:
        set_name(arena, object, recipe);
        make_mechanism(arena, object, MECHANISM_LEVER, recipe);
        break;
    case ROLE_GATE:
        set_name(arena, object, recipe);
        make_mechanism(arena, object, MECHANISM_GATE, recipe);
        hide(arena, object, recipe);
        break;
    case ROLE_ONEWAY:
        make_mechanism(arena, object, MECHANISM_ONE_WAY, recipe);
        break;
    case ROLE_EXIT:
        make_exit(arena, object, recipe);
        break;
    case ROLE_ITEM:
        make_fountain(arena, object, recipe);
        break;
    case ROLE_MONSTER:
        make_monster(arena, object, recipe);
        break;
    case ROLE_CHEST:
        fill_chest(arena, object, recipe);
        object = recipe->lock ? lock_up(arena, object, recipe) : object;
        break;
    case ROLE_SIGN:
        set_name(arena, object, recipe);
        set_message(arena, object, recipe->message);
        break;
    case ROLE_DECOR:
    case ROLE_WALL:
        set_name(arena, object, recipe);
        break;
    default:
        break;
    }
    if (recipe->wire_set) {
        move_wires(arena, object, recipe->wire_set);
    }
    if (recipe->elevation) {
        object_set_number(arena, object, "elevation", recipe->elevation);
    }
    if (recipe->level) {
        object_set_number(arena, object, "level", clamp_int(recipe->level, 1, MOST_IN_16_BITS));
    }
    return entity_of(arena, object);
}
