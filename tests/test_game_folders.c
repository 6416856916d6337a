// Game folders that are not as tidy as the stock one: damaged styles, leftovers and cramped maps.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

#include "input/leftovers.h"

#define STYLES "game/maps/styles/"

static const char UNUSABLE[] = "arch map\nwidth 1\nheight 1\nend\narch no_such_thing\nend\n";
static const char CUT_SHORT[] = "arch map\nwidth 1\nheight 1\nend\narch orc\n";
static const char EXTRAS[] =
    "xsize 24\nysize 24\ndungeon_depth 2\nspecial_rooms 100\nfountains 100\n"
    "side_dungeons 100\ntrap_chance 100\ntreasureoptions 32\n";

static void put_style(const char *name, const char *text)
{
    must_shell("rm -rf " STYLES "%s", name);
    write_file(FORMAT(STYLES "%s", name), text);
}

static const char *style_map_of(const char *archetype)
{
    return replaced(UNUSABLE, "no_such_thing", archetype);
}

static LevelPlans plans_with_game(const char *manifest)
{
    const Plan *plan = plan_of(manifest, "game");
    LevelPlans plans = {0};
    LevelPlan level;
    for (PlanCursor cursor = {0}; plan_next(plan, &cursor, test_arena, &level);) {
        PUSH(test_arena, plans, level);
    }
    CHECK(plans.items);
    return plans;
}

TEST(an_unset_style_is_drawn_among_the_usable_ones_and_no_other_draw_moves)
{
    static const struct {
        StyleKind kind;
        const char *name;
        const char *files[2];
    } DAMAGED[] = {
        {STYLE_FLOOR, "dirt", {"floorstyles/dirt"}},
        {STYLE_WALL, "cave", {"wallstyles/cave"}},
        {STYLE_DECOR, "ores", {"decorstyles/ores"}},
        {STYLE_MONSTER, "zoo", {"monsterstyles/zoo/zoo_1", "monsterstyles/zoo/zoo_5"}},
        {STYLE_CHEST, "boxes", {"cheststyles/boxes"}},
        {STYLE_DOOR, "gates", {"doorstyles/hdoors/gates", "doorstyles/vdoors/gates"}},
        {STYLE_EXIT, "ladder", {"exitstyles/up/ladder", "exitstyles/down/ladder"}},
    };
    const char *manifest = "[chain a]\ncount 150\ndungeon_depth 2\n";
    make_small_game();
    for (size_t i = 0; i < COUNT_OF(DAMAGED); i++) {
        trying("%s", DAMAGED[i].files[0]);
        LevelPlans before = plans_with_game(manifest);
        for (size_t f = 0; f < 2 && DAMAGED[i].files[f]; f++) {
            put_style(DAMAGED[i].files[f], f ? CUT_SHORT : UNUSABLE);
        }
        LevelPlans after = plans_with_game(manifest);
        for (size_t l = 0; l < after.count; l++) {
            const char *was = before.items[l].styles.names[DAMAGED[i].kind];
            const char *is = after.items[l].styles.names[DAMAGED[i].kind];
            assert_string_not_equal(is, DAMAGED[i].name);
            assert_string_not_equal(is, "none");
            CHECK(text_equal(is, was) || text_equal(was, DAMAGED[i].name));
        }
        const char *messages = must_run("plan test.manifest --game game").messages;
        assert_int_equal(count_in(messages, FORMAT("%s:1: warning", DAMAGED[i].files[0])), 1);
    }
}

TEST(a_file_that_is_no_map_is_passed_over_whatever_is_wrong_with_it)
{
    make_small_game();
    must_shell("cd " STYLES " && rm floorstyles/* && cd floorstyles && : >empty && mkfifo pipe && "
               "ln -s nowhere dangling && echo 'all:' >Makefile && printf 'a\\0b' >picture.png");
    put_style("floorstyles/sound", style_map_of("flagstone"));
    const char *messages = bake_text("[chain a]\ncount 30\n", "pack/ --game game").messages;
    static const char *const BAD[] = {"/empty", "/pipe", "/dangling", "/Makefile", "/picture.png"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_int_equal(count_in(messages, BAD[i]), 1);
    }
    assert_contains(read_file("pack/maps/test/a-1/level1"), "arch flagstone\n");
    must_run("verify pack --game game --rebuild");
    assert_contains(must_run("styles floor --game game").output, "floor sound (game)");
}

