#include "input/leftovers.h"

#include "core/files.h"

#include <fnmatch.h>

// These two go by case, since a style could well be called `rcs` or `moon_base_2`.
static const char *const VERSION_CONTROL_FOLDERS[] = {"CVS",    "CVSROOT", "RCS",  "SCCS",
                                                      "_darcs", "_MTN",    "_svn", "{arch}"};
static const char *const MERGE_SIDES[] = {"*_BACKUP_[0-9]*", "*_BASE_[0-9]*", "*_LOCAL_[0-9]*",
                                          "*_REMOTE_[0-9]*"};

// For the whole path, in lower case. Hidden names cover most version control, and the records of
// installs. Generator 1 takes all else for a style, so this list is frozen.
static const char *const PLAIN_PATTERNS[] = {
    ".*",    "*/.*",   "*~",    "*#",    "*.bak",      "*.old",        "*.orig",
    "*.rej", "*.save", "*.swp", "*.tmp", "*thumbs.db", "*desktop.ini", "*icon\r"};

// For one name in a path, in lower case.
static const char *const PATTERNS[] = {
    // Editors and `patch`.
    "*~", "*#", "*.bak", "*.backup", "*.old", "*.orig", "*.rej", "*.save", "*.save.[0-9]*",
    "*.sw[nop]", "*.tmp",
    // Version control's archives, and the sides of a conflict.
    "*,v", "*.mine", "*.working", "*.r[0-9]*",
    // Package managers, file managers and programs that keep folders in step.
    "*.dpkg-*", "*.rpmnew", "*.rpmorig", "*.rpmsave", "__macosx", "thumbs.db", "desktop.ini",
    "icon\r", "*:zone.identifier", "*conflicted copy*", "*.sync-conflict-*"};

static bool matches_any(const char *const *patterns, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (fnmatch(patterns[i], name, 0) == 0) {
            return true;
        }
    }
    return false;
}

bool is_plain_leftover(Arena *arena, const char *path)
{
    Slice rest = slice_of(path_folder(arena, path));
    for (Slice folder; (folder = slice_word(&rest, "/")).length;) {
        if (matches_any(VERSION_CONTROL_FOLDERS, COUNT_OF(VERSION_CONTROL_FOLDERS),
                        text_copy(arena, folder))) {
            return true;
        }
    }
    return matches_any(PLAIN_PATTERNS, COUNT_OF(PLAIN_PATTERNS), text_lower(arena, slice_of(path)));
}

bool is_leftover(Arena *arena, const char *path)
{
    Slice rest = slice_of(path);
    for (Slice name; (name = slice_word(&rest, "/")).length;) {
        if (matches_any(MERGE_SIDES, COUNT_OF(MERGE_SIDES), text_copy(arena, name)) ||
            matches_any(PATTERNS, COUNT_OF(PATTERNS), text_lower(arena, name))) {
            return true;
        }
    }
    return is_plain_leftover(arena, path);
}
