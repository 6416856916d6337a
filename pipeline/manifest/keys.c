#include "manifest/keys.h"

#include "core/bounds.h"
#include "manifest/condition.h"

enum { MILLION = 1000000, LAST_COORDINATE = 32767, LONGEST_PATH = 4000 };

const char *const TREASURE_WORDS[TREASURE_BITS] = {
    "concentrated", "hidden", "keyed", "doored", "trapped", "sparse", "rich",
};

enum { LONGEST_RESET = 365 * 24 * 60 * 60 };

const ManifestKey KEYS[KEY_TOTAL] = {
    [KEY_PACK] = {"pack", GROUP_PACK, SCOPE_PACK, VALUE_NAME, 0, 0,
                  "The pack's name. Default: the file's."},
    [KEY_VERSION] = {"version", GROUP_PACK, SCOPE_PACK, VALUE_VERSION, 0, 0,
                     "The pack's version. Default 0.1.0."},
    [KEY_GENERATOR] = {"generator", GROUP_PACK, SCOPE_PACK, VALUE_NUMBER, 1, NEWEST_GENERATOR,
                       "Pins the output for good. Default 1."},
    [KEY_GAME] = {"game", GROUP_CROSSFIRE, SCOPE_PACK, VALUE_WORD, 0, 0,
                  "`required` makes baking without --game an error."},
    [KEY_FORMAT] = {"format", GROUP_PACK, SCOPE_PACK, VALUE_WORDS, 0, 0,
                    "The formats to write. Default crossfire; with a kit, tmx."},
    [KEY_MAP_ROOT] = {"map_root", GROUP_EXITS, SCOPE_PACK, VALUE_MAP_PATH, 0, 0,
                      "The folder of the levels in the game. Default /PACK."},
    [KEY_STYLES] = {"styles", GROUP_PACK, SCOPE_PACK, VALUE_TEXT, 0, LONGEST_PATH,
                    "A folder of your own styles, relative to the manifest."},
    [KEY_MAPS] = {"maps", GROUP_CROSSFIRE, SCOPE_PACK, VALUE_TEXT, 0, LONGEST_PATH,
                  "A folder of your own hand-made maps, relative to the manifest."},
    [KEY_RANDOM_SEED] = {"random_seed", GROUP_CHAINS, SCOPE_CHAIN, VALUE_SEED, 0, 0,
                         "The pack's seed or, in a chain, one that pins it. Default 0."},
    [KEY_COUNT] = {"count", GROUP_CHAINS, SCOPE_CHAIN, VALUE_NUMBER, 1, MAX_PACK_LEVELS,
                   "Makes this many chains, NAME-1 and so on, each with its own seed."},
    [KEY_REROLL] = {"reroll", GROUP_CHAINS, SCOPE_LEVEL, VALUE_NUMBER, 0, MILLION,
                    "Each number draws this chain or level afresh. Default 0."},
    [KEY_DUNGEON_NAME] =
        {"dungeon_name", GROUP_CHAINS, SCOPE_LEVEL, VALUE_TEXT, 0, MAX_NAME_LENGTH,
         "Names the maps, keys and signs. Default: the chain's name, or a bare file's pack."},
    [KEY_DUNGEON_LEVEL] = {"dungeon_level", GROUP_CHAINS, SCOPE_CHAIN, VALUE_NUMBER, 0, MILLION,
                           "The number of the first level. Default 1."},
    [KEY_DUNGEON_DEPTH] = {"dungeon_depth", GROUP_CHAINS, SCOPE_CHAIN, VALUE_NUMBER, 0, MILLION,
                           "The number of the last level. Default: one level."},
    [KEY_DIFFICULTY] = {"difficulty", GROUP_CHAINS, SCOPE_LEVEL, VALUE_RANGE, 0, MILLION,
                        "A fixed difficulty. Default 0: it follows the level's number."},
    [KEY_DIFFICULTY_INCREASE] =
        {"difficulty_increase", GROUP_CHAINS, SCOPE_LEVEL, VALUE_DECIMAL, 0, 1000 * DECIMAL_ONE,
         "Difficulty is the level's number times this, rounded down. Default 1."},
    [KEY_ORIGIN_MAP] = {"origin_map", GROUP_EXITS, SCOPE_CHAIN, VALUE_MAP_PATH, 0, 0,
                        "Where the first level's way back leads. Default: it has none."},
    [KEY_ORIGIN_X] = {"origin_x", GROUP_EXITS, SCOPE_CHAIN, VALUE_NUMBER, 0, LAST_COORDINATE,
                      "The column on the origin map. Default: its entry."},
    [KEY_ORIGIN_Y] = {"origin_y", GROUP_EXITS, SCOPE_CHAIN, VALUE_NUMBER, 0, LAST_COORDINATE,
                      "The row on the origin map."},
    [KEY_FINAL_MAP] = {"final_map", GROUP_EXITS, SCOPE_CHAIN, VALUE_MAP_PATH, 0, 0,
                       "Where the last level leads on to. Default: nowhere."},
    [KEY_FINAL_EXIT_ARCHETYPE] =
        {"final_exit_archetype", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_NAME, 0, 0,
         "The archetype of the exit to the final map. Default: from exitstyle."},
    [KEY_EXIT_ON_FINAL_MAP] = {"exit_on_final_map", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_SWITCH, 0,
                               0, "Whether a copy of the final map gets a way back. Default yes."},
    [KEY_LINK_SOURCE_MAP] = {"link_source_map", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_SWITCH, 0, 0,
                             "Whether the origin map resets together with the chain. It needs "
                             "generator 2, and a Crossfire server built since 2021. Default no."},
    [KEY_REGION] = {"region", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_NAME, 0, 0,
                    "The Crossfire region of the levels, or none. Default: the origin map's."},
    [KEY_RESET_GROUP] = {"reset_group", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_TEXT, 0,
                         MAX_MAP_PATH_LENGTH,
                         "Crossfire maps of one group reset together; or none. Default: the origin "
                         "map's, or else one for the chain."},
    [KEY_RESET_TIMEOUT] = {"reset_timeout", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_NUMBER, 1,
                           LONGEST_RESET,
                           "Seconds until an unused Crossfire map resets. Default: the server's."},
    [KEY_LAYOUTSTYLE] = {"layoutstyle", GROUP_SHAPE, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                         "The layout. Default: mostly cyclic, cave and rooms; in generator 1, "
                         "onion maze spiral rogue snake squarespiral."},
    [KEY_LAYOUTOPTIONS1] = {"layoutoptions1", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 127,
                            "The layout's options. Default 0."},
    [KEY_LAYOUTOPTIONS2] = {"layoutoptions2", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 240,
                            "An onion's number of layers. Default 0: random."},
    [KEY_CORRIDOR_WIDTH] =
        {"corridor_width", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 1, 9,
         "The width of passages. Default: corridored 2..3, crawl 1..3, wallcrawler 2, flows 1."},
    [KEY_ROOM_COUNT] = {"room_count", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100000,
                        "A warren's rooms before mirroring, or those of a cyclic level or a flow "
                        "that nests without end. Default: by area."},
    [KEY_ROOM_SIZE] = {"room_size", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 3, 25,
                       "The longest side of a room in corridored, digger and warren: default 7..9. "
                       "In a cave: 13..19."},
    [KEY_DEAD_END_ROOMS] =
        {"dead_end_rooms", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
         "Percent of a warren's rooms that go on its twistiest dead ends. Default 50."},
    [KEY_TWISTINESS] = {"twistiness", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                        "Percent of steps that may turn. Default: warren 40, wallcrawler 30."},
    [KEY_SPARSENESS] =
        {"sparseness", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 90,
         "How much stays rock, in percent. Default: crawl 30, digger 10, warren 55."},
    [KEY_LOOPS] =
        {"loops", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
         "Percent of dead ends or rooms with a second way out. Default: cave 50, corridored 20, "
         "digger 35, superblock 30, warren 50."},
    [KEY_OPENNESS] = {"openness", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                      "Percent of the sides of a crawl's halls that are open. Default 50."},
    [KEY_GENERATIONS] = {"generations", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 1, 30,
                         "How many generations of wall crawlers live. Default 8..12."},
    [KEY_COLUMNS] = {"columns", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                     "Percent of wall crawlers that leave a row of columns. Default 10."},
    [KEY_PYRAMIDS] =
        {"pyramids", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
         "Percent of a wallcrawler level's 16x16 plots that get a pyramid. Default 25."},
    [KEY_PATCHSTYLE] = {"patchstyle", GROUP_LAYOUTS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                        "The 3x3 templates of a patchwork. Default twisty."},
    [KEY_BLOCKS] = {"blocks", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_RANGE, 4, 111 * 111,
                    "The exact number of superblock pieces. Default 16..32, or half the grid."},
    [KEY_GRID_COLUMNS] = {"grid_columns", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_RANGE, 2, 111,
                          "A superblock grid's width, in pieces of 9 squares. Default: to fit."},
    [KEY_GRID_ROWS] = {"grid_rows", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_RANGE, 2, 111,
                       "A superblock grid's height, in pieces. Default: to fit."},
    [KEY_RAMPS] = {"ramps", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                   "Percent of superblock corridors that rise or fall. Default 35."},
    [KEY_HUGE_ROOMS] = {"huge_rooms", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                        "Percent of superblock rooms that are huge, space allowing. Default 30."},
    [KEY_COLLAPSE_PIECES] = {"collapse_pieces", GROUP_SUPERBLOCKS, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                             "Makes one glTF mesh of a superblock level. Default no."},
    [KEY_XSIZE] = {"xsize", GROUP_SHAPE, SCOPE_LEVEL, VALUE_RANGE, MIN_SIDE, MAX_SIDE,
                   "The exact width. Default 34..58; in generator 1, 10..70."},
    [KEY_YSIZE] = {"ysize", GROUP_SHAPE, SCOPE_LEVEL, VALUE_RANGE, MIN_SIDE, MAX_SIDE,
                   "The exact height. Default 34..58; in generator 1, 10..70."},
    [KEY_SYMMETRY] = {"symmetry", GROUP_SHAPE, SCOPE_LEVEL, VALUE_RANGE, 0, 4,
                      "0 random, 1 none, 2 left-right, 3 top-bottom, 4 both. Default: mostly 1; in "
                      "generator 1, 0."},
    [KEY_EXPAND2X] = {"expand2x", GROUP_SHAPE, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                      "Draws at half size and doubles. Default no."},
    [KEY_FLOORSTYLE] = {"floorstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                        "The floor; one entry tiles a level."},
    [KEY_MULTIPLE_FLOORS] = {"multiple_floors", GROUP_LOOKS, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                             "Each room draws its own floor. Default no."},
    [KEY_WALLSTYLE] = {"wallstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                       "The walls; one entry makes all of a level's."},
    [KEY_ORNAMENTSTYLE] = {"ornamentstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                           "The rules by which the layout is decorated. Default none."},
    [KEY_DOORSTYLE] = {"doorstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                       "The plain doors."},
    [KEY_EXITSTYLE] = {"exitstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                       "The ways back and on."},
    [KEY_ORIENTATION] =
        {"orientation", GROUP_EXITS, SCOPE_LEVEL, VALUE_RANGE, 0, 6,
         "The way on: 0 random (the default), 1 down, 2 up, 3 right, 4 left, 5 north, 6 south."},
    [KEY_MONSTERSTYLE] = {"monsterstyle", GROUP_STOCK, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                          "The monsters: one style, or a family graded by difficulty."},
    [KEY_DECORSTYLE] = {"decorstyle", GROUP_LOOKS, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                        "The furniture and other decor."},
    [KEY_DECOROPTIONS] = {"decoroptions", GROUP_LOOKS, SCOPE_LEVEL, VALUE_RANGE, 0, MILLION,
                          "0 (the default) arranges decor, or in generator 1 scatters it; 1 "
                          "scatters it; more covers the floor."},
    [KEY_TREASURESTYLE] = {"treasurestyle", GROUP_STOCK, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                           "A treasure list of the game's, or a treasure style."},
    [KEY_TREASUREOPTIONS] = {"treasureoptions", GROUP_STOCK, SCOPE_LEVEL, VALUE_TREASURE, 0, 127,
                             "How treasure is placed and guarded. Default 0: random."},
    [KEY_THREAT] = {"threat", GROUP_STOCK, SCOPE_LEVEL, VALUE_RANGE, 0, 2000 * MILLION,
                    "The total threat of the monsters at difficulty 1. Default: by floor area."},
    [KEY_THREAT_INCREASE] =
        {"threat_increase", GROUP_STOCK, SCOPE_LEVEL, VALUE_RANGE, 0, 2000 * MILLION,
         "The threat that each further step of difficulty adds. Default 0 if threat is set."},
    [KEY_GAME_BALANCE] = {"game_balance", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_SWITCH, 0, 0,
                          "As many monsters and as much treasure as Crossfire's own generator "
                          "would give. Default no."},
    [KEY_PACING] = {"pacing", GROUP_STOCK, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                    "How threat is spread along the way: rising (the default), waves or even."},
    [KEY_LOOT] = {"loot", GROUP_STOCK, SCOPE_LEVEL, VALUE_RANGE, 0, 1000,
                  "Percent of the usual treasure. Default 100."},
    [KEY_DECOR_DENSITY] = {"decor_density", GROUP_LOOKS, SCOPE_LEVEL, VALUE_RANGE, 0, 1000,
                           "Percent of the usual decor. Default 100."},
    [KEY_CHESTSTYLE] = {"cheststyle", GROUP_STOCK, SCOPE_LEVEL, VALUE_WORDS, 0, 0, "The chests."},
    [KEY_TRAPSTYLE] = {"trapstyle", GROUP_STOCK, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                       "The traps on chests, and in a flow's rooms for traps. Default traps."},
    [KEY_TRAP_CHANCE] = {"trap_chance", GROUP_STOCK, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                         "Percent of scattered chests that are trapped. Default 0."},
    [KEY_ROOM] = {"room", GROUP_SHAPE, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                  "A room from specialmaps/ or the kit that the level must have."},
    [KEY_SPECIAL_ROOMS] = {"special_rooms", GROUP_SHAPE, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                           "Percent of levels that get a hand-made room, if one fits. Default 0."},
    [KEY_FOUNTAINS] = {"fountains", GROUP_STOCK, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                       "Percent of levels that get a magic fountain. Default 0."},
    [KEY_SIDE_DUNGEONS] = {"side_dungeons", GROUP_EXITS, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
                           "Percent of levels that lead to a small side dungeon. Default 0."},
    [KEY_DARKNESS] = {"darkness", GROUP_LOOKS, SCOPE_LEVEL, VALUE_RANGE, 0, 5,
                      "How dark the map is. Default 0."},
    [KEY_OUTDOOR] = {"outdoor", GROUP_LOOKS, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                     "Marks the map as outdoors. Default no."},
    [KEY_REQUIRE] = {"require", GROUP_CHAINS, SCOPE_LEVEL, VALUE_CONDITIONS, 0, 0,
                     "A level is drawn again until its figures meet this. May be repeated, and "
                     "adds to those of wider sections."},
    [KEY_FILE] = {"file", GROUP_CHAINS, SCOPE_LEVEL, VALUE_TEXT, 0, LONGEST_PATH,
                  "In a [level] section: a hand-edited map, relative to the manifest, that takes "
                  "the level's place."},
    [KEY_BRANCH_FROM] = {"branch_from", GROUP_EXITS, SCOPE_CHAIN, VALUE_LEVEL, 0, MILLION,
                         "The level of another chain that this chain starts from."},
    [KEY_REJOIN] = {"rejoin", GROUP_EXITS, SCOPE_CHAIN, VALUE_LEVEL, 0, MILLION,
                    "The level of another chain that this chain comes out on."},
    [KEY_INHERIT] = {"inherit", GROUP_CROSSFIRE, SCOPE_CHAIN, VALUE_SWITCH, 0, 0,
                     "Fills unset keys from the exit on the origin map. Default no."},
    [KEY_QUEST] = {"quest", GROUP_CHAINS, SCOPE_CHAIN, VALUE_QUEST, 1, MOST_SEALS,
                   "What guards the end of the chain. Default none."},
    [KEY_QUESTSTYLE] = {"queststyle", GROUP_CHAINS, SCOPE_CHAIN, VALUE_WORD, 0, 0,
                        "The quest's names and texts. Default classic."},
    [KEY_SIGN] = {"sign", GROUP_LOOKS, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                  "The sign by the entrance that names the level. Default yes."},
    [KEY_KIT] = {"kit", GROUP_PACK, SCOPE_PACK, VALUE_TEXT, 0, LONGEST_PATH,
                 "A folder of your own Tiled tilesets and rooms, relative to the manifest."},
    [KEY_TERRAINSTYLE] = {"terrainstyle", GROUP_TERRAIN, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                          "Water, lava, chasms or grass, or none. Default: caves have some, and so "
                          "do some levels whose layout is unset."},
    [KEY_TERRAIN] =
        {"terrain", GROUP_TERRAIN, SCOPE_LEVEL, VALUE_RANGE, 0, 100,
         "Percent of the floor that terrain covers. Default 16..24; in a cave or a flow, 26..34."},
    [KEY_MOVES] =
        {"moves", GROUP_PACK, SCOPE_PACK, VALUE_NUMBER, 4, 8,
         "4, or 8 where players slip diagonally between walls. Default 8; with a kit, 4."},
    [KEY_FLOW] = {"flow", GROUP_SHAPE, SCOPE_LEVEL, VALUE_WORDS, 0, 0,
                  "Lays the level out from flows/NAME.flow, in place of a layoutstyle."},
    [KEY_LANDSCAPE] = {"landscape", GROUP_TERRAIN, SCOPE_LEVEL, VALUE_SWITCH, 0, 0,
                       "Sinks the level into a mountain pass, on terraces with steps and cliffs. "
                       "Default no, or yes with a heightmap."},
    [KEY_TERRACES] = {"terraces", GROUP_TERRAIN, SCOPE_LEVEL, VALUE_RANGE, 1, MOST_TERRACES,
                      "The most heights that a landscape's floor has. Default: 2 to 8, by size."},
    [KEY_HEIGHTMAP] = {"heightmap", GROUP_TERRAIN, SCOPE_LEVEL, VALUE_TEXT, 0, LONGEST_PATH,
                       "A PNG, relative to the manifest, that is stretched over a landscape. "
                       "Lighter is higher. Default: generated hills."},
};

KeyId key_named(const char *name)
{
    // Crossfire's guide misprints this key, and files are copied from the guide.
    if (text_equal(name, "foorstyle")) {
        return KEY_FLOORSTYLE;
    }
    int id = 0;
    while (id < KEY_TOTAL && !text_equal(KEYS[id].name, name)) {
        id++;
    }
    return (KeyId)id;
}

Strings key_names(Arena *arena)
{
    Strings names = {0};
    for (int id = 0; id < KEY_TOTAL; id++) {
        PUSH(arena, names, KEYS[id].name);
    }
    return names;
}

const char *scope_name(Scope scope)
{
    static const char *const NAMES[] = {"pack", "chain", "level"};
    return NAMES[scope];
}

const char *key_usage(Arena *arena, const ManifestKey *key)
{
    if (key == &KEYS[KEY_MOVES]) {
        return "4 or 8";
    }
    switch (key->kind) {
    case VALUE_NUMBER:
        return key->low == key->high
                   ? text_format(arena, "%d", key->low)
                   : text_format(arena, "a whole number from %d to %d", key->low, key->high);
    case VALUE_RANGE:
        return text_format(arena, "a whole number or range A..B from %d to %d", key->low,
                           key->high);
    case VALUE_SWITCH:
        return "yes or no, or 1 or 0";
    case VALUE_DECIMAL:
        return text_format(
            arena, "a number such as 0.5, or a range A..B, from 0 to %d with at most six decimals",
            key->high / DECIMAL_ONE);
    case VALUE_TREASURE:
        return "a number or range from 0 to 127, or any of concentrated hidden keyed doored "
               "trapped sparse rich";
    case VALUE_SEED:
        return "a 64-bit whole number";
    case VALUE_WORD:
        return "one word";
    case VALUE_WORDS:
        return "a name or a list of names";
    case VALUE_NAME:
        return text_format(
            arena, "up to %d letters, digits, '_', '-' and '.', starting with neither '-' nor '.'",
            MAX_NAME_LENGTH);
    case VALUE_VERSION:
        return "a semantic version such as 1.2.0";
    case VALUE_MAP_PATH:
        return text_format(arena, "a map path such as /town/inn, without '..', of up to %d bytes",
                           MAX_MAP_PATH_LENGTH);
    case VALUE_CONDITIONS:
        return CONDITION_USAGE;
    case VALUE_QUEST:
        return text_format(arena, "'seals N' with N from %d to %d, 'boss', both, or 'none'",
                           key->low, key->high);
    case VALUE_LEVEL:
        return "a chain and its level, such as main:3, or a range to draw from, such as main:3..5";
    case VALUE_TEXT:
        break;
    }
    return text_format(arena, "text of up to %d bytes", key->high);
}
