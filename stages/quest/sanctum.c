#include "stages/quest/sanctum.h"

#include "core/flood.h"
#include "core/numbers.h"

enum { LAIR = 5, CHAMBER_LENGTH = 4, CHAMBER_BREADTH = 3 };

static int passage_length(const QuestPart *quest)
{
    return max_int(1, (int)quest->seals.count);
}

const HandMadeRoom *sanctum_room(Arena *arena, const QuestPart *quest)
{
    int width = passage_length(quest) + (quest->boss ? LAIR + 1 : 0) + 1 + CHAMBER_LENGTH + 1;
    HandMadeRoom *room =
        new_hand_made_room(arena, "sanctum", width, (quest->boss ? LAIR : CHAMBER_BREADTH) + 2);
    room->is_entered_as_drawn = true;
    return room;
}

static Box sanctum_box(const Level *level)
{
    if (level->plan->shape.flow) {
        return level->sanctum_site;
    }
    const Room *room = level->rooms.items;
    while (room->hand_made != level->plan->quest.sanctum) {
        room++;
    }
    return room->box;
}

Sanctum survey_sanctum(const Level *level)
{
    const Grid *grid = &level->grid;
    const QuestPart *quest = &level->plan->quest;
    Random random = level_stream(level, "sanctum");
    bool faces_west = random_one_in(&random, 2);
    Sanctum sanctum = {.inward = faces_west ? 1 : -1};
    Box box = sanctum_box(level);
    sanctum.entrance =
        grid_square(grid, faces_west ? box.left : box.right, (box.top + box.bottom) / 2);
    int chamber = sanctum.entrance + passage_length(quest) * sanctum.inward;
    if (quest->boss) {
        sanctum.boss = chamber + (LAIR - 2) * sanctum.inward;
        sanctum.lair_door = chamber + LAIR * sanctum.inward;
        chamber = sanctum.lair_door + sanctum.inward;
    }
    sanctum.threshold = chamber;
    chamber += sanctum.inward;
    // In the far corners, where an exit that fires is in nobody's way.
    int far_end = chamber + (CHAMBER_LENGTH - 1) * sanctum.inward;
    sanctum.prize = far_end + grid->stride;
    sanctum.way_out = far_end - grid->stride;
    sanctum.chamber_key = chamber + sanctum.inward;
    sanctum.hoard = plan_way(level->plan, WAY_ON) ? far_end : sanctum.prize;
    return sanctum;
}

static Squares hollow(Level *level, int first, int inward, int length, int breadth)
{
    Squares squares = {0};
    for (int along = 0; along < length; along++) {
        for (int across = -breadth / 2; across <= breadth / 2; across++) {
            int square = first + along * inward + across * level->grid.stride;
            level->grid.cells[square] = CELL_FLOOR;
            level->marks[square] = MARK_VAULT;
            PUSH(level->arena, squares, square);
        }
    }
    return squares;
}

static void hang(Level *level, int square, bool is_locked)
{
    level->grid.cells[square] = CELL_DOOR;
    level->marks[square] = is_locked ? MARK_BARRIER : MARK_TAKEN;
}

// Returns the squares of the chamber.
static Squares build_walls(Level *level, const Sanctum *sanctum)
{
    const QuestPart *quest = &level->plan->quest;
    Box box = sanctum_box(level);
    grid_fill(&level->grid, box, CELL_WALL);
    for (int y = box.top; level->wall_classes && y <= box.bottom; y++) {
        memset(&level->wall_classes[grid_square(&level->grid, box.left, y)], 1,
               (size_t)quest->sanctum->width);
    }
    for (int i = 0; i < passage_length(quest); i++) {
        hang(level, sanctum->entrance + i * sanctum->inward, quest->seals.count > 0);
    }
    if (quest->boss) {
        hollow(level, sanctum->entrance + passage_length(quest) * sanctum->inward, sanctum->inward,
               LAIR, LAIR);
        hang(level, sanctum->lair_door, true);
    }
    hollow(level, sanctum->threshold, sanctum->inward, 1, 1);
    return hollow(level, sanctum->threshold + sanctum->inward, sanctum->inward, CHAMBER_LENGTH,
                  CHAMBER_BREADTH);
}

// Concentrated treasure lies with the prize, so that a level of one long passage has a vault too.
static void site_hoard(Level *level, const Sanctum *sanctum, Squares chamber)
{
    const LevelPlan *plan = level->plan;
    Hoard hoard = {.square = sanctum->hoard};
    if (plan->treasure_options & (TREASURE_HIDDEN | TREASURE_DOORED)) {
        hang(level, sanctum->threshold, true);
        PUSH(level->arena, hoard.doorway, sanctum->threshold);
        hoard.inside = chamber;
    }
    if (plan->treasure_options & TREASURE_CONCENTRATED || !plan_way(plan, WAY_ON)) {
        level->marks[hoard.square] |= MARK_TAKEN;
        PUSH(level->arena, level->hoards, hoard);
    }
}

static bool is_behind(const Level *level, int way_in, int way_on)
{
    Point from = grid_point(&level->grid, way_in);
    Point to = grid_point(&level->grid, way_on);
    const bool by_orientation[] = {to.x > from.x, to.x < from.x, to.y<from.y, to.y> from.y};
    return level->plan->orientation < ORIENTATION_RIGHT ||
           by_orientation[level->plan->orientation - ORIENTATION_RIGHT];
}

// The layout chose its ways before the sanctum stood, so they are chosen again.
static Outcome move_ways(Level *level, const Sanctum *sanctum)
{
    const Grid *grid = &level->grid;
    for (int square = 0; square < grid->size; square++) {
        level->marks[square] &=
            (uint8_t) ~(level_is_port(level, square) ? MARK_CALM | MARK_TAKEN : MARK_CALM);
    }
    const int *distances = grid_distances(level->arena, grid, sanctum->entrance);
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_VAULT);
    int way_in = NO_SQUARE;
    for (size_t i = 0; i < floor.count; i++) {
        int square = floor.items[i];
        if (distances[square] > distances[way_in] && grid_can_spare(grid, square) &&
            is_behind(level, square, sanctum->prize)) {
            way_in = square;
        }
    }
    if (way_in == NO_SQUARE) {
        return RETRY_NO_WAYS;
    }
    level->ports.items[WAY_BACK].square = way_in;
    level->ports.items[WAY_ON].square = sanctum->prize;
    level_claim_arrival(level, way_in);
    level_claim_arrival(level, sanctum->prize);
    return distances[way_in] >= level->plan->quest.sanctum->height ? ACCEPTED : RETRY_TOO_DULL;
}

Outcome raise_sanctum(Level *level)
{
    const QuestPart *quest = &level->plan->quest;
    if (!quest->sanctum) {
        return ACCEPTED;
    }
    Sanctum sanctum = survey_sanctum(level);
    site_hoard(level, &sanctum, build_walls(level, &sanctum));
    level->marks[sanctum.way_out] |= MARK_TAKEN;
    level->marks[sanctum.chamber_key] |= MARK_TAKEN;
    if (quest->boss) {
        level->marks[sanctum.boss] |= MARK_TAKEN | MARK_MONSTER;
    }
    if (!level->plan->shape.flow) {
        return move_ways(level, &sanctum);
    }
    level->ports.items[WAY_ON].square = sanctum.prize;
    level_claim_arrival(level, sanctum.prize);
    return ACCEPTED;
}
