// Gives each wall square its class and its height.
#include "stages/ornament/ornament.h"

#include "stages/ornament/mason.h"

// The first generation, and the greatest length, of the second and third classes.
enum { SECOND_GENERATION = 2, THIRD_GENERATION = 5, SECOND_LENGTH = 9, THIRD_LENGTH = 4 };

static bool is_masonry(const Grid *grid, int square)
{
    return grid->cells[square] == CELL_WALL || grid->cells[square] == CELL_DOOR;
}

// Raises each square of each straight run to the class of that run, doors and all.
static void class_runs(Level *level, int step)
{
    const Grid *grid = &level->grid;
    int scale = level->plan->shape.doubled ? 2 : 1;
    for (int first = 0; first < grid->size; first++) {
        if (!is_masonry(grid, first) || is_masonry(grid, first - step)) {
            continue;
        }
        int length = 0;
        while (is_masonry(grid, first + length * step)) {
            length++;
        }
        int class = 1 + (length <= scale * SECOND_LENGTH) + (length <= scale * THIRD_LENGTH);
        for (int i = 0; i < length; i++) {
            uint8_t *own = &level->wall_classes[first + i * step];
            *own = (uint8_t)min_int(*own, class);
        }
    }
}

void class_walls(Level *level)
{
    const Grid *grid = &level->grid;
    // Floor has the last class for now, which is what a new column on it gets.
    level->wall_classes = NEW_ARRAY(level->arena, uint8_t, grid->size);
    memset(level->wall_classes, WALL_CLASSES, (size_t)grid->size);
    if (!level->generations) {
        class_runs(level, grid->steps[EAST]);
        class_runs(level, grid->steps[SOUTH]);
        return;
    }
    for (int square = 0; square < grid->size; square++) {
        int generation = level->generations[square];
        if (is_masonry(grid, square)) {
            level->wall_classes[square] =
                (uint8_t)(1 + (generation >= SECOND_GENERATION) + (generation >= THIRD_GENERATION));
        }
    }
}

// A wall of even thickness has no middle square, so its depth alone would make it one too low.
static bool is_in_plateau(const Grid *grid, const uint8_t *depths, int square)
{
    for (int corner = 0; corner < 4; corner++) {
        int dx = grid->steps[WEST + corner % 2];
        int dy = grid->steps[NORTH + corner / 2];
        if (min_int(min_int(depths[square + dx], depths[square + dy]), depths[square + dx + dy]) >=
            depths[square]) {
            return true;
        }
    }
    return false;
}

// So that a hidden door passes for the wall that it stands in.
static void match_doorway(Level *level, Squares doorway)
{
    const Grid *grid = &level->grid;
    int model = NO_SQUARE;
    for (size_t i = 0; i < doorway.count * SIDES; i++) {
        int next = doorway.items[i / SIDES] + grid->steps[i % SIDES];
        if (grid->cells[next] == CELL_WALL &&
            (model == NO_SQUARE || level->wall_classes[next] < level->wall_classes[model])) {
            model = next;
        }
    }
    for (size_t i = 0; i < doorway.count; i++) {
        level->wall_classes[doorway.items[i]] = (uint8_t)max_int(1, level->wall_classes[model]);
        level->wall_heights[doorway.items[i]] = (uint8_t)max_int(1, level->wall_heights[model]);
    }
}

void measure_walls(Level *level)
{
    const Grid *grid = &level->grid;
    if (!level->wall_classes) {
        return;
    }
    const uint8_t *depths = measure_depths(level, CELL_WALL, CELL_WALL, HIGHEST_WALL / 2);
    level->wall_heights = NEW_ARRAY(level->arena, uint8_t, grid->size);
    for (int square = 0; square < grid->size; square++) {
        if (depths[square]) {
            level->wall_heights[square] =
                (uint8_t)(2 * depths[square] - 1 + is_in_plateau(grid, depths, square));
        } else {
            level->wall_classes[square] = 0;
        }
    }
    for (size_t i = 0; i < level->hoards.count; i++) {
        match_doorway(level, level->hoards.items[i].doorway);
    }
}
