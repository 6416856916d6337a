// What the fuzz targets share. A target is one file, fuzz_NAME.c, that defines fuzz_one().
#pragma once

#include "core/files.h"
#include "run/command.h"

// Tries one input, within a command that has one thread. Errors in its report are no fault.
void fuzz_one(Command *command, Slice input);

// Ends the run, and has libFuzzer keep the input.
_Noreturn void found_fault(const char *format, ...) PRINTF_LIKE(1, 2);

// Takes the first line off `input`. Some targets are told by it what to make of the rest.
const char *take_heading(Arena *arena, Slice *input);

// Files that each follow a form feed and a line with their path.
Files split_files(Arena *arena, Slice input);

// Bakes, in memory, the first levels of the project that these files are the source of. A level
// that fails its proof is a fault, whatever the input was.
void bake_source(Command *command, Files source);

// One way in which a project can use a file.
typedef struct {
    const char *name;
    const char *path;
    const char *keys; // that make a level use it
} InputUse;

// Bakes with the input as the file of the use that its first line names. The project also has the
// map /town, with stairs at 0,0.
void bake_with_input(Command *command, Slice input, const char *common_keys, const InputUse *uses,
                     size_t use_count);

// The path of a file in memory that holds `content` until the arena is freed.
const char *memory_file(Arena *arena, Slice content);
