#include "run/crossfire/import/update.h"

#include "core/bounds.h"
#include "manifest/revision.h"
#include "manifest/typed_text.h"
#include "run/crossfire/import/matching.h"

// Starts each line of a chain whose exit has vanished.
#define GONE_MARK "# Gone: "

static const char *const NEWS_NAMES[NEWS_KINDS] = {"added", "moved", "changed", "conflict",
                                                   "vanished"};

typedef struct {
    Arena *arena;
    Manifest manifest;
    Revision revision;
    Table names;    // of the chains, in lower case
    Table declined; // the same of those whose header the operator has commented out
    Update *update;
} Updater;

static void tell(const Updater *updater, NewsKind kind, const char *chain, const char *detail)
{
    PUSH(updater->arena, updater->update->news, (News){kind, chain, detail});
}

static const char *place_text(Arena *arena, const char *map, Point at)
{
    return text_format(arena, "%s %d,%d", map, at.x, at.y);
}

// The line of the chain that holds its fingerprint, or NULL.
static RevisedLine *mark_line(const Updater *updater, const ChainSection *chain)
{
    for (int number = chain->section.source.line; number <= chain_last_line(chain); number++) {
        RevisedLine *line = revised_line(&updater->revision, number);
        if (text_starts(text_copy(updater->arena, slice_trim(line->text)), IMPORT_MARK)) {
            return line;
        }
    }
    return NULL;
}

static const Setting *in_force(const Updater *updater, const ChainSection *chain, KeyId key)
{
    const Setting *own = section_get(&chain->section, key);
    return own ? own : section_get(&updater->manifest.top, key);
}

// Release 1 wrote no fingerprint, but named a chain after its square, as in "town-inn-3-2".
static bool has_imported_name(Arena *arena, const char *name, Point at)
{
    const char *square = text_format(arena, "-%d-%d", at.x, at.y);
    return text_ends(name, square) || strstr(name, text_format(arena, "%s.", square));
}

static OldChains find_old_chains(const Updater *updater, const GameExits *game)
{
    Arena *arena = updater->arena;
    OldChains chains = {0};
    for (size_t i = 0; i < updater->manifest.chains.count; i++) {
        const ChainSection *section = &updater->manifest.chains.items[i];
        const Setting *map = in_force(updater, section, KEY_ORIGIN_MAP);
        const Setting *x = in_force(updater, section, KEY_ORIGIN_X);
        const Setting *y = in_force(updater, section, KEY_ORIGIN_Y);
        if (!map || !x || !y || strings_have(game->unreadable, map->text)) {
            continue;
        }
        const RevisedLine *mark = mark_line(updater, section);
        OldChain chain = {.section = section, .map = map->text, .at = {x->low, y->low}};
        chain.imported_as =
            mark ? text_copy(arena, slice_from(slice_trim(mark->text), strlen(IMPORT_MARK))) : NULL;
        chain.is_imported = (mark || has_imported_name(arena, section->name, chain.at)) &&
                            (game->has_empty_exits || !section_get(&section->section, KEY_INHERIT));
        PUSH(arena, chains, chain);
    }
    return chains;
}

static void find_names(Updater *updater)
{
    Arena *arena = updater->arena;
    for (size_t i = 0; i < updater->manifest.chains.count; i++) {
        table_add(arena, &updater->names,
                  text_lower(arena, slice_of(updater->manifest.chains.items[i].name)));
    }
    for (size_t i = 0; i < updater->revision.lines.count; i++) {
        Slice rest = slice_of(text_lower(arena, slice_trim(updater->revision.lines.items[i].text)));
        if (text_starts(rest.bytes, "#") && slice_is(slice_word(&rest, "# \t"), "[chain")) {
            table_add(arena, &updater->declined, text_copy(arena, slice_word(&rest, "] \t")));
        }
    }
}

static void comment_out(const Updater *updater, const OldChain *chain)
{
    for (int number = chain->section->section.source.line;
         number <= chain_last_line(chain->section); number++) {
        RevisedLine *line = revised_line(&updater->revision, number);
        line->text = slice_trim(slice_of(
            text_format(updater->arena, GONE_MARK "%s", text_copy(updater->arena, line->text))));
    }
    tell(updater, NEWS_VANISHED, chain->section->name,
         text_format(updater->arena, "%s has no such exit, so the chain is commented out",
                     place_text(updater->arena, chain->map, chain->at)));
}

// Makes the chain's keys of one kind those of its exit.
static void take_keys(Updater *updater, const OldChain *chain, bool of_origin)
{
    for (KeyId key = 0; key < KEY_TOTAL; key++) {
        if (is_origin_key(key) == of_origin) {
            revise_setting(&updater->revision, &chain->section->section, key,
                           section_get(&chain->exit->section, key));
        }
    }
}

