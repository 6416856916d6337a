#include "stages/ornament/mason.h"

#include "model/rooms.h"
#include "stages/layout/layout.h"
#include "stages/ornament/ornament.h"

bool is_original(const Level *level, Box box)
{
    int mirrors = level->plan->shape.mirrors;
    return (!(mirrors & MIRROR_LEFT_RIGHT) || box.left + box.right < level->grid.width) &&
           (!(mirrors & MIRROR_TOP_BOTTOM) || box.top + box.bottom < level->grid.height);
}

Mason mason_start(Level *level)
{
    int mirrors = level->plan->shape.mirrors;
    Mason mason = {
        .level = level,
        .grid = &level->grid,
        .quarter = grid_box(&level->grid),
        .claimed = NEW_ARRAY(level->arena, bool, level->grid.size),
    };
    mason.quarter.right /= mirrors & MIRROR_LEFT_RIGHT ? 2 : 1;
    mason.quarter.bottom /= mirrors & MIRROR_TOP_BOTTOM ? 2 : 1;
    Seed seed = seed_with_text(level->seed, slice_of("decorate"));
    for (int situation = 0; situation < SITUATIONS; situation++) {
        mason.streams[situation] = random_stream(seed, SITUATION_NAMES[situation]);
    }
    return mason;
}

bool is_treated(Mason *mason, Situation situation)
{
    return random_percent(&mason->streams[situation],
                          mason->level->plan->styles.ornaments->rules[situation].percent);
}

void add_motif(Mason *mason, Situation situation, Box box, bool treated)
{
    Level *level = mason->level;
    if (!is_original(level, box)) {
        return;
    }
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            bool *claimed = &mason->claimed[grid_square(mason->grid, x, y)];
            treated = treated && !*claimed;
            *claimed = true;
        }
    }
    if (treated) {
        PUSH(level->arena, level->motifs, (Motif){situation, box});
    }
}

void build_island(Mason *mason, Box box)
{
    Images images = images_of(mason->level, box);
    for (int i = 0; i < images.count; i++) {
        grid_fill(mason->grid, images.boxes[i], CELL_WALL);
    }
}

void remove_island(Mason *mason, Box box)
{
    Images images = images_of(mason->level, box);
    for (int i = 0; i < images.count; i++) {
        Box image = images.boxes[i];
        // The floor beside it says which of the layout's zones this is.
        grid_fill(mason->grid, image, grid_get(mason->grid, image.left - 1, image.top));
    }
}

// Whether wall here would only thicken a wall: the floor round it is one run, and no door is near.
static bool can_thicken(const Grid *grid, int square)
{
    const int stride = grid->stride;
    const int ring[NEIGHBOURS] = {-stride, -stride + 1, 1,  stride + 1,
                                  stride,  stride - 1,  -1, -stride - 1};
    int runs = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        if (grid->cells[square + ring[i]] == CELL_DOOR) {
            return false;
        }
        runs += !grid_is_open(grid, square + ring[i]) &&
                grid_is_open(grid, square + ring[(i + 1) % NEIGHBOURS]);
    }
    return runs == 1;
}

typedef struct {
    int square;
    uint8_t cell;
} Change;

typedef LIST(Change) Changes;

// Grows the walls into the box, square by square. False if some of it stays open.
static bool grow_into(Mason *mason, Box box, Changes *changes)
{
    Grid *grid = mason->grid;
    for (size_t before = SIZE_MAX; before != changes->count;) {
        before = changes->count;
        for (int y = box.top; y <= box.bottom; y++) {
            for (int x = box.left; x <= box.right; x++) {
                int square = grid_square(grid, x, y);
                if (grid_is_floor(grid, square) && can_thicken(grid, square)) {
                    PUSH(mason->level->arena, *changes, (Change){square, grid->cells[square]});
                    grid->cells[square] = CELL_WALL;
                }
            }
        }
    }
    return box_is_wall(grid, box);
}

bool build_onto(Mason *mason, Box box, int source)
{
    Level *level = mason->level;
    Images images = images_of(level, box);
    Changes changes = {0};
    bool built = true;
    for (int i = 0; built && i < images.count; i++) {
        built = grow_into(mason, images.boxes[i], &changes);
    }
    for (size_t i = 0; i < changes.count; i++) {
        Change change = changes.items[i];
        if (built) {
            level->wall_classes[change.square] = level->wall_classes[source];
        } else {
            level->grid.cells[change.square] = change.cell;
        }
    }
    return built;
}

uint8_t *measure_depths(const Level *level, Cell least, Cell most, int cap)
{
    const Grid *grid = &level->grid;
    uint8_t *depths = NEW_ARRAY(level->arena, uint8_t, grid->size);
    // Down the grid from the neighbours already seen, then back up it from the others.
    for (int way = 1; way >= -1; way -= 2) {
        int row = way * grid->stride;
        for (int i = 0; i < grid->size; i++) {
            int square = way > 0 ? i : grid->size - 1 - i;
            if (grid->cells[square] < least || grid->cells[square] > most) {
                continue;
            }
            int nearest = min_int(min_int(depths[square - way], depths[square - row]),
                                  min_int(depths[square - row - 1], depths[square - row + 1]));
            depths[square] = (uint8_t)min_int(nearest + 1, way > 0 ? cap : depths[square]);
        }
    }
    return depths;
}

void ornament_layout(Level *level)
{
    if (!level->plan->styles.ornaments || level->plan->shape.layout->has_fixed_walls) {
        return;
    }
    Mason mason = mason_start(level);
    class_walls(level);
    remove_lone_columns(&mason);
    add_masonry(&mason);
    double_early_walls(&mason);
    furnish_halls(&mason);
    find_motifs(&mason);
    trim_rooms(level);
}
