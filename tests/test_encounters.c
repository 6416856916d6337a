// Generator 2's monsters and loot: how much there is, and where.
#include "tests/support/kits.h"
#include "tests/support/levels.h"

#include "core/flood.h"

#include <stdlib.h>

#define EVERY_LAYOUT                                                                               \
    "layoutstyle onion maze spiral rogue snake squarespiral corridored warren digger patchwork "   \
    "wallcrawler crawl cave cyclic\n"

static int square_of(const Sweep *sweep, Point at)
{
    return grid_square(sweep->grid, at.x, at.y);
}

static int steps_between(Point one, Point other)
{
    int across = abs(one.x - other.x);
    int down = abs(one.y - other.y);
    return across > down ? across : down;
}

static int count_near(PlacedList list, Point at, int steps)
{
    int count = 0;
    for (size_t i = 0; i < list.count; i++) {
        count += steps_between(list.items[i].at, at) <= steps;
    }
    return count;
}

static int64_t total_of(const char *manifest, Figure figure)
{
    int64_t total = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        total += sweep.built.figures.of[figure];
    }
    return total;
}

static const char *with_monsters(const char *style, const char *keys)
{
    write_file("styles/monsterstyles/own.style", style);
    return FORMAT("generator 2\nstyles styles\nmonsterstyle own\n%s", keys);
}

TEST(the_monsters_meet_the_threat_within_a_tenth)
{
    const char *manifest =
        "generator 2\n" EVERY_LAYOUT "dungeon_depth 40\ndifficulty 1..4\nthreat 900\n"
        "threat_increase 1500\npacing rising waves even\nspecial_rooms 0\n"
        "[chain a]\nmonsterstyle humanoid\n[chain b]\nmonsterstyle undead\n"
        "[chain c]\nmonsterstyle animal\n";
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        int64_t wanted = 900 + 1500 * (sweep.plan.difficulty - 1);
        CHECK(llabs(sweep.built.figures.of[FIGURE_THREAT] - wanted) <= wanted / 10);
    }
}

TEST(fifteen_monsters_are_asked_for_and_fifteen_come)
{
    const char *manifest = with_monsters("orc exp=1\n", "threat 15\ndungeon_depth 20\n");
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_int_equal(sweep.built.figures.of[FIGURE_MONSTERS], 15);
    }
    assert_int_equal(total_of("generator 2\nthreat 0\nside_dungeons 100\n", FIGURE_MONSTERS), 0);
}

// Any first monster but an orc leaves a remainder that nothing adds up to.
TEST(a_total_that_few_sums_reach_is_met)
{
    const char *manifest =
        with_monsters("9 ogre exp=70\n1 orc exp=50\n", "threat 100\ndungeon_depth 20\n");
    assert_int_equal(total_of(manifest, FIGURE_THREAT), 20 * 100);
}

TEST(a_threat_that_cannot_be_met_is_warned_of_with_its_cause)
{
    Result result = bake_text(with_monsters("orc exp=50\n", "threat 20\n"), "p/");
    assert_contains(result.messages, ":4: warning: some levels miss their threat by more than 10%: "
                                     "their monsters are too strong");
    result = bake_text(with_monsters("orc exp=1\n", "threat 2000000000\n"), "p/");
    assert_contains(result.messages, "no room for so many monsters");
    assert_lacks(bake_text(with_monsters("orc exp=1\n", "threat 20\n"), "p/").messages, "threat");
}

// The threat on each 1,000 squares whose distance is in one of `parts` equal parts of the longest.
static int64_t density_in(const Sweep *sweep, int part, int parts)
{
    const int *distances =
        grid_distances(sweep->arena, sweep->grid, square_of(sweep, way_of(sweep, WAY_BACK)));
    int end = 1;
    for (int square = 0; square < sweep->grid->size; square++) {
        end = distances[square] >= end ? distances[square] + 1 : end;
    }
    int64_t squares = 0;
    for (int square = 0; square < sweep->grid->size; square++) {
        squares += distances[square] >= 0 && distances[square] * parts / end == part;
    }
    int64_t threat = 0;
    PlacedList monsters = sweep->level->layers[LAYER_MONSTER];
    for (size_t i = 0; i < monsters.count; i++) {
        int distance = distances[square_of(sweep, monsters.items[i].at)];
        threat += distance * parts / end == part ? monsters.items[i].entity->threat : 0;
    }
    CHECK(squares > 0);
    return 1000 * threat / squares;
}

TEST(with_rising_pacing_the_far_third_has_twice_the_threat_a_square)
{
    for (Sweep sweep =
             sweep_of("generator 2\n" EVERY_LAYOUT "dungeon_depth 12\n[chain a]\ncount 8\n");
         next_level(&sweep);) {
        CHECK(density_in(&sweep, 2, 3) >= 2 * density_in(&sweep, 0, 3));
        CHECK(sweep.built.figures.of[FIGURE_MONSTERS] >= 2);
        Point entry = way_of(&sweep, WAY_BACK);
        assert_int_equal(count_near(sweep.level->layers[LAYER_MONSTER], entry, 1), 0);
    }
}

