// The input is flows, each after a form feed and a line with its name. The first is laid out. A
// flow that the checker accepts and the prover does not is a fault.
#include "tests/fuzz/harness.h"

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    Files source = split_files(arena, input);
    if (!source.count) {
        return;
    }
    const char *manifest = text_format(
        arena, "generator 2\nstyles styles\ndungeon_depth 2\nflow %s\n", source.items[0].path);
    for (size_t i = 0; i < source.count; i++) {
        source.items[i].path = text_format(arena, "styles/flows/%s.flow", source.items[i].path);
    }
    PUSH(arena, source, (File){"manifest", slice_of(manifest)});
    bake_source(command, source);
}
