#include "stages/plan/hand_edit.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "input/server_limits.h"
#include "stages/layout/layout.h"

enum { HEADER_MARKS = 100 }; // the bytes that baking may add to a header's message

// Stands where a layout's name is wanted. It draws nothing.
static const Layout HAND_EDITED = {.name = "file"};

static bool check_map(Log *log, const Catalog *catalog, const MapFile *map)
{
    if (map->width > MAX_SIDE || map->height > MAX_SIDE) {
        return log_error(log, (Source){map->file, 1},
                         "the map is %dx%d, and the limit for a side is %d", map->width,
                         map->height, MAX_SIDE);
    }
    const char *message = object_field(map->header, "msg");
    if (message && strlen(message) > MAX_HEADER_MESSAGE - HEADER_MARKS) {
        return log_error(log, (Source){map->file, 1},
                         "the header's message is longer than the limit of %d bytes; a longer "
                         "one kills the server",
                         MAX_HEADER_MESSAGE - HEADER_MARKS);
    }
    const char *overrun = server_overrun(map->header, 0);
    if (overrun) {
        return log_error(log, (Source){map->file, 1}, "in the header, %s", overrun);
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed placed = map->objects.items[i];
        const char *objection = catalog_objection(log->arena, catalog, placed.object);
        if (objection) {
            return log_error(log, (Source){map->file, map->extents.items[i].line}, "at %d,%d: %s",
                             placed.at.x, placed.at.y, objection);
        }
    }
    return true;
}

static const MapFile *load(Assets *assets, const Setting *setting)
{
    Log *log = assets->log;
    MapFile *map = table_get(&assets->maps, slice_of(setting->text));
    if (!map) {
        map = NEW(log->arena, MapFile);
        table_put(log->arena, &assets->maps, setting->text, map);
        if (!map_file_parse(log, &assets->catalog, setting->file.path, setting->file.content,
                            map) ||
            !map_file_check_size(log, map) || !check_map(log, &assets->catalog, map)) {
            map->header = NULL;
        }
    }
    return map->header ? map : NULL;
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
static const char *target_of(Arena *arena, const LevelPlan *level, const Object *exit)
{
    const char *target = exit->traits.slaying;
    return target && target[0] != '/' ? path_resolve(arena, level->path, target) : target;
}

// The folder of the levels that were the file's neighbours, for it may come from another pack or
// chain. That of its way back if it has one, else the level's own, else the first that it names.
static const char *home_folder(Arena *arena, const LevelPlan *level, const MapFile *map)
{
    const char *own = path_folder(arena, level->path);
    const char *home = NULL;
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed exit = map->objects.items[i];
        const char *target = is_map_exit(exit.object) ? target_of(arena, level, exit.object) : NULL;
        if (level_number(arena, target) < 0) {
            continue;
        }
        const char *folder = path_folder(arena, target);
        if (same_point(exit.at, map->entry)) {
            return folder;
        }
        home = !home || text_equal(folder, own) ? folder : home;
    }
    return home;
}

// WAYS for an exit that is none of the level's ways.
static WayKind way_of(Arena *arena, const LevelPlan *level, const MapFile *map, const char *home,
                      Placed exit)
{
    const char *target = target_of(arena, level, exit.object);
    if (!target || text_equal(target, "/!")) {
        return same_point(exit.at, map->entry) ? WAY_BACK : WAY_ON;
    }
    const char *folder = path_folder(arena, target);
    bool is_neighbour =
        text_equal(folder, home) || text_equal(folder, path_folder(arena, level->path));
    int number = is_neighbour ? level_number(arena, target) : -1;
    if (number >= 0 && text_ends(target, "-side")) {
        return WAY_SIDE;
    }
    if (same_point(exit.at, map->entry) || text_equal(target, level->destinations[WAY_BACK].path)) {
        return WAY_BACK;
    }
    if (number >= 0 && !object_field(exit.object, ONE_WAY_FIELD)) {
        return number < level->number ? WAY_BACK : WAY_ON;
    }
    return text_equal(target, level->destinations[WAY_ON].path) ? WAY_ON : WAYS;
}

static void find_ways(const Choices *choices, const LevelPlan *level, HandEdit *edit)
{
    static const char *const NAMES[WAYS] = {"way back", "way on", "way to a side dungeon"};
    const MapFile *map = edit->map;
    const char *home = home_folder(choices->arena, level, map);
    for (size_t i = 0; i < map->objects.count; i++) {
        const Placed *exit = &map->objects.items[i];
        const char *target = exit->object->traits.slaying;
        if (!is_map_exit(exit->object)) {
            continue;
        }
        Source source = {map->file, map->extents.items[i].line};
        WayKind way = way_of(choices->arena, level, map, home, *exit);
        if (way == WAYS) {
            if (text_starts(target, "/@")) {
                log_error(choices->log, source,
                          "at %d,%d: the exit to '%s' must lead to a fixed map, not a template",
                          exit->at.x, exit->at.y, target);
            }
        } else if (edit->exits[way]) {
            log_error(choices->log, source, "at %d,%d: this is a second %s; the first is at %d,%d",
                      exit->at.x, exit->at.y, NAMES[way], edit->exits[way]->at.x,
                      edit->exits[way]->at.y);
        } else if (way != WAY_SIDE && !level->destinations[way].path) {
            log_error(choices->log, source,
                      "at %d,%d: this is a %s, but %s has nowhere for one to lead; remove the exit",
                      exit->at.x, exit->at.y, NAMES[way], level->path);
        } else if (fit_exit(choices->arena, object_derive(choices->arena, exit->object))) {
            log_error(choices->log, source, "at %d,%d: the %s must be an exit of one square",
                      exit->at.x, exit->at.y, NAMES[way]);
        }
        if (way != WAYS) {
            edit->exits[way] = exit;
        }
    }
    if (level->destinations[WAY_ON].path && !edit->exits[WAY_ON]) {
        log_error(choices->log, (Source){map->file, 1},
                  "the map has no way on to %s: give it an exit with no destination",
                  level->destinations[WAY_ON].path);
    }
}

bool choose_hand_edit(const Choices *choices, LevelPlan *level)
{
    const Setting *setting = choices->view->of[KEY_FILE];
    if (!setting) {
        return false;
    }
    HandEdit *edit = NEW(choices->arena, HandEdit);
    edit->map = setting->file.path ? load(choices->plan->assets, setting) : NULL;
    level->shape = (Shape){.layout = &HAND_EDITED, .width = MIN_SIDE, .height = MIN_SIDE};
    level->edit = edit;
    if (edit->map) {
        level->shape.width = edit->map->width;
        level->shape.height = edit->map->height;
        find_ways(choices, level, edit);
    }
    return true;
}
