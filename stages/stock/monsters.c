// Monsters, added until the level holds the experience that its difficulty calls for.
#include "stages/style/style.h"

#include "core/numbers.h"

enum { FEWEST_MONSTERS = 3, SQUARES_TRIED = 12, MOST_MISSES = 40 };

// The experience that a character needs for a level, between figures of the game's own table.
// The game has 0 for level 1, which would leave a single monster there.
static int64_t experience_for_level(int level)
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

static bool place_somewhere(Level *level, const Object *monster, Squares floor, Random *random)
{
    for (int i = 0; i < SQUARES_TRIED; i++) {
        int square = floor.items[random_below(random, (int)floor.count)];
        if (level_has_room(level, monster, square, MARK_TAKEN | MARK_CALM | MARK_MONSTER)) {
            level_mark_under(level, monster, square, MARK_MONSTER);
            level_place(level, LAYER_MONSTER, monster, square);
            return true;
        }
    }
    return false;
}

void place_monsters(Level *level)
{
    const Style *style = level->plan->styles.monsters;
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_CALM);
    if (!style || !floor.count) {
        return;
    }
    Random random = level_stream(level, "monsters");
    int area = level->grid.width * level->grid.height;
    int64_t experience_left = experience_for_level(level->plan->difficulty) * area / 1000;
    // The game's eighth of the map would pack a level that is mostly rock from wall to wall.
    int squares_left = max_int(1, min_int(area / 8, (int)floor.count / 6));
    floor = level_keep_spots(level, floor, SPOT_MONSTER);
    squares_left = floor.count ? squares_left : 0;
    const PlacedList *placed = &level->layers[LAYER_MONSTER];
    for (int misses = 0; misses < MOST_MISSES && squares_left > 0 &&
                         (experience_left >= 0 || placed->count < FEWEST_MONSTERS);) {
        const Object *monster = style_draw(style, &random)->object;
        if (place_somewhere(level, monster, floor, &random)) {
            experience_left -= monster->traits.experience;
            squares_left -= (int)object_squares(monster);
            misses = 0;
        } else {
            misses++;
        }
    }
}
