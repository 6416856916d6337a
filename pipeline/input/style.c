// Stock styles are untidy, and a team's may be. Each role's rules are enforced here, once, so
// that no stage has to look at what it places.
#include "input/style.h"

#include "input/server_limits.h"

enum { BANDS_PER_ENTRY = 16 };
enum { CHESTS_ROUND_LOOT = 2 }; // a trapped one inside a locked one
enum { MOST_TOTAL_WEIGHT = 1000000000 };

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

static const char *fit_door(Arena *arena, Object *object)
{
    bool gives_way = object->traits.type == TYPE_DOOR || object_has(object, TRAIT_ALIVE);
    return gives_way ? misplaced(object) : fit_passable(arena, object);
}

const char *fit_exit(Arena *arena, Object *object)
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
    const char *role;
    const char *(*fit)(Arena *arena, Object *object);
    bool may_be_large;
} ROLES[STYLE_KINDS] = {
    [STYLE_FLOOR] = {"a floor", fit_floor, false},
    [STYLE_WALL] = {"a wall", fit_wall, false},
    [STYLE_DOOR] = {"a door", fit_door, false},
    [STYLE_EXIT] = {"an exit", fit_exit, false},
    [STYLE_MONSTER] = {"a monster", fit_monster, true},
    [STYLE_DECOR] = {"decor", fit_passable, true},
    [STYLE_CHEST] = {"a chest", fit_chest, false},
    [STYLE_TREASURE] = {"treasure", fit_treasure, false},
    [STYLE_TRAP] = {"a trap", fit_trap, false},
    [STYLE_MISC] = {"a fountain", fit_treasure, false},
    [STYLE_ORNAMENT] = {"an ornament", fit_ornament, false},
};

static const Object **join_pieces(Arena *arena, const Catalog *catalog, const Object *typed,
                                  const Object *fitted)
{
    const Object **pieces = NEW_ARRAY(arena, const Object *, WALL_PIECES);
    const char *name = typed->archetype->name;
    int stem = (int)strcspn(name, "_");
    for (int sides = 0; sides < WALL_PIECES; sides++) {
        const Archetype *joined =
            name[stem] ? catalog_find(catalog, text_format(arena, "%.*s_%s", stem, name,
                                                           PIECE_SUFFIXES[sides]))
                       : NULL;
        Object *piece = joined && !joined->tails.count ? object_recast(arena, typed, joined) : NULL;
        pieces[sides] = piece && !fit_wall(arena, piece) ? object_freeze(arena, piece) : fitted;
    }
    return pieces;
}

// NULL, with `objection` set, if the candidate cannot serve.
static const Object *fit(Arena *arena, const Catalog *catalog, StyleKind kind, const Object *typed,
                         const char **objection)
{
    *objection = catalog_objection(arena, catalog, typed);
    if (!*objection && (kind == STYLE_TREASURE || kind == STYLE_TRAP)) {
        *objection = server_overrun(typed, CHESTS_ROUND_LOOT);
    }
    if (*objection) {
        return NULL;
    }
    Object *object = object_derive(arena, typed);
    bool too_large = object_squares(object) > 1 && !ROLES[kind].may_be_large;
    const char *why = too_large ? "it covers several squares" : ROLES[kind].fit(arena, object);
    if (why) {
        *objection = text_format(arena, "%s cannot be %s: %s", object->archetype->name,
                                 ROLES[kind].role, why);
        return NULL;
    }
    return object_freeze(arena, object);
}

// The server logs an error whenever it loads an object that names a list which it lacks.
static const Object *without_unknown_lists(Log *log, const Catalog *catalog, Source source,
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

// There are enough bands that a draw seldom has to look past its band's first entry.
static void index_weights(Arena *arena, Style *style)
{
    for (size_t i = 0; i < style->entries.count; i++) {
        style->total_weight += style->entries.items[i].weight;
        style->entries.items[i].weight_through = style->total_weight;
    }
    while ((size_t)style->total_weight >> style->band_bits >
           BANDS_PER_ENTRY * style->entries.count) {
        style->band_bits++;
    }
    int last_band = (style->total_weight - 1) >> style->band_bits;
    style->band_starts = NEW_ARRAY(arena, int, last_band + 1);
    for (int band = 0, entry = 0; band <= last_band; band++) {
        while (style->entries.items[entry].weight_through <= band << style->band_bits) {
            entry++;
        }
        style->band_starts[band] = entry;
    }
}

const Style *style_make(Log *log, const Catalog *catalog, StyleKind kind, const char *name,
                        const char *file, Candidates candidates, bool strict)
{
    Arena *arena = log->arena;
    size_t errors = log->errors;
    Style *style = NEW(arena, Style);
    style->name = name;
    style->entries.items = NEW_ARRAY(arena, Entry, candidates.count);
    Table by_text = {0}; // equal objects make one entry
    int64_t total = 0;
    for (size_t i = 0; i < candidates.count && total <= MOST_TOTAL_WEIGHT && !log_is_full(log);
         i++) {
        Candidate candidate = candidates.items[i];
        if (catalog->complete) {
            candidate.object =
                without_unknown_lists(log, catalog, candidate.source, candidate.object, strict);
        }
        const char *objection;
        const Object *object = fit(arena, catalog, kind, candidate.object, &objection);
        if (!object && strict) {
            log_error(log, candidate.source, "%s", objection);
        } else if (!object) {
            log_warning(log, candidate.source, "an entry is left out: %s", objection);
        } else if (candidate.weight > 0) {
            Entry *entry = table_get(&by_text, object->text);
            if (!entry) {
                entry = &style->entries.items[style->entries.count++];
                entry->object = object;
                entry->source = candidate.source;
                entry->pieces = kind == STYLE_WALL
                                    ? join_pieces(arena, catalog, candidate.object, object)
                                    : NULL;
                table_put(arena, &by_text, text_copy(arena, object->text), entry);
            }
            entry->weight += candidate.weight;
            total += candidate.weight;
        }
    }
    if (total > MOST_TOTAL_WEIGHT) {
        log_error(log, (Source){file, 1}, "the weights add up to more than %d", MOST_TOTAL_WEIGHT);
    } else if (!total && log->errors == errors) {
        log_error(log, (Source){file, 1}, "the style has no entry that can be %s",
                  ROLES[kind].role);
    }
    if (log->errors > errors) {
        return NULL;
    }
    index_weights(arena, style);
    return style;
}

const Entry *style_draw(const Style *style, Random *random)
{
    int drawn = random_below(random, style->total_weight);
    const Entry *entry = &style->entries.items[style->band_starts[drawn >> style->band_bits]];
    while (entry->weight_through <= drawn) {
        entry++;
    }
    return entry;
}
