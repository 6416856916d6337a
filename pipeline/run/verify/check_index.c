// Checks what levels.jsonl says of a level against its map.
#include "run/verify/inspection.h"

#include <inttypes.h>

static bool is_indexed(const IndexedLevel *level, Link link)
{
    for (size_t i = 0; i < level->exit_count; i++) {
        if (same_link(level->exits[i].link, link)) {
            return true;
        }
    }
    return false;
}

// The index lists the level's ways, and not the exits that people have added.
static bool is_a_way(const IndexedLevel *level, const MapRecord *map, Link link)
{
    bool is_hand_made = is_hand_edited(level) || link.is_hand_made ||
                        (map->room && box_contains(*map->room, link.at));
    return !link.is_one_way && (!is_hand_made || same_point(link.at, map->entry));
}

static void check_exits(Inspection *inspection, const IndexedLevel *level, const Member *member)
{
    const MapRecord *map = member->map;
    for (size_t i = 0; i < level->exit_count; i++) {
        Link link = level->exits[i].link;
        if (!has_link(map->links, link)) {
            fault_in(inspection, member->path,
                     "at %d,%d: it lacks the exit to %s %d,%d that levels.jsonl records", link.at.x,
                     link.at.y, link.target, link.to.x, link.to.y);
        }
    }
    for (size_t i = 0; i < map->links.count; i++) {
        Link link = map->links.items[i];
        if (is_a_way(level, map, link) && !is_indexed(level, link)) {
            fault_at_exit(inspection, member, link, "is not in levels.jsonl");
        }
    }
}

// A hand-edited level keeps the header of the level that it was made from.
static void check_header(Inspection *inspection, const IndexedLevel *level, const Member *member)
{
    const MapRecord *map = member->map;
    if (map->width != level->width || map->height != level->height) {
        fault_in(inspection, member->path, "is %dx%d, but levels.jsonl says %dx%d", map->width,
                 map->height, level->width, level->height);
    }
    if (!same_point(map->entry, level->entry)) {
        fault_in(inspection, member->path, "its entry is %d,%d, but levels.jsonl says %d,%d",
                 map->entry.x, map->entry.y, level->entry.x, level->entry.y);
    }
    bool is_edit = is_hand_edited(level) && inspection->has_edits;
    if (!is_edit && !text_equal(map->layout, level->layout)) {
        fault_in(inspection, member->path, "its layout is '%s', but levels.jsonl says '%s'",
                 map->layout, level->layout);
    }
    const char *room = is_edit ? "" : map->room_name;
    if (!member->is_tiled && !text_equal(room, level->room)) {
        fault_in(inspection, member->path, "its room is '%s', but levels.jsonl says '%s'", room,
                 level->room);
    }
}

// The maps do not tell decor apart, and the index leaves it out of these.
static bool counts_objects(Figure figure)
{
    return figure == FIGURE_MONSTERS || figure == FIGURE_EXPERIENCE || figure == FIGURE_CHESTS ||
           figure == FIGURE_TRAPS || figure == FIGURE_THREAT || figure == FIGURE_LOOT;
}

void fault_in_figure(Inspection *inspection, const IndexedLevel *level, Figure figure,
                     int64_t right)
{
    Arena *scratch = inspection->scratch;
    const char *cause = text_format(scratch, "%s has %s %" PRId64 ", not %" PRId64, level->path,
                                    FIGURE_NAMES[figure], right, level->figures.of[figure]);
    // What an unusual object counts as depends on the release that judged it.
    if (is_hand_edited(level) || *level->room) {
        log_warning(inspection->log, in_file(inspection->pack), "levels.jsonl: %s", cause);
    } else {
        fault_in(inspection, "levels.jsonl", "%s", cause);
    }
    arena_reset(scratch);
}

// The others depend on what the game's doors and exits do and its loot is worth, which a Tiled map
// need not say.
static bool tiled_map_tells(Figure figure)
{
    return figure == FIGURE_FLOOR || figure == FIGURE_DEAD_ENDS ||
           (counts_objects(figure) && figure != FIGURE_LOOT);
}

static void check_figures(Inspection *inspection, const IndexedLevel *level, const Member *member)
{
    const MapRecord *map = member->map;
    if (member->is_tiled && !map->is_of_kit && (is_hand_edited(level) || *level->room)) {
        return;
    }
    for (Figure figure = 0; figure < FIGURES; figure++) {
        int64_t claimed = level->figures.of[figure];
        int64_t measured = map->figures->of[figure];
        bool is_right =
            counts_objects(figure) ? claimed >= 0 && claimed <= measured : claimed == measured;
        bool is_known = member->is_tiled
                            ? tiled_map_tells(figure)
                            : figure != FIGURE_ROUTE || same_point(level->goal, map->route_end);
        if (is_known && !is_right && !(is_from_flow(level) && is_counted_by_flow(figure))) {
            fault_in_figure(inspection, level, figure, measured);
        }
    }
}

void check_index_line(Inspection *inspection, const IndexedLevel *level, const Member *member)
{
    const MapRecord *map = member->map;
    check_header(inspection, level, member);
    check_exits(inspection, level, member);
    if (!(member->is_tiled || inspection->has_same_game) || !map->figures) {
        return;
    }
    check_figures(inspection, level, member);
    if (!is_hand_edited(level) && !map_may_be_open_at(map, level->goal)) {
        fault_in(inspection, member->path,
                 "at %d,%d: levels.jsonl has the goal on a square where nobody can stand",
                 level->goal.x, level->goal.y);
    }
}
