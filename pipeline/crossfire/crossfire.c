#include "crossfire/crossfire.h"

#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "crossfire/fit.h"
#include "crossfire/image_file.h"
#include "crossfire/quota.h"
#include "crossfire/read_map.h"
#include "crossfire/recipes.h"
#include "crossfire/style_entries.h"
#include "crossfire/world.h"
#include "crossfire/write_map.h"

// A game that lacks it can still bake any level that does not ask for it.
static const Entity *optional_prop(Assets *assets, const char *name, Role role)
{
    const Archetype *archetype = catalog_find(catalog_of(assets), name);
    if (!archetype) {
        return NULL;
    }
    Entity prop = *entity_of(assets->log->arena, &archetype->plain);
    prop.role = role;
    return arena_copy(assets->log->arena, &prop, sizeof prop);
}

static void find_props(Assets *assets, Props *props)
{
    props->lever = optional_prop(assets, "button_lever", ROLE_LEVER);
    props->gate = optional_prop(assets, "igate_closed_1", ROLE_GATE);
    props->vertical_gate = optional_prop(assets, "igate_closed_2", ROLE_GATE);
    props->oneway = optional_prop(assets, "mover_1", ROLE_ONEWAY);
    props->steps = optional_prop(assets, "graymarble", ROLE_DECOR);
    props->cliff = optional_prop(assets, "rock", ROLE_WALL);
    const struct {
        const char *name;
        const Entity **prop;
    } wanted[] = {
        {"sign", &props->sign},
        {"key2", &props->key},
        {"fountain", &props->fountain},
        {"random_treasure", &props->loose_treasure},
        {"locked_door1", &props->horizontal_lock},
        {"locked_door2", &props->vertical_lock},
        {"door_2", &props->horizontal_door},
        {"door_1", &props->vertical_door},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const Archetype *archetype = catalog_find(catalog_of(assets), wanted[i].name);
        if (archetype) {
            *wanted[i].prop = entity_of(assets->log->arena, &archetype->plain);
        } else {
            PUSH(assets->log->arena, assets->lacks,
                 text_format(assets->log->arena, "the archetype '%s'", wanted[i].name));
        }
    }
}

static bool open_game(Assets *assets)
{
    Game *game = NEW(assets->log->arena, Game);
    *game = (Game){.rules = &CROSSFIRE_RULES,
                   .threat_for = experience_for_level,
                   .own_quota = draw_own_quota,
                   .make = crossfire_make,
                   .describe = header_fields};
    assets->game = game;
    if (!crossfire_data_open(assets)) {
        return false;
    }
    find_props(assets, &game->props);
    return true;
}

static bool is_map(const char *path, Slice content)
{
    (void)path; // a map's file has no ending of its own
    return looks_like_map(content);
}

static const Entity *entity_named(Assets *assets, Source source, const char *kind)
{
    Arena *arena = assets->log->arena;
    const Archetype *archetype = catalog_find(catalog_of(assets), kind);
    if (!archetype) {
        log_error(assets->log, source, "%s",
                  catalog_explain_unknown(arena, catalog_of(assets), kind));
    }
    return archetype ? entity_of(arena, &archetype->plain) : NULL;
}

// Every game has the list `chest`, so it can be named without one.
static const char *treasure_list(const Assets *assets, const char *name)
{
    return !name || text_equal(name, "chest")
               ? "chest"
               : table_get(&catalog_of(assets)->treasure_lists, slice_of(name));
}

const Reader CROSSFIRE_READER = {
    .open = open_game,
    .read_file = read_recorded_game_file,
    .usual_format = "crossfire",
    .map_noun = "a Crossfire map",
    .is_map = is_map,
    .load_images = load_game_images,
    .typed_entry = typed_entry,
    .read_style_map = read_style_map,
    .fit = fit_candidate,
    .wall_pieces = join_wall_pieces,
    .entity_named = entity_named,
    .fit_exit = fit_exit_for_link,
    .treasure_list = treasure_list,
    .read_room = read_room,
    .read_level = read_edited_level,
    .world = &CROSSFIRE_WORLD,
};
