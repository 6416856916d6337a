#include "run/verify/index_line.h"

#include "core/random.h"
#include "stages/emit/facts.h"

static const char *kept_text(Arena *arena, const json_t *object, const char *key)
{
    const char *text = json_text(object, key);
    return *text ? text_copy(arena, slice_of(text)) : "";
}

static IndexedExit read_exit(Arena *arena, const json_t *exit)
{
    int kind = 0;
    while (kind < WAYS && !text_equal(WAY_NAMES[kind], json_text(exit, "kind"))) {
        kind++;
    }
    return (IndexedExit){(Way)kind,
                         {.at = {json_int(exit, "x"), json_int(exit, "y")},
                          .target = kept_text(arena, exit, "to"),
                          .to = {json_int(exit, "to_x"), json_int(exit, "to_y")}}};
}

bool index_line_read(Arena *arena, const json_t *line, IndexedLevel *level)
{
    const json_t *exits = json_object_get(line, "exits");
    *level = (IndexedLevel){
        .chain = kept_text(arena, line, "chain"),
        .path = kept_text(arena, line, "path"),
        .parent = kept_text(arena, line, "parent"),
        .layout = kept_text(arena, line, "layout"),
        .room = kept_text(arena, line, "room"),
        .number = json_int(line, "number"),
        .width = json_int(line, "width"),
        .height = json_int(line, "height"),
        .difficulty = json_int(line, "difficulty"),
        .seals = json_int(line, "seals"),
        .entry = json_point(line, "entry"),
        .goal = json_point(line, "goal"),
        .exits = NEW_ARRAY(arena, IndexedExit, json_array_size(exits)),
        .exit_count = json_array_size(exits),
    };
    for (size_t i = 0; i < level->exit_count; i++) {
        level->exits[i] = read_exit(arena, json_array_get(exits, i));
    }
    for (int figure = 0; figure < FIGURES; figure++) {
        level->figures.of[figure] = json_integer_value(json_object_get(line, FIGURE_NAMES[figure]));
    }
    const json_t *steps = json_object_get(line, "quest");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const char *step = json_string_value(json_array_get(steps, i));
        level->quest = seed_with_text(level->quest, slice_of(step ? step : ""));
    }
    return level->path[0] == '/';
}

bool same_link(Link a, Link b)
{
    return same_point(a.at, b.at) && same_point(a.to, b.to) && text_equal(a.target, b.target);
}

static bool same_exits(const IndexedLevel *a, const IndexedLevel *b)
{
    bool same = a->exit_count == b->exit_count;
    for (size_t i = 0; same && i < a->exit_count; i++) {
        same =
            a->exits[i].kind == b->exits[i].kind && same_link(a->exits[i].link, b->exits[i].link);
    }
    return same;
}

const char *index_line_difference(const IndexedLevel *a, const IndexedLevel *b)
{
    const struct {
        const char *name;
        bool is_same;
    } fields[] = {
        {"path", text_equal(a->path, b->path)},
        {"chain", text_equal(a->chain, b->chain)},
        {"number", a->number == b->number},
        {"parent", text_equal(a->parent, b->parent)},
        {"layout", text_equal(a->layout, b->layout)},
        {"width", a->width == b->width},
        {"height", a->height == b->height},
        {"difficulty", a->difficulty == b->difficulty},
        {"room", text_equal(a->room, b->room)},
        {"entry", same_point(a->entry, b->entry)},
        {"goal", same_point(a->goal, b->goal)},
        {"exits", same_exits(a, b)},
        {"seals", a->seals == b->seals},
        {"quest", a->quest == b->quest},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!fields[i].is_same) {
            return fields[i].name;
        }
    }
    return NULL;
}

const Link *indexed_exit(const IndexedLevel *level, Way kind)
{
    for (size_t i = 0; i < level->exit_count; i++) {
        if (level->exits[i].kind == kind) {
            return &level->exits[i].link;
        }
    }
    return NULL;
}

LevelClaim indexed_claim(Arena *arena, const IndexedLevel *level)
{
    const Link *on = indexed_exit(level, WAY_ON);
    LevelClaim claim = {
        level->path, (size_t)level->seals, on ? (Token){on->target, on->at} : (Token){0}, {0}};
    for (size_t i = 0; i < level->exit_count; i++) {
        if (level->exits[i].kind > WAY_SIDE) {
            PUSH(arena, claim.branches, level->exits[i].link.at);
        }
    }
    return claim;
}

bool has_link(Links links, Link wanted)
{
    for (size_t i = 0; i < links.count; i++) {
        if (same_link(links.items[i], wanted)) {
            return true;
        }
    }
    return false;
}