static void follow_place(Updater *updater, const OldChain *chain)
{
    const char *from = place_text(updater->arena, chain->map, chain->at);
    const char *to = place_text(updater->arena, chain->exit->map, chain->exit->at);
    if (!text_equal(from, to)) {
        take_keys(updater, chain, true);
        tell(updater, NEWS_MOVED, chain->section->name,
             text_format(updater->arena, "from %s to %s", from, to));
    }
}

static void follow_parameters(Updater *updater, const OldChain *chain)
{
    Arena *arena = updater->arena;
    const char *now = parameters_fingerprint(arena, &chain->exit->section);
    if (!chain->imported_as || text_equal(chain->imported_as, now)) {
        return;
    }
    mark_line(updater, chain->section)->text = slice_of(text_format(arena, IMPORT_MARK "%s", now));
    if (text_equal(chain->imported_as, parameters_fingerprint(arena, &chain->section->section))) {
        take_keys(updater, chain, false);
        tell(updater, NEWS_CHANGED, chain->section->name, "it takes its exit's new parameters");
    } else {
        tell(updater, NEWS_CONFLICT, chain->section->name,
             "its exit has new parameters, but the chain was edited and is left as it is");
    }
}

static void add_chain(Updater *updater, FoundExit exit)
{
    Arena *arena = updater->arena;
    const char *stem = exit.name;
    if (table_get(&updater->declined, slice_of(text_lower(arena, slice_of(stem))))) {
        return;
    }
    for (int twin = 2; !table_add(arena, &updater->names, text_lower(arena, slice_of(exit.name)));
         twin++) {
        exit.name = text_format(arena, "%s.%d", stem, twin);
    }
    write_found_exit(&updater->revision.appended, &exit);
    tell(updater, NEWS_ADDED, exit.name,
         text_format(arena, "for the exit at %s", place_text(arena, exit.map, exit.at)));
}

bool update_start(Log *log, const char *path, Update *update)
{
    // It is read to be replaced, so it is not recorded as an input.
    Log local = {.arena = log->arena};
    const Manifest *manifest = &update->manifest;
    if (file_read(&local, path, MAX_MANIFEST_BYTES, &update->text) &&
        manifest_parse(&local, path, update->text, &update->manifest) && manifest->bare &&
        (manifest->chains.items[0].levels.count || section_get(&manifest->top, KEY_ORIGIN_MAP))) {
        log_error(&local, in_file(path),
                  "describes one chain and has no [chain] section, so no other can be added");
    }
    log_merge(log, &local);
    return !local.errors;
}

void update_finish(Arena *arena, const GameExits *game, Update *update)
{
    FoundExits exits = game->exits;
    Updater updater = {.arena = arena,
                       .manifest = update->manifest,
                       .revision = revision_start(arena, update->text),
                       .update = update};
    find_names(&updater);
    OldChains chains = find_old_chains(&updater, game);
    const bool *has_chain = match_exits(arena, chains, exits);
    for (const OldChain *chain = chains.items; chain != LIST_END(chains); chain++) {
        if (chain->exit) {
            follow_place(&updater, chain);
            follow_parameters(&updater, chain);
        } else if (chain->is_imported) {
            comment_out(&updater, chain);
        }
    }
    for (size_t i = 0; i < exits.count; i++) {
        if (!has_chain[i]) {
            add_chain(&updater, exits.items[i]);
        }
    }
    update->text = revision_text(&updater.revision);
}

Slice update_summary(Arena *arena, const char *path, const Update *update)
{
    Buffer text = {.arena = arena};
    Strings counts = {0};
    for (NewsKind kind = 0; kind < NEWS_KINDS; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < update->news.count; i++) {
            const News *news = &update->news.items[i];
            if (news->kind == kind) {
                buffer_format(&text, "%s %s: %s\n", NEWS_NAMES[kind], news->chain,
                              text_printable(arena, news->detail));
                count++;
            }
        }
        if (count) {
            PUSH(arena, counts,
                 text_format(arena, "%zu %s%s", count, kind == NEWS_CONFLICT ? "in " : "",
                             NEWS_NAMES[kind]));
        }
    }
    buffer_format(&text, "%s: %s\n", path,
                  counts.count ? text_join(arena, counts, ", ") : "up to date");
    return buffer_slice(&text);
}

json_t *json_with_news(Arena *arena, json_t *object, const Update *update)
{
    for (NewsKind kind = 0; kind < NEWS_KINDS; kind++) {
        Strings chains = {0};
        for (size_t i = 0; i < update->news.count; i++) {
            if (update->news.items[i].kind == kind) {
                PUSH(arena, chains, update->news.items[i].chain);
            }
        }
        object = json_with(object, NEWS_NAMES[kind], json_of_strings(arena, chains));
    }
    return object;
}
