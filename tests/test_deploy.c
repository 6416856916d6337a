// install and rollback.
#include "tests/support/levels.h"
#include "tests/support/server_folder.h"
#include "tests/support/small_game.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

TEST(rollback_restores_each_earlier_state_exactly)
{
    set_up_server();
    const char *stock = maps_tree(true);
    assert_contains(must_run("install pit-1.0.0.tar.gz --into game/maps").output,
                    "reset /town/inn\n");
    assert_contains(read_file("game/maps/town/inn"), "slaying /pit/a/level1");
    const char *first = maps_tree(true);
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    CHECK(!is_folder("game/maps/pit/a") && is_file("game/maps/pit/b/level2"));
    assert_string_equal(read_file("game/maps/town/vault"), town_map(""));
    must_run("rollback pit --into game/maps");
    assert_string_equal(maps_tree(true), first);
    must_run("rollback pit --into game/maps");
    assert_string_equal(maps_tree(true), stock);
    assert_contains(must_end_in(DP_ERROR, "rollback pit --into game/maps").messages,
                    "no pack named 'pit'");
}

TEST(a_dry_run_shows_the_plan_and_changes_nothing)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    const char *before = maps_tree(true);
    const char *plan = must_run("install pit-2.0.0.tar.gz --into game/maps --dry-run").output;
    assert_contains(plan, "add /pit/b/level1\n");
    assert_contains(plan, "replace /town/vault\n");
    assert_contains(plan, "remove /pit/a/level3\n");
    assert_contains(must_run("rollback pit --into game/maps --dry-run").output,
                    "remove /pit/a/level1\n");
    assert_string_equal(maps_tree(true), before);
}

TEST(installing_again_changes_nothing)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    const char *before = maps_tree(true);
    assert_contains(must_run("install pit-1.0.0.tar.gz --into game/maps").messages,
                    "already installed");
    assert_string_equal(maps_tree(true), before);
}

TEST(what_is_installed_is_readable_whatever_the_umask)
{
    set_up_server();
    must_shell("umask 077 && dungeonpack install pit-1.0.0.tar.gz --into game/maps");
    assert_contains(maps_tree(false), "./pit/a d 755\n./pit/a/level1 f 644\n");
}

static void check_refused(const char *pack, const char *cause)
{
    const char *before = maps_tree(true);
    assert_contains(must_end_in(DP_CHECK_FAILED, "install %s --into game/maps", pack).messages,
                    cause);
    assert_string_equal(maps_tree(true), before);
}

TEST(two_packs_cannot_patch_one_map)
{
    set_up_server();
    bake_pack("rival", "1.0.0", "final_map /town/vault\n");
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    check_refused("rival-1.0.0.tar.gz", "belongs to the installed pack pit");
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    must_run("install rival-1.0.0.tar.gz --into game/maps");
    assert_contains(must_end_in(DP_CHECK_FAILED, "rollback pit --into game/maps").messages,
                    "now belongs to the pack rival");
}

TEST(a_version_cannot_come_with_another_digest)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    bake_pack("pit", "1.0.0", "random_seed 5\n");
    check_refused("pit-1.0.0.tar.gz", "another digest");
}

TEST(a_map_that_changed_since_the_bake_is_not_patched)
{
    set_up_server();
    write_file("game/maps/town/vault", town_map("arch orc\nx 4\ny 3\nend\n"));
    check_refused("pit-1.0.0.tar.gz", "town/vault: is no longer the map");
    must_shell("rm game/maps/town/vault");
    check_refused("pit-1.0.0.tar.gz", "town/vault: is missing");
}

TEST(nothing_is_written_outside_the_folder_or_among_the_records)
{
    set_up_server();
    must_shell("mkdir outside && ln -s ../../outside game/maps/pit");
    check_refused("pit-1.0.0.tar.gz", "leads out of the maps folder");
    bake_pack("sly", "1.0.0", "map_root /.dungeonpack\n");
    check_refused("sly-1.0.0.tar.gz", "among the records");
    must_shell("tar xf pit-2.0.0.tar.gz && tar cPf climbing.tar --transform "
               "'s,maps/pit,maps/../../outside,' pit-2.0.0");
    check_refused("climbing.tar", "outside the pack's folder");
    assert_int_equal(files_under("outside").count, 0);
}

