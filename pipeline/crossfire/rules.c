// What Crossfire's objects do to a walking player, where their entities do not say.
// tests/game/test_corridors.py checks these rules against the real server.
#include "crossfire/crossfire.h"

#include "core/numbers.h"
#include "crossfire/entities.h"
#include "crossfire/mechanisms.h"

enum {
    TYPE_SPELL_WALL = 62,
    TYPE_PIT = 94,
    TYPE_TRAPDOOR = 95,
    TYPE_SIGN = 98,
    TYPE_DIRECTOR = 112,
    TYPE_SCRIPT = 116,
};

// In grams: what a weak character with some gear can lift, and what not even the strongest can.
enum { LIGHT_KEY = 100000, IMMOVABLE_KEY = 10000000 };
enum { STOCK_MOVER_PACE = 2, EVERY_TICK = 10 };
enum { PIT_SCATTER = 3 }; // how far from a pit's target a player may land

// The types that leave a player's steps alone, whatever else they do.
// clang-format off
static const bool IS_HARMLESS[] = {
    // Scenery, creatures, and walls that can be broken.
    [0] = true, [28] = true, [45] = true, [46] = true, [50] = true, [58] = true, [67] = true,
    [68] = true, [162] = true,
    // Doors, keys, chests and exits, which the board has rules for.
    [4] = true, [20] = true, [21] = true, [23] = true, [24] = true, [66] = true, [122] = true,
    // Weapons and things to wear.
    [3] = true, [13] = true, [14] = true, [15] = true, [16] = true, [33] = true, [34] = true,
    [39] = true, [70] = true, [87] = true, [99] = true, [100] = true, [104] = true, [109] = true,
    [113] = true,
    // Other things to carry.
    [5] = true, [6] = true, [7] = true, [8] = true, [22] = true, [36] = true, [43] = true,
    [54] = true, [60] = true, [72] = true, [73] = true, [74] = true, [75] = true, [79] = true,
    [82] = true, [85] = true, [101] = true, [111] = true, [123] = true, [124] = true, [130] = true,
    [156] = true, [157] = true, [160] = true, [161] = true,
    [163] = true, // the torch of servers after 1.75, which there has no type
    // Furniture, which waits to be used: vehicles, clocks, altars, signs, tables and beds.
    [2] = true, [9] = true, [18] = true, [31] = true, [56] = true, [98] = true, [103] = true,
    [106] = true, [139] = true, [150] = true,
    // Buttons, levers and detectors, which act only through their wires.
    [17] = true, [27] = true, [29] = true, [30] = true, [32] = true, [51] = true, [64] = true,
    [92] = true, [93] = true,
    // What marks a player, changes a monster's mood, or turns a missile.
    [52] = true, [55] = true, [59] = true, [65] = true, [90] = true, [112] = true,
    // What only hurts: spells and the walls that cast them, swamps, traps and diseases.
    [62] = true, [102] = true, [138] = true, [154] = true, [155] = true, [158] = true,
};

// clang-format on

static bool is_harmless_type(int type)
{
    return (size_t)type < COUNT_OF(IS_HARMLESS) && IS_HARMLESS[type];
}

static Effect hazard(const char *reason)
{
    return (Effect){.kind = EFFECT_HAZARD, .reason = reason};
}

static bool runs_script(const Object *object)
{
    for (size_t i = 0; i < object->inventory.count; i++) {
        if (object->inventory.items[i]->traits.type == TYPE_SCRIPT) {
            return true;
        }
    }
    return false;
}

// Whether a map has changed how the archetype opens and shuts.
static bool is_retuned(const Object *object)
{
    static const char *const TUNING_KEYS[] = {
        "wc",         "maxsp", "animation", "activate_on_push", "activate_on_release",
        "move_block", "type"};
    for (size_t i = 0; i < COUNT_OF(TUNING_KEYS); i++) {
        if (object_field(object, TUNING_KEYS[i])) {
            return true;
        }
    }
    return false;
}

static Effect effect_of_gate(const Object *gate)
{
    if (!object_has(gate, TRAIT_WIRED | TRAIT_ACTIVE)) {
        return (Effect){0};
    }
    if (gate->traits.type == TYPE_TIMED_GATE || object_has(gate, TRAIT_ACTIVE)) {
        return hazard("opens and shuts by itself");
    }
    if (is_retuned(gate) || !object_field(gate, "connected")) {
        return hazard("may not open as its archetype does");
    }
    return object_has(gate, TRAIT_BLOCKS)
               ? (Effect){.kind = EFFECT_SHUT_GATE,
                          .reason = "has no lever in reach that is sure to open it"}
               : (Effect){.kind = EFFECT_OPEN_GATE, .reason = "can be shut in the player's way"};
}

