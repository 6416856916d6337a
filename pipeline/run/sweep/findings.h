// What a sweep learns from its levels.
#pragma once

#include "run/build_level.h"
#include "run/command.h"
#include "run/sweep/distribution.h"

typedef struct {
    int64_t count;
    Seed example; // the first pack seed that it happened with
    const char *example_path;
} Occurrences;

typedef struct {
    Seed seed;
    const char *message;
} Failure;

typedef struct {
    Arena *arena;
    Seed first_seed, last_seed;
    int64_t levels, levels_in_doubt, failed_seeds;
    int figure_count; // that the generator has
    Distribution figures[FIGURES];
    Occurrences retries[OUTCOMES];
    LIST(Failure) failures; // the first few
    Failure first_doubt;
    LIST(const Style *) styles;
    Table styles_seen, entries_seen; // by name, and by address
    Conditions where;
    LIST(Seed) qualifying;
} Findings;

// The style entries that a level's objects were drawn from, without most repeats. For any thread.
typedef LIST(const Entity *) Drawn;
Drawn entries_drawn(Arena *arena, const Level *level);

void note_level(Findings *findings, Seed seed, const Built *built, Drawn drawn);
bool print_findings(Command *command, const Findings *findings);