TEST(a_damaged_pack_is_not_installed)
{
    set_up_server();
    must_shell("tar xf pit-1.0.0.tar.gz && echo >> pit-1.0.0/maps/pit/a/level2");
    check_refused("pit-1.0.0", "has changed");
}

TEST(rollback_does_not_lose_a_later_edit)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    write_file("game/maps/pit/a/level2", "edited");
    const char *before = maps_tree(true);
    assert_contains(must_end_in(DP_CHECK_FAILED, "rollback pit --into game/maps").messages,
                    "level2: has been changed");
    assert_string_equal(maps_tree(true), before);
}

TEST(one_install_works_in_a_folder_at_a_time)
{
    set_up_server();
    int folder = open("game/maps", O_RDONLY);
    CHECK(folder >= 0 && flock(folder, LOCK_EX) == 0);
    Result result = run("install pit-1.0.0.tar.gz --into game/maps");
    close(folder);
    assert_int_equal(result.status, DP_ERROR);
    assert_contains(result.messages, "another install");
}

TEST(no_patch_is_stacked_on_an_installed_one)
{
    set_up_server();
    const char *manifest = must_run("import --game game").output;
    must_shell("cp pit-1.0.0.tar.gz earlier.tar.gz");
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    assert_string_equal(must_run("import --game game").output, manifest);
    bake_pack("pit", "1.0.0",
              FORMAT("%sfinal_map /town/vault\n[chain a]\ndungeon_depth 3\n", AT_INN));
    CHECK(same_files("pit-1.0.0.tar.gz", "earlier.tar.gz"));
    must_run("verify pit-1.0.0.tar.gz --game game --rebuild");
}

TEST(a_killed_install_is_finished_by_running_it_again_or_undone_by_rollback)
{
    set_up_server();
    const char *stock = maps_tree(false);
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    const char *first = maps_tree(false);
    must_shell("cp -a game/maps kept");
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    const char *second = maps_tree(false);
    int kills = 0;
    for (size_t i = 0; i < COUNT_OF(CHANGING_CALLS); i++) {
        for (int call = 1;
             restore_maps(), killed_at(CHANGING_CALLS[i], call, "install pit-2.0.0.tar.gz");
             call++, kills++) {
            trying("%s, call %d", CHANGING_CALLS[i], call);
            CHECK(call < 100);
            must_shell("rm -rf killed && cp -a game/maps killed");
            must_run("install pit-2.0.0.tar.gz --into game/maps");
            assert_string_equal(maps_tree(false), second);
            must_shell("rm -rf game/maps && mv killed game/maps");
            // Killed before it had begun, it leaves the first version for rollback to undo.
            bool had_begun = !text_equal(maps_tree(false), first) ||
                             is_folder("game/maps/.dungeonpack/pit/2.pending");
            must_run("rollback pit --into game/maps");
            assert_string_equal(maps_tree(false), had_begun ? first : stock);
        }
    }
    CHECK(kills > 15);
}

TEST(a_killed_rollback_is_finished_by_running_it_again)
{
    set_up_server();
    const char *stock = maps_tree(true);
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    must_shell("cp -a game/maps kept");
    int kills = 0;
    for (size_t i = 0; i < COUNT_OF(CHANGING_CALLS); i++) {
        for (int call = 1; restore_maps(), killed_at(CHANGING_CALLS[i], call, "rollback pit");
             call++, kills++) {
            trying("%s, call %d", CHANGING_CALLS[i], call);
            CHECK(call < 100);
            run("rollback pit --into game/maps");
            assert_string_equal(maps_tree(true), stock);
        }
    }
    CHECK(kills > 8);
}

static const char *install_both(void)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    const char *first = maps_tree(true);
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    must_shell("cp -a game/maps kept");
    return first;
}

