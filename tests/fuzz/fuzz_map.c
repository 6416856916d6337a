// The input is one of the uses below, a line end, and a Crossfire map.
#include "tests/fuzz/harness.h"

static const char COMMON_KEYS[] = "layoutstyle onion\nsymmetry 1\n";

static const InputUse USES[] = {
    {"decor", "styles/decorstyles/own", "xsize 12\nysize 12\ndecorstyle own"},
    {"walls", "styles/wallstyles/own", "xsize 12\nysize 12\nwallstyle own"},
    {"monsters", "styles/monsterstyles/own", "xsize 12\nysize 12\nmonsterstyle own"},
    {"room", "styles/specialmaps/own", "xsize 20\nysize 20\nroom own"},
    {"origin", "maps/own", "xsize 12\nysize 12\norigin_map /own\norigin_x 1\norigin_y 1"},
    {"final", "maps/own", "xsize 12\nysize 12\nfinal_map /own"},
    {"edit", "edits/own", "xsize 10\nysize 10\n[level 1]\nfile edits/own"},
};

void fuzz_one(Command *command, Slice input)
{
    bake_with_input(command, input, COMMON_KEYS, USES, COUNT_OF(USES));
}
