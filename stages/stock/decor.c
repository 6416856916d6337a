// Decor, scattered or over the whole floor.
#include "stages/stock/stock.h"

#include "core/numbers.h"

// Pieces have few spots for props, so more of them are filled than of a flat level's floor.
enum { PROP_SPOT_PERCENT = 60 };

static unsigned marks_to_avoid(const Entity *decor)
{
    bool is_danger = entity_has(decor, ENTITY_GIVES_WAY) || decor->role == ROLE_TRAP;
    return MARK_TAKEN | MARK_ORNAMENT | (is_danger ? MARK_CALM | MARK_MONSTER : 0);
}

void place_decor(Level *level)
{
    const LevelPlan *plan = level->plan;
    if (!plan->styles.decor) {
        return;
    }
    Random random = level_stream(level, "decor");
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_ORNAMENT);
    floor = level_keep_spots(level, floor, SPOT_PROP);
    int percent = max_int(plan->decor_percent, level->spots ? PROP_SPOT_PERCENT : 0);
    size_t count = (floor.count * (size_t)percent + 99) / 100;
    for (size_t i = 0; i < count; i++) {
        int square = plan->decor_percent == 100 ? floor.items[i] : squares_take(&floor, &random);
        const Entity *decor = style_draw(plan->styles.decor, &random)->entity;
        if (level_has_room(level, decor, square, marks_to_avoid(decor))) {
            level_mark_under(level, decor, square, MARK_TAKEN);
            level_place(level, LAYER_DECOR, decor, square);
        }
    }
}
