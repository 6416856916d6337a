// Readers of libarchive that belong to an arena.
#pragma once

#include "core/arena.h"

#include <archive.h>

// One of libarchive's, which the arena frees.
struct archive *new_archive_reader(Arena *arena);
// Makes room for a message ahead of time. Else libarchive would exit on saying that it has no
// memory.
void reserve_archive_error(Arena *arena, struct archive *archive);
