// What one of bake, sweep and verify refuses, the others refuse too.
#include "tests/support/levels.h"

#define CORRIDOR "##########\n#@.......#\n##########\n"
#define STAIRS "arch stair_down\nx 8\ny 1\nend\n"
#define HALL "####\n#@.#\n####\n"

static const char *stairs_to(int x, const char *target, int to_x, int to_y)
{
    return FORMAT("arch stair_down\nslaying %s\nhp %d\nsp %d\nx %d\ny 1\nend\n", target, to_x, to_y,
                  x);
}

static const char *map_with(const char *picture, const char *objects)
{
    return FORMAT("%s%s", drawn_map(picture, ""), objects);
}

static void all_refuse(const char *message)
{
    assert_contains(must_end_in(DP_ERROR, "bake m -o p.tar").messages, message);
    assert_contains(must_end_in(DP_CHECK_FAILED, "sweep m --seeds 0..1").output, message);
    assert_contains(must_end_in(DP_ERROR, "show m").messages, message);
    assert_contains(must_end_in(DP_ERROR, "report m").messages, message);
    assert_contains(must_end_in(DP_ERROR, "diff m m").messages, message);
}

static void all_accept(void)
{
    must_run("bake m -o p.tar");
    must_run("sweep m --seeds 0..1");
    must_run("verify p.tar --rebuild");
}

TEST(sweep_fails_for_just_the_seeds_whose_quest_a_bake_cannot_prove)
{
    write_file("edit.map", map_with(CORRIDOR, STAIRS));
    write_file("m", "xsize 24\nysize 20\n[chain a]\ndungeon_depth 4\nquest seals 2\n[level 2]\n"
                    "file edit.map\n");
    const char *swept =
        must_end_in(DP_CHECK_FAILED, "sweep m --seeds 0..7 -j 3 --where route>0").output;
    assert_contains(swept, "the quest cannot be proven");
    int baked = 0;
    for (int seed = 0; seed < 8; seed++) {
        trying("seed %d", seed);
        bool bakes = run("bake m --seed %d -o p.tar", seed).status == DP_OK;
        assert_int_equal(count_in(swept, FORMAT("\nseed %d\n", seed)), bakes);
        baked += bakes;
    }
    assert_in_range(baked, 1, 7);
}

TEST(a_sweep_loads_the_styles_that_only_other_seeds_draw)
{
    write_file("m", "xsize 14\nysize 14\nspecial_rooms 50\nside_dungeons 30\ndungeon_depth 2\n");
    assert_string_equal(must_run("sweep m --seeds 1..40 -j 4").output,
                        must_run("sweep m --seeds 1..40 -j 1").output);
}

static void write_room(const char *objects)
{
    write_file("styles/specialmaps/cellar", map_with("@..\n...\n...\n", objects));
}

TEST(a_room_whose_exit_arrives_in_a_wall_is_left_out)
{
    write_file("maps/hall", map_with(HALL, ""));
    write_file("m", "styles styles\nmaps maps\nroom cellar\nxsize 25\nysize 25\n");
    write_room(stairs_to(1, "/hall", 0, 0));
    assert_contains(must_run("bake m -o p/").messages,
                    "the room is left out: at 1,1: the exit to /hall 0,0 arrives on a square where "
                    "nobody can stand");
    assert_lacks(read_file("p/levels.jsonl"), "cellar");
    must_run("verify p --rebuild");
    write_room(stairs_to(1, "/hall", 2, 1));
    must_run("bake m -o p/");
    assert_contains(read_file("p/levels.jsonl"), "cellar");
    must_run("verify p --rebuild");
}

TEST(a_room_that_leads_into_the_pack_is_refused_whichever_seed_draws_it)
{
    write_file("m", "styles styles\nroom cellar, none\nxsize 25\nysize 25\n");
    write_room(stairs_to(1, "/m/main/level1", 1, 1));
    int baked = 0;
    for (int seed = 0; seed < 8; seed++) {
        trying("seed %d", seed);
        bool bakes = run("bake m --seed %d -o p.tar", seed).status == DP_OK;
        assert_int_equal(run("sweep m --seeds %d..%d", seed, seed).status == DP_OK, bakes);
        if (bakes && !baked++) {
            assert_contains(
                must_end_in(DP_ERROR, "sweep m --seeds %d..30", seed).messages,
                "cannot lead to the pack's own levels\nm:1: note: this happens with seed");
        }
    }
    assert_in_range(baked, 1, 7);
}

