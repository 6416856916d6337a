// Monsters, added until the level holds the threat that its difficulty calls for.
#include "stages/stock/stock.h"

#include "core/numbers.h"

enum { FEWEST_MONSTERS = 3, SQUARES_TRIED = 12, MOST_MISSES = 40 };

static bool place_somewhere(Level *level, const Entity *monster, Squares floor, Random *random)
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
    int64_t threat_left = level->plan->game->threat_for(level->plan->difficulty) * area / 1000;
    // An eighth of the map would pack a level that is mostly rock from wall to wall.
    int squares_left = max_int(1, min_int(area / 8, (int)floor.count / 6));
    floor = level_keep_spots(level, floor, SPOT_MONSTER);
    squares_left = floor.count ? squares_left : 0;
    const PlacedList *placed = &level->layers[LAYER_MONSTER];
    for (int misses = 0; misses < MOST_MISSES && squares_left > 0 &&
                         (threat_left >= 0 || placed->count < FEWEST_MONSTERS);) {
        const Entity *monster = style_draw(style, &random)->entity;
        if (place_somewhere(level, monster, floor, &random)) {
            threat_left -= monster->threat;
            squares_left -= (int)entity_squares(monster);
            misses = 0;
        } else {
            misses++;
        }
    }
}