TEST(a_style_that_could_only_spoil_a_level_is_passed_over)
{
    const char *manifest = "xsize 14\nysize 14\n[chain a]\ncount 60\ndungeon_depth 2\n";
    make_small_game();
    const char *before = bake_text(manifest, "pack.tar --game game").digest;
    put_style("floorstyles/pits", style_map_of("pit_open"));
    put_style("exitstyles/generic/ghost", style_map_of("stair_down\ninvisible 1"));
    Result after = bake_text(manifest, "pack.tar --game game");
    assert_string_equal(after.digest, before);
    assert_int_equal(count_in(after.messages, "no level could be finished with this style"), 2);
    assert_contains(after.messages, "pits:5: warning: the file is passed over");
}

TEST(a_style_whose_name_is_not_utf8_bakes_and_rebuilds)
{
    make_small_game();
    must_shell("rm " STYLES "floorstyles/*");
    write_file(STYLES "floorstyles/pav\xe9", style_map_of("flagstone"));
    bake_text("xsize 12\n", "pack/ --game game");
    assert_contains(read_file("pack/maps/test/main/level1"), "arch flagstone\n");
    assert_lacks(must_run("verify pack --game game --rebuild").messages, "differs");
}

TEST(a_style_that_was_only_looked_at_does_not_change_the_digest)
{
    make_small_game();
    const char *manifest = "dungeon_depth 2\nexitstyle hole\norientation 1\n";
    const char *before = bake_text(manifest, "pack.tar --game game").digest;
    for (int i = 0; i < 20; i++) {
        put_style(FORMAT("exitstyles/up/broken%d", i), UNUSABLE);
    }
    Result after = bake_text(manifest, "pack.tar --game game");
    assert_string_equal(after.digest, before);
}

TEST(a_style_that_the_manifest_names_must_be_usable)
{
    make_small_game();
    put_style("decorstyles/ores", UNUSABLE);
    write_file("m", "xsize 20\ndecorstyle ores\n");
    const char *messages = must_end_in(DP_ERROR, "plan m --game game").messages;
    assert_contains(messages, "m:2: decorstyle cannot be 'ores'");
    assert_contains(messages, "unknown archetype 'no_such_thing'");
}

TEST(a_usable_part_of_a_style_stands_in_for_a_damaged_one)
{
    make_small_game();
    put_style("monsterstyles/zoo/zoo_1", style_map_of("kobold"));
    put_style("monsterstyles/zoo/zoo_4", UNUSABLE);
    put_style("monsterstyles/zoo/zoo_5", CUT_SHORT);
    put_style("monsterstyles/zoo/zoo_7", style_map_of("ogre"));
    put_style("doorstyles/hdoors/door", UNUSABLE);
    put_style("exitstyles/down/door", UNUSABLE);
    LevelPlans plans = plans_with_game("dungeon_depth 5\nmonsterstyle zoo\ndoorstyle door\n"
                                       "exitstyle door\norientation 1\n");
    const Styles *fourth = &plans.items[3].styles;
    assert_string_equal(fourth->monsters->name, "monsterstyles/zoo/zoo_1");
    assert_string_equal(plans.items[4].styles.monsters->name, "monsterstyles/zoo/zoo_7");
    assert_string_equal(fourth->horizontal_doors->name, "doorstyles/vdoors/door");
    assert_string_equal(plans.items[3].ports.items[WAY_ON].exits->name, "exitstyles/generic/door");
}

TEST(the_styles_that_extras_usually_take_may_be_damaged)
{
    static const char *const USUAL[] = {
        "misc/fountains",        "misc/obscure_exits", "trapstyles/traps", "decorstyles/wealth2",
        "decorstyles/minerals2", "monsterstyles/orc",  "specialmaps/haven"};
    make_small_game();
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        put_style(USUAL[i], CUT_SHORT);
    }
    const char *manifest = FORMAT("%s[chain a]\ncount 20\n", EXTRAS);
    const char *messages = bake_text(manifest, "pack.tar --game game").messages;
    assert_int_equal(count_in(messages, "the file is passed over"), 1);
    assert_contains(messages, " and 3 more)");
    assert_string_equal(plans_with_game(manifest).items[0].styles.traps->name, "trapstyles/runes");
    must_run("verify pack.tar --game game --rebuild");
}

TEST(what_import_writes_bakes_whichever_folder_of_styles_is_missing)
{
    static const char *const FOLDERS[] = {
        "floorstyles", "wallstyles",    "doorstyles",        "monsterstyles",
        "decorstyles", "cheststyles",   "trapstyles",        "misc",
        "specialmaps", "exitstyles/up", "exitstyles/generic"};
    make_small_game();
    write_file("game/maps/town/inn",
               town_map(FORMAT("%s%s%s", random_exit("stair_down", 3, 2, "dungeon_depth 12\n"),
                               random_exit("stair_down", 4, 2, "orientation 3\n"),
                               "arch stair_down\nx 2\ny 2\nend\n")));
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        trying("without %s", FOLDERS[i]);
        must_shell("mv " STYLES "%s away", FOLDERS[i]);
        must_run("import --game game --empty-exits -o m");
        must_run("bake m --game game -o pack.tar");
        must_shell("mv away " STYLES "%s", FOLDERS[i]);
    }
}