// A snake is one passage, so equal parts of its length have equal floor.
static void sum_densities(const char *pacing, int64_t densities[6])
{
    const char *keys = FORMAT("pacing %s\nlayoutstyle snake\nsymmetry 1\nthreat 60\n"
                              "dungeon_depth 12\n",
                              pacing);
    for (Sweep sweep = sweep_of(with_monsters("orc exp=1\n", keys)); next_level(&sweep);) {
        for (int part = 0; part < 6; part++) {
            densities[part] += density_in(&sweep, part, 6);
        }
    }
}

TEST(waves_rise_and_fall_and_even_pacing_is_even)
{
    int64_t waves[6] = {0};
    int64_t even[6] = {0};
    sum_densities("waves", waves);
    sum_densities("Even", even);
    for (int part = 0; part < 6; part += 2) {
        CHECK(waves[part + 1] > 2 * waves[part]);
    }
    // The first part has the entrance, which is calm whatever the pacing.
    for (int part = 1; part < 5; part++) {
        CHECK(2 * even[part] < 3 * even[5] && 2 * even[5] < 3 * even[part]);
    }
    assert_contains(refusal_of("generator 2\npacing wave\n"), ":2: unknown pacing 'wave'");
}

TEST(monsters_stand_in_groups_of_their_own_size)
{
    const char *manifest = with_monsters("orc exp=1 group=4\nogre exp=1 group=1\n",
                                         "layoutstyle digger\nthreat 30\ndungeon_depth 20\n");
    int orcs = 0;
    int in_company = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        PlacedList monsters = sweep.level->layers[LAYER_MONSTER];
        for (size_t i = 0; i < monsters.count; i++) {
            bool is_orc = text_equal(monsters.items[i].entity->kind, "orc");
            orcs += is_orc;
            in_company += is_orc && count_near(monsters, monsters.items[i].at, 3) >= 4;
        }
    }
    CHECK(orcs > 300 && in_company * 100 >= orcs * 90);
}

TEST(a_chief_is_followed_by_its_kin)
{
    const char *manifest = with_monsters("1000 orc_chief_arc exp=3\n1 orc exp=1\n1000 ogre exp=1\n",
                                         "threat 60\ndungeon_depth 5\n");
    int chiefs = 0;
    int followed = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        PlacedList monsters = sweep.level->layers[LAYER_MONSTER];
        for (size_t i = 0; i + 1 < monsters.count; i++) {
            bool is_chief = text_equal(monsters.items[i].entity->kind, "orc_chief_arc");
            chiefs += is_chief;
            followed += is_chief && text_equal(monsters.items[i + 1].entity->kind, "orc");
        }
    }
    CHECK(chiefs > 10 && followed * 10 >= chiefs * 7);
}

TEST(hoards_and_a_quests_keys_are_guarded)
{
    const char *manifest = "generator 2\nmonsterstyle orc\ntreasureoptions concentrated\n"
                           "quest seals 3\ndungeon_depth 5\n[chain a]\ncount 8\n";
    int prizes = 0;
    int guarded = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        for (Layer layer = LAYER_CHEST; layer <= LAYER_KEY; layer++) {
            PlacedList list = sweep.level->layers[layer];
            for (size_t i = 0; i < list.count; i++, prizes++) {
                guarded += count_near(sweep.level->layers[LAYER_MONSTER], list.items[i].at, 3) > 0;
            }
        }
    }
    CHECK(prizes > 60 && guarded * 100 >= prizes * 90);
}

static int open_sides(const Grid *grid, int square, int *one)
{
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        if (grid_is_open(grid, square + grid->steps[side])) {
            count++;
            *one = side;
        }
    }
    return count;
}

// The squares from the tip of a passage back to its first fork. 0 if the square is no tip.
static int passage_length(const Grid *grid, int tip)
{
    int side = 0;
    int length = 0;
    if (!grid_is_open(grid, tip) || open_sides(grid, tip, &side) != 1) {
        return 0;
    }
    for (int from = tip, at = tip + grid->steps[side]; open_sides(grid, at, &side) == 2; length++) {
        for (side = 0;
             !grid_is_open(grid, at + grid->steps[side]) || at + grid->steps[side] == from;) {
            side++;
        }
        from = at;
        at += grid->steps[side];
    }
    return length + 1;
}

