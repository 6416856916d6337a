// What the treasure options ask for is there, in a form that works in the game.
#include "tests/support/levels.h"

#include <stdlib.h>

#define MEDIUM "xsize 30\nysize 30\ncount 40\n"

static const Object *item_of_type(const Object *holder, int type)
{
    for (size_t i = 0; i < holder->inventory.count; i++) {
        if (holder->inventory.items[i]->traits.type == type) {
            return holder->inventory.items[i];
        }
    }
    return NULL;
}

static const Object *trap_in(const Object *chest)
{
    const Object *rune = item_of_type(chest, TYPE_RUNE);
    return rune ? rune : item_of_type(chest, TYPE_TRAP);
}

// Those of a layer's objects that are, or carry, a key with this code.
static void find_keys(const Sweep *sweep, Layer layer, const char *code, Points *keys)
{
    PlacedList objects = sweep->level->layers[layer];
    for (size_t i = 0; i < objects.count; i++) {
        const Object *object = object_of(objects.items[i].entity);
        for (size_t item = 0; item <= object->inventory.count; item++) {
            const Traits *traits =
                item ? &object->inventory.items[item - 1]->traits : &object->traits;
            if (traits->type == TYPE_SPECIAL_KEY && text_equal(traits->slaying, code)) {
                PUSH(sweep->arena, *keys, objects.items[i].at);
            }
        }
    }
}

// How many of a lock's keys lie on the squares `reached`, and how many elsewhere.
static void check_keys(const Sweep *sweep, const Object *lock, const bool *reached, size_t near,
                       size_t far)
{
    Points keys = {0};
    find_keys(sweep, LAYER_MONSTER, lock->traits.slaying, &keys);
    find_keys(sweep, LAYER_KEY, lock->traits.slaying, &keys);
    size_t within_reach = 0;
    for (size_t i = 0; i < keys.count; i++) {
        within_reach += reached[grid_square(sweep->grid, keys.items[i].x, keys.items[i].y)];
    }
    assert_int_equal(within_reach, near);
    assert_int_equal(keys.count - within_reach, far);
}

static PlacedList guards_of(const Sweep *sweep)
{
    PlacedList doors = sweep->level->layers[LAYER_DOOR];
    PlacedList guards = {0};
    for (size_t i = 0; i < doors.count; i++) {
        const Object *door = object_of(doors.items[i].entity);
        if (door->traits.type == TYPE_LOCKED_DOOR || object_field(door, HIDDEN_DOOR_FIELD)) {
            PUSH(sweep->arena, guards, doors.items[i]);
        }
    }
    return guards;
}

// The squares that a player comes to without passing a locked or hidden door.
static const bool *unguarded_squares(const Sweep *sweep)
{
    Grid grid = *sweep->grid;
    grid.cells = arena_copy(sweep->arena, grid.cells, (size_t)grid.size);
    PlacedList guards = guards_of(sweep);
    for (size_t i = 0; i < guards.count; i++) {
        grid_set(&grid, guards.items[i].at.x, guards.items[i].at.y, CELL_WALL);
    }
    return flood(sweep->arena, &grid, way_of(sweep, WAY_BACK), FLOORS | DOORS);
}

static void check_doors(const Sweep *sweep, unsigned asked, const bool *unguarded)
{
    PlacedList guards = guards_of(sweep);
    CHECK(!guards.count == !(asked & (TREASURE_HIDDEN | TREASURE_DOORED)));
    for (size_t i = 0; i < guards.count; i++) {
        const Object *door = object_of(guards.items[i].entity);
        CHECK(!object_field(door, HIDDEN_DOOR_FIELD) == !(asked & TREASURE_HIDDEN));
        assert_int_equal(door->traits.type, asked & TREASURE_DOORED ? TYPE_LOCKED_DOOR : TYPE_DOOR);
        if (asked & TREASURE_DOORED) {
            check_keys(sweep, door, unguarded, 1, 1);
        }
    }
}

