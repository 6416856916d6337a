// Finds large open spaces, and gives them colonnades, fountains and mandala floors. A hall's
// outermost ring of floor is never built on, so every way into it still leads to every other.
#include "stages/ornament/mason.h"

// A hall grows from a square with this much floor on every side, itself included: 5x5 to 11x11.
enum { LEAST_CLEARANCE = 3, MOST_CLEARANCE = 6 };
enum { NARROWEST_HALL = 5, SMALLEST_HALL = 45, LONGEST_HALL = 31 };
enum { BROAD_HALL = 9, GREAT_HALL = 11, SMALLEST_MANDALA = 2, LARGEST_MANDALA = 5 };

static bool is_vacant(const Mason *mason, const bool *in_hall, Box box)
{
    if (!box_within(box, mason->quarter) || !box_is_floor(mason->grid, box)) {
        return false;
    }
    for (int y = box.top; y <= box.bottom; y++) {
        if (memchr(&in_hall[grid_square(mason->grid, box.left, y)], true, (size_t)box_width(box))) {
            return false;
        }
    }
    return true;
}

// A hall that reaches a mirror goes on as its own image.
static Box grow_hall(const Mason *mason, const bool *in_hall, Point seed)
{
    Box hall = box_at(seed);
    for (unsigned growing = (1U << SIDES) - 1; growing;) {
        for (int side = 0; side < SIDES; side++) {
            if (growing & 1U << side && box_depth(hall, side) < LONGEST_HALL &&
                is_vacant(mason, in_hall, box_beside(hall, side, 1))) {
                hall = box_extend(hall, side, 1);
            } else {
                growing &= ~(1U << side);
            }
        }
    }
    Box whole = grid_box(mason->grid);
    if (hall.right == mason->quarter.right && hall.right < whole.right) {
        hall.right = whole.right - hall.left;
    }
    if (hall.bottom == mason->quarter.bottom && hall.bottom < whole.bottom) {
        hall.bottom = whole.bottom - hall.top;
    }
    return hall;
}

// Two rows of columns, `inset` from the long walls, and as far from one end as from the other.
static void build_colonnade(Mason *mason, Box hall, int along, int inset)
{
    int length = box_depth(hall, along);
    int spacing = length % 2 && length < 2 * GREAT_HALL - 5 ? 2 : 3;
    int margin = 1;
    while ((length - 1 - 2 * margin) % spacing) {
        margin++;
    }
    int across = crossing_side(along);
    for (int at = margin; at < length - margin; at += spacing) {
        Box line = box_edge(box_edge(hall, opposite_side(along), at + 1), along, 1);
        for (int side = opposite_side(across); side <= across; side++) {
            build_island(mason, box_edge(box_edge(line, side, inset + 1), opposite_side(side), 1));
        }
    }
}

static void furnish(Mason *mason, Box hall)
{
    int along = box_width(hall) >= box_height(hall) ? EAST : SOUTH;
    int length = box_depth(hall, along);
    int breadth = box_depth(hall, crossing_side(along));
    int radius = (breadth - 1) / 2;
    bool suits_columns =
        breadth >= GREAT_HALL || (length >= GREAT_HALL && 2 * length >= 3 * breadth);
    if (suits_columns && is_treated(mason, SITUATION_COLONNADE)) {
        int inset = breadth >= BROAD_HALL ? 2 : 1;
        build_colonnade(mason, hall, along, inset);
        radius -= inset + 1;
    } else if (breadth >= BROAD_HALL) {
        radius--;
    }
    Box centre = box_middle(hall);
    if (radius >= SMALLEST_MANDALA && is_treated(mason, SITUATION_MANDALA)) {
        // It lies under whatever else is there, so it claims nothing.
        Motif mandala = {SITUATION_MANDALA, box_inset(centre, -min_int(radius, LARGEST_MANDALA))};
        PUSH(mason->level->arena, mason->level->motifs, mandala);
    }
    if (radius >= SMALLEST_MANDALA && is_treated(mason, SITUATION_FOUNTAIN)) {
        build_island(mason, centre);
        add_motif(mason, SITUATION_FOUNTAIN, centre, true);
    }
}

void furnish_halls(Mason *mason)
{
    const Grid *grid = mason->grid;
    const uint8_t *clearances =
        measure_depths(mason->level, CELL_FLOOR, CELL_HEART, MOST_CLEARANCE);
    bool *in_hall = NEW_ARRAY(mason->level->arena, bool, grid->size);
    // The largest spaces first, so that a corridor into one does not take a strip of it.
    for (int clearance = MOST_CLEARANCE; clearance >= LEAST_CLEARANCE; clearance--) {
        for (int square = 0; square < grid->size; square++) {
            if (clearances[square] != clearance ||
                !is_vacant(mason, in_hall, box_at(grid_point(grid, square)))) {
                continue;
            }
            Box hall = grow_hall(mason, in_hall, grid_point(grid, square));
            if (min_int(box_width(hall), box_height(hall)) < NARROWEST_HALL ||
                box_width(hall) * box_height(hall) < SMALLEST_HALL) {
                continue;
            }
            for (int y = hall.top; y <= hall.bottom; y++) {
                memset(&in_hall[grid_square(grid, hall.left, y)], true, (size_t)box_width(hall));
            }
            furnish(mason, hall);
        }
    }
}
