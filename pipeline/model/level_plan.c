#include "model/level_plan.h"

PortPlan *plan_side_port(const LevelPlan *plan)
{
    bool has_one =
        plan->ports.count > FIRST_SIDE_PORT && plan->ports.items[FIRST_SIDE_PORT].way == WAY_SIDE;
    return has_one ? &plan->ports.items[FIRST_SIDE_PORT] : NULL;
}

PortPlan *plan_add_side_port(Arena *arena, LevelPlan *plan)
{
    PUSH(arena, plan->ports, (PortPlan){0});
    PortPlan *side = &plan->ports.items[FIRST_SIDE_PORT];
    memmove(side + 1, side, (plan->ports.count - FIRST_SIDE_PORT - 1) * sizeof *side);
    *side = (PortPlan){.way = WAY_SIDE, .far_way = WAY_BACK};
    return side;
}

static void add_style(Arena *arena, StyleList *list, const Style *style)
{
    if (style) {
        PUSH(arena, *list, style->whole ? style->whole : style);
    }
}

StyleList plan_styles(Arena *arena, const LevelPlan *plan)
{
    const Styles *styles = &plan->styles;
    const Style *const built_with[] = {styles->floor, styles->wall, styles->horizontal_doors,
                                       styles->vertical_doors, styles->terrain};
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
