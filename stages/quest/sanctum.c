#include "stages/quest/sanctum.h"

#include "core/numbers.h"

enum { LAIR = 5, CHAMBER_LENGTH = 4, CHAMBER_BREADTH = 3 };

static int passage_length(const QuestPart *quest)
{
    return max_int(1, (int)quest->seals.count);
}

const Room *sanctum_room(Arena *arena, const QuestPart *quest)
{
    Room *room = NEW(arena, Room);
    room->name = "sanctum";
    room->width = passage_length(quest) + (quest->boss ? LAIR + 1 : 0) + CHAMBER_LENGTH + 1;
    room->height = (quest->boss ? LAIR : CHAMBER_BREADTH) + 2;
    room->has_floor = NEW_ARRAY(arena, bool, room->width * room->height);
    return room;
}

Sanctum survey_sanctum(const Level *level)
{
    const Grid *grid = &level->grid;
    const QuestPart *quest = &level->plan->quest;
    Random random = level_stream(level, "sanctum");
    bool faces_west = random_one_in(&random, 2);
    Sanctum sanctum = {.inward = faces_west ? 1 : -1};
    sanctum.entrance = grid_square(grid, faces_west ? level->room.left : level->room.right,
                                   (level->room.top + level->room.bottom) / 2);
    int chamber = sanctum.entrance + passage_length(quest) * sanctum.inward;
    if (quest->boss) {
        sanctum.boss = chamber + (LAIR - 2) * sanctum.inward;
        sanctum.lair_door = chamber + LAIR * sanctum.inward;
        chamber = sanctum.lair_door + sanctum.inward;
    }
    // In the far corners, where an exit that fires is in nobody's way.
    int far_end = chamber + (CHAMBER_LENGTH - 1) * sanctum.inward;
    sanctum.prize = far_end + grid->stride;
    sanctum.way_out = far_end - grid->stride;
    sanctum.chamber_key = chamber + sanctum.inward;
    return sanctum;
}

static void hollow(Level *level, int first, int inward, int length, int breadth)
{
    for (int along = 0; along < length; along++) {
        for (int across = -breadth / 2; across <= breadth / 2; across++) {
            int square = first + along * inward + across * level->grid.stride;
            level->grid.cells[square] = CELL_FLOOR;
            level->marks[square] = MARK_VAULT;
        }
    }
}

static void hang(Level *level, int square, bool is_locked)
{
    level->grid.cells[square] = CELL_DOOR;
    level->marks[square] = is_locked ? MARK_BARRIER : MARK_TAKEN;
}

static void build_walls(Level *level, const Sanctum *sanctum)
{
    const QuestPart *quest = &level->plan->quest;
    Box box = level->room;
    grid_fill(&level->grid, box, CELL_WALL);
    for (int y = box.top; level->wall_classes && y <= box.bottom; y++) {
        memset(&level->wall_classes[grid_square(&level->grid, box.left, y)], 1,
               (size_t)quest->sanctum->width);
    }
    for (int i = 0; i < passage_length(quest); i++) {
        hang(level, sanctum->entrance + i * sanctum->inward, quest->seals.count > 0);
    }
    int inside = sanctum->entrance + passage_length(quest) * sanctum->inward;
    if (quest->boss) {
        hollow(level, inside, sanctum->inward, LAIR, LAIR);
        hang(level, sanctum->lair_door, true);
        inside = sanctum->lair_door + sanctum->inward;
    }
    hollow(level, inside, sanctum->inward, CHAMBER_LENGTH, CHAMBER_BREADTH);
}

static bool lies_as_oriented(const Level *level)
{
    Point from = grid_point(&level->grid, level->ways[WAY_BACK].square);
    Point to = grid_point(&level->grid, level->ways[WAY_ON].square);
    const bool by_orientation[] = {to.x > from.x, to.x < from.x, to.y<from.y, to.y> from.y};
    return level->plan->orientation < ORIENTATION_RIGHT ||
           by_orientation[level->plan->orientation - ORIENTATION_RIGHT];
}

Outcome raise_sanctum(Level *level)
{
    const LevelPlan *plan = level->plan;
    if (!plan->quest.sanctum) {
        return ACCEPTED;
    }
    Sanctum sanctum = survey_sanctum(level);
    int farthest = level->ways[WAY_ON].square;
    build_walls(level, &sanctum);
    level->has_heart = false;
    level->ways[WAY_ON].square = sanctum.prize;
    level_claim_arrival(level, sanctum.prize);
    level->marks[sanctum.way_out] |= MARK_TAKEN;
    level->marks[sanctum.chamber_key] |= MARK_TAKEN;
    if (plan->quest.boss) {
        level->marks[sanctum.boss] |= MARK_TAKEN | MARK_MONSTER;
    }
    if (!plan->destinations[WAY_ON].path) {
        PUSH(level->arena, level->hoards, (Hoard){.square = sanctum.prize});
    }
    if (!lies_as_oriented(level)) {
        return RETRY_NO_WAYS;
    }
    const int *distances = grid_distances(level->arena, &level->grid, level->ways[WAY_BACK].square);
    return 2 * distances[sanctum.entrance] >= distances[farthest] ? ACCEPTED : RETRY_TOO_DULL;
}
