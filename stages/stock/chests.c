#include "stages/stock/chests.h"

#include "core/numbers.h"
#include "stages/stock/locks.h"
#include "stages/stock/stock.h"

// More treasure than this many chests can hold goes into the same chests.
enum { OPEN_SQUARES_PER_CHEST = 50, MOST_DRAWS_PER_CHEST = 40, HIGHEST_TRAP_LEVEL = 150 };
enum { MOST_DRAWS_OF_QUOTA = 1000 };

Treasurer treasurer_start(Level *level)
{
    return (Treasurer){level, level_stream(level, "treasure"), level_stream(level, "traps"), false};
}

int treasure_earned(const Level *level)
{
    const PlacedList *monsters = &level->layers[LAYER_MONSTER];
    int64_t hit_points = 0;
    for (size_t i = 0; i < monsters->count; i++) {
        hit_points += max_int(0, monsters->items[i].entity->hit_points);
    }
    return clamp_int(hit_points / 300 + level->plan->difficulty + 1, 1, 1000000);
}

static int draw_amount(Treasurer *treasurer)
{
    const LevelPlan *plan = treasurer->level->plan;
    int amount = random_bell(&treasurer->random, treasure_earned(treasurer->level));
    unsigned scale = plan->treasure_options & (TREASURE_SPARSE | TREASURE_RICH);
    if (scale == TREASURE_SPARSE) {
        amount /= 2;
    }
    return max_int(1, amount) * (scale == TREASURE_RICH ? 2 : 1);
}

static const Entity *draw_item(Treasurer *treasurer)
{
    const Style *style = treasurer->level->plan->styles.treasure;
    const Entry *item = style_draw(style, &treasurer->random);
    const Entry *rival = treasurer->is_choosy ? style_draw(style, &treasurer->random) : item;
    return (rival->placement.value > item->placement.value ? rival : item)->entity;
}

// A chest that holds this many draws of treasure.
static Recipe draw_contents(Treasurer *treasurer, const Entity *look, int draws)
{
    const Styles *styles = &treasurer->level->plan->styles;
    Recipe chest = {.base = look, .role = ROLE_CHEST};
    if (styles->treasure_list) {
        chest.loot = (Loot){styles->treasure_list, draws};
        return chest;
    }
    for (int i = 0; i < draws; i++) {
        PUSH(treasurer->level->arena, chest.contents, draw_item(treasurer));
    }
    return chest;
}

const Entity *draw_trap(Treasurer *treasurer)
{
    const Level *level = treasurer->level;
    Recipe trap = {.base = style_draw(level->plan->styles.traps, &treasurer->trap_random)->entity,
                   .role = ROLE_TRAP};
    int bound = clamp_int((int64_t)level->plan->difficulty * 3 / 2, 1, HIGHEST_TRAP_LEVEL);
    trap.level = max_int(1, random_bell(&treasurer->trap_random, bound));
    return level_make(level, trap);
}

// With chests turned off, what one would have held lies on the floor. What the game has yet to
// draw lies in a heap.
static void place_loose(Treasurer *treasurer, int square, int draws)
{
    Level *level = treasurer->level;
    Recipe heap = draw_contents(treasurer, level->plan->game->props.loose_treasure, draws);
    const Entities drawn = heap.contents;
    heap.contents.count = 0;
    for (size_t i = 0; i < drawn.count; i++) {
        if (entity_has(drawn.items[i], ENTITY_STAND_IN)) {
            heap.contents.items[heap.contents.count++] = drawn.items[i];
        } else {
            level_place(level, LAYER_CHEST, drawn.items[i], square);
        }
    }
    const Entity *made = heap.loot.list || heap.contents.count ? level_make(level, heap) : NULL;
    if (made && made->loot.list) {
        level_place(level, LAYER_CHEST, made, square);
    }
}

void place_chest(Treasurer *treasurer, int square, int draws, bool trapped, const char *lock)
{
    Level *level = treasurer->level;
    draws = min_int(draws, level->quota ? MOST_DRAWS_OF_QUOTA : MOST_DRAWS_PER_CHEST);
    level->marks[square] |= MARK_TAKEN;
    if (!level->plan->styles.chests) {
        place_loose(treasurer, square, draws);
        return;
    }
    const Entity *look = style_draw(level->plan->styles.chests, &treasurer->random)->entity;
    Recipe chest = draw_contents(treasurer, look, draws);
    chest.lock = lock;
    if (trapped) {
        PUSH(level->arena, chest.contents, draw_trap(treasurer));
    }
    level_place(level, LAYER_CHEST, level_make(level, chest), square);
}

// One of `parts` nearly equal parts, none of them empty.
static int share(int amount, int parts, int part)
{
    return max_int(1, amount / parts + (part < amount % parts));
}

void stock_hoards(Treasurer *treasurer, int amount)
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
                    options & TREASURE_TRAPPED, lock.code);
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
    Treasurer treasurer = treasurer_start(level);
    int amount = draw_amount(&treasurer);
    if (level->hoards.count) {
        stock_hoards(&treasurer, amount);
    } else {
        scatter_chests(&treasurer, amount);
    }
}
