// Checks that the lines of levels.jsonl make up whole chains. It needs no map, so it serves a pack
// of any format; check_index.c shows that the exits which it follows are really there.
#include "run/verify/inspection.h"

#include "stages/emit/facts.h"

typedef struct {
    const IndexedLevel *level;
    bool is_reached;
} Stop;

// One chain. Any two of its levels may be joined.
typedef struct {
    Inspection *inspection;
    Arena *arena;
    Stop *stops;
    size_t count;
    Table by_path;
} ChainGraph;

const IndexedLevel *find_indexed(const Inspection *inspection, const char *map_path)
{
    return table_get(&inspection->levels_by_path, slice_of(map_path));
}

static Stop *stop_at(const ChainGraph *chain, const char *path)
{
    return table_get(&chain->by_path, slice_of(path));
}

static void fault_of(const ChainGraph *chain, const IndexedLevel *level, const char *cause)
{
    fault_in(chain->inspection, "levels.jsonl", "%s %s", level->path, cause);
}

static void check_identity(const ChainGraph *chain, const IndexedLevel *level)
{
    const char *root = json_text(*chain->inspection->summary, "map_root");
    const char *path = text_format(chain->arena, "%s/%s/level%d%s", root, level->chain,
                                   level->number, *level->parent ? "-side" : "");
    if (!text_equal(path, level->path)) {
        fault_of(chain, level,
                 text_format(chain->arena,
                             "would be %s, going by its chain, number and parent and the map_root "
                             "of pack.json",
                             path));
    }
    const Link *back = indexed_exit(level, WAY_BACK);
    if (*level->parent && (!back || !text_equal(back->target, level->parent))) {
        fault_of(chain, level, "has no way back to its parent");
    }
    Box map = {0, 0, level->width - 1, level->height - 1};
    if (!box_contains(map, level->entry) || !box_contains(map, level->goal)) {
        fault_of(chain, level, "has its entry or its goal outside the map");
    }
}

// The exit of `level` that `link`, from the level at `from`, arrives on. NULL unless it leads back.
static const IndexedExit *exit_back(const IndexedLevel *level, const char *from, Link link)
{
    Link back = {.at = link.to, .target = from, .to = link.at};
    for (size_t i = 0; i < level->exit_count; i++) {
        if (same_link(level->exits[i].link, back)) {
            return &level->exits[i];
        }
    }
    return NULL;
}

// Only a branch or a rejoin joins two chains, and each meets the matching end of its chain.
static bool are_partners(const IndexedLevel *level, Way kind, const IndexedLevel *target, Way back)
{
    if (kind == WAY_BRANCH || kind == WAY_REJOIN) {
        return back == (kind == WAY_BRANCH ? WAY_BACK : WAY_ON);
    }
    return back == WAY_BRANCH || back == WAY_REJOIN || text_equal(level->chain, target->chain);
}

// What is wrong with one of the level's exits, or NULL.
static const char *objection_to_way(const ChainGraph *chain, const IndexedLevel *level,
                                    const IndexedExit *exit)
{
    const IndexedLevel *target = find_indexed(chain->inspection, exit->link.target);
    bool leads_aside = target && text_equal(target->parent, level->path);
    if (exit->kind == WAYS || (exit->kind == WAY_SIDE) != leads_aside ||
        (exit->kind > WAY_SIDE && !target)) {
        return "is of the wrong kind";
    }
    if (exit->kind == WAY_BACK && !same_point(exit->link.at, level->entry)) {
        return "is not on its entry";
    }
    if (exit->kind == WAY_ON && !same_point(exit->link.at, level->goal)) {
        return "is not on its goal";
    }
    if (!target) {
        return NULL;
    }
    const IndexedExit *back = exit_back(target, level->path, exit->link);
    if (!back) {
        return "does not arrive on an exit that leads back";
    }
    return are_partners(level, exit->kind, target, back->kind) ? NULL : "is of the wrong kind";
}

static void check_ways(const ChainGraph *chain, const IndexedLevel *level)
{
    for (size_t i = 0; i < level->exit_count; i++) {
        const IndexedExit *exit = &level->exits[i];
        const char *objection = objection_to_way(chain, level, exit);
        if (objection) {
            fault_of(chain, level,
                     text_format(chain->arena, "has an exit '%s' to %s that %s",
                                 exit->kind < WAYS ? WAY_NAMES[exit->kind] : "other",
                                 exit->link.target, objection));
        }
    }
}

static void check_reach(const ChainGraph *chain)
{
    Stop **queue = NEW_ARRAY(chain->arena, Stop *, chain->count);
    size_t queued = 0;
    queue[queued++] = &chain->stops[0];
    chain->stops[0].is_reached = true;
    for (size_t next = 0; next < queued; next++) {
        const IndexedLevel *level = queue[next]->level;
        for (size_t i = 0; i < level->exit_count; i++) {
            Stop *target = stop_at(chain, level->exits[i].link.target);
            if (target && !target->is_reached) {
                target->is_reached = true;
                queue[queued++] = target;
            }
        }
    }
    for (size_t i = 0; i < chain->count; i++) {
        if (!chain->stops[i].is_reached) {
            fault_of(chain, chain->stops[i].level,
                     text_format(chain->arena, "cannot be reached from %s, the first of its chain",
                                 chain->stops[0].level->path));
            return;
        }
    }
}

static void check_chain(Inspection *inspection, const IndexedLevel *levels, size_t count)
{
    Arena *arena = inspection->scratch;
    ChainGraph chain = {inspection, arena, NEW_ARRAY(arena, Stop, count), count, {0}};
    for (size_t i = 0; i < count; i++) {
        chain.stops[i].level = &levels[i];
        table_put(arena, &chain.by_path, levels[i].path, &chain.stops[i]);
    }
    for (size_t i = 0; i < count; i++) {
        check_identity(&chain, &levels[i]);
        check_ways(&chain, &levels[i]);
    }
    check_reach(&chain);
    arena_reset(arena);
}

void check_chains(Inspection *inspection)
{
    const IndexedLevel *levels = inspection->levels.items;
    if (inspection->lines_without_chain) {
        fault_in(inspection, "levels.jsonl", "has %zu line%s without a chain",
                 inspection->lines_without_chain, plural((int64_t)inspection->lines_without_chain));
    }
    for (size_t i = 0; i < inspection->levels.count; i++) {
        table_put(inspection->log->arena, &inspection->levels_by_path, levels[i].path,
                  &inspection->levels.items[i]);
    }
    Table names = {0};
    for (size_t first = 0, end = 0; first < inspection->levels.count; first = end) {
        while (end < inspection->levels.count &&
               text_equal(levels[end].chain, levels[first].chain)) {
            end++;
        }
        if (!table_add(inspection->log->arena, &names, levels[first].chain)) {
            fault_in(inspection, "levels.jsonl", "the levels of chain %s are not listed together",
                     levels[first].chain);
        }
        check_chain(inspection, &levels[first], end - first);
    }
    int claimed = json_int(*inspection->summary, "chains");
    if (names.count != (size_t)claimed) {
        fault_in(inspection, "levels.jsonl", "has %zu chain%s, but pack.json says %d", names.count,
                 plural((int64_t)names.count), claimed);
    }
}
