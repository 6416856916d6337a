#include "run/hand_made_exits.h"

#include "stages/emit/format.h"

static void add_patched_map(HandMadeExits *exits, Arena *arena, const PatchedMap *map)
{
    for (size_t i = 0; i < map->kept_exits.count; i++) {
        MapExit exit = map->kept_exits.items[i];
        Link link = link_of(arena, map->path, exit.placed);
        if (plan_owns_path(exits->plan, arena, link.target)) {
            PUSH(arena, exits->from_patched, (ExitToLevel){map->path, link, exit.source});
            table_add(arena, &exits->patched_targets, link.target);
        }
    }
}

HandMadeExits hand_made_exits_start(Arena *arena, const Plan *plan)
{
    HandMadeExits exits = {.plan = plan,

                           .arena = arena_child(arena)};
    for (size_t i = 0; i < plan->patched.count; i++) {
        add_patched_map(&exits, arena, &plan->patched.items[i]);
    }
    return exits;
}

static const LinkedLevel *remember(HandMadeExits *exits, const Level *level)
{
    Arena *arena = exits->arena;
    LinkedLevel *linked = NEW(arena, LinkedLevel);
    linked->path = text_copy(arena, slice_of(level->plan->path));
    linked->entry = port_point(level, WAY_BACK);
    for (int layer = 0; layer < LAYERS; layer++) {
        Links links = links_among(arena, linked->path, level->layers[layer]);
        for (size_t i = 0; i < links.count; i++) {
            links.items[i].target = text_copy(arena, slice_of(links.items[i].target));
            PUSH(arena, linked->links, links.items[i]);
        }
    }
    table_put(arena, &exits->levels, linked->path, linked);
    return linked;
}

static bool is_port(const Level *level, Link link)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        const Entity *exit = port_exit(level, i);
        if (exit && same_point(link.at, port_point(level, i)) &&
            text_equal(link.target, exit->target.map)) {
            return true;
        }
    }
    return false;
}

static Source source_of_exit(const HandMap *map, Link link)
{
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        if (entity_has(placed.entity, ENTITY_LEADS_AWAY) && same_point(placed.at, link.at)) {
            return hand_map_source(map, i);
        }
    }
    return (Source){map->file, 1};
}

static bool refuse(Log *log, const ExitToLevel *exit, const char *objection)
{
    return log_error(log, exit->source, "%s %s", link_text(log->arena, exit->link), objection);
}

bool hand_made_exits_add(HandMadeExits *exits, Log *log, const Level *level)
{
    const HandMap *edit = level->plan->edit;
    if (!edit && !table_get(&exits->patched_targets, slice_of(level->plan->path))) {
        return true;
    }
    const LinkedLevel *linked = remember(exits, level);
    for (size_t i = 0; edit && i < linked->links.count; i++) {
        Link link = linked->links.items[i];
        ExitToLevel exit = {linked->path, link, source_of_exit(edit, link)};
        const char *objection = objection_to_exit(linked, link);
        if (!objection && is_port(level, link)) {
            continue;
        }
        if (!objection && plan_owns_path(exits->plan, log->arena, link.target)) {
            PUSH(exits->arena, exits->from_levels, exit);
        } else if (!objection) {
            objection = objection_to_leaving(exits->plan->assets, link);
        }
        if (objection) {
            return refuse(log, &exit, objection);
        }
    }
    return true;
}

static bool check_each(const HandMadeExits *exits, Log *log, ExitsToLevels list)
{
    bool are_sound = true;
    for (size_t i = 0; i < list.count; i++) {
        const ExitToLevel *exit = &list.items[i];
        const LinkedLevel *level = table_get(&exits->levels, slice_of(exit->link.target));
        const char *objection =
            level ? objection_to_entering(level, exit->from, exit->link)
                  : "leads to a level that the pack lacks, or that has no exit that leads back";
        if (objection) {
            are_sound = refuse(log, exit, objection);
        }
    }
    return are_sound;
}

bool hand_made_exits_check(const HandMadeExits *exits, Log *log)
{
    return check_each(exits, log, exits->from_levels) &&
           check_each(exits, log, exits->from_patched);
}

void hand_made_exits_forget_levels(HandMadeExits *exits)
{
    arena_reset(exits->arena);
    exits->from_levels = (ExitsToLevels){0};
    exits->levels = (Table){0};
}
