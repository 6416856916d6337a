// Decor that says what a room is for, and a little that gathers in the caves and passages between.
#include "stages/stock/stock.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/layout/layout.h"
#include "stages/stock/course.h"
#include "stages/stock/furnisher.h"
#include "stages/stock/purposes.h"

enum { PLAIN_SET_PERCENT = 55, MOST_MORE_SETS = 120, SQUARES_PER_CLUMP = 40, SQUARES_TRIED = 10 };
enum { LARGE_ROOM = 50, SPOT_PERCENT = 60, ANY_STANDING = STANDINGS };

static void keep_clear(Furnisher *furnisher, int square, int step, int length)
{
    for (int i = 0; i < length; i++) {
        furnisher->plots[square + i * step] = PLOT_KEPT_CLEAR;
    }
}

// From a doorway, a lane runs toward the middle, or right across to a doorway that faces it.
static int lane_length(const Grid *grid, int doorway, int side, int depth)
{
    int facing = doorway - (depth + 1) * grid->steps[side];
    return grid_is_open(grid, facing) ? depth : max_int(1, (depth - 1) / 2);
}

// An open side keeps only its edge clear.
static void keep_lanes_clear(Furnisher *furnisher, Box box)
{
    const Grid *grid = &furnisher->level->grid;
    for (int side = 0; side < SIDES; side++) {
        Box edge = box_edge(box, side, 1);
        for (int i = 0; i < box_depth(box, crossing_side(side)); i++) {
            int square =
                grid_square(grid, edge.left, edge.top) + i * grid->steps[crossing_side(side)];
            int outside = square + grid->steps[side];
            if (grid_is_open(grid, square) && grid_is_open(grid, outside)) {
                keep_clear(furnisher, square, -grid->steps[side],
                           is_narrow(grid, outside)
                               ? lane_length(grid, outside, side, box_depth(box, side))
                               : 1);
            }
        }
    }
}

static void keep_doorways_clear(Furnisher *furnisher)
{
    const Level *level = furnisher->level;
    for (size_t i = 0; i < level->rooms.count; i++) {
        keep_lanes_clear(furnisher, level->rooms.items[i].box);
    }
    PlacedList doors = level->layers[LAYER_DOOR];
    for (size_t i = 0; i < doors.count; i++) {
        int door = grid_square(&level->grid, doors.items[i].at.x, doors.items[i].at.y);
        keep_clear(furnisher, door - 1, 1, 3);
        keep_clear(furnisher, door - level->grid.stride, level->grid.stride, 3);
    }
}

typedef LIST(const Entry *) Entries;

// Those that are meant for the room or, with NULL, those that have no purpose.
static Entries entries_for(const Level *level, const Room *room, Entries reused)
{
    const Style *style = level->plan->styles.decor;
    Entries entries = {reused.items, 0, reused.capacity};
    for (size_t i = 0; i < style->entries.count; i++) {
        const Entry *entry = &style->entries.items[i];
        if (room ? is_meant_for(entry, room) : !entry->placement.purposes.count) {
            PUSH(level->arena, entries, entry);
        }
    }
    return entries;
}

// By weight among those with this standing. NULL if there is none.
static const Entry *draw_entry(Furnisher *furnisher, Entries entries, int standing)
{
    const Entry *drawn = NULL;
    int weights = 0;
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = entries.items[i];
        if (standing == ANY_STANDING || (int)entry->placement.standing == standing) {
            weights += entry->weight;
            drawn = random_below(&furnisher->random, weights) < entry->weight ? entry : drawn;
        }
    }
    return drawn;
}

typedef struct {
    const Room *room;
    Entries own, plain;
} Fittings;

// The room's own set or, where it has none that stands there, now and then a plain one.
static void put_one_set(Furnisher *furnisher, const Fittings *fittings, int standing, int percent)
{
    const Entry *entry = draw_entry(furnisher, fittings->own, standing);
    Box box = fittings->room->box;
    bool is_large = box_width(box) * box_height(box) >= LARGE_ROOM;
    if (!entry && (is_large || !fittings->own.count || standing == AT_CORNER)) {
        entry = draw_entry(furnisher, fittings->plain, standing);
        percent = is_large ? percent : percent * PLAIN_SET_PERCENT / 100;
    }
    if (entry && random_percent(&furnisher->random, percent)) {
        put_set(furnisher, entry, fittings->room);
    }
}

// One set for each standing. What lies loose comes last, to find its place among the rest.
static void furnish_room(Furnisher *furnisher, const Fittings *fittings)
{
    const PlacedList *decor = &furnisher->level->layers[LAYER_DECOR];
    const size_t before = decor->count;
    furnisher->centrepiece = NO_SQUARE;
    int density = furnisher->level->plan->stocking.decor_density;
    for (int standing = AT_CENTRE; standing >= AT_ANY; standing--) {
        put_one_set(furnisher, fittings, standing, min_int(density, 100));
    }
    size_t wanted = before + (decor->count - before) * (size_t)density / 100;
    const Fittings plain = {fittings->room, .plain = fittings->plain};
    for (int i = 0; i < MOST_MORE_SETS && decor->count < wanted; i++) {
        put_one_set(furnisher, i % 2 ? &plain : fittings, i % AT_CENTRE, 100);
    }
}

