// The rule, in make's syntax, that says which files a pack was baked from.
#pragma once

#include "core/log.h"

typedef struct Depfile Depfile;

// Without a `path` it gives NULL, for which the other functions do nothing and succeed.
Depfile *depfile_start(Log *log, const char *path);
// Whether the rule for `pack` can be written at all, so that no bake runs in vain.
bool depfile_check(const Depfile *depfile, const char *pack);
// Writes the rule beside its place, once all is read. Whatever may fail does so here, while the
// earlier pack and its rule still stand.
bool depfile_stage(Depfile *depfile, const char *pack);
bool depfile_publish(Depfile *depfile);
