// `layoutstyle cyclic`, and the built-in patterns in a flow of one's own.
#include "tests/support/flows.h"

#include "core/numbers.h"

TEST(cyclic_levels_have_their_room_count)
{
    static const int COUNTS[] = {8, 15, 40, 200};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        const char *manifest =
            FORMAT("generator 2\nlayoutstyle cyclic\nroom_count %d\ndungeon_depth %d\n", COUNTS[i],
                   400 / COUNTS[i]);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            assert_in_range(sweep.level->rooms.count, COUNTS[i] - 1, COUNTS[i]);
            CHECK(sweep.level->connections.count >= sweep.level->rooms.count);
        }
    }
    assert_contains(refusal_of("generator 2\nlayoutstyle cyclic\nroom_count 201\n"),
                    "limit is 200 rooms");
}

// The fewest passages from the entrance to each room, by none that is barred.
static const int *open_distances(const Level *level)
{
    int *distances = NEW_ARRAY(test_arena, int, level->rooms.count);
    distances[room_named(level, "start") - level->rooms.items] = 1;
    for (size_t round = 0; round < level->rooms.count * level->connections.count; round++) {
        Connection way = level->connections.items[round % level->connections.count];
        for (int back = 0; !way.is_barred && back <= !way.is_one_way; back++) {
            int from = distances[back ? way.other : way.one];
            int *to = &distances[back ? way.one : way.other];
            *to = from && (!*to || from + 1 < *to) ? from + 1 : *to;
        }
    }
    return distances;
}

TEST(most_cyclic_levels_need_a_key_or_a_lever_and_show_the_lock_first)
{
    int locked = 0;
    int lock_first = 0;
    for (Sweep sweep = sweep_of("generator 2\nlayoutstyle cyclic\ndungeon_depth 200\n");
         next_level(&sweep);) {
        const Level *level = sweep.level;
        const int *distances = open_distances(level);
        int to_lock = INT32_MAX;
        int to_key = INT32_MAX;
        for (size_t i = 0; i < level->connections.count; i++) {
            Connection way = level->connections.items[i];
            for (int back = 0; way.is_barred && back < 2; back++) {
                int distance = distances[back ? way.other : way.one];
                to_lock = distance ? min_int(to_lock, distance) : to_lock;
            }
        }
        PlacedList keys = level->layers[LAYER_KEY];
        PlacedList levers = with_role(level, ROLE_LEVER);
        for (size_t i = 0; i < level->rooms.count; i++) {
            bool has_one = count_within(keys, &level->rooms.items[i]) ||
                           count_within(levers, &level->rooms.items[i]);
            to_key = has_one && distances[i] ? min_int(to_key, distances[i]) : to_key;
        }
        if (!distances[room_named(level, "end") - level->rooms.items]) {
            locked++;
            lock_first += to_lock < to_key;
        }
    }
    assert_in_range(locked, 120, 195);
    CHECK(10 * lock_first > 9 * locked);
}

TEST(a_team_can_replace_the_patterns_of_cyclic_levels)
{
    assert_contains(must_run("styles flow").output,
                    "flow gambit (built-in)\n    # A second reward");
    write_file("styles/flows/cyclic.flow", ENDS "start -- end through=cycle\n");
    write_file("styles/flows/cycle.flow",
               ENDS "start -- mine -- end\nstart -- a\na -- end through=arc\n");
    for (Sweep sweep =
             sweep_of("generator 2\nstyles styles\nlayoutstyle cyclic\ndungeon_depth 5\n");
         next_level(&sweep);) {
        CHECK(room_named(sweep.level, "mine/1") && room_named(sweep.level, "a/1"));
    }
}

TEST(patterns_in_a_flow_grow_to_its_room_count_and_else_only_a_little)
{
    static const char FLOW[] = ENDS "start -- end through=two_cycles\n";
    for (Sweep sweep = sweep_of(with_flow(FLOW, "room_count 30\ndungeon_depth 5\n"));
         next_level(&sweep);) {
        assert_in_range(sweep.level->rooms.count, 29, 30);
    }
    for (Sweep sweep = sweep_of(with_flow(FLOW, "dungeon_depth 30\n")); next_level(&sweep);) {
        assert_in_range(sweep.level->rooms.count, 8, 45);
    }
    Sweep sweep = sweep_of(with_flow(ENDS "start -- end via=9\n", "room_count 5\n"));
    CHECK(next_level(&sweep) && sweep.level->rooms.count == 11);
}
