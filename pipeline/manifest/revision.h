// Changes single lines of a manifest's text, and leaves every other byte as it was typed.
#pragma once

#include "manifest/manifest.h"

typedef struct {
    Slice text;         // without its line end
    Slice end;          // as in the file; empty on a last line that has none
    const char *before; // whole lines to put above it, each ending in LF; or NULL
    bool is_deleted;
} RevisedLine;

typedef struct {
    Arena *arena;
    LIST(RevisedLine) lines; // line 1 is the first
    Buffer appended;         // whole lines, each ending in LF
} Revision;

Revision revision_start(Arena *arena, Slice content);
// New lines get the line end that the file's first line has.
Slice revision_text(const Revision *revision);

// Gives the section's key this value, or with NULL takes it out. A comment on its line stays.
void revise_setting(Revision *revision, const Section *section, KeyId key, const Setting *value);
// The last line of the chain that is a header or a setting.
int chain_last_line(const ChainSection *chain);

static inline RevisedLine *revised_line(const Revision *revision, int number)
{
    return &revision->lines.items[number - 1];
}
