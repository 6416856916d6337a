#include "model/rules.h"

static const char *no_objection(Arena *arena, const Entity *entity)
{
    (void)arena;
    (void)entity;
    return NULL;
}

static Effect no_effect(Placed placed)
{
    (void)placed;
    return (Effect){.kind = EFFECT_NONE};
}

static Use certain_use(const Entity *entity, bool is_covered)
{
    (void)entity;
    (void)is_covered;
    return (Use){.kind = USE_CERTAIN};
}

const Rules *plain_rules(int moves)
{
    static const Rules RULES[] = {
        {.moves = 4, .objection = no_objection, .effect_of = no_effect, .use_of = certain_use},
        {.moves = 8, .objection = no_objection, .effect_of = no_effect, .use_of = certain_use},
    };
    return &RULES[moves == 8];
}
