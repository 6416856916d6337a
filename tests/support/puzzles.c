#include "tests/support/puzzles.h"

#include "crossfire/read_map.h"

#include <ctype.h>

static const Target TO_ENTRY = {.map = "level", .square = {-1, -1}};

static bool is_one_of(char letter, const char *letters)
{
    return strchr(letters, letter) != NULL;
}

// It has no base. Its role is ROLE_FLOOR for a letter that is only floor or wall.
static Recipe recipe_for(char letter)
{
    const char *code = FORMAT("%c", tolower(letter));
    const unsigned keeps = is_one_of(letter, "IJij") ? ENTITY_KEEPS_KEY : 0;
    if (is_one_of(letter, "abcijkl")) {
        return (Recipe){NULL, ROLE_KEY, keeps, .name = FORMAT("key %s", code), .lock = code};
    }
    if (is_one_of(letter, "ABCIJLQ")) {
        return (Recipe){NULL, ROLE_DOOR,
                        keeps | (is_one_of(letter, "LQ") ? ENTITY_SOLE_WAY : 0) |
                            (letter == 'Q' ? ENTITY_SEAL : 0),
                        .lock = code};
    }
    if (is_one_of(letter, "GHgh")) {
        return (Recipe){.role = isupper(letter) ? ROLE_GATE : ROLE_LEVER, .wire = code};
    }
    if (is_one_of(letter, "NESW")) {
        const char *const order = " NESW";
        return (Recipe){.role = ROLE_ONEWAY,
                        .direction = (Direction)(strchr(order, letter) - order)};
    }
    if (is_one_of(letter, "<>{o0")) {
        return (Recipe){NULL, ROLE_EXIT, is_one_of(letter, "o0") ? ENTITY_NO_RETURN : 0,
                        .target = &TO_ENTRY};
    }
    if (is_one_of(letter, "$&")) {
        return (Recipe){.role = ROLE_CHEST, .lock = letter == '&' ? "k" : NULL};
    }
    return letter == '+' ? (Recipe){NULL, ROLE_DOOR, ENTITY_HIDDEN, .name = NULL} : (Recipe){0};
}

static const Entity *plain_entity(char letter)
{
    const Recipe recipe = recipe_for(letter);
    Entity *entity = NEW(test_arena, Entity);
    *entity = (Entity){.role = letter == '#' ? ROLE_WALL : recipe.role,
                       .flags = recipe.flags,
                       .kind = ROLE_NAMES[recipe.role],
                       .name = recipe.name,
                       .lock = recipe.lock,
                       .wire = recipe.wire,
                       .direction = recipe.direction,
                       .target = TO_ENTRY,
                       .quantity = 1};
    entity->flags |= letter == '#' ? ENTITY_INERT | ENTITY_BLOCKS : 0;
    entity->flags |= recipe.role == ROLE_EXIT ? ENTITY_LEADS_AWAY : 0;
    entity->flags |= is_one_of(letter, "{0") ? ENTITY_FIRES : 0;
    if (recipe.role == ROLE_DOOR) {
        entity->flags |= ENTITY_BLOCKS | (recipe.lock ? ENTITY_LOCKED : ENTITY_GIVES_WAY);
    }
    return entity;
}

const Scene *plain_puzzle(const char *picture, const Rules *rules)
{
    const Entity *by_letter[128] = {0};
    PlacedList *entities = NEW(test_arena, PlacedList);
    Scene *scene = NEW(test_arena, Scene);
    *scene = (Scene){.rules = rules,
                     .width = (int)strcspn(picture, "\n"),
                     .height = count_in(picture, "\n"),
                     .lists = entities,
                     .list_count = 1};
    for (int i = 0; picture[i]; i++) {
        const Point at = {i % (scene->width + 1), i / (scene->width + 1)};
        const Entity **entity = &by_letter[(int)picture[i]];
        if (!is_one_of(picture[i], ".\n")) {
            *entity = *entity ? *entity : plain_entity(picture[i]);
            PUSH(test_arena, *entities, (Placed){*entity, at});
        }
        scene->entry = is_one_of(picture[i], "<{") ? at : scene->entry;
        scene->goal = picture[i] == '>' ? arena_copy(test_arena, &at, sizeof at) : scene->goal;
    }
    return scene;
}

static const Entity *base_for(Assets *assets, Recipe recipe)
{
    const Props *props = &assets->game->props;
    const Entity *const by_role[ROLES] = {
        [ROLE_KEY] = props->key,
        [ROLE_DOOR] = recipe.lock ? props->vertical_lock : props->vertical_door,
        [ROLE_LEVER] = props->lever,
        [ROLE_GATE] = props->vertical_gate,
        [ROLE_ONEWAY] = props->oneway,
    };
    const char *kind = recipe.role == ROLE_EXIT ? "stair_down" : "chest";
    return by_role[recipe.role] ? by_role[recipe.role]
                                : assets->reader->entity_named(assets, (Source){0}, kind);
}

const char *crossfire_puzzle_text(const char *picture)
{
    Assets *assets = newest_assets();
    const int stride = (int)strcspn(picture, "\n") + 1;
    char *ground = text_copy(test_arena, slice_of(picture));
    Buffer objects = {.arena = test_arena};
    for (int i = 0; picture[i]; i++) {
        Recipe recipe = recipe_for(picture[i]);
        if (recipe.role != ROLE_FLOOR && !is_one_of(picture[i], "<>")) {
            recipe.base = base_for(assets, recipe);
            object_write_open(&objects, object_of(assets->game->make(test_arena, &recipe)));
            buffer_format(&objects, "x %d\ny %d\nend\n", i % stride, i / stride);
            ground[i] = '.';
        }
    }
    return FORMAT("%s%s", drawn_map(ground, ""), buffer_string(&objects));
}

const Scene *crossfire_puzzle(const char *text)
{
    const HandMap *map =
        read_shipped_map(test_log, newest_assets(), (File){"map", slice_of(text)}, false);
    if (!map) {
        FAIL("%s", take_messages());
    }
    return &map->scene;
}
