// The data of servers built since January 2021, and what their maps' headers hold.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

#define SMALL "xsize 14\nysize 14\nlayoutstyle maze\n"
#define AT_INN "origin_map /town/inn\norigin_x 3\norigin_y 2\n"

// The folder "later", which shares the maps of "game".
static void make_later_game(const char *form)
{
    must_shell("rm -rf later && python3 '%s' %s '%s' later && ln -s ../game/maps later/maps",
               project_file("tests/support/later_game.py"), form, need_game());
}

TEST(both_forms_bake_the_very_pack_that_the_old_one_does_and_in_its_art)
{
    make_small_game();
    write_file(
        "m", "pack p\nformat crossfire tmj\ndungeon_depth 3\ndifficulty 18\nmonsterstyle dragon\n");
    const char *digest = must_run("bake m --game %s -o old/", need_game()).digest;
    const char *const forms[] = {"installed", "checkout"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        make_later_game(forms[i]);
        assert_string_equal(must_run("bake m --game later -o new/ --depfile deps").digest, digest);
        must_shell("diff -r old/tiled new/tiled");
        assert_lacks(must_run("verify new --game later --rebuild").output, "not checked");
        assert_contains(read_file("deps"), i ? ".base.111.png" : "later/crossfire.tar");
        assert_contains(read_file("new/pack.json"), i ? ".base.111.png" : "crossfire.tar");
        CHECK(count_in(read_file("new/pack.json"), ".png") < 200);

        must_run("bake m --game later --format crossfire -o plain/");
        assert_lacks(read_file("plain/pack.json"), i ? ".png" : "crossfire.tar");
    }
}

static void make_bare_game(void)
{
    make_small_game();
    must_shell(
        "cd game && mv archetypes crossfire.arc && mv treasures crossfire.trs && rm bmaps.paths");
    write_file("game/maps/regions.reg",
               "region scorn\nmsg\nregion not_one\nendmsg\nend\nregion Navar\nend\n");
}

static int level_of_orc(void)
{
    return catalog_find(catalog_of(open_assets("game", NULL)), "orc")->plain.traits.level;
}

static void define_orc(const char *path, int level)
{
    write_file(path, FORMAT("Object orc\nlevel %d\nend\n", level));
}

TEST(the_last_definition_in_the_servers_order_wins)
{
    make_bare_game();
    const char *const ascending[] = {"game/z.arc", "game/B/a.arc", "game/a/z.arc", "game/a/b/a.arc",
                                     "game/a.d/a.arc"};
    for (int i = 0; i < (int)COUNT_OF(ascending); i++) {
        define_orc(ascending[i], 50 + i);
        assert_int_equal(level_of_orc(), 50 + i);
    }
    const char *const ignored[] = {"game/z/.a.arc", "game/z/.git/a.arc", "game/z/dev/a.arc",
                                   "game/z/trashbin/a.arc", "game/z/a.arc~"};
    for (size_t i = 0; i < COUNT_OF(ignored); i++) {
        define_orc(ignored[i], 1);
    }
    assert_int_equal(level_of_orc(), 54);
    define_orc("in_tar.arc", 60);
    must_shell("tar cf game/z/more.tar in_tar.arc");
    assert_int_equal(level_of_orc(), 60);
}

TEST(a_face_is_known_by_its_image_or_by_its_entry)
{
    make_bare_game();
    write_file("game/own.face", "face listed.111\nend\n");
    write_file("game/drawn.base.x11.png", "");
    const Catalog *catalog = catalog_of(open_assets("game", NULL));
    CHECK(table_get(&catalog->faces, slice_of("listed.111")) &&
          table_get(&catalog->faces, slice_of("drawn.x11")));
    CHECK(!table_get(&catalog->faces, slice_of("drawn.111")));
}

TEST(a_damaged_file_is_named)
{
    make_bare_game();
    write_file("m", SMALL);
    write_file("game/crossfire.tar", repeated("no tar ", 200));
    assert_contains(must_end_in(DP_ERROR, "plan m --game game").messages,
                    "game/crossfire.tar: cannot be read as a tar");
    must_shell("rm game/crossfire.tar");
    write_file("game/arch/cut.arc", "\nObject cut\nlevel 1\n");
    assert_contains(must_end_in(DP_ERROR, "plan m --game game").messages,
                    "game/arch/cut.arc:2: 'Object cut' has no end");
}

static void write_town(const char *inn_header, const char *vault_header)
{
    write_file("game/maps/town/inn",
               replaced(town_map(random_exit("stair_down", 3, 2, "")), "name drawn\n", inn_header));
    write_file("game/maps/town/vault", replaced(town_map(""), "name drawn\n", vault_header));
}

static const char *header_field(const char *map, const char *key)
{
    const char *value = object_field(read_map(FORMAT("p/maps%s", map))->header, key);
    return value ? value : "";
}

static Result bake_town(const char *keys)
{
    return bake_text(FORMAT("generator 2\n" SMALL "[chain a]\nside_dungeons 100\n" AT_INN
                            "final_map /town/vault\n%s",
                            keys),
                     "p/ --game game");
}

TEST(levels_take_the_region_of_their_entrance_from_generator_2)
{
    make_bare_game();
    write_town("region scorn\n", "");
    bake_town("[chain b]\nbranch_from a:1\n[chain c]\nregion navar\nreset_timeout 600\n");
    assert_string_equal(header_field("/test/a/level1-side", "region"), "scorn");
    assert_string_equal(header_field("/test/b/level1", "region"), "scorn");
    assert_string_equal(header_field("/test/c/level1", "region"), "Navar");
    assert_string_equal(header_field("/test/c/level1", "reset_timeout"), "600");
    must_run("verify p --game game --rebuild");
    bake_town("region none\n");
    assert_string_equal(header_field("/test/a/level1", "region"), "");
    bake_text(SMALL AT_INN, "p/ --game game");
    assert_lacks(read_file("p/maps/test/main/level1"), "\nre");
}

TEST(no_region_is_written_that_the_game_lacks)
{
    make_bare_game();
    write_town("region not_one\n", "");
    bake_town("");
    assert_string_equal(header_field("/test/a/level1", "region"), "");
    write_file("m", "generator 2\nregion scron\n");
    assert_contains(must_end_in(DP_ERROR, "plan m --game game").messages,
                    "m:2: the game has no region 'scron'; did you mean 'scorn'");
}

static void check_groups(const char *inn, const char *level, const char *vault)
{
    assert_string_equal(header_field("/town/inn", "reset_group"), inn);
    assert_string_equal(header_field("/test/a/level1", "reset_group"), level);
    assert_string_equal(header_field("/town/vault", "reset_group"), vault);
}

TEST(a_chain_resets_as_one_with_its_final_map_and_if_linked_its_entrance)
{
    make_bare_game();
    write_town("", "");
    bake_town("");
    check_groups("", "/test/a", "/test/a");
    bake_town("link_source_map 1\n");
    check_groups("/town/inn", "/town/inn", "/town/inn");
    must_run("install p --game game --into game/maps --dry-run");
    bake_town("reset_group none\n");
    check_groups("", "", "");
    write_town("reset_group inns\n", "reset_group vaults\n");
    bake_town("");
    check_groups("inns", "inns", "vaults");
    bake_town("reset_group own\n");
    check_groups("inns", "own", "vaults");
}

TEST(a_server_without_reset_groups_is_given_none)
{
    make_small_game();
    write_town("", "");
    assert_contains(bake_town("reset_group own\nlink_source_map 1\n").messages,
                    "reset_group is ignored");
    check_groups("", "", "");
}
