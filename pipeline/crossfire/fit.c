// Stock styles are untidy, and a team's may be. Each role's rules are enforced here, once, so
// that no stage has to look at what it places.
#include "crossfire/fit.h"

#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "crossfire/placements.h"
#include "crossfire/server_limits.h"

enum { CHESTS_ROUND_LOOT = 2 }; // a trapped one inside a locked one

static const char *const PIECE_SUFFIXES[WALL_PIECES] = {
    "0",   "1_3",   "1_4",   "2_1_2", "1_2",   "2_2_4", "2_2_1", "3_1",
    "1_1", "2_2_3", "2_2_2", "3_3",   "2_1_1", "3_4",   "3_2",   "4",
};

static void clear_trait(Arena *arena, Object *object, unsigned trait, const char *key)
{
    if (object_has(object, trait)) {
        object_set(arena, object, key, "0");
    }
}

static void set_type(Arena *arena, Object *object, int type)
{
    if (object->traits.type != type) {
        object_set_number(arena, object, "type", type);
    }
}

static bool is_creature(const Object *object)
{
    return object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR);
}

// Such objects would change where a level leads or what seals it.
static const char *misplaced(const Object *object)
{
    int type = object->traits.type;
    if (type == TYPE_EXIT || type == TYPE_TELEPORTER || type == TYPE_SHOP_MAT) {
        return "it moves the player elsewhere";
    }
    return type == TYPE_LOCKED_DOOR ? "it is a lock without a key" : NULL;
}

static const char *fit_passable(Arena *arena, Object *object)
{
    for (size_t i = 0; i < object->archetype->tails.count; i++) {
        if (object->archetype->tails.items[i].blocks) {
            return "it blocks several squares";
        }
    }
    if (object->traits.slaying &&
        (object->traits.type == TYPE_TREASURE || object->traits.type == TYPE_CONTAINER)) {
        return "it is a lock without a key";
    }
    clear_trait(arena, object, TRAIT_BLOCKS, "move_block");
    return misplaced(object);
}

static const char *fit_floor(Arena *arena, Object *object)
{
    if (object_has(object, TRAIT_ALIVE) || is_creature(object) ||
        object->traits.type == TYPE_TREASURE) {
        return "it cannot lie under everything else";
    }
    // Floor lies under the walls too, where this would let a player through them.
    clear_trait(arena, object, TRAIT_ALLOWS, "move_allow");
    return fit_passable(arena, object);
}

// A player would have to reach these, which no wall allows.
static bool is_prize(const Object *object)
{
    int type = object->traits.type;
    return type == TYPE_TREASURE || type == TYPE_SPECIAL_KEY ||
           (type == TYPE_CONTAINER && (object->inventory.count || object->traits.slaying));
}

static const char *fit_wall(Arena *arena, Object *object)
{
    if (!object_has(object, TRAIT_BLOCKS)) {
        object_set(arena, object, "move_block", "all");
    }
    if (!object_has(object, TRAIT_FIXED)) {
        object_set(arena, object, "no_pick", "1");
    }
    clear_trait(arena, object, TRAIT_ALLOWS, "move_allow");
    clear_trait(arena, object, TRAIT_ALIVE, "alive");
    clear_trait(arena, object, TRAIT_WIRED, "connected");
    clear_trait(arena, object, TRAIT_USED_UP, "is_used_up");
    if (object->traits.type == TYPE_DOOR) {
        set_type(arena, object, 0);
    }
    if (is_prize(object)) {
        return "it is treasure";
    }
    return is_creature(object) ? "it is a monster" : misplaced(object);
}

