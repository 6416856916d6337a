// What stands in the sanctum.
#include "stages/quest/sanctum.h"

#include "core/numbers.h"
#include "stages/stock/locks.h"

enum { BOSS_FACTOR = 4, BOSS_EXTRA_LEVELS = 3 };

const Entity *boss_candidate(const Style *monsters)
{
    const Entity *strongest = NULL;
    for (size_t i = 0; i < monsters->entries.count; i++) {
        const Entity *monster = monsters->entries.items[i].entity;
        if (entity_has(monster, ENTITY_CAN_CARRY) && entity_squares(monster) == 1 &&
            (!strongest || monster->threat > strongest->threat)) {
            strongest = monster;
        }
    }
    return strongest;
}

static const Entity *make_boss(const Level *level, const Entity *key)
{
    const Entity *kind = boss_candidate(level->plan->styles.monsters);
    Recipe boss = key_carrier(level, kind, key);
    boss.name = level->plan->quest.boss;
    boss.hit_points = (int64_t)max_int(1, kind->hit_points) * BOSS_FACTOR;
    boss.threat = (kind->threat + 1) * BOSS_FACTOR;
    boss.level = clamp_int((int64_t)kind->level + BOSS_EXTRA_LEVELS, 1, INT32_MAX);
    return level_make(level, boss);
}

static const char *square_text(const Level *level, int square)
{
    Point at = grid_point(&level->grid, square);
    return text_format(level->arena, "%d,%d", at.x, at.y);
}

// An ordinary lock, with a key on each side. The boss has the outer one.
static void place_boss(Level *level, const Sanctum *sanctum)
{
    Arena *arena = level->arena;
    const QuestPart *quest = &level->plan->quest;
    Locksmith smith = {level, level_stream(level, "lair"), 0};
    Lock lock = make_lock(&smith);
    lock.key_name = text_format(arena, "key of %s", quest->boss);
    lock.message = quest->lair_message;
    const Entity *key = make_key(level, lock);
    level_place(level, LAYER_MONSTER, make_boss(level, key), sanctum->boss);
    level_place(level, LAYER_DOOR, level_make(level, locked_door(level, lock, false)),
                sanctum->lair_door);
    level_place(level, LAYER_KEY, key, sanctum->chamber_key);
    PUSH(arena, level->solution,
         text_format(arena, "Defeat %s at %s, and open the door at %s with the key.", quest->boss,
                     square_text(level, sanctum->boss), square_text(level, sanctum->lair_door)));
}

// Spare keys inside would do as well, but could be carried out.
static void place_way_out(Level *level, const Sanctum *sanctum)
{
    Random random = level_stream(level, "way out of the sanctum");
    Recipe exit = {style_draw(level->plan->ports.items[WAY_BACK].exits, &random)->entity, ROLE_EXIT,
                   ENTITY_NO_RETURN, .name = "way back past the seals",
                   .target =
                       &(Target){.map = level->plan->path, .square = port_point(level, WAY_BACK)}};
    level_place(level, LAYER_FIXTURE, level_make(level, exit), sanctum->way_out);
}

void furnish_sanctum(Level *level)
{
    Arena *arena = level->arena;
    const LevelPlan *plan = level->plan;
    Sanctum sanctum = survey_sanctum(level);
    for (size_t i = 0; i < plan->quest.seals.count; i++) {
        Lock lock = plan->quest.seals.items[i];
        int square = sanctum.entrance + (int)i * sanctum.inward;
        Recipe seal = locked_door(level, lock, false);
        seal.name = "seal";
        seal.flags |= ENTITY_SEAL;
        level_place(level, LAYER_DOOR, level_make(level, seal), square);
        PUSH(arena, level->solution,
             text_format(arena, "Open the seal at %s with the %s.", square_text(level, square),
                         lock.key_name));
    }
    if (plan->quest.seals.count) {
        place_way_out(level, &sanctum);
    }
    if (plan->quest.boss) {
        place_boss(level, &sanctum);
    }
    const char *onward = plan_way(plan, WAY_ON);
    const char *prize = square_text(level, sanctum.prize);
    PUSH(arena, level->solution,
         onward ? text_format(arena, "Take the exit at %s to %s.", prize, onward)
                : text_format(arena, "Take the hoard at %s.", prize));
}
