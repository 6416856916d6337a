// What stands in the sanctum.
#include "stages/quest/sanctum.h"

#include "core/numbers.h"
#include "stages/link/link.h"
#include "stages/stock/locks.h"

enum { BOSS_FACTOR = 4, BOSS_EXTRA_LEVELS = 3, MOST_HIT_POINTS = 32000 };

const Object *boss_candidate(const Style *monsters)
{
    const Object *strongest = NULL;
    for (size_t i = 0; i < monsters->entries.count; i++) {
        const Object *monster = monsters->entries.items[i].object;
        if (can_carry_key(monster) && object_squares(monster) == 1 &&
            (!strongest || monster->traits.experience > strongest->traits.experience)) {
            strongest = monster;
        }
    }
    return strongest;
}

static Object *make_boss(const Level *level)
{
    Arena *arena = level->arena;
    Object *boss = object_derive(arena, boss_candidate(level->plan->styles.monsters));
    Traits kind = boss->traits;
    // The game keeps hit points in 16 bits.
    int hit_points = clamp_int((int64_t)max_int(1, kind.hp) * BOSS_FACTOR, 1, MOST_HIT_POINTS);
    object_set(arena, boss, "name", level->plan->quest.boss);
    object_set_number(arena, boss, "hp", hit_points);
    object_set_number(arena, boss, "maxhp", hit_points);
    object_set_number(arena, boss, "exp", (kind.experience + 1) * BOSS_FACTOR);
    object_set_number(arena, boss, "level",
                      clamp_int((int64_t)kind.level + BOSS_EXTRA_LEVELS, 1, MOST_HIT_POINTS));
    return boss;
}

static const char *square_text(const Level *level, int square)
{
    Point at = grid_point(&level->grid, square);
    return text_format(level->arena, "%d,%d", at.x, at.y);
}

// An ordinary lock, with a key on each side. The boss has the outer one.
static void place_boss(Level *level, const Sanctum *sanctum, Strings *solution)
{
    Arena *arena = level->arena;
    const QuestPart *quest = &level->plan->quest;
    Locksmith smith = {level, level_stream(level, "lair"), 0};
    Lock lock = make_lock(&smith);
    lock.key_name = text_format(arena, "key of %s", quest->boss);
    lock.message = quest->lair_message;
    Object *boss = make_boss(level);
    PUSH(arena, boss->inventory, make_key(level, lock));
    level_place(level, LAYER_MONSTER, boss, sanctum->boss);
    level_place(level, LAYER_DOOR, make_locked_door(level, lock, false), sanctum->lair_door);
    level_place(level, LAYER_KEY, make_key(level, lock), sanctum->chamber_key);
    PUSH(arena, *solution,
         text_format(arena, "Defeat %s at %s, and open the door at %s with the key.", quest->boss,
                     square_text(level, sanctum->boss), square_text(level, sanctum->lair_door)));
}

// Spare keys inside would do as well, but could be carried out.
static void place_way_out(Level *level, const Sanctum *sanctum)
{
    Random random = level_stream(level, "way out of the sanctum");
    Object *exit = object_derive(level->arena,
                                 style_draw(level->plan->styles.exits[WAY_BACK], &random)->object);
    object_set(level->arena, exit, "name", "way back past the seals");
    object_set(level->arena, exit, ONE_WAY_FIELD, "1");
    point_exit(level->arena, exit, level->plan->path, way_square(level, WAY_BACK));
    level_place(level, LAYER_FIXTURE, exit, sanctum->way_out);
}

void furnish_sanctum(Level *level, Strings *solution)
{
    Arena *arena = level->arena;
    const LevelPlan *plan = level->plan;
    Sanctum sanctum = survey_sanctum(level);
    for (size_t i = 0; i < plan->quest.seals.count; i++) {
        Lock lock = plan->quest.seals.items[i];
        int square = sanctum.entrance + (int)i * sanctum.inward;
        Object *seal = make_locked_door(level, lock, false);
        object_set(arena, seal, "name", "seal");
        object_set(arena, seal, SEAL_FIELD, "1");
        level_place(level, LAYER_DOOR, seal, square);
        PUSH(arena, *solution,
             text_format(arena, "Open the seal at %s with the %s.", square_text(level, square),
                         lock.key_name));
    }
    if (plan->quest.seals.count) {
        place_way_out(level, &sanctum);
    }
    if (plan->quest.boss) {
        place_boss(level, &sanctum, solution);
    }
    const char *onward = plan->destinations[WAY_ON].path;
    const char *prize = square_text(level, sanctum.prize);
    PUSH(arena, *solution,
         onward ? text_format(arena, "Take the exit at %s to %s.", prize, onward)
                : text_format(arena, "Take the hoard at %s.", prize));
}
