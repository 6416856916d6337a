// A manifest with the command's flags folded in, what it draws on, and its plan.
#pragma once

#include "run/command.h"
#include "stages/plan/plan.h"

typedef struct {
    Manifest manifest;
    Assets assets;
    Plan plan;
} Project;

const Reader *reader_of(const Manifest *manifest);

// Opens what the command's --game names, or else the built-in data, for work without a manifest.
bool open_newest_assets(Command *command, TeamFolders team, Assets *assets);

// NULL after errors.
Project *project_load(Command *command, const char *manifest_path);
// The same, with this pack seed in place of the manifest's, so that nothing is held against a seed
// that will not be used.
Project *project_load_with_seed(Command *command, const char *manifest_path, Seed seed);
// Like project_load(), for a manifest that has been read.
Project *project_parse(Command *command, const char *manifest_path, Slice text);
// From the files under a pack's source/, with their paths relative to that folder.
Project *project_from_source(Command *command, const Files *source);
// The file's name without its ending, and with whatever a pack's name cannot hold replaced.
const char *pack_name_for(Arena *arena, const char *path);
// Says which chains a flag that replaces the pack's seed has no effect on.
void note_pinned_chains(Log *log, const Manifest *manifest, const char *flag);
// The manifest as a pack stores it.
Slice project_canonical(Arena *arena, const Project *project);
