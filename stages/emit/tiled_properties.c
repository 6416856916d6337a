#include "stages/emit/tiled_properties.h"

#include "core/numbers.h"
#include "stages/emit/literals.h"
#include "stages/layout/layout.h"

void note_text(Arena *arena, TmxProperties *list, const char *name, TmxType type, const char *text)
{
    if (text) {
        PUSH(arena, *list, (TmxProperty){.name = name, .type = type, .text = text});
    }
}

void note_number(Arena *arena, TmxProperties *list, const char *name, TmxType type, int64_t number)
{
    PUSH(arena, *list, (TmxProperty){.name = name, .type = type, .number = number});
}

TmxProperties level_properties(const Level *level)
{
    const LevelPlan *plan = level->plan;
    Arena *arena = level->arena;
    TmxProperties list = {0};
    Point entry = port_point(level, WAY_BACK);
    note_text(arena, &list, "name", TMX_STRING, level_title(level));
    note_text(arena, &list, "path", TMX_STRING, plan->path);
    note_text(arena, &list, "chain", TMX_STRING, plan->chain);
    note_number(arena, &list, "depth", TMX_INT, plan->number);
    note_text(arena, &list, "parent", TMX_STRING, plan->parent);
    note_text(arena, &list, "layout", TMX_STRING, plan->shape.layout->name);
    note_number(arena, &list, "difficulty", TMX_INT, plan->difficulty);
    note_number(arena, &list, "darkness", TMX_INT, plan->darkness);
    note_number(arena, &list, "outdoor", TMX_BOOL, plan->outdoor);
    note_number(arena, &list, "entry_x", TMX_INT, entry.x);
    note_number(arena, &list, "entry_y", TMX_INT, entry.y);
    return list;
}

