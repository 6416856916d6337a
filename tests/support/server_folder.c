#include "tests/support/server_folder.h"

#include "tests/support/small_game.h"

const char *maps_tree(bool records)
{
    return must_shell("cd game/maps && find . %s -printf '%%p %%y %%m\\n' -type f -exec cksum {} + "
                      "| LC_ALL=C sort",
                      records ? "" : "-name .dungeonpack -prune -o")
        .output;
}

void bake_pack(const char *name, const char *version, const char *keys)
{
    write_file("m", FORMAT("pack %s\nversion %s\nxsize 12\nysize 12\n%s", name, version, keys));
    must_run("bake m --game game -o %s-%s.tar.gz", name, version);
}

const char *const AT_INN = "origin_map /town/inn\norigin_x 3\norigin_y 2\n";

void set_up_server(void)
{
    make_small_game();
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, "")));
    write_file("game/maps/town/vault", town_map(""));
    must_shell("chmod 600 game/maps/town/vault");
    bake_pack("pit", "1.0.0",
              FORMAT("%sfinal_map /town/vault\n[chain a]\ndungeon_depth 3\n", AT_INN));
    bake_pack("pit", "2.0.0", FORMAT("%s[chain b]\ndungeon_depth 2\n", AT_INN));
}

Result run_with_fault(const char *calls, const char *fault, int call, const char *command)
{
    // The leak checker of a sanitized build cannot work under a tracer.
    return shell("ASAN_OPTIONS=detect_leaks=0 strace -o trace -e trace='%s' -e "
                 "inject='%s':%s:when=%d dungeonpack %s --into game/maps",
                 calls, calls, fault, call, command);
}

bool killed_at(const char *calls, int call, const char *command)
{
    return run_with_fault(calls, "signal=KILL", call, command).status != 0;
}

const char *const CHANGING_CALLS[5] = {"/^rename", "/^unlink", "/^link", "/^mkdir", "/^rmdir"};

void restore_maps(void)
{
    must_shell("rm -rf game/maps && cp -a kept game/maps");
}
