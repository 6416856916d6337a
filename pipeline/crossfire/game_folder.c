#include "crossfire/game_folder.h"

#include "crossfire/data_files.h"

// Those of a tar that are read at once. Its images wait until one is drawn.
enum {
    TEXT_KINDS =
        1U << DATA_ARCHETYPES | 1U << DATA_TREASURE_LISTS | 1U << DATA_FACES | 1U << DATA_REGIONS
};

static const char *in_game(const Assets *assets, const char *path)
{
    return path_join(assets->log->arena, assets->game_folder, path);
}

static bool read_fixed_files(Assets *assets)
{
    Log *log = assets->log;
    Catalog *catalog = &crossfire_data(assets)->catalog;
    Slice archetypes;
    Slice treasures;
    Slice faces = slice_of("");
    if (!read_recorded_game_file(assets, "archetypes", &archetypes) ||
        !read_recorded_game_file(assets, "treasures", &treasures) ||
        (is_file(in_game(assets, "bmaps.paths")) &&
         !read_recorded_game_file(assets, "bmaps.paths", &faces))) {
        return false;
    }
    if (is_file(in_game(assets, "crossfire.arc"))) {
        log_warning(
            log, in_file(in_game(assets, "archetypes")),
            "is read in place of crossfire.arc; remove it if it is left over from an older server");
    }
    if (is_file(in_game(assets, "maps/regions.reg"))) {
        PUSH(log->arena, crossfire_data(assets)->region_files, "maps/regions.reg");
    }
    catalog_read_faces(log->arena, catalog, faces);
    catalog_read_treasure_lists(log->arena, catalog, treasures);
    return catalog_read_archetypes(log, catalog, in_game(assets, "archetypes"), archetypes) &&
           (catalog->names.count ||
            log_error(log, in_file(in_game(assets, "archetypes")), "holds no archetype"));
}

static bool add_to_catalog(Log *log, Catalog *catalog, const char *label, Slice content)
{
    Slice set;
    const char *face = NULL;
    switch (data_kind(label)) {
    case DATA_ARCHETYPES:
        return catalog_read_archetypes(log, catalog, label, content);
    case DATA_TREASURE_LISTS:
        catalog_read_treasure_lists(log->arena, catalog, content);
        break;
    case DATA_FACES:
        catalog_read_face_list(log->arena, catalog, content);
        break;
    case DATA_REGIONS:
        catalog_read_regions(log->arena, catalog, content);
        break;
    default:
        face = face_of_image(log->arena, label, &set);
    }
    if (face) {
        table_add(log->arena, &catalog->faces, face);
    }
    return true;
}

// A tar of images alone is no input until one is drawn, since hashing it takes as long as a bake.
static bool add_archive(Assets *assets, const char *path)
{
    Log *log = assets->log;
    Files members = {0};
    bool is_read = read_data_archive(log, in_game(assets, path), TEXT_KINDS, &members);
    bool has_text = false;
    for (size_t i = 0; is_read && i < members.count; i++) {
        File member = members.items[i];
        has_text = has_text || member.content.bytes;
        const char *label = member.content.bytes
                                ? path_join(log->arena, in_game(assets, path), member.path)
                                : member.path;
        is_read = add_to_catalog(log, &crossfire_data(assets)->catalog, label, member.content);
    }
    return is_read && (!has_text || read_recorded_game_file(assets, path, &(Slice){0}));
}

static bool add_data_file(Assets *assets, const char *path)
{
    CrossfireData *data = crossfire_data(assets);
    Slice content = {0};
    switch (data_kind(path)) {
    case DATA_ARCHIVE:
        return add_archive(assets, path);
    case DATA_REGIONS:
        PUSH(assets->log->arena, data->region_files, path);
        return true;
    case DATA_IMAGE:
        return add_to_catalog(assets->log, &data->catalog, path, content);
    default:
        return read_recorded_game_file(assets, path, &content) &&
               add_to_catalog(assets->log, &data->catalog, in_game(assets, path), content);
    }
}

static bool read_walked_files(Assets *assets)
{
    CrossfireData *data = crossfire_data(assets);
    data->is_after_2020 = true;
    // Any other folder may be a home or a whole disk, and is not walked.
    bool is_read = !is_folder(in_game(assets, "maps")) ||
                   list_data_files(assets->log, assets->game_folder, &data->data_files);
    for (size_t i = 0; is_read && i < data->data_files.count; i++) {
        is_read = add_data_file(assets, data->data_files.items[i]);
    }
    return is_read &&
           (data->catalog.names.count ||
            log_error(
                assets->log, in_file(assets->game_folder),
                "is not a Crossfire data folder: that has a folder 'maps' beside crossfire.arc, "
                "arch/ or 'archetypes' (on Debian, it is /usr/share/games/crossfire)"));
}

bool read_game_folder(Assets *assets)
{
    return installed_read(assets->log, in_game(assets, "maps"),
                          &crossfire_data(assets)->game_installs) &&
           (is_file(in_game(assets, "archetypes")) ? read_fixed_files(assets)
                                                   : read_walked_files(assets));
}

const char *region_named(Assets *assets, const char *name)
{
    Arena *arena = assets->log->arena;
    CrossfireData *data = crossfire_data(assets);
    // They are read only now, so that a pack without regions does not depend on them.
    for (size_t i = 0; i < data->region_files.count; i++) {
        Slice content;
        if (read_recorded_game_file(assets, data->region_files.items[i], &content)) {
            catalog_read_regions(arena, &data->catalog, content);
        }
    }
    data->region_files.count = 0;
    return table_get(&data->catalog.regions, slice_of(text_lower(arena, slice_of(name))));
}
