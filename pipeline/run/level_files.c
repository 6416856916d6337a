#include "run/level_files.h"

#include "stages/pack/index.h"

LevelFiles *level_files(const Encoding *encoding, const FinishedLevel *level)
{
    Arena *arena = level->log.arena;
    Buffer lines = {.arena = arena};
    Output output = {.script = {.arena = arena}};
    for (size_t i = 0; i < level->count; i++) {
        write_level_files(&encoding->context, &level->built[i].level, encoding->formats, &output);
        add_index_line(&lines, &level->built[i]);
    }
    LevelFiles *files = NEW(arena, LevelFiles);
    *files = (LevelFiles){.parcel = {output.files, output.streamed, .recurring = output.recurring},
                          .index_lines = buffer_slice(&lines),
                          .script = buffer_slice(&output.script),
                          .sheets = output.sheets};
    parcel_seal(arena, encoding->packing, &files->parcel);
    return files;
}
