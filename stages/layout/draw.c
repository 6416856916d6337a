// Has the plan's layout draw the level.
#include "stages/layout/layout.h"

#include "stages/layout/unfold.h"

static Outcome draw_and_unfold(Level *level)
{
    const Shape *shape = &level->plan->shape;
    Random random = level_stream(level, "layout");
    Size size = sketch_size(shape);
    Sketch sketch = {.arena = level->scratch,
                     .random = &random,
                     .shape = shape,
                     .grid = grid_new(level->scratch, size.width, size.height, CELL_WALL)};
    shape->layout->draw(&sketch);
    if (!unfold(&sketch, level)) {
        return RETRY_NO_SEAM;
    }
    if (!level->plan->styles.wall) {
        grid_fill(&level->grid, grid_box(&level->grid), CELL_FLOOR);
        level->rooms.count = 0;
    }
    return ACCEPTED;
}

Outcome draw_layout(Level *level)
{
    const Shape *shape = &level->plan->shape;
    level->grid = grid_new(level->arena, shape->width, shape->height, CELL_WALL);
    level->marks = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    return shape->layout->draw_level ? shape->layout->draw_level(level) : draw_and_unfold(level);
}
