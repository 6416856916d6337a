#include "run/picture/chart.h"
#include "core/bounds.h"
#include "core/numbers.h"

#include <stdio.h>
#include <stdlib.h>

enum { LETTERS = 26 };

const uint32_t TIE_RGB[TIE_COLORS] = {0xffd23f, 0x4cc9f0, 0xff8fab, 0xb8f04a,
                                      0xc8a2ff, 0xffa04d, 0x5eead4, 0xe3d5b8};

const char *level_label(Arena *arena, const json_t *line)
{
    return text_format(arena, "%s:%d%s", json_text(line, "chain"), json_int(line, "number"),
                       *json_text(line, "parent") ? " side" : "");
}

static Strings quest_steps(Arena *arena, const json_t *line)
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

Strings solution_steps(Arena *arena, const json_t *line, Walk walk)
{
    Strings steps = {0};
    Strings quest = quest_steps(arena, line);
    for (size_t i = 0; i < walk.deeds.count + quest.count; i++) {
        PUSH(arena, steps,
             i < walk.deeds.count ? walk.deeds.items[i] : quest.items[i - walk.deeds.count]);
    }
    return steps;
}

// A pack's index may have been edited, so a room that is not on the map is left out.
NamedRooms named_rooms(Arena *arena, const json_t *line)
{
    const json_t *listed = json_object_get(line, "flow_rooms");
    NamedRooms rooms = {0};
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *room = json_array_get(listed, i);
        int x = json_int(room, "x");
        int y = json_int(room, "y");
        int width = json_int(room, "width");
        int height = json_int(room, "height");
        if (min_int(x, y) >= 0 && min_int(width, height) > 0 && width <= MAX_SIDE - x &&
            height <= MAX_SIDE - y) {
            PUSH(arena, rooms,
                 (NamedRoom){json_text(room, "name"),
                             json_text(room, "purpose"),
                             {x, y, x + width - 1, y + height - 1}});
        }
    }
    return rooms;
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

// NULL if the thing neither opens anything nor is opened.
static const char *code_of(Arena *arena, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    bool is_wired = entity->wire && (thing->role == ROLE_LEVER || thing->role == ROLE_GATE);
    return is_wired ? text_format(arena, "wire\n%s", entity->wire) : entity->lock;
}

static void mark_ties(Arena *arena, Lettering *lettering, Chart *chart)
{
    const TileMap *tiles = &chart->tiles;
    Table ties = {0};
    Strings codes = {0};
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        const char *code = code_of(arena, thing);
        if (!code) {
            continue;
        }
        Tie *tie = table_get(&ties, slice_of(code));
        if (!tie) {
            tie = NEW(arena, Tie);
            tie->is_wire = code != thing->placed.entity->lock;
            table_put(arena, &ties, code, tie);
            PUSH(arena, codes, code);
        }
        TieMark mark = {.thing = thing,
                        .tie = tie,
                        .is_key = thing->role == ROLE_KEY || thing->role == ROLE_LEVER};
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
    Chart chart = {
        .scene = *level->scene, .walk = walk, .rooms = named_rooms(level->arena, level->line)};
    chart.tiles = tile_map_of(level->arena, &chart.scene);
    enter_chain(lettering, json_text(level->line, "chain"));
    mark_ties(level->arena, lettering, &chart);
    mark_ways(level, &chart);
    return chart;
}

bool step_names_square(const char *step, Point at)
{
    char words[sizeof " at -2147483648,-2147483648"];
    int length = snprintf(words, sizeof words, " at %d,%d", at.x, at.y);
    const char *found = strstr(step, words);
    return found && !is_digit(found[length]);
}

static bool is_told_by_quest(Strings quest, Deed deed)
{
    for (size_t i = 0; i < quest.count; i++) {
        if (step_names_square(quest.items[i], deed.at)) {
            return true;
        }
    }
    return false;
}

// "Take the red key at 3,4, in vault."
static Strings tell_deeds(const SourcedLevel *level, Solution solution)
{
    Arena *arena = level->arena;
    NamedRooms rooms = named_rooms(arena, level->line);
    Strings quest = quest_steps(arena, level->line);
    Strings told = {0};
    for (size_t i = 0; rooms.count && i < solution.deeds.count; i++) {
        Deed deed = solution.deeds.items[i];
        const char *place = "";
        for (size_t room = 0; room < rooms.count; room++) {
            if (box_contains(rooms.items[room].box, deed.at)) {
                place = text_format(arena, ", in %s", rooms.items[room].name);
            }
        }
        char *sentence = text_format(arena, "%s%s.", deed_text(arena, deed), place);
        sentence[0] = (char)(sentence[0] - 'a' + 'A');
        if (!is_told_by_quest(quest, deed)) {
            PUSH(arena, told, sentence);
        }
    }
    return told;
}

Walk walk_of(const SourcedLevel *level)
{
    Proof proof = proof_for_walking(prove(level->arena, level->scene));
    Walk walk = {.fault = proof.fault ? proof.fault : proof.doubt,
                 .proof = arena_copy(level->arena, &proof, sizeof proof)};
    if (walk.fault) {
        return walk;
    }
    Point entry = level->scene->entry;
    Solution solution =
        proof_solution(level->arena, &proof, entry, json_point(level->line, "goal"));
    Points steps = solution.steps;
    walk.deeds = tell_deeds(level, solution);
    PUSH(level->arena, walk.route, entry);
    for (size_t i = 0; i < steps.count; i++) {
        PUSH(level->arena, walk.route, steps.items[i]);
    }
    return walk;
}
