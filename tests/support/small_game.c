#include "tests/support/small_game.h"

#include "tests/support/levels.h"

void make_small_game(void)
{
    // Copies, since an output follows a link and could so write to the real game. The styles lie
    // outside the maps folder, which some tests copy many times.
    must_shell("rm -rf game && mkdir -p game/maps && game='%s' && "
               "cp -L \"$game/archetypes\" \"$game/treasures\" \"$game/bmaps.paths\" game && "
               "cp -rL \"$game/maps/styles\" game/copied && chmod -R u+w game && "
               "ln -s ../copied game/maps/styles",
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
