// The input is a kit's files, each after a form feed and a line with its path. The starter's images
// are there too.
#include "tests/fuzz/harness.h"

#include "input/embedded.h"

static const char STARTER[] = "manifests/starter/";
static const char MANIFEST[] = "generator 2\nkit kit\nformat tmx tmj\nxsize 22\nysize 22\n"
                               "dungeon_depth 2\nspecial_rooms 100\n";

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    Files source = split_files(arena, input);
    for (size_t i = 0; i < source.count; i++) {
        source.items[i].path = text_format(arena, "kit/%s", source.items[i].path);
    }
    for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
        File file = EMBEDDED_FILES[i];
        if (text_starts(file.path, STARTER) && text_ends(file.path, ".png")) {
            PUSH(arena, source, (File){file.path + strlen(STARTER), file.content});
        }
    }
    PUSH(arena, source, (File){"manifest", slice_of(MANIFEST)});
    bake_source(command, source);
}
