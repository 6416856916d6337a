// The exits, and the sign by the entrance.
#include "stages/styling/styling.h"

void place_exits(Level *level)
{
    const LevelPlan *plan = level->plan;
    for (int kind = 0; kind < WAYS; kind++) {
        if (!plan->destinations[kind].path) {
            continue;
        }
        Random random = random_stream(seed_with_number(level->seed, (uint64_t)kind), "exit");
        const Object *exit = kind == WAY_ON && plan->final_exit
                                 ? plan->final_exit
                                 : style_draw(plan->styles.exits[kind], &random)->object;
        Way *way = &level->ways[kind];
        way->exit = object_derive(level->arena, exit);
        level_place(level, LAYER_FIXTURE, way->exit, way->square);
    }
}

void place_sign(Level *level)
{
    int square = level_nearest_free(level, level->ways[WAY_BACK].square, MARK_TAKEN);
    if (square == NO_SQUARE) {
        return;
    }
    // Taken even with no sign, so that leaving it out moves nothing.
    level->marks[square] |= MARK_TAKEN;
    if (!level->plan->sign) {
        return;
    }
    Object *sign = object_derive(level->arena, level->plan->props->sign);
    // The name never starts a line, where it could end the message or start a dialogue.
    object_set(level->arena, sign, "msg",
               text_format(level->arena, "This is %s.\nIt is a randomly generated map.\n",
                           level_title(level)));
    level_place(level, LAYER_FIXTURE, sign, square);
}