TEST(an_inherited_style_that_is_damaged_gives_way_to_another)
{
    make_small_game();
    must_shell("cd " STYLES "floorstyles && for f in *; do rm $f; : >$f; done");
    put_style("floorstyles/sound", style_map_of("flagstone"));
    write_file("game/maps/town/inn", town_map("arch stair_down\nx 2\ny 2\nend\n"));
    write_file("mine/inheritance/default.style", "[exit stair*]\nfloorstyle dirt\n");
    LevelPlans plans = plans_with_game(
        "styles mine\n[chain a]\ninherit yes\norigin_map /town/inn\norigin_x 2\norigin_y 2\n");
    CHECK(strings_have(plans.items[0].inherited, "floorstyle"));
    assert_string_equal(plans.items[0].styles.names[STYLE_FLOOR], "sound");
}

TEST(import_leaves_out_what_bake_would_refuse)
{
    static const char *const KEYS_AND_FILES[][2] = {
        {"floorstyle bad", "styles/floorstyles/bad"},
        {"wallstyle bad", "styles/wallstyles/bad"},
        {"doorstyle bad", "styles/doorstyles/hdoors/bad"},
        {"exitstyle bad", "styles/exitstyles/up/bad"},
        {"monsterstyle bad", "styles/monsterstyles/bad/bad_3"},
        {"decorstyle creepy,bad", "styles/decorstyles/bad"},
        {"cheststyle bad", "styles/cheststyles/bad"},
        {"final_map /bad", "bad"},
    };
    make_small_game();
    for (size_t i = 0; i < COUNT_OF(KEYS_AND_FILES); i++) {
        const char *line = FORMAT("%s\n", KEYS_AND_FILES[i][0]);
        trying("%s", line);
        write_file(FORMAT("game/maps/%s", KEYS_AND_FILES[i][1]), CUT_SHORT);
        write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, line)));
        assert_contains(must_run("import --game game -o m").messages, "is left unset");
        assert_lacks(read_file("m"), "bad\n");
        must_run("bake m --game game -o pack.tar");
    }
}

TEST(import_patches_no_style_map_and_no_leftover)
{
    make_small_game();
    const char *map = town_map(random_exit("stair_down", 3, 2, "final_map /styles/misc/shafts\n"));
    write_file("game/maps/town/inn", map);
    write_file("game/maps/town/inn.r12", map);
    write_file("game/maps/town/CVS/Base/inn", map);
    put_style("misc/shafts", map);
    json_t *result = parse_json(must_run("import --game game -o m --json").output);
    assert_int_equal(json_int(result, "chains"), 1);
    must_run("bake m --game game -o pack/");
    CHECK(!is_folder("pack/maps/styles"));
}

TEST(nothing_in_a_small_game_leads_to_the_real_one)
{
    make_small_game();
    const char *inside = FORMAT("%s/", path_real(test_arena, "game"));
    Strings files = files_under("game");
    CHECK(files.count > 300);
    for (size_t i = 0; i < files.count; i++) {
        CHECK(text_starts(path_real(test_arena, FORMAT("game/%s", files.items[i])), inside));
    }
}

TEST(generator_1_takes_the_less_plain_leftovers_for_styles)
{
    const char *manifest = "styles mine\nxsize 14\nysize 14\n[chain a]\ncount 30\n";
    write_file("mine/monsterstyles/undead.old/undead_1.style", "zombie\n");
    write_file("mine/floorstyles/gold.mine", style_map_of("flagstone"));
    write_file("mine/floorstyles/CVS/Base/dirt", style_map_of("flagstone"));
    // The digest that release 1.0.0 gives without the folder CVS.
    assert_string_equal(digest_of(manifest),
                        "895f84f082dc892af90076a8848ee95a357f3c88884232d93d2fd4404faf36c8");
    const char *naming = "styles mine\nmonsterstyle undead.old\n";
    bake_text(naming, "p.tar");
    assert_contains(refusal_of(FORMAT("generator 2\n%s", naming)), "unknown monsterstyle");
}

