#include "crossfire/chain_header.h"

#include "crossfire/game_folder.h"
#include "crossfire/patches.h"

// A field of the header of the map that `origin` names, or NULL.
static const char *origin_field(Assets *assets, const Setting *origin, const char *key)
{
    const MapFile *map = origin ? hand_made_map(assets, origin->text) : NULL;
    return map ? object_field(map->header, key) : NULL;
}

static const char *choose_region(Assets *assets, const Setting *const *settings)
{
    const Setting *named = settings[KEY_REGION];
    const char *name =
        named ? named->text : origin_field(assets, settings[KEY_ORIGIN_MAP], "region");
    if (!name || text_equal(name, "none")) {
        return NULL;
    }
    const char *known = assets->game_folder ? region_named(assets, name) : name;
    if (named && !known) {
        log_error(assets->log, named->source, "the game has no region '%s'%s", name,
                  text_suggestion(assets->log->arena, name, catalog_of(assets)->region_names));
    }
    return known;
}

// Whether the server at hand, if there is one, would log the header as an error.
static bool lacks_reset_groups(const Assets *assets, const Setting *const *settings)
{
    const KeyId keys[] = {KEY_RESET_GROUP, KEY_LINK_SOURCE_MAP};
    bool lacks = assets->game_folder && !crossfire_data(assets)->is_after_2020;
    for (size_t i = 0; lacks && i < COUNT_OF(keys); i++) {
        if (settings[keys[i]]) {
            log_warning(assets->log, settings[keys[i]]->source,
                        "%s is ignored: this game's server, 1.75, has no reset groups",
                        KEYS[keys[i]].name);
        }
    }
    return lacks;
}

static const char *choose_reset_group(Assets *assets, const ChainPlace *chain)
{
    const Setting *named = chain->settings[KEY_RESET_GROUP];
    const Setting *origin = chain->settings[KEY_ORIGIN_MAP];
    const Setting *final = chain->settings[KEY_FINAL_MAP];
    bool links_origin =
        origin && chain->settings[KEY_LINK_SOURCE_MAP] && chain->settings[KEY_LINK_SOURCE_MAP]->low;
    if (lacks_reset_groups(assets, chain->settings) ||
        (named ? text_equal(named->text, "none") : !assets->game_folder && !links_origin)) {
        return NULL;
    }
    const char *group = named ? named->text : origin_field(assets, origin, "reset_group");
    // All the chains that link one map must agree on their group, so it is named after that map.
    group = group ? group : links_origin ? origin->text : chain->folder;
    if (links_origin) {
        join_reset_group(assets, origin->text, group, true);
    }
    if (final) {
        join_reset_group(assets, final->text, group, false);
    }
    return group;
}

Fields chain_properties(Assets *assets, const ChainPlace *chain)
{
    Arena *arena = assets->log->arena;
    const Setting *timeout = chain->settings[KEY_RESET_TIMEOUT];
    const char *region = choose_region(assets, chain->root_settings);
    const Field wanted[] = {
        {.key = "region", .value = region},
        {.key = "reset_group", .value = choose_reset_group(assets, chain)},
        {.key = "reset_timeout", .value = timeout ? setting_value(arena, timeout) : NULL},
    };
    Fields fields = {0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (wanted[i].value) {
            PUSH(arena, fields, wanted[i]);
        }
    }
    return fields;
}