// A designer's room gets decor on its spots. Without any it is furnished only if it is bare.
static bool dress_hand_made(Furnisher *furnisher, const Room *room, Entries entries)
{
    const Level *level = furnisher->level;
    const HandMadeRoom *own = room->hand_made;
    bool is_dressed =
        own->art || level->plan->quest.sanctum == own || own->width < 3 || own->height < 3;
    for (size_t i = 0; i < own->entities.count; i++) {
        is_dressed = is_dressed || own->entities.items[i].entity->role == ROLE_DECOR;
    }
    for (size_t i = 0; i < own->spots.count; i++) {
        RoomSpot spot = own->spots.items[i];
        int square = spot_square(level, room, spot);
        is_dressed = is_dressed || spot.use == FOR_DECOR;
        if (spot.use == FOR_DECOR && entries.count &&
            random_percent(&furnisher->random, level->plan->stocking.decor_density)) {
            furnisher->plots[square] = PLOT_FREE;
            put_decor(furnisher, draw_entry(furnisher, entries, ANY_STANDING)->entity, square);
        }
    }
    return is_dressed;
}

static void furnish_rooms(Furnisher *furnisher, Entries plain)
{
    const Level *level = furnisher->level;
    Entries own = {0};
    for (size_t i = 0; i < level->rooms.count; i++) {
        const Room *room = &level->rooms.items[i];
        own = entries_for(level, room, own);
        if (!room->hand_made || !dress_hand_made(furnisher, room, own.count ? own : plain)) {
            furnish_room(furnisher, &(Fittings){room, own, plain});
        }
    }
}

// The passages between rooms stay bare, but a maze has nothing else.
static Squares open_ground(const Level *level)
{
    const Course *course = level->course;
    Squares ground = {0};
    for (size_t i = 0; i < course->order.count; i++) {
        int square = course->order.items[i];
        if ((course->room_at[square] == NO_ROOM || level->plan->shape.layout->is_natural) &&
            (!level->rooms.count || !is_narrow(&level->grid, square))) {
            PUSH(level->scratch, ground, square);
        }
    }
    return ground;
}

static void put_clumps(Furnisher *furnisher, Entries entries)
{
    const Level *level = furnisher->level;
    Squares ground = open_ground(level);
    size_t wanted = ground.count * (size_t)level->plan->stocking.decor_density / 100;
    for (size_t i = SQUARES_PER_CLUMP / 2; entries.count && i < wanted; i += SQUARES_PER_CLUMP) {
        const Entry *entry = draw_entry(furnisher, entries, ANY_STANDING);
        // What lies anywhere still gathers at the walls.
        Standing start = entry->placement.standing ? entry->placement.standing : AT_WALL;
        for (int tries = 0; tries < SQUARES_TRIED; tries++) {
            int square = ground.items[random_below(&furnisher->random, (int)ground.count)];
            if (suits_standing(&level->grid, square, start)) {
                put_clump(furnisher, entry, square);
                break;
            }
        }
    }
}

// For `decoroptions`, and for the spots of a superblock's pieces.
static void scatter(Furnisher *furnisher)
{
    const Level *level = furnisher->level;
    const LevelPlan *plan = level->plan;
    Squares floor =
        level_keep_spots(level, level_free_squares(level, MARK_TAKEN | MARK_ORNAMENT), SPOT_PROP);
    int percent = max_int(plan->decor_percent, level->spots ? SPOT_PERCENT : 0);
    size_t count = (floor.count * (size_t)(percent * plan->stocking.decor_density) + 9999) / 10000;
    while (count-- && floor.count) {
        int square = squares_take(&floor, &furnisher->random);
        put_decor(furnisher, style_draw(plan->styles.decor, &furnisher->random)->entity, square);
    }
}

void place_furnishings(Level *level)
{
    const Style *style = level->plan->styles.decor;
    if (!style) {
        return;
    }
    Furnisher furnisher = {level, level_stream(level, "decor"),
                           .plots = NEW_ARRAY(level->arena, uint8_t, level->grid.size)};
    if (level->spots || level->plan->stocking.scatters_decor) {
        scatter(&furnisher);
        return;
    }
    keep_doorways_clear(&furnisher);
    Entries plain = entries_for(level, NULL, (Entries){0});
    furnish_rooms(&furnisher, plain);
    // Or a level without rooms would have nothing of a style that is all for rooms.
    bool takes_all = !level->rooms.count && !plain.count;
    for (size_t i = 0; takes_all && i < style->entries.count; i++) {
        PUSH(level->arena, plain, &style->entries.items[i]);
    }
    put_clumps(&furnisher, plain);
}