TEST(leftovers_are_no_styles)
{
    static const char *const LEFTOVERS[] = {
        "CVS/Entries",  "RCS/dirt,v",    ".svn/text/dirt",  "_darcs/dirt",
        "SCCS/s.dirt",  "__MACOSX/dirt", "#dirt#",          "dirt.~2~",
        "dirt.mine",    "dirt.r1207",    "dirt_BASE_40211", "dirt.dpkg-old",
        "dirt.rpmsave", "set.bak/dirt",  "dirt.SWO",        "dirt (Jo's conflicted copy)"};
    make_small_game();
    const char *before = must_run("styles floor --game game").output;
    for (size_t i = 0; i < COUNT_OF(LEFTOVERS); i++) {
        write_file(FORMAT(STYLES "floorstyles/%s", LEFTOVERS[i]), style_map_of("flagstone"));
        write_file(FORMAT("mine/floorstyles/%s", LEFTOVERS[i]), style_map_of("flagstone"));
    }
    Result after = must_run("styles floor --game game --styles mine");
    assert_string_equal(after.output, before);
    assert_string_equal(after.messages, "");
    static const char *const REAL[] = {"mine", "old/cave", "rcs/rcs_1", "moon_base_200", "a.room"};
    for (size_t i = 0; i < COUNT_OF(REAL); i++) {
        CHECK(!is_leftover(test_arena, REAL[i]));
    }
}

TEST(a_final_map_without_room_for_a_way_back_gets_one_warning)
{
    make_small_game();
    write_file("game/maps/vault", drawn_map("#####\n#@#.#\n#####\n", ""));
    const char *messages = bake_text("[chain a]\nfinal_map /vault\n[chain b]\nfinal_map /vault\n"
                                     "[chain c]\nfinal_map /vault\n",
                                     "pack/ --game game")
                               .messages;
    assert_int_equal(count_in(messages, "gets no way back"), 1);
    assert_contains(messages, "test.manifest:4: warning: /vault has no free square");
    assert_contains(messages, "(also at line 6)");
    const MapFile *vault = read_map("pack/maps/vault");
    CHECK(exit_to(vault, "/test/a/level1") && !exit_to(vault, "/test/b/level1"));
    const Traits *way_on = &exit_to(read_map("pack/maps/test/b/level1"), "/vault")->object->traits;
    CHECK(way_on->hp == 1 && way_on->sp == 1);
    must_run("verify pack --game game --rebuild");
}

TEST(a_hand_edited_level_may_use_relative_exits)
{
    write_file("edit.map", drawn_map("#########\n#@u.t.sd#\n#########\n",
                                     "u stair_up; slaying ./level1\n"
                                     "t stair_up; slaying ../../town/inn; hp 3; sp 2\n"
                                     "s stair_down; slaying level2-side\n"
                                     "d stair_down; slaying ../a/level3\n"));
    bake_text("dungeon_depth 3\n[chain a]\n[level 2]\nfile edit.map\n", "pack/");
    const MapFile *map = read_map("pack/maps/test/a/level2");
    assert_int_equal(exit_to(map, "/test/a/level1")->at.x, 2);
    assert_int_equal(exit_to(map, "/town/inn")->object->traits.hp, 3);
    assert_int_equal(exit_to(map, "/test/a/level2-side")->at.x, 6);
    assert_int_equal(exit_to(map, "/test/a/level3")->at.x, 7);
    must_run("verify pack --rebuild");
}

TEST(one_cause_gives_one_warning)
{
    make_small_game();
    must_shell("rm -r " STYLES "cheststyles");
    for (int i = 0; i < 9; i++) {
        write_file(FORMAT("game/maps/inn%d", i),
                   town_map(random_exit("stair_down", 3, 2, "floorstyle lost\n")));
    }
    const char *messages = must_run("import --game game -o m").messages;
    assert_int_equal(count_in(messages, "warning"), 1);
    assert_contains(messages, "(also at game/maps/inn1:");
    messages = must_run("bake m --game game -o pack.tar").messages;
    assert_int_equal(count_in(messages, "trap_chance is ignored"), 1);
    assert_contains(messages, " and 5 more)");

    write_file("mine/notes/a", "a\n");
    write_file("mine/notes/b", "b\n");
    assert_int_equal(count_in(must_run("styles --styles mine").messages, "warning"), 1);
}

TEST(errors_and_warnings_about_whole_files_are_not_gathered)
{
    for (int line = 1; line <= 2; line++) {
        log_error(test_log, (Source){"m", line}, "wrong");
        log_warning(test_log, in_file(FORMAT("f%d", line)), "differs");
    }
    log_warning(test_log, (Source){"m", 3}, "odd");
    report_seal(test_log);
    log_warning(test_log, (Source){"m", 4}, "odd");
    assert_int_equal(test_log->messages.count, 6);
    take_messages();
}
