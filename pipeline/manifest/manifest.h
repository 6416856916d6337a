// A manifest: its sections and the keys set in each. What they mean is expand's business.
#pragma once

#include "manifest/level_set.h"
#include "manifest/setting.h"

typedef struct {
    Source source;
    LIST(const Setting *) settings; // in the order of KeyId
} Section;

typedef struct {
    Section section;
    LevelSet numbers;
} LevelSection;

typedef struct {
    Section section;
    const char *name;
    LIST(LevelSection) levels;
} ChainSection;

typedef struct {
    Section top; // before the first section
    LIST(ChainSection) chains;
    bool bare; // no [chain] section, so the one chain is `main`
} Manifest;

// Reports every mistake, and keeps what was right so that later checks can go on.
// False only if the file is not text at all, or has more chains than a pack can.
bool manifest_parse(Log *log, const char *file, Slice content, Manifest *manifest);

// Reports each key that the manifest's generator does not have. False if there is one.
bool manifest_check_generator(Log *log, const Manifest *manifest);
// Reports that there are more levels than a pack can have, and returns false.
bool refuse_pack_size(Log *log, Source source);

// The form stored in a pack: only the keys that were set, in a fixed order and spelling.
Slice manifest_canonical(Arena *arena, const Manifest *manifest);

const Setting *section_get(const Section *section, KeyId key);
// Adds the setting, or replaces the one with its key.
void section_put(Arena *arena, Section *section, const Setting *setting);
// Reads one `key value` line as if it stood in a chain's section.
void section_parse_line(Log *log, Source source, Slice line, Section *section);
// Appends the section's keys, one a line.
void section_write(Buffer *text, const Section *section);
