// What editors, file managers, package managers and version control leave among a user's files.
#pragma once

#include "core/text.h"

// Whether the file at this relative path is such a leftover, or lies in a folder that is one.
bool is_leftover(Arena *arena, const char *path);
// The plainest of them: hidden files, the usual backups of single files, and version control's
// folders.
bool is_plain_leftover(Arena *arena, const char *path);