static void check_chest(const Sweep *sweep, Placed placed, unsigned asked, const bool *unguarded)
{
    const Object *chest = object_of(placed.entity);
    CHECK(unguarded[grid_square(sweep->grid, placed.at.x, placed.at.y)] ==
          !(asked & (TREASURE_HIDDEN | TREASURE_DOORED)));
    if (asked & TREASURE_KEYED) {
        // The game locks only a container, and springs traps only in the other kind of chest.
        CHECK(chest->traits.type == TYPE_CONTAINER && chest->traits.slaying);
        CHECK(object_has(chest, TRAIT_FIXED) && !trap_in(chest));
        check_keys(sweep, chest, unguarded, 1, 0);
        chest = item_of_type(chest, TYPE_TREASURE);
    }
    CHECK(chest && chest->traits.type == TYPE_TREASURE && !chest->traits.slaying);
    const Object *trap = trap_in(chest);
    CHECK(!trap == !(asked & TREASURE_TRAPPED));
    CHECK(!trap ||
          (trap->traits.level >= 1 && trap->traits.level * 2 < sweep->plan.difficulty * 3));
    CHECK(chest->inventory.count > (trap ? 1U : 0U) ||
          (chest->traits.hp > 0 && !text_equal(chest->traits.treasure_list, "none")));
}

TEST(every_level_has_just_what_its_options_ask_for)
{
    for (unsigned options = 1; options < 128; options++) {
        unsigned asked = options & TREASURE_CONCENTRATED ? options : 0;
        const char *manifest = FORMAT("treasureoptions %u\ncount %d\nxsize 10..34\nysize 10..34\n"
                                      "expand2x 0..1\ndifficulty 1..12\nrandom_seed %u\n",
                                      options, asked ? 50 : 4, options);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            const bool *unguarded = unguarded_squares(&sweep);
            PlacedList chests = sweep.level->layers[LAYER_CHEST];
            CHECK(chests.count > 0 && (!asked || chests.count <= 3));
            check_doors(&sweep, asked, unguarded);
            for (size_t i = 0; i < chests.count; i++) {
                check_chest(&sweep, chests.items[i], asked, unguarded);
            }
        }
    }
}

TEST(keys_go_to_monsters_where_there_are_some_that_would_drop_them)
{
    write_file("own/monsterstyles/spawners.style", "orc generator=1\norc is_used_up=1\n");
    const char *const styles[] = {"humanoid", "none", "spawners"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        const char *manifest =
            FORMAT(MEDIUM "styles own\ntreasureoptions 5\nmonsterstyle %s\n", styles[i]);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            assert_int_equal(sweep.level->layers[LAYER_KEY].count,
                             i ? sweep.level->layers[LAYER_CHEST].count : 0);
        }
    }
}

TEST(no_two_locks_in_a_pack_share_a_code)
{
    Table codes = {0};
    for (Sweep sweep = sweep_of(MEDIUM "dungeon_depth 5\ntreasureoptions 13\n");
         next_level(&sweep);) {
        PlacedList chests = sweep.level->layers[LAYER_CHEST];
        for (size_t i = 0; i < chests.count; i++) {
            CHECK(table_add(test_arena, &codes,
                            FORMAT("%s", object_of(chests.items[i].entity)->traits.slaying)));
        }
        CHECK(
            table_add(test_arena, &codes,
                      FORMAT("%s", object_of(guards_of(&sweep).items[0].entity)->traits.slaying)));
    }
}

