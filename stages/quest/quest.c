// The keys and signs on the way to the sanctum.
#include "stages/quest/sanctum.h"

#include "core/flood.h"
#include "stages/stock/locks.h"

// The square that takes a player farthest out of the way. A side dungeon is all out of the way.
static int farthest_off_route(const Level *level)
{
    const int *from_entry =
        grid_distances(level->scratch, &level->grid, level->ports.items[WAY_BACK].square);
    const int *to_goal = level->plan->parent ? from_entry
                                             : grid_distances(level->scratch, &level->grid,
                                                              level->ports.items[WAY_ON].square);
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_VAULT);
    int best = NO_SQUARE;
    for (size_t i = 0; i < floor.count; i++) {
        int square = floor.items[i];
        if (from_entry[square] + to_goal[square] > from_entry[best] + to_goal[best]) {
            best = square;
        }
    }
    return best;
}

// It lies on the floor, where no monster's wandering can make a sign untrue.
static void place_key(Level *level)
{
    Lock lock = level->plan->quest.key;
    int square = level->quest_key_square ? level->quest_key_square : farthest_off_route(level);
    if (square == NO_SQUARE) {
        square = level_nearest_free(level, level->ports.items[WAY_BACK].square, MARK_VAULT);
    }
    Point at = grid_point(&level->grid, square);
    level->marks[square] |= MARK_TAKEN;
    level_place(level, LAYER_KEY, make_key(level, lock), square);
    PUSH(level->arena, level->solution,
         text_format(level->arena, "Take the %s at %d,%d.", lock.key_name, at.x, at.y));
}

static void place_quest_sign(Level *level)
{
    int entry = level->ports.items[WAY_BACK].square;
    int square = level_nearest_free(level, entry, MARK_TAKEN);
    square = square == NO_SQUARE ? entry : square;
    Recipe sign = {level->plan->game->props.sign, ROLE_SIGN, .name = "weathered sign",
                   .message = level->plan->quest.sign};
    level->marks[square] |= MARK_TAKEN;
    level_place(level, LAYER_FIXTURE, level_make(level, sign), square);
}

void place_quest(Level *level)
{
    const QuestPart *quest = &level->plan->quest;
    if (quest->key.code) {
        place_key(level);
    }
    if (quest->sign) {
        place_quest_sign(level);
    }
    if (quest->sanctum) {
        furnish_sanctum(level);
    }
}
