#include "stages/plan/hand_edit.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/layout/layout.h"

// Stands where a layout's name is wanted. It draws nothing.
static const Layout HAND_EDITED = {.name = "file"};

// NULL after an error, which is reported once.
static const HandMap *load(Assets *assets, const Setting *setting)
{
    Log *log = assets->log;
    const HandMap **loaded = table_get(&assets->edits, slice_of(setting->text));
    if (loaded) {
        return *loaded;
    }
    loaded = NEW(log->arena, const HandMap *);
    table_put(log->arena, &assets->edits, setting->text, loaded);
    if (!assets->game->kit && is_named_as_tiled_map(log->arena, setting->file.path)) {
        log_error(log, setting->source,
                  "only a manifest with a kit can take a level from a Tiled map; edit the level's "
                  "map in the game's own format");
        return NULL;
    }
    const HandMap *map =
        assets->reader->read_level(assets, setting->file.path, setting->file.content);
    if (map && (map->scene.width > MAX_SIDE || map->scene.height > MAX_SIDE)) {
        log_error(log, (Source){map->file, 1}, "the map is %dx%d, and the limit for a side is %d",
                  map->scene.width, map->scene.height, MAX_SIDE);
        return NULL;
    }
    return *loaded = map;
}

// The number in a path that ends in levelN or levelN-side, or else -1.
static int level_number(Arena *arena, const char *path)
{
    const char *name = path ? path_name(path) : NULL;
    if (!name || !text_starts(name, "level")) {
        return -1;
    }
    int number = clamp_int(slice_leading_int(slice_of(name + strlen("level"))), 0, INT32_MAX);
    return text_equal(name, text_format(arena, "level%d", number)) ||
                   text_equal(name, text_format(arena, "level%d-side", number))
               ? number
               : -1;
}

// The whole path that an exit leads to, or NULL. The game reads a relative one from the level's.
static const char *target_of(Arena *arena, const LevelPlan *level, const Entity *exit)
{
    const char *target = exit->target.map;
    return target && target[0] != '/' ? path_resolve(arena, level->path, target) : target;
}

// The folder of the levels that were the file's neighbours, for it may come from another pack or
// chain. That of its way back if it has one, else the level's own, else the first that it names.
static const char *home_folder(Arena *arena, const LevelPlan *level, const HandMap *map)
{
    const char *own = path_folder(arena, level->path);
    const char *home = NULL;
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed exit = map->entities.items[i];
        const char *target = entity_has(exit.entity, ENTITY_LEADS_AWAY)
                                 ? target_of(arena, level, exit.entity)
                                 : NULL;
        if (level_number(arena, target) < 0) {
            continue;
        }
        const char *folder = path_folder(arena, target);
        if (same_point(exit.at, map->scene.entry)) {
            return folder;
        }
        home = !home || text_equal(folder, own) ? folder : home;
    }
    return home;
}

// WAYS for an exit that is none of the level's ways.
static Way way_of(Arena *arena, const LevelPlan *level, const HandMap *map, const char *home,
                  Placed exit)
{
    const char *target = target_of(arena, level, exit.entity);
    if (!target || exit.entity->target.kind == TARGET_NEXT_LEVEL) {
        return same_point(exit.at, map->scene.entry) ? WAY_BACK : WAY_ON;
    }
    const char *folder = path_folder(arena, target);
    bool is_neighbour =
        text_equal(folder, home) || text_equal(folder, path_folder(arena, level->path));
    int number = is_neighbour ? level_number(arena, target) : -1;
    if (number >= 0 && text_ends(target, "-side")) {
        return WAY_SIDE;
    }
    if (same_point(exit.at, map->scene.entry) ||
        text_equal(target, level->ports.items[WAY_BACK].path)) {
        return WAY_BACK;
    }
    if (number >= 0 && !entity_has(exit.entity, ENTITY_NO_RETURN)) {
        return number < level->number ? WAY_BACK : WAY_ON;
    }
    return text_equal(target, level->ports.items[WAY_ON].path) ? WAY_ON : WAYS;
}

static void take_as_port(const Choices *choices, const LevelPlan *level, PortPlan *port,
                         const Placed *exit, Source source)
{
    static const char *const NAMES[WAYS] = {"way back", "way on", "way to a side dungeon",
                                            "way to a branch", "way from a branch"};
    Way way = port->way;
    port->exit = choices->plan->assets->reader->fit_exit(choices->arena, exit->entity).entity;
    if (port->drawn) {
        log_error(choices->log, source, "at %d,%d: this is a second %s; the first is at %d,%d",
                  exit->at.x, exit->at.y, NAMES[way], port->drawn->at.x, port->drawn->at.y);
    } else if (way != WAY_SIDE && !port->path) {
        log_error(choices->log, source,
                  "at %d,%d: this is a %s, but %s has nowhere for one to lead; remove the exit",
                  exit->at.x, exit->at.y, NAMES[way], level->path);
    } else if (!port->exit) {
        log_error(choices->log, source, "at %d,%d: the %s must be an exit of one square",
                  exit->at.x, exit->at.y, NAMES[way]);
    }
    port->drawn = exit;
}