TEST(a_killed_rollback_that_is_run_again_goes_back_one_version_only)
{
    const char *const calls[] = {"/^rename", "/^unlink", "/^mkdir", "/^rmdir", "syncfs", "write"};
    const char *first = install_both();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        int call = 1;
        for (; restore_maps(), killed_at(calls[i], call, "rollback pit"); call++) {
            trying("%s, call %d", calls[i], call);
            CHECK(call < 100);
            assert_contains(must_run("rollback pit --into game/maps").output,
                            "rolled back pit 2.0.0");
            assert_string_equal(maps_tree(true), first);
        }
        CHECK(call > 1);
    }
}

TEST(a_killed_rollback_is_remembered_until_its_own_pack_is_next_handled)
{
    const char *first = install_both();
    bake_pack("other", "1.0.0", "");
    CHECK(killed_at("/^rename", 2, "rollback pit"));
    must_run("install other-1.0.0.tar.gz --into game/maps");
    must_run("rollback other --into game/maps");
    assert_contains(must_run("rollback pit --into game/maps --dry-run").output, "pit 2.0.0");
    must_run("rollback pit --into game/maps");
    assert_string_equal(maps_tree(true), first);

    restore_maps();
    CHECK(killed_at("write", 1, "rollback pit"));
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    must_run("rollback pit --into game/maps");
    assert_string_equal(maps_tree(true), first);
}

TEST(an_edit_made_after_a_kill_is_not_lost_in_the_recovery)
{
    const char *level = "game/maps/pit/b/level1";
    install_both();
    CHECK(killed_at("/^rename", 2, "rollback pit"));
    write_file(level, "mine\n");
    const char *const commands[] = {"rollback pit", "install pit-2.0.0.tar.gz"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(must_end_in(DP_CHECK_FAILED, "%s --into game/maps", commands[i]).messages,
                        "level1: has been changed since the install");
        assert_string_equal(read_file(level), "mine\n");
    }
}

TEST(an_install_says_where_it_keeps_a_level_that_was_edited)
{
    install_both();
    bake_pack("pit", "3.0.0", "random_seed 3\n[chain b]\ndungeon_depth 2\n");
    write_file("game/maps/pit/b/level1", "mine\n");
    const char *messages = must_run("install pit-3.0.0.tar.gz --into game/maps").messages;
    assert_contains(messages, "level1: warning: was edited after its install");
    assert_lacks(messages, "level2");
    assert_string_equal(read_file("game/maps/.dungeonpack/pit/3/replaced/pit/b/level1"), "mine\n");
}

TEST(a_map_that_is_a_link_is_kept_as_one_and_its_target_is_not_written)
{
    set_up_server();
    must_shell("mv game/maps/town/inn inn && ln -s ../../../inn game/maps/town/inn");
    const char *stock = maps_tree(true);
    const char *inn = read_file("inn");
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    must_run("install pit-2.0.0.tar.gz --into game/maps");
    assert_string_equal(read_file("inn"), inn);
    must_run("rollback pit --into game/maps");
    must_run("rollback pit --into game/maps");
    assert_string_equal(maps_tree(true), stock);
}

TEST(a_patched_map_that_was_edited_is_not_patched_again)
{
    set_up_server();
    must_run("install pit-1.0.0.tar.gz --into game/maps");
    write_file("game/maps/town/inn",
               FORMAT("%sarch sword\nend\n", read_file("game/maps/town/inn")));
    write_file("m", FORMAT("pack pit\nversion 3.0.0\n%s", AT_INN));
    const char *original = "game/maps/.dungeonpack/pit/1/replaced/town/inn";
    assert_contains(must_end_in(DP_ERROR, "bake m --game game -o new.tar").messages, original);
    assert_contains(must_end_in(DP_ERROR, "import --game game").messages, original);
    write_file("game/maps/town/inn", FORMAT("%sarch sword\nend\n", read_file(original)));
    must_run("bake m --game game -o new.tar");
    must_run("install new.tar --into game/maps --game game");
    assert_contains(read_file("game/maps/town/inn"), "slaying /pit/main/level1\n");
    assert_contains(read_file("game/maps/town/inn"), "arch sword\n");
}
