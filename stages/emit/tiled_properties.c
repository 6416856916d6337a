#include "stages/emit/tiled_properties.h"

#include "stages/emit/facts.h"
#include "stages/emit/literals.h"
#include "stages/layout/layout.h"

typedef struct {
    Arena *arena;
    Properties list;
} Notes;

// Leaves out a text that is NULL.
static void note_text(Notes *notes, const char *name, PropertyType type, const char *text)
{
    if (text) {
        PUSH(notes->arena, notes->list, (Property){name, type, text, 0});
    }
}

static void note_number(Notes *notes, const char *name, PropertyType type, int64_t number)
{
    PUSH(notes->arena, notes->list, (Property){name, type, NULL, number});
}

Properties level_properties(const Level *level)
{
    const LevelPlan *plan = level->plan;
    Notes notes = {.arena = level->arena};
    Point entry = port_point(level, WAY_BACK);
    note_text(&notes, "name", PROPERTY_STRING, level_title(level));
    note_text(&notes, "path", PROPERTY_STRING, plan->path);
    note_text(&notes, "chain", PROPERTY_STRING, plan->chain);
    note_number(&notes, "depth", PROPERTY_INT, plan->number);
    note_text(&notes, "parent", PROPERTY_STRING, plan->parent);
    note_text(&notes, "layout", PROPERTY_STRING, plan->shape.layout->name);
    note_number(&notes, "difficulty", PROPERTY_INT, plan->difficulty);
    note_number(&notes, "darkness", PROPERTY_INT, plan->darkness);
    note_number(&notes, "outdoor", PROPERTY_BOOL, plan->outdoor);
    note_number(&notes, "entry_x", PROPERTY_INT, entry.x);
    note_number(&notes, "entry_y", PROPERTY_INT, entry.y);
    return notes.list;
}

const char *way_to_root(Arena *arena, const char *map_path)
{
    Buffer way = {.arena = arena};
    for (const char *slash = strchr(map_path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        buffer_add_text(&way, "../");
    }
    return buffer_string(&way);
}

static const char *file_of_map(Arena *arena, const char *from, const char *to, const char *ending)
{
    if (text_equal(path_folder(arena, from), path_folder(arena, to))) {
        return text_format(arena, "%s%s", path_name(to), ending);
    }
    return text_format(arena, "%s%s%s", way_to_root(arena, from), to + 1, ending);
}

static void note_exit(Notes *notes, const Level *level, const Entity *exit, const char *ending)
{
    const PortPlan *port = port_of_exit(level, exit);
    const char *target = exit_target(level, exit);
    note_text(notes, "way", PROPERTY_STRING, way_name(port));
    note_text(notes, "target_map", PROPERTY_STRING, target);
    // A hand-made map has no Tiled file.
    if (port && !port->junction) {
        note_text(notes, "target_file", PROPERTY_FILE,
                  file_of_map(notes->arena, level->plan->path, target, ending));
    }
    note_number(notes, "target_x", PROPERTY_INT, exit->target.square.x);
    note_number(notes, "target_y", PROPERTY_INT, exit->target.square.y);
}

// A chest within a chest is described as one.
static void note_contents(Notes *notes, const TileMap *tiles, const Thing *holder)
{
    const Thing *things = tiles->things.items;
    const Entity *drawer = holder->placed.entity;
    Buffer contents = {.arena = notes->arena};
    bool is_trapped = false;
    for (const Thing *held = holder + 1; held < things + holder->end;) {
        const Entity *entity = held->placed.entity;
        if (held->role == ROLE_CHEST) {
            drawer = drawer->loot.list ? drawer : entity;
            held++;
            continue;
        }
        if (held->role == ROLE_TRAP) {
            is_trapped = true;
        } else {
            buffer_add_text(&contents, contents.length ? ", " : "");
            add_number(&contents, entity->quantity);
            buffer_add_char(&contents, ' ');
            buffer_add_text(&contents, entity->kind);
        }
        held = things + held->end;
    }
    note_text(notes, "contents", PROPERTY_STRING,
              contents.length ? buffer_string(&contents) : NULL);
    note_text(notes, "treasure_list", PROPERTY_STRING, drawer->loot.list);
    if (drawer->loot.list && entity_has(drawer, ENTITY_SPILLS)) {
        note_number(notes, "treasure_rolls", PROPERTY_INT, drawer->loot.rolls);
    }
    if (is_trapped || holder->role == ROLE_CHEST) {
        note_number(notes, "trapped", PROPERTY_BOOL, is_trapped);
    }
}

static void note_role(Notes *notes, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    if (thing->role == ROLE_DOOR || thing->role == ROLE_CHEST) {
        note_number(notes, "locked", PROPERTY_BOOL, entity->lock != NULL);
    }
    if (thing->role == ROLE_DOOR) {
        note_number(notes, "hidden", PROPERTY_BOOL, entity_has(entity, ENTITY_HIDDEN));
    }
    if (thing->role == ROLE_MONSTER || thing->role == ROLE_TRAP) {
        note_number(notes, "level", PROPERTY_INT, entity->level);
    }
    if (thing->role == ROLE_MONSTER) {
        note_number(notes, "hit_points", PROPERTY_INT, entity->hit_points);
        note_number(notes, "experience", PROPERTY_INT, entity->threat);
    }
    if (entity_has(entity, ENTITY_SPAWNS)) {
        note_number(notes, "generator", PROPERTY_BOOL, true);
    }
}

Properties thing_properties(const Level *level, const TileMap *tiles, const Thing *thing,
                            const char *ending)
{
    const Entity *entity = thing->placed.entity;
    Notes notes = {.arena = level->arena};
    Box box = placed_box(thing->placed);
    note_text(&notes, "archetype", PROPERTY_STRING, entity->kind);
    note_number(&notes, "square_x", PROPERTY_INT, thing->placed.at.x);
    note_number(&notes, "square_y", PROPERTY_INT, thing->placed.at.y);
    if (thing->holder != NO_HOLDER) {
        int outermost = thing->holder;
        while (tiles->things.items[outermost].holder != NO_HOLDER) {
            outermost = tiles->things.items[outermost].holder;
        }
        note_number(&notes, "holder", PROPERTY_OBJECT, tiled_object_id(outermost));
    } else if (entity_squares(entity) > 1) {
        note_number(&notes, "squares_wide", PROPERTY_INT, box.right - box.left + 1);
        note_number(&notes, "squares_high", PROPERTY_INT, box.bottom - box.top + 1);
    }
    if (entity->quantity > 1) {
        note_number(&notes, "quantity", PROPERTY_INT, entity->quantity);
    }
    if (thing->role == ROLE_EXIT) {
        note_exit(&notes, level, entity, ending);
    }
    note_role(&notes, thing);
    note_text(&notes, "lock_code", PROPERTY_STRING, entity->lock);
    note_contents(&notes, tiles, thing);
    note_text(&notes, "message", PROPERTY_STRING, entity->message);
    return notes.list;
}