TEST(a_hand_edited_exit_must_arrive_where_a_player_can_stand)
{
    write_file("maps/hall", map_with(HALL, ""));
    write_file("m", "maps maps\n[chain a]\n[level 1]\nfile edit.map\n");
    write_file("edit.map", map_with(CORRIDOR, stairs_to(4, "/hall", 0, 0)));
    all_refuse("at 4,1: the exit to /hall 0,0 arrives on a square where nobody can stand");
    write_file("edit.map", map_with(CORRIDOR, stairs_to(4, "/!cave", 0, 0)));
    all_refuse("leads to no baked map");
    write_file("edit.map", map_with(CORRIDOR, stairs_to(4, "/hall", -1, -1)));
    all_accept();
}

TEST(a_hand_edited_exit_to_another_chain_must_meet_one_that_leads_back)
{
    write_file("m", "[chain a]\ndungeon_depth 2\n[level 1]\nfile a.map\n"
                    "[chain b]\ndungeon_depth 2\n[level 1]\nfile b.map\n");
    const char *on = stairs_to(8, "/m/a/level2", 0, 0);
    write_file("b.map", map_with(CORRIDOR, FORMAT("%s%s", stairs_to(8, "/m/b/level2", 0, 0),
                                                  stairs_to(5, "/m/a/level1", 4, 1))));
    const char *const wrong[][2] = {
        {stairs_to(4, "/m/b/level1", 3, 1), "does not arrive on the entry or an exit"},
        {stairs_to(4, "/m/b/level1", 8, 1), "does not arrive on an exit that leads back"},
        {stairs_to(4, "/m/b/level2", -1, -1), "has no exit that leads back"},
        {stairs_to(4, "/m/b/level9", -1, -1), "a level that the pack lacks"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        write_file("a.map", map_with(CORRIDOR, FORMAT("%s%s", on, wrong[i][0])));
        all_refuse(wrong[i][1]);
    }
    write_file("a.map", map_with(CORRIDOR, FORMAT("%s%s", on, stairs_to(4, "/m/b/level1", 5, 1))));
    all_accept();
}

TEST(a_patched_maps_own_exit_into_the_pack_is_checked)
{
    write_file("m", "maps maps\norigin_map /town\norigin_x 8\norigin_y 1\n");
    const char *entrance = stairs_to(8, "/m/main/level7", 0, 0);
    write_file("maps/town",
               map_with(CORRIDOR, FORMAT("%s%s", entrance, stairs_to(4, "/m/main/level1", 0, 0))));
    all_refuse("at 4,1: the exit to /m/main/level1 0,0 does not arrive on the entry or an exit");
    write_file("maps/town", map_with(CORRIDOR, FORMAT("%s%s", entrance,
                                                      stairs_to(4, "/m/main/level1", -1, -1))));
    all_accept();
}

TEST(an_exit_to_its_own_level_is_a_passage_within_it)
{
    write_file("m",
               "dungeon_depth 2\n[chain a]\n[level 1]\nfile first.map\n[level 2]\nfile last.map\n");
    const char *pair =
        FORMAT("%s%s", stairs_to(3, "level1", 5, 1), stairs_to(5, "/m/a/level1", 3, 1));
    write_file("first.map", map_with(CORRIDOR, FORMAT("%s%s", pair, STAIRS)));
    write_file("last.map", map_with(CORRIDOR, stairs_to(8, "level2", 1, 1)));
    all_accept();
    assert_string_equal(must_run("bake m -o p/").messages, "");
    assert_int_equal(count_in(read_file("p/maps/m/a/level1"), "slaying /m/a/level1\n"), 2);
    assert_int_equal(count_in(read_file("p/maps/m/a/level2"), "slaying /m/a/level2\n"), 1);

    write_file("last.map", map_with(CORRIDOR, stairs_to(8, "level2", 4, 1)));
    all_refuse("at 8,1: the exit to /m/a/level2 4,1 does not arrive on the entry or an exit");
    write_file("first.map", map_with(CORRIDOR, pair));
    assert_contains(must_end_in(DP_ERROR, "plan m").messages, "the map has no way on");
}

TEST(a_map_that_was_the_level_before_keeps_its_way_on)
{
    write_file("m", "dungeon_depth 3\n[chain a]\n[level 2]\nfile edit.map\n");
    write_file("edit.map", map_with(CORRIDOR, stairs_to(8, "/m/a/level2", 4, 4)));
    assert_contains(must_run("bake m -o p/").messages, "at 8,1: the exit names its own level");
    assert_contains(read_file("p/maps/m/a/level2"), "slaying /m/a/level3\n");
    all_accept();
}
