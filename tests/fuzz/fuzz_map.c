// The input is one of the uses below, a line end, and a Crossfire map.
#include "tests/fuzz/harness.h"

static const char COMMON_KEYS[] = "styles styles\nmaps maps\nlayoutstyle onion\nsymmetry 1\n";

static const struct {
    const char *name, *path;
    const char *keys;
} USES[] = {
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
    Arena *arena = command->arena;
    const char *use = take_heading(arena, &input);
    for (size_t i = 0; i < COUNT_OF(USES); i++) {
        if (text_equal(use, USES[i].name)) {
            File files[] = {
                {"manifest", slice_of(text_format(arena, "%s%s\n", COMMON_KEYS, USES[i].keys))},
                {USES[i].path, input},
            };
            bake_source(command, (Files){files, COUNT_OF(files), COUNT_OF(files)});
        }
    }
}
