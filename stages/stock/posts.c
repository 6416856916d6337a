#include "stages/stock/posts.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/stock/purposes.h"

enum { CALM_STEPS = 5, ROOMY_NEIGHBOURS = 5 };

static void add_post(const Level *level, Posts *posts, PostKind kind, int square)
{
    if (level->course->distances[square] != UNREACHED) {
        Squares *squares = &posts->at[stretch_of(level->course, square)][kind];
        PUSH(level->arena, *squares, square);
    }
}

static void post_guards(const Level *level, Posts *posts)
{
    static const Layer LAYERS_OF_KEYS[] = {LAYER_ROOM, LAYER_FIXTURE, LAYER_KEY};
    for (size_t l = 0; l < COUNT_OF(LAYERS_OF_KEYS); l++) {
        PlacedList list = level->layers[LAYERS_OF_KEYS[l]];
        for (size_t i = 0; i < list.count; i++) {
            Placed placed = list.items[i];
            if (placed.entity->role == ROLE_KEY || placed.entity->role == ROLE_LEVER) {
                add_post(level, posts, POST_GUARD,
                         grid_square(&level->grid, placed.at.x, placed.at.y));
            }
        }
    }
    for (size_t i = 0; i < level->hoards.count; i++) {
        add_post(level, posts, POST_GUARD, level->hoards.items[i].square);
    }
    for (size_t i = 0; i < level->course->prizes.count; i++) {
        Prize prize = level->course->prizes.items[i];
        add_post(level, posts, prize.is_guarded ? POST_GUARD : POST_ROOM, prize.square);
    }
    add_post(level, posts, POST_GUARD, level->ports.items[WAY_ON].square);
}

// Off the walls, where there is space.
static int somewhere_in(const Level *level, const Room *room, Random *random)
{
    Box box = box_inset(room->box, min_int(box_width(room->box), box_height(room->box)) > 2);
    int x = random_between(random, box.left, box.right);
    int y = random_between(random, box.top, box.bottom);
    return grid_get(&level->grid, x, y) >= CELL_FLOOR ? grid_square(&level->grid, x, y)
                                                      : room_middle(level, room);
}

static void post_in_room(const Level *level, Posts *posts, const Room *room, Random *random)
{
    Purpose purpose = purpose_of(room);
    PostKind kind = purpose == PURPOSE_BOSS    ? POST_BOSS
                    : purpose == PURPOSE_FIGHT ? POST_GUARD
                                               : POST_ROOM;
    bool has_spot = false;
    for (size_t i = 0; room->hand_made && i < room->hand_made->spots.count; i++) {
        RoomSpot spot = room->hand_made->spots.items[i];
        if (spot.use == FOR_MONSTER) {
            add_post(level, posts, has_spot || kind != POST_BOSS ? POST_GUARD : kind,
                     spot_square(level, room, spot));
            has_spot = true;
        }
    }
    if (!has_spot) {
        add_post(level, posts, kind,
                 kind == POST_BOSS ? room_middle(level, room) : somewhere_in(level, room, random));
    }
}

static int step_back(const Level *level, int square)
{
    const int *distances = level->course->distances;
    int side = 0;
    while (distances[square + level->grid.steps[side]] != distances[square] - 1) {
        side++;
    }
    return square + level->grid.steps[side];
}

// Where the shortest way on comes out of a door or a narrow passage into the open.
static void post_at_chokepoints(const Level *level, Posts *posts)
{
    const Grid *grid = &level->grid;
    for (int square = level->ports.items[WAY_ON].square; level->course->distances[square] > 0;) {
        int before = step_back(level, square);
        if (is_narrow(grid, before) && open_neighbours(grid, square) >= ROOMY_NEIGHBOURS) {
            add_post(level, posts, POST_CHOKEPOINT, square);
        }
        square = before;
    }
}

Posts find_posts(const Level *level)
{
    Posts posts = {0};
    Random random = level_stream(level, "posts");
    post_guards(level, &posts);
    for (size_t i = 0; i < level->rooms.count; i++) {
        post_in_room(level, &posts, &level->rooms.items[i], &random);
    }
    post_at_chokepoints(level, &posts);
    return posts;
}

// A layout's hall may be most of its level, and then only the way in is calm.
static bool is_without_monsters(const Level *level, const Room *room)
{
    Purpose purpose = purpose_of(room);
    size_t area = (size_t)box_width(room->box) * (size_t)box_height(room->box);
    return (purpose == PURPOSE_ENTRANCE || purpose == PURPOSE_REST || purpose == PURPOSE_SHOP ||
            (purpose == PURPOSE_TRAPS && level->plan->styles.traps)) &&
           (room->name || area <= level->course->order.count / 4);
}

static void forbid_monsters(Course *course, int square)
{
    course->uses[square] &= (uint8_t) ~(1U << FOR_MONSTER);
}

void keep_calm(Level *level)
{
    Course *course = level->course;
    Squares order = course->order;
    int steps = min_int(CALM_STEPS, course->distances[order.items[order.count - 1]] / 3);
    for (size_t i = 0; i < order.count && course->distances[order.items[i]] <= steps; i++) {
        forbid_monsters(course, order.items[i]);
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        const Room *room = &level->rooms.items[i];
        if (!room->hand_made && !level->spots && purpose_of(room) != PURPOSE_BOSS) {
            forbid_monsters(course, room_middle(level, room));
        }
        Box box = room->box;
        bool is_calm = is_without_monsters(level, room);
        for (int y = box.top; is_calm && y <= box.bottom; y++) {
            for (int x = box.left; x <= box.right; x++) {
                forbid_monsters(course, grid_square(&level->grid, x, y));
            }
        }
    }
}
