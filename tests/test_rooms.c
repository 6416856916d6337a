// A level's rooms, their connections, and the heights of its squares.
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "core/groups.h"
#include "model/rooms.h"
#include "stages/layout/layout.h"
#include "stages/layout/room_site.h"

static const char *const WITH_ROOMS[] = {"onion",      "rogue",  "snake",  "squarespiral",
                                         "corridored", "warren", "digger", "crawl"};

static void check_boxes(const Level *level)
{
    Rooms rooms = level->rooms;
    for (size_t i = 0; i < rooms.count; i++) {
        Box box = rooms.items[i].box;
        CHECK(box_within(box, grid_box(&level->grid)));
        CHECK((rooms.items[i].hand_made != NULL) == (i < hand_made_rooms(level).count));
        for (size_t j = 0; j < i; j++) {
            CHECK(!boxes_overlap(box_inset(box, -1), rooms.items[j].box));
        }
        for (int side = 0; !rooms.items[i].hand_made && side < SIDES; side++) {
            CHECK(box_depth(box, side) >= 2);
            CHECK(!box_holds(&level->grid, box_edge(box, side, 1), CELL_VOID, CELL_WALL));
        }
    }
}

// Whether a walk leads from one room to the other, with all the other rooms walled up.
static bool are_joined(const Level *level, size_t one, size_t other)
{
    Arena *arena = arena_child(test_arena);
    Grid grid = level->grid;
    grid.cells = arena_copy(arena, grid.cells, (size_t)grid.size);
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (i != one && i != other) {
            grid_fill(&grid, level->rooms.items[i].box, CELL_WALL);
        }
    }
    Squares waiting = {0};
    for (int square = 0; square < grid.size; square++) {
        if (box_contains(level->rooms.items[one].box, grid_point(&grid, square))) {
            PUSH(arena, waiting, square);
        }
    }
    bool joined = false;
    while (waiting.count && !joined) {
        int square = waiting.items[--waiting.count];
        Point at = grid_point(&grid, square);
        if (grid_contains(&grid, at) && grid.cells[square] != CELL_WALL &&
            grid.cells[square] != CELL_DEEP) {
            joined = box_contains(level->rooms.items[other].box, at);
            grid.cells[square] = CELL_WALL;
            for (int side = 0; side < SIDES; side++) {
                PUSH(arena, waiting, square + grid.steps[side]);
            }
        }
    }
    arena_free(arena);
    return joined;
}

static int times_connected(const Level *level, size_t one, size_t other)
{
    int times = 0;
    for (size_t i = 0; i < level->connections.count; i++) {
        Connection connection = level->connections.items[i];
        times += connection.one == (int)one && connection.other == (int)other;
        times += connection.one == (int)other && connection.other == (int)one;
    }
    return times;
}

static void check_connections(Level *level)
{
    connect_rooms(level);
    if (!level->rooms.count) {
        assert_int_equal(level->connections.count, 0);
        return;
    }
    Groups linked = {0};
    for (size_t room = 0; room < level->rooms.count; room++) {
        groups_add(test_arena, &linked);
    }
    for (size_t i = 0; i < level->connections.count; i++) {
        groups_join(&linked, level->connections.items[i].one, level->connections.items[i].other);
    }
    size_t pairs = 0;
    for (size_t other = 0; other < level->rooms.count; other++) {
        for (size_t one = 0; one < other; one++) {
            bool joined = are_joined(level, one, other);
            int times = times_connected(level, one, other);
            CHECK(times <= joined);
            CHECK(!joined || groups_find(&linked, (int)one) == groups_find(&linked, (int)other));
            pairs += (size_t)times;
        }
    }
    CHECK(level->connections.count == pairs);
}

static bool has_room_at(const Level *level, Box box)
{
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (!memcmp(&level->rooms.items[i].box, &box, sizeof box)) {
            return true;
        }
    }
    return false;
}

