// What the game adds to some of its levels: a hand-made room, a fountain, a side dungeon.
#include "stages/plan/style_names.h"

#include "stages/layout/layout.h"
#include "stages/plan/rooms.h"
#include "stages/plan/stocking.h"

enum { HALL_DECOR_PERCENT = 30, EMPTY_HALL = 64, FULL_MAZE = 1 };

// The same roll whatever the percentage, so that raising it only ever adds.
static bool gets_extra(const Choices *choices, KeyId key)
{
    int percent = choose_number(choices, key, 0);
    Random random = random_stream(seed_with_number(choices->level_seed, 1), KEYS[key].name);
    return random_percent(&random, percent);
}

const HandMadeRoom *choose_named_room(const Choices *choices)
{
    const char *name = choose_word(choices, KEY_ROOM);
    if (!name || text_equal(name, "none")) {
        return NULL;
    }
    const HandMadeRoom *room =
        load_room(choices->plan->assets, find_style(choices, STYLE_ROOM, "", name, 0));
    if (!room && choices->plan->generator->defaults.insists_on_named_rooms) {
        log_error(choices->log, source_of(choices, KEY_ROOM),
                  "the room %s cannot be placed; mend what is said of its file", name);
    }
    return room;
}

// A room has as many draws as its weight says, and the best counts.
static Seed best_draw(Seed seed, const HandMadeRoom *room)
{
    Seed best = seed_with_text(seed, slice_of(room->name));
    Random random = {best};
    for (int i = 1; i < room->weight; i++) {
        Seed drawn = random_next(&random);
        best = drawn > best ? drawn : best;
    }
    return best;
}

// For the level's own ways and treasure, beside the room and its ring of floor.
static bool leaves_space(const Choices *choices, const Shape *shape)
{
    Size least = shape_least_size(shape);
    int taken = (shape->room->width + 2) * (shape->room->height + 2);
    return least.width <= shape->width && least.height <= shape->height &&
           100 * taken <= choices->plan->generator->defaults.random_room_percent * shape->width *
                              shape->height;
}

// Of the rooms that fit, the one with the highest hash, so that adding a room changes few levels.
static const HandMadeRoom *draw_room(const Choices *choices, Shape shape)
{
    Strings names = choices->plan->assets->style_names[STYLE_ROOM];
    Seed seed = seed_with_text(choices->level_seed, slice_of(style_folder(STYLE_ROOM)));
    const HandMadeRoom *best = NULL;
    for (size_t i = 0; i < names.count; i++) {
        // Only a kit's rooms have weights, and any other is not even loaded unless it would win.
        if (!choices->plan->assets->game->kit &&
            !outranks(seed, names.items[i], best ? best->name : NULL)) {
            continue;
        }
        StyleFile *file = find_usable_style(choices, STYLE_ROOM, "", names.items[i], 0);
        shape.room = file ? load_room(choices->plan->assets, file) : NULL;
        if (shape.room && shape.room->weight && leaves_space(choices, &shape) &&
            (!best || best_draw(seed, shape.room) > best_draw(seed, best))) {
            best = shape.room;
        }
    }
    return best;
}

// A game that lacks the usual style gives another of its kind.
static void use_style(const Choices *choices, LevelPlan *side, StyleKind kind, const char *usual,
                      const Style **style)
{
    side->styles.names[kind] = usable_default_name(choices, kind, usual, side->difficulty);
    *style = load_usable_style(choices, kind, "", side->styles.names[kind], side->difficulty);
}

// A side dungeon needs exits even where its level has none.
static const Style *choose_side_exits(const Choices *choices, const LevelPlan *level,
                                      const char *direction)
{
    const char *style = level->styles.names[STYLE_EXIT];
    const Style *exits =
        choose_exits(choices, direction, text_equal(style, "none") ? "ladder" : style);
    if (!exits && !choices->log->errors) {
        log_error(choices->log, source_of(choices, KEY_SIDE_DUNGEONS),
                  "side_dungeons needs an exit style, and there is none");
    }
    return exits;
}

// A hall of riches, the same with orcs in it, or a mine.
static void plan_hall_or_mine(const Choices *choices, LevelPlan *side)
{
    Random random = random_stream(side->seed, "kind");
    bool is_mine = random_one_in(&random, 3);
    bool has_orcs = !is_mine && random_one_in(&random, 2);
    side->shape =
        (Shape){.layout = is_mine ? &MAZE : &ONION, .options1 = is_mine ? FULL_MAZE : EMPTY_HALL};
    side->shape.width = random_between(&random, 10, is_mine ? 18 : 12);
    side->shape.height = random_between(&random, 10, is_mine ? 18 : 12);
    side->decor_percent = HALL_DECOR_PERCENT;

    Styles *styles = &side->styles;
    styles->treasure = NULL;
    styles->treasure_list = NULL;
    styles->names[STYLE_TREASURE] = "none";
    use_style(choices, side, STYLE_DECOR, is_mine ? "minerals2" : "wealth2", &styles->decor);
    use_style(choices, side, STYLE_MONSTER, has_orcs ? "orc" : "none", &styles->monsters);
}

