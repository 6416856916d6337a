#include "tests/support/levels.h"

#include "core/bounds.h"
#include "crossfire/crossfire.h"
#include "crossfire/read_map.h"
#include "run/generators.h"
#include "run/project.h"

#include <inttypes.h>

static const char STANDARD_LEGEND[] = "# wall_0\n+ door_1\n< stair_up\n> stair_down\n";

const Plan *plan_of(const char *manifest, const char *game)
{
    write_file("test.manifest", manifest);
    Command command = {.session = dp_new(), .arena = test_arena, .log = test_log};
    CHECK(command.session && dp_set(command.session, "game", game) == DP_OK);
    Project *project = project_load(&command, "test.manifest");
    dp_free(command.session);
    if (!project) {
        FAIL("%sin:\n%s", take_messages(), manifest);
    }
    project->assets.game_folder = game; // it was the session's copy
    return &project->plan;
}

LevelPlans level_plans(const char *manifest)
{
    const Plan *plan = plan_of(manifest, NULL);
    LevelPlans levels = {0};
    PlanCursor cursor = {0};
    for (LevelPlan level; plan_next(plan, &cursor, test_arena, &level);) {
        PUSH(test_arena, levels, level);
    }
    CHECK(levels.count > 0);
    return levels;
}

Sweep sweep_of_plan(const Plan *plan)
{
    CHECK(plan->level_count > 0);
    return (Sweep){.manifest = "", .whole = plan, .arena = arena_child(test_arena)};
}

Sweep sweep_of(const char *manifest)
{
    Sweep sweep = sweep_of_plan(plan_of(manifest, NULL));
    sweep.manifest = manifest;
    return sweep;
}

bool next_level(Sweep *sweep)
{
    arena_reset(sweep->arena);
    if (!plan_next(sweep->whole, &sweep->cursor, sweep->arena, &sweep->plan)) {
        arena_free(sweep->arena);
        return false;
    }
    trying("%s, level seed %" PRIu64 ", of\n%s", sweep->plan.path, sweep->plan.seed,
           sweep->manifest);
    Log log = {.arena = sweep->arena};
    if (!build_level(&log, &sweep->plan, &sweep->built)) {
        log_merge(test_log, &log);
        FAIL("%s", take_messages());
    }
    sweep->level = &sweep->built.level;
    sweep->grid = &sweep->level->grid;
    return true;
}

Point way_of(const Sweep *sweep, Way kind)
{
    return grid_point(sweep->grid, sweep->level->ports.items[kind].square);
}

Points route_of_level(const Sweep *sweep)
{
    return proof_route(sweep->arena, &sweep->built.proof, way_of(sweep, WAY_BACK),
                       way_of(sweep, WAY_ON));
}

bool *flood(Arena *arena, const Grid *grid, Point start, unsigned cells)
{
    bool *reached = NEW_ARRAY(arena, bool, grid->size);
    Points waiting = {0};
    PUSH(arena, waiting, start);
    reached[grid_square(grid, start.x, start.y)] = true;
    while (waiting.count) {
        Point at = waiting.items[--waiting.count];
        for (int i = 0; i < 9; i++) {
            Point next = {at.x + i % 3 - 1, at.y + i / 3 - 1};
            int square = grid_square(grid, next.x, next.y);
            if (cells >> grid->cells[square] & 1 && !reached[square]) {
                reached[square] = true;
                PUSH(arena, waiting, next);
            }
        }
    }
    return reached;
}

int count_cells(const Grid *grid, unsigned cells)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        count += (cells >> grid->cells[square] & 1) != 0;
    }
    return count;
}

bool is_one_region(Arena *arena, const Grid *grid, Point start, unsigned cells)
{
    const bool *reached = flood(arena, grid, start, cells);
    for (int square = 0; square < grid->size; square++) {
        if (reached[square] != ((cells >> grid->cells[square] & 1) != 0)) {
            return false;
        }
    }
    return true;
}

static Assets *assets_for(int generator, const char *game, const char *team_styles)
{
    Assets *assets = NEW(test_arena, Assets);
    *assets = (Assets){.log = test_log,
                       .generator = generator_numbered(generator),
                       .reader = &CROSSFIRE_READER,
                       .game_folder = game,
                       .team = {.styles = team_styles}};
    if (!assets_open(assets)) {
        FAIL("%s", take_messages());
    }
    return assets;
}

Assets *open_assets(const char *game, const char *team_styles)
{
    return assets_for(1, game, team_styles);
}

Assets *newest_assets(void)
{
    return assets_for(NEWEST_GENERATOR, NULL, NULL);
}

static const Catalog *catalog;

static void forget_catalog(void *owned)
{
    (void)owned;
    catalog = NULL;
}

const MapFile *parse_map(const char *text)
{
    if (!catalog) {
        catalog = catalog_of(open_assets(NULL, NULL));
        arena_own(test_arena, 1, forget_catalog);
    }
    MapFile *map = NEW(test_arena, MapFile);
    if (!map_file_parse(test_log, catalog, "map", slice_of(text), map)) {
        FAIL("%s", take_messages());
    }
    return map;
}

const MapFile *read_map(const char *path)
{
    return parse_map(read_file(path));
}

const PlacedObject *exit_to(const MapFile *map, const char *path)
{
    for (size_t i = 0; i < map->objects.count; i++) {
        const PlacedObject *placed = &map->objects.items[i];
        if (is_map_exit(placed->object) && text_equal(placed->object->traits.slaying, path)) {
            return placed;
        }
    }
    return NULL;
}

static bool add_objects(Buffer *text, const char *legend, char character, Point at)
{
    bool found = false;
    Slice rest = slice_of(legend);
    for (Slice line; slice_line(&rest, &line);) {
        if (line.length < 2 || line.bytes[0] != character) {
            continue;
        }
        found = true;
        line = slice_from(line, 2);
        Slice name = slice_word(&line, ";");
        buffer_format(text, "arch %.*s\nx %d\ny %d\n", QUOTED(name), at.x, at.y);
        for (Slice field; (field = slice_trim(slice_word(&line, ";"))).length;) {
            buffer_format(text, "%.*s\n", QUOTED(field));
        }
        buffer_add_text(text, "end\n");
    }
    return found;
}

const char *drawn_map(const char *picture, const char *legend)
{
    Strings rows = lines_of(picture);
    CHECK(rows.count > 0);
    int width = (int)strlen(rows.items[0]);
    Buffer objects = {.arena = test_arena};
    Point entry = {0, 0};
    for (int y = 0; y < (int)rows.count; y++) {
        CHECK((int)strlen(rows.items[y]) == width);
        for (int x = 0; x < width; x++) {
            Point at = {x, y};
            char character = rows.items[y][x];
            entry = strchr("<@", character) ? at : entry;
            add_objects(&objects, ". flagstone", '.', at);
            CHECK(add_objects(&objects, legend, character, at) ||
                  add_objects(&objects, STANDARD_LEGEND, character, at) || strchr(".@", character));
        }
    }
    return FORMAT("arch map\nname drawn\nwidth %d\nheight %zu\nenter_x %d\nenter_y %d\nend\n%s",
                  width, rows.count, entry.x, entry.y, buffer_string(&objects));
}

const Scene *drawn_scene(const char *picture, const char *legend)
{
    return &hand_map_of(test_arena, parse_map(drawn_map(picture, legend)))->scene;
}