// A box that is a square off, or was not flipped with the grid, would take in some wall.
static void check_bare_rooms(const Level *level)
{
    check_boxes(level);
    for (size_t i = 0; i < level->rooms.count; i++) {
        Box box = level->rooms.items[i].box;
        CHECK(box_is_floor(&level->grid, box));
        Images images = images_of(level, box);
        for (int image = 0; image < images.count; image++) {
            CHECK(has_room_at(level, images.boxes[image]));
        }
        // Only a crawl's halls may lie open along a whole side.
        for (int side = 0; level->plan->shape.layout != &CRAWL &&
                           level->plan->shape.layout != &ROGUE && side < SIDES;
             side++) {
            CHECK(box_depth(box, crossing_side(side)) <= 3 ||
                  !box_is_floor(&level->grid, box_beside(box, side, 1)));
        }
    }
}

TEST(rooms_follow_their_squares_through_every_symmetry_and_doubling)
{
    for (size_t i = 0; i < COUNT_OF(WITH_ROOMS); i++) {
        for (int form = 0; form < 8; form++) {
            size_t rooms = 0;
            const char *manifest =
                FORMAT("layoutstyle %s\nsymmetry %d\nexpand2x %d\nxsize 25..60\nysize 25..60\n"
                       "dungeon_depth 12\ntreasurestyle none\n%s",
                       WITH_ROOMS[i], 1 + form / 2, form % 2,
                       text_equal(WITH_ROOMS[i], "rogue") ? "layoutoptions1 1\n" : "");
            for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
                check_bare_rooms(sweep.level);
                rooms += sweep.level->rooms.count;
            }
            CHECK(rooms > 0);
        }
    }
}

TEST(rooms_reach_the_edge_of_a_level_with_no_outer_wall)
{
    for (Sweep sweep = sweep_of("layoutstyle onion\nlayoutoptions1 80\ndungeon_depth 8\nsymmetry "
                                "1\ntreasurestyle none\n");
         next_level(&sweep);) {
        CHECK(sweep.level->rooms.count == 1 && has_room_at(sweep.level, grid_box(sweep.grid)));
    }
}

TEST(a_level_without_walls_has_no_drawn_rooms)
{
    for (Sweep sweep = sweep_of("layoutstyle rogue\nwallstyle none\nroom camp\ndungeon_depth 4\n");
         next_level(&sweep);) {
        CHECK(sweep.level->rooms.count == 1 && sweep.level->rooms.items[0].hand_made);
    }
}

TEST(rooms_give_way_to_masonry_and_hand_made_rooms_and_are_connected_as_the_squares_are)
{
    Strings names = layout_names(test_arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *extras = layout_named(names.items[i])->has_fixed_walls
                                 ? ""
                                 : "special_rooms 70\nornamentstyle aztec crypt none\nexpand2x "
                                   "0..1\nquest seals 2 boss\n";
        const char *manifest =
            FORMAT("generator %d\nlayoutstyle %s\nxsize 28..40\nysize 28..36\ndungeon_depth 12\n%s",
                   layout_named(names.items[i])->first_generator ? 2 : 1, names.items[i], extras);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            Rooms hand_made = hand_made_rooms(sweep.level);
            CHECK(hand_made.count == (sweep.plan.shape.room != NULL));
            CHECK(!hand_made.count || hand_made.items[0].hand_made == sweep.plan.shape.room);
            check_boxes(sweep.level);
            check_connections(&sweep.built.level);
        }
    }
}

TEST(a_level_holds_several_hand_made_rooms)
{
    LevelPlans plans =
        level_plans("layoutstyle corridored\nroom camp\nxsize 45\nysize 45\ndungeon_depth 10\n");
    for (size_t i = 0; i < plans.count; i++) {
        Level level = {.arena = test_arena,
                       .scratch = test_arena,
                       .plan = &plans.items[i],
                       .seed = plans.items[i].seed};
        CHECK(draw_layout(&level) == ACCEPTED);
        Random random = level_stream(&level, "room");
        for (int added = 0; added < 4; added++) {
            CHECK(site_room(&level, level.plan->shape.room, &random));
        }
        Rooms rooms = hand_made_rooms(&level);
        assert_int_equal(rooms.count, 4);
        for (size_t room = 0; room < rooms.count; room++) {
            CHECK(box_holds(&level.grid, rooms.items[room].box, CELL_VOID, CELL_VOID));
        }
        check_boxes(&level);
    }
}

