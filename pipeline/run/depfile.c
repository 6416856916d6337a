#include "run/depfile.h"

#include "core/files.h"
#include "core/safe_output.h"

#include <glob.h>

struct Depfile {
    Log *log;
    const char *path;
    Staging *staging;
};

Depfile *depfile_start(Log *log, const char *path)
{
    if (!path) {
        return NULL;
    }
    Depfile *depfile = NEW(log->arena, Depfile);
    *depfile = (Depfile){.log = log, .path = path};
    return depfile;
}

// These mean something to make, and no escape for them reads the same to make and to ninja.
static bool check_name(Log *log, const char *path)
{
    bool is_plain = path[0] != '~' && !strpbrk(path, "\\;=%|") && !text_ends(path, ")") &&
                    !text_ends(path, "&");
    for (const char *c = path; *c; c++) {
        is_plain = is_plain && (unsigned char)*c >= ' ';
    }
    return is_plain || log_error(log, in_file(path),
                                 "cannot be named in a depfile: a path there has no \\ ; = %% | "
                                 "or control character, no ~ first, and no ) or & last");
}

bool depfile_check(const Depfile *depfile, const char *pack)
{
    if (!depfile) {
        return true;
    }
    Log *log = depfile->log;
    if (text_equal(pack, "-")) {
        return log_error(log, in_file("--depfile"),
                         "needs a pack with a name, which is the target of its rule");
    }
    if (!*depfile->path || text_ends(depfile->path, "/")) {
        return log_error(log, in_file("--depfile"), "needs the name of a file");
    }
    if (lies_within(log->arena, depfile->path, pack)) {
        return log_error(log, in_file(depfile->path),
                         "is the pack, or within it; name another file for --depfile");
    }
    return check_name(log, pack);
}

static bool matches_another_file(Arena *arena, const char *pattern)
{
    glob_t found = {0};
    int status = glob(pattern, GLOB_NOSORT, NULL, &found);
    bool matches = status == 0 && (found.gl_pathc > 1 || !text_equal(found.gl_pathv[0], pattern));
    globfree(&found);
    if (status == GLOB_NOSPACE) {
        arena_exhausted(arena);
    }
    return matches;
}

// To make, a name with * ? or [ is a pattern, which stands for itself only if it matches nothing.
// Ninja reads a plain [ rightly and an escaped one wrongly, so that is escaped only where it must
// be.
static const char *escaped(Arena *arena, const char *path)
{
    bool is_pattern =
        strpbrk(path, "*?") || (strchr(path, '[') && matches_another_file(arena, path));
    Buffer text = {.arena = arena};
    for (const char *c = path; *c; c++) {
        if (strchr(is_pattern ? " #:$*?[" : " #:$", *c)) {
            buffer_add_char(&text, *c == '$' ? '$' : '\\');
        }
        buffer_add_char(&text, *c);
    }
    return buffer_string(&text);
}

// Such as `define`, or the special target `.IGNORE`. A leading ./ is no help, since make drops it.
static bool is_word_of_make(const char *path)
{
    const char *name = path_name(path);
    bool is_word = text_equal(name, "define") || text_equal(name, "undefine") ||
                   (name[0] == '.' && name[1] >= 'A' && name[1] <= 'Z');
    return is_word && is_same_file(path, name);
}

// What to watch for a change to `input`, or NULL. A file that was looked for in vain would keep the
// pack out of date for good, so the folder in which it would appear stands for it.
static const char *watched_for(Arena *arena, const char *input, const char *pack)
{
    if (text_equal(input, "-") || lies_within(arena, input, pack)) {
        return NULL;
    }
    if (is_file(input)) {
        return is_word_of_make(input) ? path_join(arena, path_real(arena, "."), input) : input;
    }
    while (!is_folder(input) && !text_equal(input, ".")) {
        input = path_folder(arena, input);
    }
    // Every bake changes the pack's own folder.
    if (is_same_file(input, path_folder(arena, path_real(arena, pack)))) {
        return NULL;
    }
    // The slash keeps the folder maps apart from a phony target of that name.
    return text_ends(input, "/") ? input : text_format(arena, "%s/", input);
}

static bool collect_inputs(const Depfile *depfile, const char *pack, Strings *inputs)
{
    Log *log = depfile->log;
    bool usable = true;
    for (size_t i = 0; i < log->inputs->count; i++) {
        const char *input = watched_for(log->arena, log->inputs->items[i], pack);
        if (input) {
            usable = check_name(log, input) && usable;
            PUSH(log->arena, *inputs, input);
        }
    }
    strings_sort(inputs);
    return usable;
}

static Slice rule_text(Arena *arena, const char *pack, Strings inputs)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "%s:", escaped(arena, pack));
    for (size_t i = 0; i < inputs.count; i++) {
        buffer_format(&text, " \\\n  %s", escaped(arena, inputs.items[i]));
    }
    // Make drops a blank that ends a line, even an escaped one. The bar starts an empty list.
    bool ends_in_blank = inputs.count && text_ends(inputs.items[inputs.count - 1], " ");
    buffer_add_text(&text, ends_in_blank ? " |\n\n" : "\n\n");
    // With an empty rule of its own, an input that is deleted makes the pack again, not an error.
    for (size_t i = 0; i < inputs.count; i++) {
        buffer_format(&text, "%s:\n", escaped(arena, inputs.items[i]));
    }
    return buffer_slice(&text);
}

bool depfile_stage(Depfile *depfile, const char *pack)
{
    if (!depfile) {
        return true;
    }
    Strings inputs = {0};
    if (!collect_inputs(depfile, pack, &inputs)) {
        return false;
    }
    depfile->staging = stage_file(depfile->log, depfile->path);
    return depfile->staging &&
           staging_write(depfile->staging, rule_text(depfile->log->arena, pack, inputs));
}

bool depfile_publish(Depfile *depfile)
{
    return !depfile || staging_publish(depfile->staging);
}
