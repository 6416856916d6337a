// The input is the name of a folder of styles, a line end, and a typed style of that kind.
#include "tests/fuzz/harness.h"

static const char COMMON_KEYS[] = "styles styles\nmaps maps\nxsize 13\nysize 14\n[chain c]\n";
static const char TOWN[] = "arch map\nwidth 2\nheight 1\ndifficulty 3\nend\narch flagstone\nend\n"
                           "arch stair_down\nend\narch flagstone\nx 1\nend\n";

static const struct {
    const char *folder, *name;
    const char *keys; // that make a level use it
} KINDS[] = {
    {"floorstyles", "own", "floorstyle own"},
    {"wallstyles", "own", "wallstyle own\ntreasureoptions hidden doored"},
    {"doorstyles", "own", "doorstyle own\nlayoutstyle onion"},
    {"exitstyles", "generic/own", "exitstyle own\norigin_map /elsewhere"},
    {"monsterstyles", "own", "monsterstyle own\ndifficulty 20"},
    {"decorstyles", "own", "decorstyle own"},
    {"cheststyles", "own", "cheststyle own\ntreasureoptions keyed"},
    {"treasurestyles", "own", "treasurestyle own"},
    {"trapstyles", "own", "trapstyle own\ntreasureoptions trapped"},
    {"misc", "fountains", "fountains 100"},
    {"patchstyles", "own", "patchstyle own\nlayoutstyle patchwork"},
    {"ornamentstyles", "own", "ornamentstyle own"},
    {"queststyles", "own", "xsize 16\nqueststyle own\nquest seals 1 boss\ndungeon_depth 2"},
    {"inheritance", "default", "inherit yes\norigin_map /town\ndungeon_depth 1"},
};

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    const char *folder = take_heading(arena, &input);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (text_equal(folder, KINDS[i].folder)) {
            File files[] = {
                {"manifest", slice_of(text_format(arena, "%s%s\n", COMMON_KEYS, KINDS[i].keys))},
                {"maps/town", slice_of(TOWN)},
                {text_format(arena, "styles/%s/%s.style", folder, KINDS[i].name), input},
            };
            bake_source(command, (Files){files, COUNT_OF(files), COUNT_OF(files)});
        }
    }
}
