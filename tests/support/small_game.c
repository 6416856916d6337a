#include "tests/support/small_game.h"

#include "tests/support/levels.h"

void make_small_game(void)
{
    must_shell("rm -rf game && mkdir -p game/maps && game='%s' && "
               "ln -s \"$game/archetypes\" \"$game/treasures\" \"$game/bmaps.paths\" game && "
               "ln -s \"$game/maps/styles\" game/maps",
               need_game());
}

const char *town_map(const char *objects)
{
    return FORMAT("%s%s", drawn_map("#######\n#@....#\n#.....#\n#.....#\n#######\n", ""), objects);
}

const char *random_exit(const char *archetype, int x, int y, const char *parameters)
{
    return FORMAT("arch %s\nslaying /!\nmsg\n%sendmsg\nx %d\ny %d\nend\n", archetype, parameters, x,
                  y);
}
