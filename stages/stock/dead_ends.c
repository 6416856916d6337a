// Finds dead ends of any width: in mazes, caves and rooms alike.
//
// Take the distance from the way in as a height, and let water fall from above the highest square.
// Each dead end comes up as an island with its tip for a peak. Where two islands meet, the lower
// one ends, and its height above the water is its length. The way on is higher than any peak.
#include "stages/stock/course.h"

#include "core/groups.h"

#include <limits.h>
#include <stdlib.h>

enum { SHORTEST_DEAD_END = 2 };

typedef struct {
    const Level *level;
    Course *course;
    int *toward_peak; // by square; NO_SQUARE under water, and a peak's is itself
    int way_on;       // NO_SQUARE if it leads nowhere
} Islands;

static int peak_of(const Islands *islands, int square)
{
    return groups_find(&(Groups){.items = islands->toward_peak}, square);
}

static int height_of(const Islands *islands, int peak)
{
    return peak == islands->way_on ? INT_MAX : islands->course->distances[peak];
}

static void end_island(const Islands *islands, int peak, int water)
{
    int length = islands->course->distances[peak] - water;
    // Where the two arcs of a cycle meet in a passage is a peak too, but one that leads on.
    if (length >= SHORTEST_DEAD_END && grid_can_spare(&islands->level->grid, peak)) {
        PUSH(islands->level->arena, islands->course->dead_ends, (DeadEnd){peak, length});
    }
}

// What all the square's uncovered neighbours point to, or NO_SQUARE if they differ. This is the
// common case, so it has no branch to mispredict.
static int sole_neighbour(const Islands *islands, int square)
{
    unsigned highest = 0;
    unsigned below_lowest = UINT_MAX;
    for (int side = 0; side < islands->course->moves; side++) {
        unsigned next = (unsigned)islands->toward_peak[square + islands->level->grid.steps[side]];
        highest = next > highest ? next : highest;
        below_lowest = next - 1 < below_lowest ? next - 1 : below_lowest; // NO_SQUARE wraps round
    }
    return highest == below_lowest + 1 ? (int)highest : NO_SQUARE;
}

static void uncover(const Islands *islands, int square)
{
    int *toward = islands->toward_peak;
    int sole = square == islands->way_on ? NO_SQUARE : sole_neighbour(islands, square);
    if (sole != NO_SQUARE) {
        toward[square] = peak_of(islands, sole);
        return;
    }
    int peak = toward[square] = square;
    for (int side = 0; side < islands->course->moves; side++) {
        int next = toward[square + islands->level->grid.steps[side]];
        int other = next == NO_SQUARE || next == peak ? peak : peak_of(islands, next);
        if (other != peak) {
            bool is_lower = height_of(islands, other) < height_of(islands, peak);
            int lower = is_lower ? other : peak;
            peak = is_lower ? peak : other;
            end_island(islands, lower, islands->course->distances[square]);
            toward[lower] = peak;
        }
    }
    toward[square] = peak;
}

static int longest_first(const void *a, const void *b)
{
    const DeadEnd *one = a;
    const DeadEnd *other = b;
    return one->length != other->length ? other->length - one->length : one->tip - other->tip;
}

void measure_dead_ends(const Level *level, Course *course)
{
    Islands islands = {level, course, NEW_ARRAY(level->scratch, int, level->grid.size),
                       plan_way(level->plan, WAY_ON) ? level->ports.items[WAY_ON].square
                                                     : NO_SQUARE};
    for (size_t i = course->order.count; i-- > 0;) {
        uncover(&islands, course->order.items[i]);
    }
    int last = peak_of(&islands, course->order.items[0]);
    if (last != islands.way_on) {
        end_island(&islands, last, 0);
    }
    if (course->dead_ends.count) {
        qsort(course->dead_ends.items, course->dead_ends.count, sizeof(DeadEnd), longest_first);
    }
}
