// The table of layouts, and the sizes that they need.
#include "stages/layout/layout.h"

#include "core/bounds.h"
#include "core/numbers.h"

static const Layout *const LAYOUTS[] = {
    &ONION,  &MAZE,      &SPIRAL,       &ROGUE, &SNAKE,      &SQUARE_SPIRAL, &CORRIDORED, &WARREN,
    &DIGGER, &PATCHWORK, &WALL_CRAWLER, &CRAWL, &SUPERBLOCK, &CYCLIC,        &CAVE,
};

// Doubling makes up for the room that a smaller sketch lacks.
enum { LEAST_SKETCH = 9, LEAST_DOUBLED_SKETCH = 7 };
// The border and a ring of floor on both sides, and some of the layout beside them.
enum { SPACE_ROUND_ROOM = 9 };

const Layout *layout_named(const char *name)
{
    // Parameter files that were written for Crossfire often have this.
    name = text_equal(name, "roguelike") ? ROGUE.name : name;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        if (text_equal(LAYOUTS[i]->name, name)) {
            return LAYOUTS[i];
        }
    }
    return NULL;
}

Strings layout_names(Arena *arena)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        PUSH(arena, names, LAYOUTS[i]->name);
    }
    return names;
}

// The layout's number of settings if it has no such one.
static size_t setting_index(const Layout *layout, KeyId key)
{
    size_t index = 0;
    while (index < layout->setting_count && layout->settings[index].key != key) {
        index++;
    }
    return index;
}

bool layout_reads(const Layout *layout, KeyId key)
{
    return setting_index(layout, key) < layout->setting_count ||
           (layout->uses_templates && key == KEY_PATCHSTYLE);
}

bool is_layout_setting(KeyId key)
{
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        if (layout_reads(LAYOUTS[i], key)) {
            return true;
        }
    }
    return false;
}

int shape_setting(const Shape *shape, KeyId key)
{
    size_t index = setting_index(shape->layout, key);
    return index < shape->layout->setting_count ? shape->settings[index] : 0;
}

void shape_set(Shape *shape, KeyId key, int value)
{
    size_t index = setting_index(shape->layout, key);
    if (index < shape->layout->setting_count) {
        shape->settings[index] = value;
    }
}

static int least_side(int sketch, bool doubled, bool mirrored)
{
    sketch = max_int(sketch, doubled ? LEAST_DOUBLED_SKETCH : LEAST_SKETCH);
    int copy = doubled ? 2 * sketch - 2 : sketch;
    return max_int(MIN_SIDE, mirrored ? 2 * copy - 1 : copy);
}

Size shape_least_size(const Shape *shape)
{
    if (shape->layout->has_fixed_walls && shape->room) {
        return (Size){MAX_SIDE + 1, MAX_SIDE + 1}; // no size will do
    }
    Size sketch = shape->layout->least_sketch ? shape->layout->least_sketch(shape) : (Size){0, 0};
    Size least = {
        least_side(sketch.width, shape->doubled, shape->mirrors & MIRROR_LEFT_RIGHT),
        least_side(sketch.height, shape->doubled, shape->mirrors & MIRROR_TOP_BOTTOM),
    };
    if (shape->room) {
        least.width = max_int(least.width, shape->room->width + SPACE_ROUND_ROOM);
        least.height = max_int(least.height, shape->room->height + SPACE_ROUND_ROOM);
    }
    return least;
}
