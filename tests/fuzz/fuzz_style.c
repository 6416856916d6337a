// The input is the name of a folder of styles, a line end, and a typed style of that kind.
#include "tests/fuzz/harness.h"

static const char COMMON_KEYS[] = "xsize 13\nysize 14\n[chain c]\n";

static const InputUse USES[] = {
    {"floorstyles", "styles/floorstyles/own.style", "floorstyle own"},
    {"wallstyles", "styles/wallstyles/own.style",
     "wallstyle own\ntreasureoptions concentrated hidden doored"},
    {"doorstyles", "styles/doorstyles/own.style", "doorstyle own\nlayoutstyle onion"},
    {"exitstyles", "styles/exitstyles/generic/own.style", "exitstyle own\norigin_map /elsewhere"},
    {"monsterstyles", "styles/monsterstyles/own.style", "monsterstyle own\ndifficulty 20"},
    {"decorstyles", "styles/decorstyles/own.style", "decorstyle own"},
    {"cheststyles", "styles/cheststyles/own.style",
     "cheststyle own\ntreasureoptions concentrated keyed"},
    {"treasurestyles", "styles/treasurestyles/own.style", "treasurestyle own"},
    {"trapstyles", "styles/trapstyles/own.style",
     "trapstyle own\ntreasureoptions concentrated trapped"},
    {"misc", "styles/misc/fountains.style", "fountains 100"},
    {"patchstyles", "styles/patchstyles/own.style", "patchstyle own\nlayoutstyle patchwork"},
    {"ornamentstyles", "styles/ornamentstyles/own.style", "ornamentstyle own"},
    {"queststyles", "styles/queststyles/own.style",
     "xsize 16\nqueststyle own\nquest seals 1 boss\ndungeon_depth 2"},
    {"inheritance", "styles/inheritance/default.style",
     "inherit yes\norigin_map /town\ndungeon_depth 1"},
};

void fuzz_one(Command *command, Slice input)
{
    bake_with_input(command, input, COMMON_KEYS, USES, COUNT_OF(USES));
}
