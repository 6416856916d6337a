#include "input/leftovers.h"

#include <fnmatch.h>

// Version control's folders, and the sides of a merge. These patterns go by case, since a style
// could well be called `rcs` or `moon_base_2`.
static const char *const EXACT_PATTERNS[] = {"CVS",           "CVSROOT",        "RCS",
                                             "SCCS",          "_darcs",         "_MTN",
                                             "_svn",          "{arch}",         "*_BACKUP_[0-9]*",
                                             "*_BASE_[0-9]*", "*_LOCAL_[0-9]*", "*_REMOTE_[0-9]*"};

// For one name in a path, in lower case.
static const char *const PATTERNS[] = {
    // Hidden, which covers most version control, and the records of installs.
    ".*",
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

bool is_leftover(Arena *arena, const char *path)
{
    Slice rest = slice_of(path);
    for (Slice name; (name = slice_word(&rest, "/")).length;) {
        if (matches_any(EXACT_PATTERNS, COUNT_OF(EXACT_PATTERNS), text_copy(arena, name)) ||
            matches_any(PATTERNS, COUNT_OF(PATTERNS), text_lower(arena, name))) {
            return true;
        }
    }
    return false;
}