// It stands on a wall or on open floor, and must change neither.
static const char *fit_ornament(Arena *arena, Object *object)
{
    int type = object->traits.type;
    if (is_creature(object) || object_has(object, TRAIT_ALIVE) || type == TYPE_DOOR ||
        type == TYPE_GATE || type == TYPE_TIMED_GATE || type == TYPE_RUNE || type == TYPE_TRAP) {
        return "it would stand in the player's way";
    }
    if (is_prize(object) || object_has(object, TRAIT_ROLLED)) {
        return "it is treasure";
    }
    if (misplaced(object)) {
        return text_format(arena, "%s; with type=0 it only looks the part", misplaced(object));
    }
    if (!object_has(object, TRAIT_FIXED)) {
        object_set(arena, object, "no_pick", "1");
    }
    clear_trait(arena, object, TRAIT_ALLOWS, "move_allow");
    clear_trait(arena, object, TRAIT_FLOOR, "is_floor");
    clear_trait(arena, object, TRAIT_WIRED, "connected");
    clear_trait(arena, object, TRAIT_USED_UP, "is_used_up");
    return fit_passable(arena, object);
}

// It bars the way or not, as it is. What lets a walker over anything is a bridge.
static const char *fit_terrain(Arena *arena, Object *object)
{
    if (is_creature(object) || object_has(object, TRAIT_ALIVE | TRAIT_ROLLED) || is_prize(object) ||
        object->traits.type == TYPE_DOOR) {
        return "it cannot lie under everything else";
    }
    if (!object_has(object, TRAIT_FIXED)) {
        object_set(arena, object, "no_pick", "1");
    }
    clear_trait(arena, object, TRAIT_WIRED, "connected");
    clear_trait(arena, object, TRAIT_USED_UP, "is_used_up");
    object_set(arena, object, TERRAIN_FIELD, "1");
    return misplaced(object);
}

static const char *fit_door(Arena *arena, Object *object)
{
    bool gives_way = object->traits.type == TYPE_DOOR || object_has(object, TRAIT_ALIVE);
    return gives_way ? misplaced(object) : fit_passable(arena, object);
}

static const char *fit_exit(Arena *arena, Object *object)
{
    if (object_squares(object) > 1) {
        return "it covers several squares";
    }
    if (object->traits.type == TYPE_TELEPORTER) {
        // A teleporter would throw whoever arrives on it straight back.
        set_type(arena, object, TYPE_EXIT);
        object_set(arena, object, "move_on", "walk");
    }
    clear_trait(arena, object, TRAIT_BLOCKS, "move_block");
    return object->traits.type == TYPE_EXIT && !object_has(object, TRAIT_ALIVE) &&
                   !is_creature(object)
               ? NULL
               : "it is not an exit";
}

static const char *fit_monster(Arena *arena, Object *object)
{
    return is_creature(object) || object_has(object, TRAIT_ALIVE) ? misplaced(object)
                                                                  : fit_passable(arena, object);
}

static const char *fit_chest(Arena *arena, Object *object)
{
    if (object->traits.type != TYPE_TREASURE && object->traits.type != TYPE_CONTAINER) {
        return "it is not a chest";
    }
    set_type(arena, object, TYPE_TREASURE);
    clear_trait(arena, object, TRAIT_ROLLED, "auto_apply");
    return fit_passable(arena, object);
}

static const char *fit_treasure(Arena *arena, Object *object)
{
    // Else a wand that was given its spell would gain a second one at each reset.
    if (object->inventory.count && object->traits.treasure_list &&
        !object_has(object, TRAIT_ROLLED)) {
        object_set(arena, object, "randomitems", "none");
    }
    return fit_passable(arena, object);
}

static const char *fit_trap(Arena *arena, Object *object)
{
    (void)arena;
    return object->traits.type == TYPE_RUNE || object->traits.type == TYPE_TRAP
               ? NULL
               : "it is neither a trap nor a rune";
}

static const struct {

    const char *(*fit)(Arena *arena, Object *object);
    bool may_be_large;
} FITTINGS[STYLE_KINDS] = {
    [STYLE_FLOOR] = {fit_floor, false},       [STYLE_WALL] = {fit_wall, false},
    [STYLE_DOOR] = {fit_door, false},         [STYLE_EXIT] = {fit_exit, false},
    [STYLE_MONSTER] = {fit_monster, true},    [STYLE_DECOR] = {fit_passable, true},
    [STYLE_CHEST] = {fit_chest, false},       [STYLE_TREASURE] = {fit_treasure, false},
    [STYLE_TRAP] = {fit_trap, false},         [STYLE_MISC] = {fit_treasure, false},
    [STYLE_ORNAMENT] = {fit_ornament, false}, [STYLE_TERRAIN] = {fit_terrain, false},
};