static Effect effect_of_pit(const Object *pit)
{
    const Traits *traits = &pit->traits;
    bool can_change = object_has(pit, TRAIT_WIRED | TRAIT_ACTIVE | TRAIT_FIRES_BEHIND);
    if (!can_change && !object_has(pit, TRAIT_FIRES)) {
        return (Effect){0};
    }
    // A trapdoor bears a light player.
    bool is_certain = traits->type == TYPE_PIT && !can_change && !object_field(pit, "wc") &&
                      !object_has(pit, TRAIT_USED_UP) && object_has(pit, TRAIT_FIXED) &&
                      object_squares(pit) == 1;
    // The server keeps both in 16 bits.
    Point target = {(int16_t)traits->hp, (int16_t)traits->sp};
    return (Effect){
        .kind = is_certain ? EFFECT_CARRIER : EFFECT_HAZARD,
        .reason = is_certain ? "drops the player elsewhere" : "may drop the player elsewhere",
        .has_landing = true,
        .landing = {target.x - PIT_SCATTER, target.y - PIT_SCATTER, target.x + PIT_SCATTER,
                    target.y + PIT_SCATTER},
    };
}

static Effect effect_of_mover(Placed placed)
{
    static const Point STEPS[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                  {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    const Object *mover = object_of(placed.entity);
    if (!mover->traits.level) {
        return (Effect){0}; // it moves only monsters
    }
    // A player can outrun a slow one, unless it holds whoever steps on it.
    int direction = mover->traits.sp;
    bool holds = object_has(mover, TRAIT_ATTACKS) && object_has(mover, TRAIT_FIRES);
    bool is_certain = mover->traits.pace >= (holds ? STOCK_MOVER_PACE : EVERY_TICK) &&
                      object_has(mover, TRAIT_FIXED) &&
                      !object_has(mover, TRAIT_WIRED | TRAIT_USED_UP | TRAIT_WEARS_OUT) &&
                      direction >= 1 && direction <= (int)COUNT_OF(STEPS);
    if (!is_certain) {
        return hazard("may push the player away");
    }
    Point to = {placed.at.x + STEPS[direction - 1].x, placed.at.y + STEPS[direction - 1].y};
    return (Effect){.kind = EFFECT_CARRIER,
                    .reason = "pushes the player away",
                    .has_landing = true,
                    .landing = {to.x, to.y, to.x, to.y}};
}

static Effect effect_of_type(Placed placed)
{
    const Object *object = object_of(placed.entity);
    switch (object->traits.type) {
    case TYPE_GATE:
    case TYPE_TIMED_GATE:
        return effect_of_gate(object);
    case TYPE_PIT:
    case TYPE_TRAPDOOR:
        return effect_of_pit(object);
    case TYPE_MOVER:
        return effect_of_mover(placed);
    case TYPE_LEVER:
        return (Effect){.kind = object_has(object, TRAIT_WIRED) ? EFFECT_LEVER : EFFECT_NONE};
    case TYPE_EXIT:
        return object_has(object, TRAIT_FIRES_BEHIND) ? hazard("takes a player who steps off it")
                                                      : (Effect){0};
    case TYPE_SHOP_MAT:
        return object_has(object, TRAIT_FIRES) ? (Effect){0} : hazard("may carry nobody");
    case TYPE_TELEPORTER:
        // One that leads to another map is an exit, which the board never crosses.
        return object->traits.slaying ? (Effect){0} : hazard("may carry the player elsewhere");
    default:
        return is_harmless_type(object->traits.type)
                   ? (Effect){0}
                   : hazard("is of a type that the prover does not know to be harmless");
    }
}

// What the game's own archetypes turn into, or make without being alive, is harmless.
static bool is_switched_on_by_map(const Object *object, const char *key)
{
    const char *value = object_has(object, TRAIT_ACTIVE) ? object_field(object, key) : NULL;
    return value && slice_leading_int(slice_of(value)) != 0;
}

static Effect effect_by_itself(Placed placed)
{
    const Object *object = object_of(placed.entity);
    int type = object->traits.type;
    if (object_has(object, TRAIT_STALLS)) {
        return hazard("slows the player almost to a stop");
    }
    if (runs_script(object) && !object_has(object, TRAIT_MONSTER)) {
        return hazard("runs a script");
    }
    if (placed.entity->role == ROLE_MONSTER && (is_map_exit(object) || type == TYPE_LOCKED_DOOR)) {
        return hazard("is a monster, and an exit or a lock as well");
    }
    if (is_switched_on_by_map(object, "changing")) {
        return hazard("turns into something else with time");
    }
    if (!object_has(object, TRAIT_ALIVE | TRAIT_BLOCKS) &&
        is_switched_on_by_map(object, "generator")) {
        return hazard("makes other objects, and cannot be destroyed");
    }
    if (object_has(object, TRAIT_ALIVE) && object->traits.hp < 0) {
        return hazard("is alive, and cannot be attacked since its hp is below 0");
    }
    // A player's blows go only to what is alive.
    if (object_has(object, TRAIT_BLOCKS) && !object_has(object, TRAIT_ALIVE) &&
        (type == TYPE_DOOR || object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR))) {
        bool may_leave = object_has(object, TRAIT_MONSTER | TRAIT_USED_UP);
        return (Effect){.kind = may_leave ? EFFECT_HAZARD : EFFECT_BARRIER,
                        .reason = "blocks, and cannot be attacked since it is not alive"};
    }
    return effect_of_type(placed);
}

static bool is_gate(const Object *object)
{
    return object->traits.type == TYPE_GATE || object->traits.type == TYPE_TIMED_GATE;
}

// These obey a wire, and never work it.
static bool only_obeys(const Object *object)
{
    int type = object->traits.type;
    return is_gate(object) || type == TYPE_PIT || type == TYPE_SPELL_WALL || type == TYPE_SIGN ||
           type == TYPE_DIRECTOR;
}

// Only the types that are known to be harmless have no effect. Any other is a hazard at least.
static Effect effect_of(Placed placed)
{
    const Object *object = object_of(placed.entity);
    if (mechanism_of(object) != MECHANISM_NONE) {
        return (Effect){0}; // it does what its entity says
    }
    Effect effect = effect_by_itself(placed);
    effect.is_gate = is_gate(object);
    if (object_has(object, TRAIT_WIRED)) {
        effect.wire = object->traits.wire;
        effect.trips_wire = effect.kind != EFFECT_LEVER && !only_obeys(object);
    }
    return effect;
}

// In grams, and no more than it takes to be immovable.
static int64_t weight_within(const Object *holder)
{
    int64_t weight = 0;
    for (size_t i = 0; i < holder->inventory.count && weight <= IMMOVABLE_KEY; i++) {
        const Object *item = holder->inventory.items[i];
        weight += (int64_t)max_int(item->traits.weight, 0) * max_int(item->traits.count, 1) +
                  weight_within(item);
    }
    return clamp_int(weight, 0, IMMOVABLE_KEY + 1);
}

static Use use_of_key(const Object *key)
{
    if (key->traits.weight <= 0) {
        return (Use){USE_IMPOSSIBLE, "has no weight, so it cannot be picked up"};
    }
    if (object_has(key, TRAIT_NO_DROP)) {
        return (Use){USE_IMPOSSIBLE, "has no_drop, so it cannot be picked up"};
    }
    // The server leaves out what a stack holds.
    int64_t weight = key->traits.weight + (key->traits.count ? 0 : weight_within(key));
    if (weight > LIGHT_KEY) {
        return weight > IMMOVABLE_KEY ? (Use){USE_IMPOSSIBLE, "is too heavy to lift"}
                                      : (Use){USE_DOUBTFUL, "may be too heavy to lift"};
    }
    return object_has(key, TRAIT_ALIVE) ? (Use){USE_DOUBTFUL, "is alive"} : (Use){0};
}

static Use use_of(const Entity *entity, bool is_under_floor)
{
    const Object *object = object_of(entity);
    int type = object->traits.type;
    if (object_has(object, TRAIT_USED_UP)) {
        return (Use){USE_DOUBTFUL, "vanishes with time"};
    }
    // These need no hand, and act through a floor.
    if (type == TYPE_TELEPORTER || (type == TYPE_EXIT && object_has(object, TRAIT_FIRES))) {
        return (Use){0};
    }
    if (is_under_floor) {
        // `apply` goes on to a second floor, and no further.
        return (Use){entity_has(entity, ENTITY_COVERS) ? USE_DOUBTFUL : USE_IMPOSSIBLE,
                     "is hidden under a floor that comes later in the file"};
    }
    if (object_has(object, TRAIT_INVISIBLE)) {
        return (Use){USE_IMPOSSIBLE, "is invisible, so it cannot be used"};
    }
    return type == TYPE_SPECIAL_KEY ? use_of_key(object) : (Use){0};
}

static bool holds_trap_that_never_fires(const Entity *chest)
{
    for (size_t i = 0; i < chest->contents.count; i++) {
        const Entity *item = chest->contents.items[i];
        if (item->role == ROLE_TRAP &&
            (object_of(chest)->traits.type == TYPE_CONTAINER || item->level == 0)) {
            return true;
        }
    }
    return false;
}

static const char *objection_to(Arena *arena, const Entity *entity)
{
    const Traits *traits = &object_of(entity)->traits;
    if (traits->type == TYPE_TELEPORTER && !traits->slaying && (traits->hp || traits->sp)) {
        return "a teleporter to a square of the same level cannot be proven";
    }
    if (traits->type == TYPE_TREASURE && traits->slaying) {
        return text_format(arena, "the game ignores the lock on %s", entity->kind);
    }
    if ((traits->type == TYPE_TREASURE || traits->type == TYPE_CONTAINER) &&
        holds_trap_that_never_fires(entity)) {
        return text_format(arena, "the trap in %s would never fire", entity->kind);
    }
    return NULL;
}

const Rules CROSSFIRE_RULES = {.moves = 8,
                               .resets = true,
                               .one_ways_push = true,
                               .objection = objection_to,
                               .effect_of = effect_of,
                               .use_of = use_of};
