#include "run/picture/chart.h"

#include <stdlib.h>

enum { LETTERS = 26 };

const uint32_t TIE_RGB[TIE_COLORS] = {0xffd23f, 0x4cc9f0, 0xff8fab, 0xb8f04a,
                                      0xc8a2ff, 0xffa04d, 0x5eead4, 0xe3d5b8};

const char *level_label(Arena *arena, const json_t *line)
{
    return text_format(arena, "%s:%d%s", json_text(line, "chain"), json_int(line, "number"),
                       *json_text(line, "parent") ? " side" : "");
}

Strings quest_steps(Arena *arena, const json_t *line)
{
    const json_t *quest = json_object_get(line, "quest");
    Strings steps = {0};
    for (size_t i = 0; i < json_array_size(quest); i++) {
        const char *step = json_string_value(json_array_get(quest, i));
        if (step) {
            PUSH(arena, steps, step);
        }
    }
    return steps;
}

// A to Z, then AA.
static const char *letters_of(Arena *arena, size_t number)
{
    const char *start = number < LETTERS ? "" : letters_of(arena, number / LETTERS - 1);
    return text_format(arena, "%s%c", start, (char)('A' + number % LETTERS));
}

static void enter_chain(Lettering *lettering, const char *chain)
{
    if (!text_equal(lettering->chain, chain)) {
        arena_reset(lettering->arena);
        lettering->chain = text_copy(lettering->arena, slice_of(chain));
        lettering->ties = (Table){0};
    }
}

static void label_tie(Arena *arena, Lettering *lettering, const char *code, Tie *tie, int *numbered)
{
    Tie *lettered = table_get(&lettering->ties, slice_of(code));
    if (!lettered && is_parted(tie)) {
        size_t count = lettering->ties.count;
        lettered = NEW(lettering->arena, Tie);
        lettered->label = letters_of(lettering->arena, count);
        lettered->color = TIE_COLORS - 1 - (int)(count % TIE_COLORS); // numbers start at the front
        table_put(lettering->arena, &lettering->ties, text_copy(lettering->arena, slice_of(code)),
                  lettered);
    }
    tie->color = lettered ? lettered->color : *numbered % TIE_COLORS;
    tie->label = lettered ? lettered->label : text_format(arena, "%d", ++*numbered);
}

static bool repeats_mark(const TieMark *mark, const TieMark *before)
{
    Point at = mark->thing->placed.at;
    Point other = before->thing->placed.at;
    return mark->tie == before->tie && mark->is_key == before->is_key && abs(at.x - other.x) <= 1 &&
           abs(at.y - other.y) <= 1;
}

static void mark_ties(Arena *arena, Lettering *lettering, Chart *chart)
{
    const TileMap *tiles = &chart->tiles;
    Table ties = {0};
    Strings codes = {0};
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        const char *code = thing->placed.entity->lock;
        if (!code) {
            continue;
        }
        Tie *tie = table_get(&ties, slice_of(code));
        if (!tie) {
            tie = NEW(arena, Tie);
            table_put(arena, &ties, code, tie);
            PUSH(arena, codes, code);
        }
        TieMark mark = {.thing = thing, .tie = tie, .is_key = thing->role == ROLE_KEY};
        *(mark.is_key ? &tie->has_key : &tie->has_lock) = true;
        mark.repeats =
            chart->marks.count && repeats_mark(&mark, &chart->marks.items[chart->marks.count - 1]);
        PUSH(arena, chart->marks, mark);
    }
    int numbered = 0;
    for (size_t i = 0; i < codes.count; i++) {
        const char *code = codes.items[i];
        label_tie(arena, lettering, code, table_get(&ties, slice_of(code)), &numbered);
    }
}

static void mark_way(Arena *arena, Chart *chart, const char *label, Point at)
{
    if (tile_map_contains(&chart->tiles, at)) {
        PUSH(arena, chart->ways, (WayMark){label, at});
    }
}

static void mark_ways(const SourcedLevel *level, Chart *chart)
{
    const json_t *exits = json_object_get(level->line, "exits");
    bool leads_on = false;
    mark_way(level->arena, chart, "IN", level->scene->entry);
    for (size_t i = 0; i < json_array_size(exits); i++) {
        const json_t *exit = json_array_get(exits, i);
        const char *kind = json_text(exit, "kind");
        leads_on = leads_on || text_equal(kind, "on");
        if (!text_equal(kind, "on") && !text_equal(kind, "back")) {
            mark_way(level->arena, chart, text_equal(kind, "side") ? "SIDE" : "FORK",
                     (Point){json_int(exit, "x"), json_int(exit, "y")});
        }
    }
    mark_way(level->arena, chart, leads_on ? "ON" : "END", json_point(level->line, "goal"));
}

Chart chart_of(const SourcedLevel *level, Lettering *lettering, Walk walk)
{
    Chart chart = {.scene = *level->scene, .walk = walk};
    chart.tiles = tile_map_of(level->arena, &chart.scene);
    enter_chain(lettering, json_text(level->line, "chain"));
    mark_ties(level->arena, lettering, &chart);
    mark_ways(level, &chart);
    return chart;
}

Walk walk_of(const SourcedLevel *level)
{
    Proof proof = proof_for_walking(prove(level->arena, level->scene));
    Walk walk = {.fault = proof.fault ? proof.fault : proof.doubt};
    if (walk.fault) {
        return walk;
    }
    Point entry = level->scene->entry;
    Points steps = proof_route(level->arena, &proof, entry, json_point(level->line, "goal"));
    PUSH(level->arena, walk.route, entry);
    for (size_t i = 0; i < steps.count; i++) {
        PUSH(level->arena, walk.route, steps.items[i]);
    }
    return walk;
}
