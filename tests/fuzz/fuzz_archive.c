// The input is a pack in any container. Its members are read in each of the reader's ways.
#include "tests/fuzz/harness.h"

#include "unpack/pack_reader.h"

void fuzz_one(Command *command, Slice input)
{
    Arena *scratch = arena_child(command->arena);
    PackReader *reader = pack_reader_open(command->log, memory_file(command->arena, input));
    for (const char *path; reader && pack_reader_next(reader, &path); arena_reset(scratch)) {
        if (!path_stays_inside(path)) {
            found_fault("the member %s was let through", path);
        }
        Slice text;
        if (text_starts(path, "maps/")) {
            pack_reader_content(reader, scratch, &text);
        } else if (text_starts(path, "source/")) {
            pack_reader_skim(reader);
        }
        while (text_ends(path, ".jsonl") && pack_reader_line(reader, &text)) {
            if (memchr(text.bytes, '\n', text.length)) {
                found_fault("a line of %s holds a line end", path);
            }
        }
    }
}
