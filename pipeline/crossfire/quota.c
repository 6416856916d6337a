// The game draws monsters until their experience suits the map's area, or they fill an eighth of
// it. One that finds no place near a random square is drawn again, so narrow levels get few large
// ones. Treasure then goes by the monsters' hit points.
#include "crossfire/quota.h"

#include "core/numbers.h"

enum { SQUARES_PER_MONSTER = 8, MOST_MISSES = 100, REACH = 3, HIT_POINTS_PER_DRAW = 300 };

int64_t experience_for_level(int level)
{
    static const struct {
        int level;
        int64_t experience;
    } KNOWN[] = {
        {1, 700},      {2, 2000},     {3, 4000},      {4, 8000},      {5, 16000},
        {6, 32000},    {7, 64000},    {8, 125000},    {9, 250000},    {10, 500000},
        {15, 3300000}, {20, 7500000}, {30, 20000000}, {50, 74000000}, {100, 1500000000},
    };
    level = min_int(level, KNOWN[COUNT_OF(KNOWN) - 1].level);
    size_t above = 1;
    while (KNOWN[above].level < level) {
        above++;
    }
    int64_t rise = KNOWN[above].experience - KNOWN[above - 1].experience;
    return KNOWN[above].experience -
           rise * (KNOWN[above].level - level) / (KNOWN[above].level - KNOWN[above - 1].level);
}

// `trial` has marks of its own.
static bool take_place_near(Level *trial, const Entity *monster, Point middle)
{
    const int side = 2 * REACH + 1;
    for (int i = 0; i < side * side; i++) {
        Point at = {middle.x + i % side - REACH, middle.y + i / side - REACH};
        int square = grid_square(&trial->grid, at.x, at.y);
        if (grid_contains(&trial->grid, at) &&
            level_has_room(trial, monster, square, MARK_MONSTER)) {
            level_mark_under(trial, monster, square, MARK_MONSTER);
            return true;
        }
    }
    return false;
}

static int64_t squares_in_style(const Entry *entry)
{
    return (int64_t)entry->weight * (int64_t)entity_squares(entry->entity);
}

// The game picks a square of the style's map, so a monster of eight squares is eight times as
// likely.
static const Entry *draw_by_squares(const Style *style, Random *random)
{
    int64_t total = 0;
    for (size_t i = 0; i < style->entries.count; i++) {
        total += squares_in_style(&style->entries.items[i]);
    }
    int64_t drawn = (int64_t)(random_next(random) % (uint64_t)max_int64(1, total));
    const Entry *entry = style->entries.items;
    while ((drawn -= squares_in_style(entry)) >= 0) {
        entry++;
    }
    return entry;
}

// Returns their hit points.
static int64_t draw_monsters(const Level *level, const Style *style, Random *random, int *counts)
{
    Level trial = *level;
    trial.marks = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    int area = level->grid.width * level->grid.height;
    int64_t wanted =
        level->plan->difficulty > 1 ? experience_for_level(level->plan->difficulty) : 0;
    int64_t experience = 0;
    int64_t hit_points = 0;
    int squares = 0;
    for (int misses = 0; misses < MOST_MISSES && squares < area / SQUARES_PER_MONSTER &&
                         1000 * experience / (area + 1) <= wanted;) {
        const Entry *entry = draw_by_squares(style, random);
        Point middle = {.x = random_below(random, level->grid.width)};
        middle.y = random_below(random, level->grid.height);
        if (!take_place_near(&trial, entry->entity, middle)) {
            misses++;
            continue;
        }
        counts[entry - style->entries.items]++;
        experience += entry->entity->threat;
        hit_points += max_int(0, entry->entity->hit_points);
        squares += (int)entity_squares(entry->entity);
    }
    return hit_points;
}

typedef struct {
    int halves; // of the usual treasure
    int percent_placed;
} Amount;

// The game fails to place part of what it draws. The percentages that are left were fitted to
// random_map's output for the stock exits.
static int draw_treasure(const LevelPlan *plan, int64_t hit_points, Random *random)
{
    static const Amount SPARSE = {1, 30}, USUAL = {2, 53}, RICH = {4, 90};
    unsigned scale = plan->treasure_options & (TREASURE_SPARSE | TREASURE_RICH);
    Amount amount = scale == TREASURE_SPARSE ? SPARSE : scale == TREASURE_RICH ? RICH : USUAL;
    int64_t earned = hit_points * amount.halves / HIT_POINTS_PER_DRAW +
                     (int64_t)plan->difficulty * amount.halves;
    int bound = clamp_int(earned / 2 + 1, 1, INT16_MAX);
    int sum = 0;
    for (int roll = 0; roll < 3; roll++) {
        sum += random_below(random, bound);
    }
    return (sum / 3 * amount.percent_placed + random_below(random, 100)) / 100;
}

Quota draw_own_quota(const Level *level)
{
    const Style *style = level->plan->styles.monsters;
    Random random = level_stream(level, "quota");
    Quota quota = {.monsters = NEW_ARRAY(level->arena, int, style ? style->entries.count : 0)};
    int64_t hit_points = style ? draw_monsters(level, style, &random, quota.monsters) : 0;
    quota.draws = draw_treasure(level->plan, hit_points, &random);
    return quota;
}
