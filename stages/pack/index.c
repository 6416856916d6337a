#include "stages/pack/index.h"

#include "core/bounds.h"
#include "core/boxes.h"
#include "model/rooms.h"
#include "stages/emit/facts.h"
#include "stages/emit/format.h"
#include "stages/emit/literals.h"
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

// A line is written out, since building it as a value takes four times as long. `before` is the
// punctuation and the key.
static void add_whole(Buffer *line, const char *before, int64_t number)
{
    buffer_add_text(line, before);
    add_number(line, number);
}

static void add_string(Buffer *line, const char *before, const char *text)
{
    buffer_add_text(line, before);
    buffer_add_json(line, json_of_text(line->arena, text), 0);
}

static void add_point(Buffer *line, const char *before, Point point)
{
    buffer_add_text(line, before);
    add_whole(line, "\"x\": ", point.x);
    add_whole(line, ", \"y\": ", point.y);
}

// The fields of level_identity().
static void add_identity(Buffer *line, const Level *level)
{
    const LevelPlan *plan = level->plan;
    add_string(line, "{\"chain\": ", plan->chain);
    add_whole(line, ", \"number\": ", plan->number);
    add_string(line, ", \"path\": ", plan->path);
    add_string(line, ", \"layout\": ", plan->shape.layout->name);
    add_whole(line, ", \"width\": ", level->grid.width);
    add_whole(line, ", \"height\": ", level->grid.height);
    add_whole(line, ", \"difficulty\": ", plan->difficulty);
    if (plan->parent) {
        add_string(line, ", \"parent\": ", plan->parent);
    }
}

static void add_ways(Buffer *line, const Level *level)
{
    add_point(line, ", \"entry\": {", port_point(level, WAY_BACK));
    add_point(line, "}, \"goal\": {", port_point(level, WAY_ON));
    buffer_add_text(line, "}, \"exits\": [");
    for (size_t i = 0, listed = 0; i < level->ports.count; i++) {
        const Entity *exit = port_exit(level, i);
        if (exit) {
            add_string(line, listed++ ? ", {\"kind\": " : "{\"kind\": ",
                       way_name(&level->plan->ports.items[i]));
            add_point(line, ", ", port_point(level, i));
            add_string(line, ", \"to\": ", exit->target.map);
            add_whole(line, ", \"to_x\": ", exit->target.square.x);
            add_whole(line, ", \"to_y\": ", exit->target.square.y);
            buffer_add_char(line, '}');
        }
    }
    buffer_add_char(line, ']');
}

static void add_flow(Buffer *line, const Level *level)
{
    add_string(line, ", \"flow\": ", level->plan->styles.names[STYLE_FLOW]);
    buffer_add_text(line, ", \"flow_rooms\": [");
    for (size_t i = 0; i < level->rooms.count; i++) {
        const Room *room = &level->rooms.items[i];
        add_string(line, i ? ", {\"name\": " : "{\"name\": ", room->name);
        if (room->purpose) {
            add_string(line, ", \"purpose\": ", room->purpose);
        }
        add_point(line, ", ", (Point){room->box.left, room->box.top});
        add_whole(line, ", \"width\": ", box_width(room->box));
        add_whole(line, ", \"height\": ", box_height(room->box));
        buffer_add_char(line, '}');
    }
    buffer_add_char(line, ']');
}

void add_index_line(Buffer *lines, const Built *built)
{
    const Level *level = &built->level;
    Rooms pasted = pasted_rooms(level);
    add_identity(lines, level);
    add_ways(lines, level);
    if (pasted.count) {
        add_string(lines, ", \"room\": ", pasted.items[0].hand_made->name);
    }
    if (level->plan->shape.flow) {
        add_flow(lines, level);
    }
    if (level->plan->quest.seals.count) {
        add_whole(lines, ", \"seals\": ", (int64_t)level->plan->quest.seals.count);
    }
    if (level->solution.count) {
        buffer_add_text(lines, ", \"quest\": ");
        buffer_add_json(lines, json_of_strings(lines->arena, level->solution), 0);
    }
    for (int figure = 0; figure < level->plan->generator->figure_count; figure++) {
        buffer_add_text(lines, ", \"");
        buffer_add_text(lines, FIGURE_NAMES[figure]);
        add_whole(lines, "\": ", built->figures.of[figure]);
    }
    buffer_add_text(lines, "}\n");
}

int figures_in_line(const json_t *line)
{
    return json_object_get(line, FIGURE_NAMES[FIGURE_THREAT]) ? FIGURES : FIGURE_THREAT;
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
        if (i > 0 && text_equal(sorted[i].path, sorted[i - 1].path)) {
            continue; // it was read for two purposes
        }
        files =
            json_appended(files, json_pack("{so ss}", "path", json_of_text(arena, sorted[i].path),
                                           "sha256", sorted[i].hash.hex));
    }
    return files;
}

static json_t *json_of_patches(const Plan *plan)
{
    json_t *patched = json_array();
    for (size_t i = 0; i < plan->patched.count; i++) {
        const PatchedMap *map = &plan->patched.items[i];
        Hash original = hash_of(map->original);
        patched = json_appended(
            patched, json_pack("{ss ss}", "path", map->path, "original_sha256", original.hex));
    }
    return patched;
}

Slice summary_text(Arena *arena, const Plan *plan, const Hash *digest)
{
    Strings formats = format_names(arena, plan->formats);
    json_t *game_files = json_of_game_files(arena, plan->assets);
    json_t *summary = json_pack(
        "{si ss ss si ss ss ss sI sI so so so}", "format", PACK_FORMAT, "name", plan->name,
        "version", plan->version, "generator", plan->generator->number, "seed", plan->seed,
        "digest", digest->hex, "map_root", plan->map_root, "chains", (json_int_t)plan->chains.count,
        "levels", (json_int_t)plan_total_levels(plan), "formats", json_of_strings(arena, formats),
        "patched", json_of_patches(plan), "game_files", game_files);
    Buffer text = {.arena = arena};
    buffer_add_json(&text, summary, JSON_INDENT(2));
    buffer_add_char(&text, '\n');
    return buffer_slice(&text);
}
