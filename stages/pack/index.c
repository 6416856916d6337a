#include "stages/pack/index.h"

#include "core/bounds.h"
#include "stages/emit/facts.h"
#include "stages/emit/format.h"
#include "stages/layout/layout.h"

#include <stdlib.h>

json_t *level_identity(const LevelPlan *plan)
{
    json_t *level =
        json_pack("{ss si ss ss si si si}", "chain", plan->chain, "number", plan->number, "path",
                  plan->path, "layout", plan->shape.layout->name, "width", plan->shape.width,
                  "height", plan->shape.height, "difficulty", plan->difficulty);
    return plan->parent ? json_with(level, "parent", json_string(plan->parent)) : level;
}

static json_t *json_of_point(Point point)
{
    return json_pack("{si si}", "x", point.x, "y", point.y);
}

static json_t *json_of_exits(const Level *level)
{
    json_t *exits = json_array();
    for (int kind = 0; kind < WAYS; kind++) {
        const Object *exit = level->ways[kind].exit;
        Point at = way_square(level, (WayKind)kind);
        if (exit) {
            exits = json_appended(exits,
                                  json_pack("{ss si si ss si si}", "kind", way_name((WayKind)kind),
                                            "x", at.x, "y", at.y, "to", exit->traits.slaying,
                                            "to_x", exit->traits.hp, "to_y", exit->traits.sp));
        }
    }
    return exits;
}

void add_index_line(Buffer *lines, const Built *built)
{
    const Level *level = &built->level;
    const Room *room = plan_hand_made_room(level->plan);
    json_t *line = level_identity(level->plan);
    line = json_with(line, "entry", json_of_point(way_square(level, WAY_BACK)));
    line = json_with(line, "goal", json_of_point(way_square(level, WAY_ON)));
    line = json_with(line, "exits", json_of_exits(level));
    if (room) {
        line = json_with(line, "room", json_of_text(lines->arena, room->name));
    }
    if (level->plan->quest.seals.count) {
        line = json_with(line, "seals", json_integer((json_int_t)level->plan->quest.seals.count));
    }
    if (built->solution.count) {
        line = json_with(line, "quest", json_of_strings(lines->arena, built->solution));
    }
    for (int figure = 0; figure < FIGURES; figure++) {
        line = json_with(line, FIGURE_NAMES[figure], json_integer(built->figures.of[figure]));
    }
    buffer_add_json(lines, line, 0);
    buffer_add_char(lines, '\n');
}

static int compare_game_files(const void *a, const void *b)
{
    return strcmp(((const GameFile *)a)->path, ((const GameFile *)b)->path);
}

static json_t *json_of_game_files(Arena *arena, const Assets *assets)
{
    size_t count = assets->game_files.count;
    GameFile *sorted = arena_copy(arena, assets->game_files.items, count * sizeof(GameFile));
    qsort(sorted, count, sizeof(GameFile), compare_game_files);
    json_t *files = json_array();
    for (size_t i = 0; i < count; i++) {
        files =
            json_appended(files, json_pack("{so ss}", "path", json_of_text(arena, sorted[i].path),
                                           "sha256", sorted[i].hash.hex));
    }
    return files;
}

static json_t *json_of_patches(const Plan *plan)
{
    json_t *patched = json_array();
    for (size_t i = 0; plan->formats & FORMAT_CROSSFIRE && i < plan->patches.maps.count; i++) {
        const Patch *patch = plan->patches.maps.items[i];
        if (patch_changes_map(patch)) {
            Hash original = hash_of(patch_original(patch)->text);
            patched = json_appended(patched, json_pack("{ss ss}", "path", patch_path(patch),
                                                       "original_sha256", original.hex));
        }
    }
    return patched;
}

Slice summary_text(Arena *arena, const Plan *plan, const Hash *digest)
{
    Strings formats = format_names(arena, plan->formats);
    json_t *game_files = json_of_game_files(arena, plan->assets);
    json_t *summary = json_pack(
        "{si ss ss si ss ss ss sI sI so so so}", "format", PACK_FORMAT, "name", plan->name,
        "version", plan->version, "generator", plan->generator, "seed", plan->seed, "digest",
        digest->hex, "map_root", plan->map_root, "chains", (json_int_t)plan->chains.count, "levels",
        (json_int_t)plan_total_levels(plan), "formats", json_of_strings(arena, formats), "patched",
        json_of_patches(plan), "game_files", game_files);
    Buffer text = {.arena = arena};
    buffer_add_json(&text, summary, JSON_INDENT(2));
    buffer_add_char(&text, '\n');
    return buffer_slice(&text);
}