TEST(a_room_in_the_way_keeps_its_largest_part_or_is_dropped)
{
    Level level = {.arena = test_arena,
                   .scratch = test_arena,
                   .grid = grid_new(test_arena, 20, 12, CELL_FLOOR)};
    add_drawn_room(&level, (Box){1, 1, 9, 9});
    add_drawn_room(&level, (Box){11, 2, 13, 4});
    add_hand_made_room(&level, &(HandMadeRoom){0}, (Box){8, 2, 11, 4});
    assert_int_equal(level.rooms.count, 2);
    CHECK(has_room_at(&level, (Box){1, 1, 6, 9}));
}

TEST(the_rooms_along_a_passage_are_connected_in_a_row_and_a_second_way_adds_a_cycle)
{
    Level level = {
        .arena = test_arena, .scratch = test_arena, .grid = grid_new(test_arena, 17, 9, CELL_WALL)};
    grid_fill(&level.grid, (Box){1, 1, 15, 1}, CELL_FLOOR);
    for (int x = 1; x < 17; x += 4) {
        add_drawn_room(&level, (Box){x, 3, x + 2, 5});
        grid_fill(&level.grid, (Box){x, 3, x + 2, 5}, CELL_FLOOR);
        grid_set(&level.grid, x, 2, CELL_DOOR);
    }
    grid_fill(&level.grid, (Box){1, 7, 15, 7}, CELL_FLOOR);
    grid_set(&level.grid, 1, 6, CELL_DOOR);
    grid_set(&level.grid, 15, 6, CELL_DOOR);
    connect_rooms(&level);
    assert_int_equal(level.connections.count, 4);
    for (size_t room = 1; room < 4; room++) {
        assert_int_equal(times_connected(&level, room - 1, room), 1);
    }
    assert_int_equal(times_connected(&level, 0, 3), 1);
}

TEST(the_connections_that_a_layout_gave_are_kept)
{
    Level level = {.arena = test_arena,
                   .scratch = test_arena,
                   .grid = grid_new(test_arena, 12, 4, CELL_FLOOR)};
    for (int x = 0; x < 12; x += 4) {
        add_drawn_room(&level, (Box){x, 1, x + 2, 2});
    }
    PUSH(test_arena, level.connections, (Connection){.one = 0, .other = 2});
    connect_rooms(&level);
    assert_int_equal(level.connections.count, 1);
}

TEST(a_superblock_level_has_heights_and_a_level_room_for_each_dead_end)
{
    int highest = 0;
    for (Sweep sweep = sweep_of("layoutstyle superblock\nramps 100\ndungeon_depth 10\n");
         next_level(&sweep);) {
        const Level *level = sweep.level;
        const Room *room = level->rooms.items;
        for (size_t i = 0; i < level->pieces.count; i++) {
            const Piece *piece = &level->pieces.items[i];
            if (count_gates(piece->gates) == 1) {
                int height = level->heights[grid_square(sweep.grid, room->box.left, room->box.top)];
                CHECK(box_is_floor(sweep.grid, box_edge(room->box, NORTH, 1)));
                CHECK(height == piece->elevation * BLOCK_LENGTH);
                highest = height > highest ? height : highest;
                room++;
            }
        }
        CHECK(room == level->rooms.items + level->rooms.count);
    }
    CHECK(highest > 0);
    for (Sweep sweep = sweep_of("dungeon_depth 1\n"); next_level(&sweep);) {
        CHECK(!sweep.level->heights);
    }
}
