// What the commands say of levels that are refused or in doubt for an object that acts on a player.
#include "tests/support/levels.h"

#define PIT "sign; type 94; move_on walk"

static const char EDITED[] = "dungeon_depth 2\n[level 1]\nfile edit\n";

static void write_edit(const char *legend)
{
    write_file("test.manifest", EDITED);
    write_file("edit", drawn_map("@....x.>\n", legend));
}

static int line_of(const char *path, const char *part)
{
    const char *text = read_file(path);
    return count_in(text, "\n") - count_in(strstr(text, part), "\n") + 1;
}

static void check_counts(const char *command, int proven, int in_doubt)
{
    trying("%s", command);
    const json_t *result = parse_json(must_run("%s --json", command).output);
    assert_int_equal(json_int(result, "proven"), proven);
    assert_int_equal(json_int(result, "in_doubt"), in_doubt);
}

TEST(no_command_calls_a_level_in_doubt_proven)
{
    write_edit("x sign; type 999\nx apple");
    Result baked = must_run("bake test.manifest -o pack/");
    assert_contains(baked.messages,
                    FORMAT("edit:%d: warning: /test/main/level1 is in doubt: at 5,0: sign",
                           line_of("edit", "arch sign")));
    assert_contains(baked.output, "2 levels in 1 chain, 1 of them in doubt");
    Result verified = must_run("verify pack");
    assert_contains(verified.output, "1 of 2 levels proven");
    assert_contains(verified.output, "/test/main/level1, which is in doubt: at 5,0: sign");
    assert_contains(must_run("sweep test.manifest --seeds 1..3").output, "3 levels in doubt");
    assert_contains(must_run("map test.manifest loose").output, ", in doubt\n");
    check_counts("bake test.manifest -o pack.tar", 0, 1);
    check_counts("sweep test.manifest --seeds 1..3", 0, 3);
    check_counts("map test.manifest loose", 0, 1);
    check_counts("verify pack --rebuild", 1, 1);
}

TEST(a_rebuild_does_not_prove_a_level_in_doubt)
{
    write_edit("x sign; type 999");
    bake_text(FORMAT("format sql\n%s", EDITED), "pack/");
    check_counts("verify pack --rebuild", 1, 1);
}

TEST(a_refusal_gives_the_line_of_the_object_to_blame)
{
    write_edit("x " PIT "\nx apple");
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o pack/").messages,
                    FORMAT("edit:%d: cannot be /test/main/level1: at 5,0: sign drops",
                           line_of("edit", "arch sign")));
}

TEST(only_the_way_on_must_not_be_barred)
{
    write_file("test.manifest", EDITED);
    const char *legend = "x " PIT "\ne stair_down; slaying /town";
    write_file("edit", drawn_map("@>...x.e\n", legend));
    assert_contains(must_run("bake test.manifest -o pack.tar").output, "in doubt");
    write_file("edit", drawn_map("@e...x.>\n", legend));
    must_end_in(DP_ERROR, "bake test.manifest -o pack.tar");
}

static const char *holding(int depth)
{
    return FORMAT("x chest%s%s", repeated("; arch chest", depth - 1), repeated("; end", depth - 1));
}

static void write_lore(int bytes)
{
    const char *map = drawn_map("@....x.>\n", "x sign; Lore; TEXT; endlore");
    write_file("edit", replaced(map, "TEXT", repeated("a", bytes - 1)));
}

TEST(what_would_overrun_the_server_is_refused)
{
    write_edit(holding(10));
    must_run("plan test.manifest");
    write_edit(holding(11));
    assert_contains(refusal_of(EDITED), "at 5,0: objects are nested more than 10 deep");
    write_lore(4095);
    must_run("plan test.manifest");
    write_lore(4096);
    assert_contains(refusal_of(EDITED), "at 5,0: the lore is longer");
    const char *header = FORMAT("arch map\nmaplore\n%sendmaplore\n", repeated("lore\n", 1000));
    write_file("edit", replaced(drawn_map("@.>\n", ""), "arch map\n", header));
    assert_contains(refusal_of(EDITED), "edit:1: in the header, the lore is longer");
}

TEST(verify_refuses_a_level_that_was_spoilt_after_its_bake)
{
    const char *const spoilers[] = {
        "arch flagstone\nx 7\nend\n",
        FORMAT("arch sign\nlore\n%sendlore\nend\n", repeated("lore\n", 1000)),
    };
    write_edit("x apple");
    must_run("bake test.manifest -o pack/");
    const char *level = read_file("pack/maps/test/main/level1");
    for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
        write_file("pack/maps/test/main/level1", FORMAT("%s%s", level, spoilers[i]));
        repair_hashes("pack");
        assert_contains(must_end_in(DP_CHECK_FAILED, "verify pack").messages,
                        i ? "the lore is longer" : "hidden under a floor");
    }
}

TEST(a_room_with_a_gate_and_no_lever_leaves_its_level_in_doubt)
{
    const char *manifest = "styles mine\nxsize 30\nysize 30\nlayoutstyle rogue\n"
                           "room cell\n";
    const char *legend = "$ chest\nG igate_closed_1; connected 7\nl button_lever; connected 7";
    write_file("mine/specialmaps/cell", drawn_map("#####\nlG.$#\n#####\n", legend));
    assert_contains(bake_text(manifest, "pack.tar").output, "all proven");
    write_file("mine/specialmaps/cell", drawn_map("#####\n.Gl$#\n#####\n", legend));
    Result baked = bake_text(manifest, "pack.tar");
    assert_contains(baked.output, "1 of them in doubt");
    assert_contains(baked.messages,
                    FORMAT("cell:%d: warning: a level with this room will be in doubt: at 1,1: "
                           "igate_closed_1 has no lever",
                           line_of("mine/specialmaps/cell", "arch igate")));
}

static const char MAZES[] = "styles mine\nlayoutstyle maze\nxsize 21\nysize 21\ndungeon_depth 8\n"
                            "monsterstyle none\n";

TEST(decor_that_acts_on_a_player_gives_one_warning_at_its_line)
{
    write_file("mine/decorstyles/odd.style", "apple\nsign type=999\n");
    Result baked = bake_text(FORMAT("%sdecorstyle odd\n", MAZES), "pack/");
    assert_contains(baked.output, "of them in doubt");
    assert_int_equal(count_in(baked.messages, "odd.style:2: warning: sign is of a type"), 1);
}

TEST(a_style_that_makes_a_level_impossible_is_left_out_as_decor_and_else_refused)
{
    const char *pit = "flagstone type=94 move_on=walk\n";
    write_file("mine/decorstyles/pits.style", pit);
    assert_contains(
        bake_text(FORMAT("%sdecorstyle pits\n", MAZES), "pack/").messages,
        "pits.style:1: warning: flagstone drops the player elsewhere, so it is left out");
    must_run("verify pack");
    write_file("mine/floorstyles/pits.style", pit);
    write_file("test.manifest", FORMAT("%sfloorstyle pits\n", MAZES));
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o pack.tar").messages,
                    "floorstyles/pits.style:1: /test/main/level");
}

TEST(decor_that_relies_on_no_pass_is_made_passable)
{
    write_file("mine/decorstyles/rocks.style", "wall_0 no_pass=0\n");
    bake_text(FORMAT("%sdecorstyle rocks\n", MAZES), "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"), "no_pass 0\nmove_block 0\n");
}