TEST(every_long_dead_end_pays)
{
    write_full_kit("");
    int long_ones = 0;
    for (Sweep sweep = sweep_of("generator 2\nkit kit\nlayoutstyle maze\nlayoutoptions1 1\n"
                                "symmetry 1\ndungeon_depth 10\n");
         next_level(&sweep);) {
        for (int square = 0; square < sweep.grid->size; square++) {
            Point at = grid_point(sweep.grid, square);
            if (passage_length(sweep.grid, square) >= 8 && !level_is_port(sweep.level, square) &&
                !(sweep.level->marks[square] & MARK_VAULT)) {
                trying("%s at %d,%d", sweep.plan.path, at.x, at.y);
                CHECK(count_near(sweep.level->layers[LAYER_CHEST], at, 0));
                long_ones++;
            }
        }
    }
    CHECK(long_ones > 20);
}

TEST(loot_scales_the_treasure)
{
    const char *keys = "generator 2\ndungeon_depth 30\ndifficulty 3\n";
    int64_t usual = total_of(keys, FIGURE_LOOT);
    int64_t tripled = total_of(FORMAT("%sloot 300\n", keys), FIGURE_LOOT);
    int64_t halved = total_of(FORMAT("%sloot 50\n", keys), FIGURE_LOOT);
    CHECK(usual > 150 && llabs(tripled - 3 * usual) <= usual / 5);
    CHECK(llabs(2 * halved - usual) <= usual / 5);
    assert_int_equal(total_of(FORMAT("%sloot 0\n", keys), FIGURE_CHESTS), 0);
}

TEST(treasure_that_is_asked_to_be_concentrated_lies_only_in_hoards)
{
    for (Sweep sweep = sweep_of("generator 2\ntreasureoptions 1\ndungeon_depth 10\n");
         next_level(&sweep);) {
        assert_int_equal(sweep.built.figures.of[FIGURE_CHESTS], sweep.level->hoards.count);
    }
}

TEST(an_entry_keeps_to_its_difficulties)
{
    const char *manifest = with_monsters("orc max_difficulty=2\nogre min_difficulty=3 "
                                         "max_difficulty=4\n",
                                         "dungeon_depth 5\n");
    assert_contains(
        bake_text(manifest, "p/").messages,
        ":3: warning: some levels have a difficulty that no entry of monsterstyles/own");
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        PlacedList monsters = sweep.level->layers[LAYER_MONSTER];
        CHECK((monsters.count > 0) == (sweep.plan.number < 5));
        for (size_t i = 0; i < monsters.count; i++) {
            assert_string_equal(monsters.items[i].entity->kind,
                                sweep.plan.number <= 2 ? "orc" : "ogre");
        }
    }
}

TEST(placement_is_read_as_people_type_it_and_never_reaches_the_game)
{
    bake_text(with_monsters("orc group=2..3 purpose=fight,boss\nogre\n", ""), "a/");
    bake_text(with_monsters("orc\tGroup = \"2 .. 3\" PURPOSE=\"Fight, Boss\"\r\nogre\r\n", ""),
              "b/");
    CHECK(same_files("a/maps/test/main/level1", "b/maps/test/main/level1"));
    assert_lacks(read_file("a/maps/test/main/level1"), "group");

    static const char *const WRONG[][2] = {
        {"group=4..2", "own.style:1: group cannot be '4..2'"},
        {"group=0", "own.style:1: group cannot be '0'"},
        {"place=middle", "own.style:1: place cannot be 'middle': it takes wall, corner"},
        {"min_difficulty=5 max_difficulty=2", "max_difficulty 2 is below min_difficulty 5"},
        {"group=2 group=3", "group is set twice"},
    };
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        assert_contains(refusal_of(with_monsters(FORMAT("orc %s\n", WRONG[i][0]), "")),
                        WRONG[i][1]);
    }
}

TEST(generator_1_hands_those_fields_to_the_game_and_has_neither_figure)
{
    write_file("styles/monsterstyles/own.style", "orc group=many\n");
    bake_text("styles styles\nmonsterstyle own\n", "p/");
    assert_contains(read_file("p/maps/test/main/level1"), "group many");
    assert_lacks(read_file("p/levels.jsonl"), "threat");
    assert_lacks(must_run("sweep test.manifest --seeds 1..2").output, "loot");
    assert_contains(refusal_of("require loot > 2\n"), "add 'generator 2'");
    assert_contains(refusal_of("threat 20\n"), "add 'generator 2'");
}

TEST(threat_and_loot_are_figures_everywhere)
{
    bake_text("generator 2\nrequire loot >= 9, threat > 0\ndungeon_depth 3\n", "p/");
    CHECK(json_int(parse_json(lines_of(read_file("p/levels.jsonl")).items[0]), "loot") >= 9);
    must_run("verify p --rebuild");
    assert_contains(must_run("sweep test.manifest --seeds 1..2").output, "\nloot ");
    assert_contains(must_run("show p main:1").output, "threat ");
    assert_contains(must_run("plan test.manifest --json").output, "\"pacing\": \"rising\"");
    must_run("report p -o report.html");
    assert_contains(read_file("report.html"), "\"loot\":");
}
