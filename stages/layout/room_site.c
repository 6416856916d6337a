#include "stages/layout/room_site.h"

#include "core/flood.h"
#include "core/numbers.h"
#include "model/rooms.h"
#include "stages/layout/layout.h"

#include <limits.h>

enum { SITES_COMPARED = 24, SITES_TRIED = 400, SHORTCUT_COST = 8, HEART_COST = 50 };
enum { MARGINS = 4 }; // the ring of floor and the outer wall, on both sides

// What clearing `site` would do to the layout, or INT_MAX if it lies in solid rock. The worst is a
// short cut: joining squares that are a long walk apart.
static int damage(const Grid *grid, const int *distances, Box site)
{
    int nearest = INT_MAX;
    int farthest = 0;
    int cost = 0;
    Box reach = box_inset(site, -1);
    bool meets_floor = false;
    for (int y = reach.top; y <= reach.bottom; y++) {
        for (int x = reach.left; x <= reach.right; x++) {
            int square = grid_square(grid, x, y);
            if (grid_is_open(grid, square)) {
                nearest = min_int(nearest, distances[square]);
                farthest = max_int(farthest, distances[square]);
                meets_floor = meets_floor || box_contains(site, (Point){x, y});
            }
            cost +=
                grid->cells[square] == CELL_HEART ? HEART_COST : grid->cells[square] == CELL_DOOR;
        }
    }
    int across = site.right - site.left + site.bottom - site.top;
    return meets_floor ? cost + SHORTCUT_COST * max_int(0, farthest - nearest - across) : INT_MAX;
}

// A door beside the site may have lost the wall that it stood in.
static void remove_loose_doors(Grid *grid, Box site)
{
    Box around = box_inset(site, -1);
    for (int y = around.top; y <= around.bottom; y++) {
        for (int x = around.left; x <= around.right; x++) {
            int square = grid_square(grid, x, y);
            bool held_across = !grid_is_floor(grid, square - 1) && !grid_is_floor(grid, square + 1);
            bool held_down = !grid_is_floor(grid, square - grid->stride) &&
                             !grid_is_floor(grid, square + grid->stride);
            if (grid->cells[square] == CELL_DOOR && !held_across && !held_down) {
                grid->cells[square] = CELL_FLOOR;
            }
        }
    }
}

bool site_room(Level *level, const HandMadeRoom *room, Random *random)
{
    Grid *grid = &level->grid;
    int start = 0;
    while (!grid_is_open(grid, start)) {
        start++;
    }
    const int *distances = grid_distances(level->scratch, grid, start);
    Box best = {0};
    int least = INT_MAX;
    for (int i = 0; i < (least == INT_MAX ? SITES_TRIED : SITES_COMPARED); i++) {
        int x = random_between(random, 1, grid->width - room->width - 3);
        int y = random_between(random, 1, grid->height - room->height - 3);
        Box site = {x, y, x + room->width + 1, y + room->height + 1};
        int cost = meets_hand_made_room(level, box_inset(site, 1)) ? INT_MAX
                                                                   : damage(grid, distances, site);
        if (cost < least) {
            least = cost;
            best = site;
        }
    }
    if (least == INT_MAX) {
        return false;
    }
    grid_fill(grid, best, CELL_FLOOR);
    grid_fill(grid, box_inset(best, 1), CELL_VOID);
    remove_loose_doors(grid, best);
    // The room may be open on any side, so no exit or lock can rely on the ring's neighbours.
    for (int y = best.top; y <= best.bottom; y++) {
        memset(&level->marks[grid_square(grid, best.left, y)], MARK_TAKEN, (size_t)room->width + 2);
    }
    add_hand_made_room(level, room, box_inset(best, 1));
    return true;
}

// The plan made sure that the room fits as it was drawn.
static const HandMadeRoom *draw_turn(const Level *level, const HandMadeRoom *room)
{
    Random random = level_stream(level, "room's turn");
    bool mirrored = random_one_in(&random, 2) && room->may_mirror;
    int turns = room->may_turn ? random_below(&random, SIDES) : 0;
    bool fits_across =
        room->height + MARGINS <= level->grid.width && room->width + MARGINS <= level->grid.height;
    return turned_room(level->arena, room, fits_across ? turns : turns & ~1, mirrored);
}

Outcome site_hand_made_rooms(Level *level)
{
    const HandMadeRoom *room = level->plan->shape.room;
    if (!room || level->plan->shape.flow) {
        return ACCEPTED;
    }
    Random random = level_stream(level, "room");
    room = draw_turn(level, freestanding_room(level->arena, room));
    return site_room(level, room, &random) ? ACCEPTED : RETRY_NO_SITE;
}