TEST(a_hidden_door_has_the_face_of_the_wall_piece_that_belongs_there)
{
    write_file("own/wallstyles/plain.style", "wall_0\n");
    for (Sweep sweep = sweep_of(MEDIUM "styles own\nwallstyle plain\ntreasureoptions 3\n");
         next_level(&sweep);) {
        PlacedList guards = guards_of(&sweep);
        CHECK(guards.count > 0);
        for (size_t i = 0; i < guards.count; i++) {
            // These faces are numbered by their neighbours, clockwise from 1 above.
            const Point around[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
            Point at = guards.items[i].at;
            unsigned sum = 0;
            for (unsigned side = 0; side < COUNT_OF(around); side++) {
                Cell cell = grid_get(sweep.grid, at.x + around[side].x, at.y + around[side].y);
                sum |= cell == CELL_FLOOR ? 0 : 1U << side;
            }
            assert_string_equal(object_of(guards.items[i].entity)->traits.face,
                                FORMAT("wall_%X.111", sum));
            assert_string_equal(object_of(guards.items[i].entity)->traits.name, "wall");
        }
    }
}

TEST(in_onions_and_spirals_the_doors_guard_the_way_on_too)
{
    for (Sweep sweep =
             sweep_of(MEDIUM "layoutstyle onion spiral\ntreasureoptions 9\ndoorstyle none\n");
         next_level(&sweep);) {
        CHECK(!unguarded_squares(&sweep)[sweep.level->ports.items[WAY_ON].square]);
    }
}

// Counts the rolls of a treasure list, which the chests carry as their hit points.
static int amount_with(int options)
{
    int amount = 0;
    const char *manifest =
        FORMAT(MEDIUM "treasurestyle chest\ndifficulty 9\ntreasureoptions %d\n", options);
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        PlacedList chests = sweep.level->layers[LAYER_CHEST];
        CHECK((int)chests.count * 15 < count_cells(sweep.grid, FLOORS));
        for (size_t i = 0; i < chests.count; i++) {
            assert_string_equal(object_of(chests.items[i].entity)->traits.treasure_list, "chest");
            amount += object_of(chests.items[i].entity)->traits.hp;
        }
    }
    return amount;
}

TEST(sparse_halves_the_treasure_rich_doubles_it_and_both_cancel_out)
{
    int usual = amount_with(TREASURE_SPARSE | TREASURE_RICH);
    assert_in_range(amount_with(TREASURE_CONCENTRATED), usual * 9 / 10, usual * 11 / 10);
    assert_int_equal(amount_with(TREASURE_RICH), 2 * usual);
    assert_in_range(amount_with(TREASURE_SPARSE), usual * 4 / 10, usual / 2);
}

TEST(trap_chance_is_the_percent_of_scattered_chests)
{
    for (int chance = 0; chance <= 100; chance += 50) {
        int64_t chests = 0;
        int64_t traps = 0;
        const char *manifest = FORMAT(
            MEDIUM "treasureoptions rich\ndifficulty 9\ndecorstyle none\ntrap_chance %d\n", chance);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            chests += sweep.built.figures.of[FIGURE_CHESTS];
            traps += sweep.built.figures.of[FIGURE_TRAPS];
        }
        CHECK(chests > 300 &&
              llabs(100 * traps - chance * chests) <= (chance == 50 ? 8 * chests : 0));
    }
}

TEST(a_treasure_style_fixes_the_contents_in_a_chest_or_on_the_floor)
{
    write_file("own/treasurestyles/fruit.style", "apple nrof=3\n");
    const char *manifest =
        "styles own\ntreasurestyle fruit\ntreasureoptions 1\ncount 10\ncheststyle standard\n";
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        const Object *chest = object_of(sweep.level->layers[LAYER_CHEST].items[0].entity);
        assert_string_equal(chest->traits.treasure_list, "none");
        assert_string_equal(chest->inventory.items[0]->archetype->name, "apple");
        assert_int_equal(chest->inventory.items[0]->traits.count, 3);
    }
    for (Sweep sweep = sweep_of(replaced(manifest, "standard", "none")); next_level(&sweep);) {
        assert_string_equal(
            object_of(sweep.level->layers[LAYER_CHEST].items[0].entity)->archetype->name, "apple");
    }
}

TEST(a_list_of_the_games_is_carried_by_the_chest)
{
    Sweep sweep = sweep_of_plan(
        plan_of("treasureoptions 1\n[chain a]\n[chain b]\ntreasurestyle Balrog\n", need_game()));
    const char *const lists[] = {"chest", "Balrog"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        CHECK(next_level(&sweep));
        assert_string_equal(
            object_of(sweep.level->layers[LAYER_CHEST].items[0].entity)->traits.treasure_list,
            lists[i]);
    }
}
