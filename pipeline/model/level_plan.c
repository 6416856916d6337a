#include "model/level_plan.h"

static void add_style(Arena *arena, StyleList *list, const Style *style)
{
    if (style) {
        PUSH(arena, *list, style);
    }
}

StyleList plan_styles(Arena *arena, const LevelPlan *plan)
{
    const Styles *styles = &plan->styles;
    const Style *const built_with[] = {styles->floor, styles->wall, styles->horizontal_doors,
                                       styles->vertical_doors};
    const Style *const stocked_with[] = {styles->monsters, styles->decor, styles->fountains,
                                         styles->chests,   styles->traps, styles->treasure};
    StyleList list = {0};
    for (size_t i = 0; i < COUNT_OF(built_with); i++) {
        add_style(arena, &list, built_with[i]);
    }
    for (size_t i = 0; i < plan->ports.count; i++) {
        add_style(arena, &list, plan->ports.items[i].exits);
    }
    for (size_t i = 0; i < COUNT_OF(stocked_with); i++) {
        add_style(arena, &list, stocked_with[i]);
    }
    return list;
}
