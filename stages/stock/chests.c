// Chests with their contents and traps.
#include "stages/stock/stock.h"

#include "core/numbers.h"
#include "stages/stock/locks.h"

// More treasure than this many chests can hold goes into the same chests.
enum { OPEN_SQUARES_PER_CHEST = 50, MOST_DRAWS_PER_CHEST = 40, HIGHEST_TRAP_LEVEL = 150 };

typedef struct {
    Level *level;
    Random random;
    Random trap_random;
} Treasurer;

static int draw_amount(Treasurer *treasurer)
{
    const LevelPlan *plan = treasurer->level->plan;
    const PlacedList *monsters = &treasurer->level->layers[LAYER_MONSTER];
    int64_t hit_points = 0;
    for (size_t i = 0; i < monsters->count; i++) {
        hit_points += max_int(0, monsters->items[i].object->traits.hp);
    }
    int amount = random_bell(&treasurer->random,
                             clamp_int(hit_points / 300 + plan->difficulty + 1, 1, 1000000));
    unsigned scale = plan->treasure_options & (TREASURE_SPARSE | TREASURE_RICH);
    if (scale == TREASURE_SPARSE) {
        amount /= 2;
    }
    return max_int(1, amount) * (scale == TREASURE_RICH ? 2 : 1);
}

static void fill(Treasurer *treasurer, Object *chest, int draws)
{
    Arena *arena = treasurer->level->arena;
    const Styles *styles = &treasurer->level->plan->styles;
    const char *list = styles->treasure_list;
    int rolls = list ? draws : 0;
    for (int i = rolls; i < draws; i++) {
        const Object *item = style_draw(styles->treasure, &treasurer->random)->object;
        // An entry such as random_wealth stands for a list, and the server does not look for
        // those deep inside a chest. The chest takes the list over.
        if (object_has(item, TRAIT_ROLLED) && item->traits.treasure_list) {
            list = list ? list : item->traits.treasure_list;
            rolls++;
        } else {
            PUSH(arena, chest->inventory, item);
        }
    }
    object_set(arena, chest, "randomitems", list ? list : "none");
    if (list) {
        object_set_number(arena, chest, "hp", rolls);
    }
}

static void add_trap(Treasurer *treasurer, Object *chest)
{
    const Level *level = treasurer->level;
    Object *trap = object_derive(
        level->arena, style_draw(level->plan->styles.traps, &treasurer->trap_random)->object);
    int bound = clamp_int((int64_t)level->plan->difficulty * 3 / 2, 1, HIGHEST_TRAP_LEVEL);
    // A trap of level 0 never fires.
    object_set_number(level->arena, trap, "level",
                      max_int(1, random_bell(&treasurer->trap_random, bound)));
    PUSH(level->arena, chest->inventory, trap);
}

// The kind of chest that springs traps ignores locks, and the kind that locks ignores traps. So
// the one goes inside the other.
static const Object *lock_up(const Level *level, const Object *look, const Object *chest, Lock lock)
{
    Arena *arena = level->arena;
    Object *strongbox = object_derive(arena, look);
    strongbox->inventory.count = strongbox->inventory.capacity = 0;
    object_set(arena, strongbox, "name", "locked chest");
    object_set_number(arena, strongbox, "type", TYPE_CONTAINER);
    object_set(arena, strongbox, "slaying", lock.code);
    object_set(arena, strongbox, "no_pick", "1");
    object_set(arena, strongbox, "randomitems", "none");
    // With no material it cannot be burnt or smashed open.
    object_set(arena, strongbox, "material", "0");
    PUSH(arena, strongbox->inventory, chest);
    return strongbox;
}

// With chests turned off, what one would have held lies on the floor.
static void place_loose(Treasurer *treasurer, int square, int draws)
{
    Level *level = treasurer->level;
    Object *heap = object_derive(level->arena, level->plan->props->loose_treasure);
    fill(treasurer, heap, draws);
    for (size_t i = 0; i < heap->inventory.count; i++) {
        level_place(level, LAYER_CHEST, heap->inventory.items[i], square);
    }
    heap->inventory.count = 0;
    if (!text_equal(heap->traits.treasure_list, "none")) {
        level_place(level, LAYER_CHEST, heap, square);
    }
}

static void place_chest(Treasurer *treasurer, int square, int draws, bool trapped, const Lock *lock)
{
    Level *level = treasurer->level;
    draws = min_int(draws, MOST_DRAWS_PER_CHEST);
    level->marks[square] |= MARK_TAKEN;
    if (!level->plan->styles.chests) {
        place_loose(treasurer, square, draws);
        return;
    }
    const Object *look = style_draw(level->plan->styles.chests, &treasurer->random)->object;
    Object *chest = object_derive(level->arena, look);
    fill(treasurer, chest, draws);
    // Last in the file is first out of the chest, so the trap fires before the loot is free.
    if (trapped) {
        add_trap(treasurer, chest);
    }
    level_place(level, LAYER_CHEST, lock ? lock_up(level, look, chest, *lock) : chest, square);
}

// One of `parts` nearly equal parts, none of them empty.
static int share(int amount, int parts, int part)
{
    return max_int(1, amount / parts + (part < amount % parts));
}

static void stock_hoards(Treasurer *treasurer, int amount)
{
    Level *level = treasurer->level;
    unsigned options = level->plan->treasure_options;
    Locksmith smith = {level, level_stream(level, "locks"), 0};
    for (size_t i = 0; i < level->hoards.count; i++) {
        const Hoard *hoard = &level->hoards.items[i];
        Lock lock = {0};
        if (options & TREASURE_KEYED) {
            lock = make_lock(&smith);
            hide_key_outside(&smith, lock);
        }
        place_chest(treasurer, hoard->square, share(amount, (int)level->hoards.count, (int)i),
                    options & TREASURE_TRAPPED, lock.code ? &lock : NULL);
        if (hoard->doorway.count) {
            guard_vault(&smith, hoard);
        }
    }
}

static void scatter_chests(Treasurer *treasurer, int amount)
{
    Level *level = treasurer->level;
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_MONSTER);
    unsigned scale = level->plan->treasure_options & (TREASURE_SPARSE | TREASURE_RICH);
    int squares_per_chest =
        scale == TREASURE_SPARSE ? 2 * OPEN_SQUARES_PER_CHEST : OPEN_SQUARES_PER_CHEST;
    int most = (1 + (int)floor.count / squares_per_chest) * (scale == TREASURE_RICH ? 2 : 1);
    floor = level_keep_spots(level, floor, SPOT_LOOT);
    int chests = min_int(min_int(amount, most), (int)floor.count);
    for (int i = 0; i < chests; i++) {
        int square = squares_take(&floor, &treasurer->random);
        bool trapped = random_percent(&treasurer->trap_random, level->plan->trap_chance);
        place_chest(treasurer, square, share(amount, chests, i), trapped, NULL);
    }
}

void place_treasure(Level *level)
{
    if (!plan_has_treasure(level->plan)) {
        return;
    }
    Treasurer treasurer = {level, level_stream(level, "treasure"), level_stream(level, "traps")};
    int amount = draw_amount(&treasurer);
    if (level->hoards.count) {
        stock_hoards(&treasurer, amount);
    } else {
        scatter_chests(&treasurer, amount);
    }
}