const Entity **join_wall_pieces(Assets *assets, const Candidate *candidate, const Entity *wall)
{
    Arena *arena = assets->log->arena;
    const Entity **pieces = NEW_ARRAY(arena, const Entity *, WALL_PIECES);
    const char *name = wall->kind;
    StyleKind kind = wall->role == ROLE_BRIDGE ? STYLE_TERRAIN : STYLE_WALL;
    int stem = (int)strcspn(name, "_");
    for (int sides = 0; sides < WALL_PIECES; sides++) {
        const Archetype *joined =
            name[stem] ? catalog_find(catalog_of(assets), text_format(arena, "%.*s_%s", stem, name,
                                                                      PIECE_SUFFIXES[sides]))
                       : NULL;
        Object *piece =
            joined && !joined->tails.count ? object_recast(arena, candidate->form, joined) : NULL;
        pieces[sides] =
            piece && !FITTINGS[kind].fit(arena, piece) ? entity_for_entry(arena, piece) : wall;
    }
    return pieces;
}

// The server logs an error whenever it loads an object that names a list which it lacks.
static Object *without_unknown_lists(Log *log, const Catalog *catalog, Source source,
                                     const Object *object, bool strict)
{
    Arena *arena = log->arena;
    Object *mended = object_derive(arena, object);
    const char *own = object_field(object, "randomitems");
    const char *list = own ? own : "none";
    const char *lower = text_lower(arena, slice_of(list));
    if (!text_equal(lower, "none") && !table_get(&catalog->treasure_lists, slice_of(lower))) {
        if (strict) {
            log_error(log, source, "the game has no treasure list '%.*s'", QUOTED(slice_of(list)));
        } else {
            log_warning(log, source,
                        "the game has no treasure list '%.*s', so what names it gets none",
                        QUOTED(slice_of(list)));
        }
        object_set(arena, mended, "randomitems", "none");
    }
    mended->inventory.count = mended->inventory.capacity = 0;
    for (size_t i = 0; i < object->inventory.count; i++) {
        const Object *item =
            without_unknown_lists(log, catalog, source, object->inventory.items[i], strict);
        PUSH(arena, mended->inventory, item);
    }
    return mended;
}

Fitted fit_candidate(Assets *assets, StyleKind kind, Candidate *candidate, bool strict)
{
    Arena *arena = assets->log->arena;
    const Catalog *catalog = catalog_of(assets);
    if (catalog->complete) {
        candidate->form =
            without_unknown_lists(assets->log, catalog, candidate->source, candidate->form, strict);
    }
    Object *object = object_derive(arena, candidate->form);
    const char *objection = catalog_objection(arena, catalog, object);
    if (!objection && (kind == STYLE_TREASURE || kind == STYLE_TRAP)) {
        objection = server_overrun(object, CHESTS_ROUND_LOOT);
    }
    if (objection) {
        return (Fitted){.objection = objection};
    }
    bool too_large = object_squares(object) > 1 && !FITTINGS[kind].may_be_large;
    const char *why = too_large ? "it covers several squares" : FITTINGS[kind].fit(arena, object);
    if (why) {
        return (Fitted){.objection = text_format(arena, "%s cannot be %s: %s",
                                                 object->archetype->name, ENTRY_NOUNS[kind], why)};
    }
    const Entity *entity = entity_for_entry(arena, object);
    bool is_unplaced = kind == STYLE_DECOR && !candidate->placement.count;
    return (Fitted){.entity = entity,
                    .identity = object->text,
                    .placement =
                        is_unplaced ? usual_placement(assets, entity->kind) : (Placement){0}};
}

Fitted fit_exit_for_link(Arena *arena, const Entity *exit)
{
    Object *object = object_derive(arena, object_of(exit));
    // A random exit's message holds parameters, which a plain exit would show the player.
    if (exit->target.kind == TARGET_NEXT_LEVEL) {
        object_unset(object, "msg");
    }
    const char *objection = fit_exit(arena, object);
    return (Fitted){.entity = objection ? NULL : entity_of(arena, object), .objection = objection};
}