// Whether the exit would be the way on, except that it names the very level that it is in.
static bool leads_on_to_own_level(Arena *arena, const LevelPlan *level, Way way, const Entity *exit)
{
    return way == WAY_ON && text_equal(target_of(arena, level, exit), level->path);
}

// A file that was saved as the level before has such an exit for its way on. Otherwise it is a
// passage within the level.
static void take_loop_as_way_on(const Choices *choices, LevelPlan *level, const HandMap *map,
                                size_t index)
{
    const Placed *exit = &map->entities.items[index];
    Source source = hand_map_source(map, index);
    log_warning(choices->log, source,
                "at %d,%d: the exit names its own level, but is taken as the way on, since the map "
                "has no other",
                exit->at.x, exit->at.y);
    take_as_port(choices, level, &level->ports.items[WAY_ON], exit, source);
}

// The port to another chain that the exit names, or NULL.
static PortPlan *branch_taken_by(Arena *arena, const LevelPlan *level, const HandMap *map,
                                 Placed exit)
{
    const char *target = target_of(arena, level, exit.entity);
    for (size_t i = WAY_ON; i < level->ports.count && !same_point(exit.at, map->scene.entry); i++) {
        PortPlan *port = &level->ports.items[i];
        bool is_branch = port->way > WAY_SIDE || port->far_way > WAY_SIDE;
        if (is_branch && !port->drawn && text_equal(port->path, target)) {
            return port;
        }
    }
    return NULL;
}

static PortPlan *port_for(Arena *arena, LevelPlan *level, Way way)
{
    return way == WAY_SIDE && !plan_side_port(level) ? plan_add_side_port(arena, level)
                                                     : &level->ports.items[way];
}

static void check_branches_are_drawn(const Choices *choices, const LevelPlan *level,
                                     const HandMap *map)
{
    for (size_t i = FIRST_SIDE_PORT; i < level->ports.count; i++) {
        const PortPlan *port = &level->ports.items[i];
        if (!port->drawn) {
            log_error(choices->log, (Source){map->file, 1},
                      "a branch meets this level, but the map has no exit to %s: add one",
                      port->path);
        }
    }
}

static void find_ports(const Choices *choices, LevelPlan *level, const HandMap *map)
{
    const char *home = home_folder(choices->arena, level, map);
    size_t loops = 0;
    size_t last_loop = 0;
    for (size_t i = 0; i < map->entities.count; i++) {
        const Placed *exit = &map->entities.items[i];
        if (!entity_has(exit->entity, ENTITY_LEADS_AWAY)) {
            continue;
        }
        PortPlan *branch = branch_taken_by(choices->arena, level, map, *exit);
        Way way = branch ? branch->way : way_of(choices->arena, level, map, home, *exit);
        if (leads_on_to_own_level(choices->arena, level, way, exit->entity)) {
            loops++;
            last_loop = i;
        } else if (way != WAYS) {
            take_as_port(choices, level, branch ? branch : port_for(choices->arena, level, way),
                         exit, hand_map_source(map, i));
        } else if (exit->entity->target.kind == TARGET_TEMPLATE) {
            log_error(choices->log, hand_map_source(map, i),
                      "at %d,%d: the exit to '%s' must lead to a fixed map, not a template",
                      exit->at.x, exit->at.y, exit->entity->target.map);
        }
    }
    bool lacks_way_on = plan_way(level, WAY_ON) && !level->ports.items[WAY_ON].drawn;
    if (lacks_way_on && loops == 1) {
        take_loop_as_way_on(choices, level, map, last_loop);
    } else if (lacks_way_on) {
        log_error(choices->log, (Source){map->file, 1},
                  "the map has no way on to %s: give it an exit with no destination",
                  plan_way(level, WAY_ON));
    }
}

bool choose_hand_edit(const Choices *choices, LevelPlan *level)
{
    const Setting *setting = choices->view->of[KEY_FILE];
    if (!setting) {
        return false;
    }
    static const HandMap UNREADABLE = {.scene = {.width = MIN_SIDE, .height = MIN_SIDE}};
    const HandMap *map = setting->file.path ? load(choices->plan->assets, setting) : NULL;
    level->edit = map ? map : &UNREADABLE;
    level->shape = (Shape){.layout = &HAND_EDITED,
                           .width = level->edit->scene.width,
                           .height = level->edit->scene.height};
    if (map) {
        find_ports(choices, level, map);
        check_branches_are_drawn(choices, level, map);
    }
    return true;
}