// A few rooms or a cave in its level's own styles, with a guarded prize at the far end.
static void plan_small_place(const Choices *choices, LevelPlan *side)
{
    const char *const *layouts = choices->plan->generator->defaults.side_layouts;
    const View view = {{
        [KEY_LAYOUTSTYLE] = &(Setting){.words = strings_until_null(choices->arena, layouts)},
        [KEY_XSIZE] = &(Setting){.low = 22, .high = 28},
        [KEY_YSIZE] = &(Setting){.low = 17, .high = 22},
        [KEY_SYMMETRY] = &(Setting){.low = 1, .high = 1},
        [KEY_ROOM_SIZE] = &(Setting){.low = 6, .high = 7},
    }};
    Choices own = *choices;
    own.view = &view;
    own.level_seed = side->seed;
    own.is_new_view = false;
    side->shape = (Shape){0};
    choose_shape(&own, NULL, &side->shape);
    side->stocking = side_stocking(side->stocking);
}

static const LevelPlan *plan_side_dungeon(const Choices *choices, const LevelPlan *parent)
{
    LevelPlan *side = arena_copy(choices->arena, parent, sizeof *parent);
    side->seed = seed_with_text(choices->level_seed, slice_of("side dungeon"));
    side->path = text_format(choices->arena, "%s-side", parent->path);
    side->parent = parent->path;
    side->id.is_side = true;
    side->orientation = ORIENTATION_DOWN;
    side->treasure_options = 0;
    side->trap_chance = 0;

    side->edit = NULL;
    side->landscape = (LandscapePlan){0, NULL};
    side->quest = (QuestPart){.key = parent->quest.side_key};
    side->has_back_door = false;
    side->inherited = (Strings){0};
    side->requirements = (Requirements){0};
    Styles *styles = &side->styles;
    styles->fountains = NULL;
    styles->names[STYLE_PATCH] = styles->names[STYLE_FLOW] = NULL;
    if (parent->generator->defaults.side_layouts) {
        plan_small_place(choices, side);
    } else {
        plan_hall_or_mine(choices, side);
    }
    if (!styles->wall) {
        use_style(choices, side, STYLE_WALL, "cave", &styles->wall);
    }
    side->ports.count = side->ports.capacity = 0;
    PUSH(choices->arena, side->ports,
         (PortPlan){WAY_BACK, parent->path, .level = parent->id, .far_way = WAY_SIDE,
                    .exits = choose_side_exits(choices, parent, "up/")});
    PUSH(choices->arena, side->ports, (PortPlan){.way = WAY_ON});
    return side;
}

void choose_extras(const Choices *choices, LevelPlan *level)
{
    if (!level->edit && !level->shape.room && !choices->view->of[KEY_ROOM] && level->shape.layout &&
        gets_extra(choices, KEY_SPECIAL_ROOMS)) {
        level->shape.room = draw_room(choices, level->shape);
    }
    if (choose_number(choices, KEY_FOUNTAINS, 0) &&
        has_role(choices, "item", KEY_FOUNTAINS, true) && level->game->kit &&
        !level->game->props.fountain) {
        log_error(choices->log, source_of(choices, KEY_FOUNTAINS),
                  "fountains needs a tile with the role decor and the Class fountain, of one "
                  "square that does not block");
    } else if (!level->edit && gets_extra(choices, KEY_FOUNTAINS)) {
        level->styles.fountains = load_usable_style(choices, STYLE_MISC, "", "fountains", 0);
        if (!level->styles.fountains && !choices->log->errors) {
            log_warning(choices->log, source_of(choices, KEY_FOUNTAINS),
                        "fountains is ignored: there is no usable style misc/fountains");
        }
    }
    // A hand-edited level has the port already, if it has such an exit.
    if (!level->edit && (level->quest.side_key.code || gets_extra(choices, KEY_SIDE_DUNGEONS))) {
        plan_add_side_port(choices->arena, level);
    }
    PortPlan *port = plan_side_port(level);
    if (port) {
        level->side = plan_side_dungeon(choices, level);
        const Style *obscure = load_usable_style(choices, STYLE_MISC, "", "obscure_exits", 0);

        port->path = level->side->path;
        port->level = level->side->id;
        port->exits = obscure ? obscure : choose_side_exits(choices, level, "down/");
    }
}
