// One of the game's exits, as the chain that `import` makes of it.
#pragma once

#include "manifest/manifest.h"

#include "core/geometry.h"

// Starts the comment that holds a chain's fingerprint.
#define IMPORT_MARK "# As imported: "

typedef struct {
    const char *map;
    Point at;
    const char *name;
    Section section;
    Strings oddities;
} FoundExit;

typedef LIST(FoundExit) FoundExits;

// Whether the key says where the exit is, and not what lies behind it.
static inline bool is_origin_key(KeyId key)
{
    return key == KEY_ORIGIN_MAP || key == KEY_ORIGIN_X || key == KEY_ORIGIN_Y;
}

// A short hash of the section's other keys. It tells later whether they were edited, and whether
// the game's exit has changed.
const char *parameters_fingerprint(Arena *arena, const Section *section);
// Appends its section of a manifest, after a blank line.
void write_found_exit(Buffer *text, const FoundExit *exit);
