// game_balance, and the parameters that import takes as the game at hand does.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

#define BALANCED                                                                                   \
    "generator 2\ngame_balance yes\nstyles own\nmonsterstyle even\nlayoutstyle rogue\nxsize "      \
    "50\nysize 50\n"

static int draws_on(const Level *level)
{
    int draws = 0;
    for (size_t i = 0; i < level->layers[LAYER_CHEST].count; i++) {
        draws += level->layers[LAYER_CHEST].items[i].entity->loot.rolls;
    }
    return draws;
}

TEST(a_level_has_the_monsters_that_the_games_rule_gives)
{
    write_file("own/monsterstyles/even.style", "orc exp=1000\n");
    // Level 5 needs 16,000, which over 2,500 squares comes to 40 of these. One more passes it.
    const int counts[][2] = {{1, 1}, {2, 6}, {5, 41}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        for (Sweep sweep = sweep_of(FORMAT(BALANCED "count 5\ndifficulty %d\n", counts[i][0]));
             next_level(&sweep);) {
            assert_int_equal(sweep.level->layers[LAYER_MONSTER].count, counts[i][1]);
        }
    }
    for (Sweep sweep = sweep_of(BALANCED "threat 9000\n"); next_level(&sweep);) {
        assert_int_equal(sweep.level->layers[LAYER_MONSTER].count, 9);
    }
}

TEST(its_chests_hold_just_the_draws_of_its_quota_even_if_that_is_none)
{
    write_file("own/monsterstyles/even.style", "orc exp=1000 hp=200\n");
    int bare = 0;
    int rich = 0;
    for (Sweep sweep = sweep_of(
             BALANCED "count 30\ndifficulty 1..6\ntreasurestyle chest\ntreasureoptions 96\n");
         next_level(&sweep);) {
        assert_int_equal(draws_on(sweep.level), sweep.level->quota->draws);
        bare += !draws_on(sweep.level);
        rich += draws_on(sweep.level) > 10;
    }
    CHECK(bare && rich);
}

TEST(levels_count_from_0_unless_the_first_is_given)
{
    LevelPlans plans = level_plans(
        "generator 2\ngame_balance yes\ndungeon_depth 3\n[chain a]\n[chain b]\ndungeon_level 2\n");
    const int expected[] = {1, 1, 2, 2, 3};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(plans.items[i].difficulty, expected[i]);
    }
}

static int changes_of_monster_style(const char *balance)
{
    LevelPlans plans =
        level_plans(FORMAT("generator 2\ngame_balance %s\ndungeon_depth 12\n", balance));
    int changes = 0;
    for (size_t i = 1; i < plans.count; i++) {
        changes += !text_equal(plans.items[i].styles.names[STYLE_MONSTER],
                               plans.items[i - 1].styles.names[STYLE_MONSTER]);
    }
    return changes;
}

TEST(each_level_draws_its_own_monster_style_as_in_the_game)
{
    CHECK(changes_of_monster_style("yes") > 3);
    assert_int_equal(changes_of_monster_style("no"), 0);
}

// The section of the one chain.
static const char *imported(const char *parameters)
{
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, parameters)));
    return strstr(must_run("import --game game").output, "[chain ");
}

TEST(import_reads_parameters_as_the_server_at_hand_does)
{
    const char *later = "layoutstyle crawl\ndarkness 3\noutdoor 1\nlink_source_map 1\n";
    make_small_game();
    const char *chain = imported("XSize 33\nLayoutStyle roguelike\nexit_on_final_map 0\n");
    assert_contains(chain, "\nexit_on_final_map yes\nlayoutstyle rogue\nxsize 33\n");
    assert_contains(imported("exit_on_final_map no\nlayoutstyle squarespiral\n"),
                    "no\nlayoutstyle squarespiral\n");
    const char *const keys[] = {"\nlayoutstyle crawl\n", "\ndarkness 3\n", "\noutdoor yes\n",
                                "\nlink_source_map yes\n"};
    const char *for_1_75 = imported(later);
    must_shell("cd game && mv archetypes crossfire.arc && mv treasures crossfire.trs");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_lacks(for_1_75, keys[i]);
        assert_contains(imported(later), keys[i]);
    }
}

TEST(import_gives_a_chain_the_size_that_it_has_in_the_game)
{
    make_small_game();
    assert_contains(imported("xsize 19\nysize 14\nexpand2x 1\nsymmetry 1\n"),
                    "\nxsize 21\nysize 21\n");
    assert_contains(imported("xsize 30\nysize 30\nsymmetry 2\ndungeon_depth 99\n"),
                    "\nxsize 21\nysize 30\n");
}

TEST(map_hands_on_only_what_the_server_at_hand_reads)
{
    make_small_game();
    write_file("p", "LayoutStyle roguelike\nxsize 30\nysize 30\ndarkness 3\ndungeon_depth 2\n");
    must_run("map p old --game game");
    must_shell("cd game && mv archetypes crossfire.arc && mv treasures crossfire.trs");
    must_run("map p later --game game");
    assert_contains(object_field(exit_to(read_map("old"), "/!")->object, "msg"),
                    "layoutstyle rogue\n");
    assert_lacks(object_field(exit_to(read_map("old"), "/!")->object, "msg"), "darkness");
    assert_contains(object_field(exit_to(read_map("later"), "/!")->object, "msg"), "darkness 3\n");
}
