// A server's folder while upstream changes its maps: rollback, uninstall, status and --keep.
#include "tests/support/server_folder.h"

#include "tests/support/small_game.h"

#define INTO " --into game/maps"
#define INN "game/maps/town/inn"

static void install(const char *version, const char *flags)
{
    must_run("install pit-%s.tar.gz %s" INTO, version, flags);
}

static const char *newer_inn(void)
{
    return town_map(FORMAT("%sarch sword\nx 5\ny 3\nend\n", random_exit("stair_down", 3, 2, "")));
}

static void bake_third(const char *version)
{
    bake_pack("pit", version,
              FORMAT("%srandom_seed %c\n[chain b]\ndungeon_depth 2\n", AT_INN, version[0]));
}

static void check_refused(const char *command, const char *cause)
{
    const char *before = maps_tree(true);
    assert_contains(must_end_in(DP_CHECK_FAILED, "%s" INTO, command).messages, cause);
    assert_string_equal(maps_tree(true), before);
}

// The stock maps with the newer inn. It leaves the folder as it is.
static const char *newer_stock(void)
{
    const char *inn = read_file(INN);
    write_file(INN, newer_inn());
    const char *tree = maps_tree(true);
    write_file(INN, inn);
    return tree;
}

TEST(no_rollback_goes_to_a_version_whose_entrances_upstream_has_replaced)
{
    set_up_server();
    const char *stock = newer_stock();
    install("1.0.0", "");
    write_file(INN, newer_inn());
    bake_third("3.0.0");
    install("3.0.0", "");
    check_refused("rollback pit", "pit 1.0.0 would not be playable");
    must_run("uninstall pit" INTO);
    assert_string_equal(maps_tree(true), stock);
}

TEST(no_rollback_brings_back_the_older_map_under_an_earlier_patch)
{
    set_up_server();
    install("1.0.0", "");
    install("2.0.0", "");
    write_file(INN, newer_inn());
    check_refused("rollback pit", "such as /town/inn, has been replaced or removed");
    must_shell("rm " INN);
    check_refused("rollback pit", "such as /town/inn");
}

TEST(removing_a_pack_leaves_the_newer_map_and_does_not_bring_back_a_removed_one)
{
    const char *const commands[] = {"rollback", "uninstall"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        set_up_server();
        install("1.0.0", "");
        write_file(INN, newer_inn());
        must_shell("rm game/maps/town/vault");
        assert_contains(must_run("%s pit" INTO, commands[i]).messages,
                        "vault: warning: has been removed");
        assert_string_equal(read_file(INN), newer_inn());
        CHECK(!exists("game/maps/town/vault") && !exists("game/maps/pit"));
        assert_string_equal(read_file("game/maps/.dungeonpack/.kept/pit/1/town/vault"),
                            town_map(""));
    }
}

TEST(uninstall_restores_the_folder_in_one_step)
{
    set_up_server();
    const char *stock = maps_tree(true);
    install("1.0.0", "");
    bake_pack("pit", "1.1.0", FORMAT("%sfinal_map /town/vault\n[chain c]\n", AT_INN));
    install("1.1.0", "");
    const char *installed = maps_tree(true);
    assert_contains(must_run("uninstall pit --dry-run" INTO).output, "remove /pit/c/level1\n");
    assert_string_equal(maps_tree(true), installed);
    assert_contains(must_run("uninstall pit" INTO).output,
                    "uninstalled pit 1.1.0: 0 added, 2 replaced, 1 removed");
    assert_string_equal(maps_tree(true), stock);
    assert_contains(must_end_in(DP_ERROR, "uninstall pit" INTO).messages, "no pack named 'pit'");
}

TEST(uninstall_and_keep_lose_no_edit)
{
    const char *const commands[] = {"uninstall pit", "install pit-3.0.0.tar.gz --keep 1"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        set_up_server();
        bake_third("3.0.0");
        install("2.0.0", "");
        write_file("game/maps/pit/b/level1", "first edit\n");
        install("3.0.0", "");
        assert_contains(must_run("%s" INTO, commands[i]).messages,
                        "had been edited when 3.0.0 replaced it");
        assert_string_equal(read_file("game/maps/.dungeonpack/.kept/pit/2/pit/b/level1"),
                            "first edit\n");
    }
    write_file("game/maps/pit/b/level2", "second edit\n");
    write_file(INN, FORMAT("%sarch sword\nend\n", read_file(INN)));
    check_refused("uninstall pit", "still holds that patch");
    check_refused("rollback pit", "still holds that patch");
    write_file(INN, newer_inn());
    assert_contains(must_run("uninstall pit" INTO).messages, "level2: warning: is left in place");
    assert_string_equal(read_file("game/maps/pit/b/level2"), "second edit\n");
}

TEST(status_says_what_is_installed_and_what_has_drifted)
{
    set_up_server();
    assert_contains(must_run("status" INTO).output, "no pack is installed");
    install("2.0.0", "");
    install("1.0.0", "");
    const char *sound = must_run("status" INTO).output;
    assert_contains(sound, "pit 1.0.0: 5 maps, all as installed\n");
    assert_contains(sound, "earlier versions: 2.0.0\n");
    write_file(INN, newer_inn());
    write_file("game/maps/pit/a/level1", "mine\n");
    must_shell("rm game/maps/pit/a/level2");
    const char *before = maps_tree(true);
    const char *drifted = must_end_in(DP_CHECK_FAILED, "status" INTO).output;
    assert_contains(drifted, "1 missing:\n    /pit/a/level2\n");
    assert_contains(drifted, "1 edited since the install:\n    /pit/a/level1\n");
    assert_contains(drifted, "no longer leading into the pack:\n    /town/inn\n");
    const json_t *pack =
        json_array_get(json_object_get(parse_json(run("status --json" INTO).output), "packs"), 0);
    assert_string_equal(json_string_value(json_array_get(json_object_get(pack, "replaced"), 0)),
                        "/town/inn");
    assert_string_equal(maps_tree(true), before);
}