TmxProperties level_properties_2(const Level *level)
{
    const Game *game = level->plan->game;
    TmxProperties list = level_properties(level);
    Point goal = port_point(level, WAY_ON);
    note_number(level->arena, &list, "goal_x", TMX_INT, goal.x);
    note_number(level->arena, &list, "goal_y", TMX_INT, goal.y);
    note_number(level->arena, &list, "moves", TMX_INT, game->rules->moves);
    note_number(level->arena, &list, "kit", TMX_BOOL, game->kit != NULL);
    if (level->plan->has_back_door) {
        note_number(level->arena, &list, "back_door", TMX_BOOL, true);
    }
    return list;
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

static void note_exit(Arena *arena, TmxProperties *list, const Level *level, const Entity *exit,
                      const char *ending)
{
    const PortPlan *port = port_of_exit(level, exit);
    const char *target = exit_target(level, exit);
    note_text(arena, list, "way", TMX_STRING, way_name(port));
    note_text(arena, list, "target_map", TMX_STRING, target);
    // A hand-made map has no Tiled file.
    if (port && !port->junction) {
        note_text(arena, list, "target_file", TMX_FILE,
                  file_of_map(arena, level->plan->path, target, ending));
    }
    note_number(arena, list, "target_x", TMX_INT, exit->target.square.x);
    note_number(arena, list, "target_y", TMX_INT, exit->target.square.y);
}

// A chest within a chest is described as one.
static void note_contents(Arena *arena, TmxProperties *list, const TileMap *tiles,
                          const Thing *holder)
{
    const Thing *things = tiles->things.items;
    const Entity *drawer = holder->placed.entity;
    Buffer contents = {.arena = arena};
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
    note_text(arena, list, "contents", TMX_STRING,
              contents.length ? buffer_string(&contents) : NULL);
    note_text(arena, list, "treasure_list", TMX_STRING, drawer->loot.list);
    if (drawer->loot.list && entity_has(drawer, ENTITY_SPILLS)) {
        note_number(arena, list, "treasure_rolls", TMX_INT, drawer->loot.rolls);
    }
    if (is_trapped || holder->role == ROLE_CHEST) {
        note_number(arena, list, "trapped", TMX_BOOL, is_trapped);
    }
}

static void note_role(Arena *arena, TmxProperties *list, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    if (thing->role == ROLE_DOOR || thing->role == ROLE_CHEST) {
        note_number(arena, list, "locked", TMX_BOOL, entity->lock != NULL);
    }
    if (thing->role == ROLE_DOOR) {
        note_number(arena, list, "hidden", TMX_BOOL, entity_has(entity, ENTITY_HIDDEN));
    }
    if (thing->role == ROLE_MONSTER || thing->role == ROLE_TRAP) {
        note_number(arena, list, "level", TMX_INT, entity->level);
    }
    if (thing->role == ROLE_MONSTER) {
        note_number(arena, list, "hit_points", TMX_INT, entity->hit_points);
        note_number(arena, list, "experience", TMX_INT, entity->threat);
    }
    if (entity_has(entity, ENTITY_SPAWNS)) {
        note_number(arena, list, "generator", TMX_BOOL, true);
    }
}

TmxProperties thing_properties(Arena *arena, const Level *level, const TileMap *tiles,
                               const Thing *thing, const char *ending)
{
    const Entity *entity = thing->placed.entity;
    TmxProperties list = {0};
    Box box = placed_box(thing->placed);
    note_text(arena, &list, "archetype", TMX_STRING, entity->kind);
    note_number(arena, &list, "square_x", TMX_INT, thing->placed.at.x);
    note_number(arena, &list, "square_y", TMX_INT, thing->placed.at.y);
    if (thing->holder != NO_HOLDER) {
        int outermost = thing->holder;
        while (tiles->things.items[outermost].holder != NO_HOLDER) {
            outermost = tiles->things.items[outermost].holder;
        }
        note_number(arena, &list, "holder", TMX_OBJECT, tiled_object_id(outermost));
    } else if (entity_squares(entity) > 1) {
        note_number(arena, &list, "squares_wide", TMX_INT, box.right - box.left + 1);
        note_number(arena, &list, "squares_high", TMX_INT, box.bottom - box.top + 1);
    }
    if (entity->quantity > 1) {
        note_number(arena, &list, "quantity", TMX_INT, entity->quantity);
    }
    if (thing->role == ROLE_EXIT) {
        note_exit(arena, &list, level, entity, ending);
    }
    note_role(arena, &list, thing);
    note_text(arena, &list, "lock_code", TMX_STRING, entity->lock);
    note_contents(arena, &list, tiles, thing);
    note_text(arena, &list, "message", TMX_STRING, entity->message);
    return list;
}

// What the proof needs, beyond what generator 1 says.
static void note_workings(Arena *arena, TmxProperties *list, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    if (thing->role == ROLE_MONSTER) {
        note_number(arena, list, "threat", TMX_INT, clamp_int(entity->threat, 0, INT32_MAX));
    }
    if (thing->role == ROLE_LEVER || thing->role == ROLE_GATE) {
        note_text(arena, list, "wire", TMX_STRING, entity->wire ? entity->wire : "");
    }
    if (thing->role == ROLE_ONEWAY) {
        note_text(arena, list, "direction", TMX_STRING, DIRECTION_NAMES[entity->direction]);
    }
    if (entity->lock && (thing->role == ROLE_DOOR || thing->role == ROLE_KEY)) {
        note_number(arena, list, "keeps_key", TMX_BOOL, entity_has(entity, ENTITY_KEEPS_KEY));
    }
    if (entity->lock && thing->role == ROLE_DOOR) {
        note_number(arena, list, "sole_way", TMX_BOOL, entity_has(entity, ENTITY_SOLE_WAY));
        note_number(arena, list, "seal", TMX_BOOL, entity_has(entity, ENTITY_SEAL));
    }
}

static TmxProperty *find_property(TmxProperties list, const char *name)
{
    for (size_t i = 0; i < list.count; i++) {
        if (text_equal(list.items[i].name, name)) {
            return &list.items[i];
        }
    }
    return NULL;
}

// The baker's figures of strength mean nothing in a kit, so there the team's replace them.
static bool yields_to_kit(const char *name)
{
    return text_equal(name, "level") || text_equal(name, "hit_points") ||
           text_equal(name, "experience");
}

static void note_own(Arena *arena, TmxProperties *list, Fields fields)
{
    const size_t bakers = list->count;
    for (size_t i = 0; i < fields.count; i++) {
        const Field *field = &fields.items[i];
        // A kit gives no name twice, and where a game does, the last counts.
        TmxProperty *same = find_property(
            (TmxProperties){list->items, field->typed ? bakers : list->count, 0}, field->key);
        TmxProperty own =
            field->typed ? *field->typed : (TmxProperty){.name = field->key, .text = field->value};
        if (!same) {
            PUSH(arena, *list, own);
        } else if (same >= list->items + bakers || (field->typed && yields_to_kit(field->key))) {
            *same = own;
        }
    }
}

TmxProperties thing_properties_2(Arena *arena, const Level *level, const TileMap *tiles,
                                 const Thing *thing, const char *ending)
{
    TmxProperties list = thing_properties(arena, level, tiles, thing, ending);
    note_text(arena, &list, "role", TMX_STRING, role_of_object(thing));
    note_workings(arena, &list, thing);
    note_own(arena, &list, thing->placed.entity->properties);
    return thing->placed.entity->drawn_id ? renumbered(arena, level, tiles, thing->placed.at, list)
                                          : list;
}

TmxProperties room_properties(Arena *arena, const Level *level, const TileMap *tiles,
                              const RoomFacts *room)
{
    TmxProperties list = {0};
    note_text(arena, &list, "role", TMX_STRING, "room");
    note_text(arena, &list, "room", TMX_STRING, room->name);
    note_text(arena, &list, "purpose", TMX_STRING, room->purpose);
    note_text(arena, &list, "template", TMX_STRING, room->template_name);
    note_own(arena, &list, room->properties);
    return renumbered(arena, level, tiles, (Point){room->floor.left, room->floor.top}, list);
}

TmxProperties material_properties(Arena *arena, const Entity *material)
{
    TmxProperties list = {0};
    if (material && material->tiling) {
        note_own(arena, &list, material->properties);
    }
    return list;
}
