#include "run/crossfire/game_keys.h"

#include "crossfire/data.h"

const KeyId GAME_KEYS[] = {
    KEY_RANDOM_SEED,
    KEY_DUNGEON_NAME,
    KEY_DUNGEON_LEVEL,
    KEY_DUNGEON_DEPTH,
    KEY_DIFFICULTY,
    KEY_DIFFICULTY_INCREASE,
    KEY_FINAL_MAP,
    KEY_FINAL_EXIT_ARCHETYPE,
    KEY_EXIT_ON_FINAL_MAP,
    KEY_LAYOUTSTYLE,
    KEY_LAYOUTOPTIONS1,
    KEY_LAYOUTOPTIONS2,
    KEY_XSIZE,
    KEY_YSIZE,
    KEY_SYMMETRY,
    KEY_EXPAND2X,
    KEY_FLOORSTYLE,
    KEY_MULTIPLE_FLOORS,
    KEY_WALLSTYLE,
    KEY_DOORSTYLE,
    KEY_EXITSTYLE,
    KEY_ORIENTATION,
    KEY_MONSTERSTYLE,
    KEY_DECORSTYLE,
    KEY_DECOROPTIONS,
    KEY_TREASURESTYLE,
    KEY_TREASUREOPTIONS,
    KEY_CHESTSTYLE,
    KEY_DARKNESS,
    KEY_OUTDOOR,
    KEY_LINK_SOURCE_MAP,
};
const size_t GAME_KEY_COUNT = COUNT_OF(GAME_KEYS);

int swap_onion_bits(int options)
{
    return (options & ~48) | (options & 16) << 1 | (options & 32) >> 1;
}

// Without the game's data, its server is taken to be the later one.
static bool is_later_server(const Assets *assets)
{
    return !assets->game_folder || crossfire_data(assets)->is_after_2020;
}

bool game_reads(const Assets *assets, KeyId key)
{
    return is_later_server(assets) ||
           (key != KEY_DARKNESS && key != KEY_OUTDOOR && key != KEY_LINK_SOURCE_MAP);
}

const char *game_layout(const Assets *assets, const char *word)
{
    static const char *const LAYOUTS[] = {"onion", "maze",         "spiral", "rogue",
                                          "snake", "squarespiral", "crawl"};
    const char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(LAYOUTS) - !is_later_server(assets); i++) {
        found = strstr(word, LAYOUTS[i]) ? LAYOUTS[i] : found;
    }
    return found;
}