TEST(keep_bounds_the_history_and_the_last_rollback_still_restores_the_game)
{
    set_up_server();
    const char *stock = maps_tree(true);
    install("1.0.0", "--keep 2");
    bake_pack("pit", "1.1.0", FORMAT("%sfinal_map /town/vault\n[chain c]\n", AT_INN));
    install("1.1.0", "--keep 2");
    const char *second = maps_tree(false);
    install("2.0.0", "--keep 2");
    assert_string_equal(must_shell("ls game/maps/.dungeonpack/pit").output, "2\n3\n");
    assert_int_equal(files_under("game/maps/.dungeonpack/pit/2").count, 3);
    assert_contains(must_run("import --game game").output, "origin_map /town/inn");
    assert_contains(must_run("rollback pit --dry-run" INTO).output, "would leave pit 1.1.0 inst");
    assert_contains(must_run("rollback pit" INTO).output, "leaves pit 1.1.0 installed");
    assert_string_equal(maps_tree(false), second);
    assert_contains(must_run("rollback pit" INTO).output, "leaves no version of pit installed");
    assert_string_equal(maps_tree(true), stock);
    must_end_in(DP_ERROR, "install pit-1.0.0.tar.gz --keep 0" INTO);
}

TEST(expect_takes_only_the_pack_with_that_digest)
{
    set_up_server();
    const char *digest = must_run("verify pit-1.0.0.tar.gz").digest;
    check_refused(FORMAT("install pit-2.0.0.tar.gz --expect %s", digest), "not the expected");
    install("1.0.0", FORMAT("--expect %s", digest));
}

TEST(many_resets_are_summed_up_for_people_and_listed_in_json)
{
    set_up_server();
    bake_pack("pit", "1.0.0", FORMAT("%sdungeon_depth 20\n", AT_INN));
    install("1.0.0", "");
    const char *text = must_run("uninstall pit --dry-run" INTO).output;
    assert_contains(text,
                    "these 21 maps until they reset:\n     20 under /pit\n      1 under /town\n");
    assert_lacks(text, "reset /");
    assert_int_equal(json_array_size(json_object_get(
                         parse_json(must_run("uninstall pit --json" INTO).output), "reset")),
                     21);
}

TEST(the_season_of_the_manual_works_as_written)
{
    set_up_server();
    write_file("new-maps/town/inn", town_map(random_exit("stair_down", 4, 2, "")));
    Result result = follow_page("docs/crossfire.md", "GAME=game");
    assert_contains(result.output, "rolled back baked-world 1.1.0");
    assert_contains(result.output, "baked-world 1.0.0: ");
    assert_contains(result.output, "world.manifest: 1 moved");
    assert_contains(result.output, "uninstalled baked-world 1.2.0");
    assert_string_equal(read_file(INN), read_file("new-maps/town/inn"));
    assert_string_equal(must_shell("ls -A game/maps").output, "styles\ntown\n");
}

// Each is run on the folder "kept", cut short at every call, and run again. Returns how often.
static int cut_short_everywhere(const char *command, const char *fault, const char *const *calls,
                                size_t count)
{
    restore_maps();
    const char *before = maps_tree(false);
    must_run("%s" INTO, command);
    const char *after = maps_tree(true);
    const char *maps_after = maps_tree(false);
    int cuts = 0;
    for (size_t i = 0; i < count; i++) {
        for (int call = 1;; call++, cuts++) {
            trying("%s: %s, call %d", command, calls[i], call);
            restore_maps();
            Result cut = run_with_fault(calls[i], fault, call, command);
            if (cut.status == 0 && !strstr(read_file("trace"), "INJECTED")) {
                break;
            }
            CHECK(call < 100);
            if (text_starts(fault, "error")) {
                CHECK(text_equal(maps_tree(false), before) ||
                      text_equal(maps_tree(false), maps_after));
            }
            run("%s" INTO, command);
            assert_string_equal(maps_tree(true), after);
        }
    }
    return cuts;
}

static void check_survives(const char *command)
{
    const char *const needing_room[] = {"write", "/^link", "/^mkdir", "/^rename"};
    set_up_server();
    bake_third("3.0.0");
    install("2.0.0", "");
    install("3.0.0", "");
    bake_third("4.0.0");
    must_shell("cp -a game/maps kept");
    CHECK(cut_short_everywhere(command, "signal=KILL", CHANGING_CALLS, COUNT_OF(CHANGING_CALLS)) >
          20);
    CHECK(cut_short_everywhere(command, "error=ENOSPC", needing_room, COUNT_OF(needing_room)) > 10);
}

TEST(an_uninstall_that_is_killed_or_fills_the_disk_is_finished_by_running_it_again)
{
    check_survives("uninstall pit");
}

TEST(so_is_an_install_that_bounds_the_history)
{
    check_survives("install pit-4.0.0.tar.gz --keep 2");
}
