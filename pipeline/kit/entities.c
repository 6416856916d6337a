// Makes entities of the tiles and terrain sets that have a role.
#include "kit/kit.h"

#include "kit/properties.h"
#include "kit/tilings.h"

typedef struct {
    Kit *kit;
    Log *log;
    Strings role_names;
    Table drafts;     // a VariantDraft for each entity that is a Class, by its name
    size_t inherited; // properties, by tiles from their terrain sets
} Making;

static KitEntity *find(const Kit *kit, Slice name)
{
    return table_get(&kit->by_name,
                     slice_of(text_lower(kit->assets->log->arena, slice_trim(name))));
}

const KitEntity *kit_entity_named(const Kit *kit, Source source, Slice name)
{
    Log *log = kit->assets->log;
    const KitEntity *found = find(kit, name);
    Strings names = {0};
    for (int role = 0; !found && role < KIT_ROLES; role++) {
        for (size_t i = 0; i < kit->by_role[role].count; i++) {
            PUSH(log->arena, names, kit->by_role[role].items[i]->entity.kind);
        }
    }
    if (!found) {
        log_error(log, source, "no tile of the kit has both a role and the Class '%.*s'%s",
                  QUOTED(name), text_suggestion(log->arena, text_copy(log->arena, name), names));
    }
    return found;
}

static KitEntity *add_entity(Making *making, const char *name, KitRole role, Source source)
{
    Arena *arena = making->log->arena;
    KitEntity *own = NEW(arena, KitEntity);
    *own = (KitEntity){.role = role, .source = source};
    own->entity = (Entity){
        .role = KIT_ROLE_MEANINGS[role].role,
        .flags = KIT_ROLE_MEANINGS[role].flags,
        .kind = name,
        .family = slice_of(name),
        .target.square = {-1, -1},
        .quantity = 1,
        .threat = role == KIT_MONSTER,
        .entry = &own->entity,
    };
    table_put(arena, &making->kit->by_name, text_lower(arena, slice_trim(slice_of(name))), own);
    PUSH(arena, making->kit->by_role[role], own);
    return own;
}

// The entity of this name, which is made if it is new. NULL after an error.
static KitEntity *claim(Making *making, const char *name, const TmxProperty *role_property)
{
    int role = property_choice(making->log, role_property, making->role_names);
    KitEntity *own = find(making->kit, slice_of(name));
    if (role < 0) {
        return NULL;
    }
    if (own && (int)own->role != role) {
        log_error(making->log, role_property->source,
                  "'%s' has the role %s here, but %s at %s:%d; give one of them another Class",
                  name, making->role_names.items[role], making->role_names.items[own->role],
                  own->source.file, own->source.line);
        return NULL;
    }
    return own ? own : add_entity(making, name, (KitRole)role, role_property->source);
}

static void add_terrain_set(Making *making, const TmxTilesetUse *use, const TmxTerrainSet *set)
{
    const TmxProperty *role = property_named(set->properties, "role");
    KitEntity *own = role ? claim(making, set->name, role) : NULL;
    if (!own) {
        return;
    }
    if (own->role != KIT_WALL && own->role != KIT_FLOOR && own->role != KIT_TERRAIN) {
        log_error(making->log, role->source,
                  "a terrain set's role is wall, floor or terrain; give the role %s to a tile",
                  role->text);
    } else if (own->entity.tiling || !*set->name) {
        log_error(making->log, set->source,
                  "this terrain set needs a name of its own; rename it in the Terrain Sets view");
    } else {
        own->entity.tiling = terrain_tiling(making->log, use, set);
        give_properties(making->log, &own->entity, set->properties);
    }
    making->inherited += set->properties.count * set->tiles.count;
    if (making->inherited > TMX_MAX_PROPERTIES) {
        log_error(
            making->log, set->source,
            "the tiles of the kit's terrain sets inherit more than the limit of %d properties",
            TMX_MAX_PROPERTIES);
    }
    for (size_t i = 0; i < set->tiles.count; i++) {
        unsigned shape;
        if (terrain_shape(use->tileset, set, &set->tiles.items[i], &shape)) {
            making->kit->uses[use->first_gid + (uint32_t)set->tiles.items[i].tile] =
                (TileUse){own, set, .shape = (uint8_t)shape};
        }
    }
}

static void claim_class(Making *making, const TmxTilesetUse *use, const TmxTile *tile)
{
    const TmxProperty *role = property_named(tile->properties, "role");
    bool is_in_set = making->kit->uses[use->first_gid + (uint32_t)tile->id].entity;
    if (role && *tile->class_name) {
        claim(making, tile->class_name, role);
    } else if (role && !is_in_set) {
        log_error(making->log, tile->source,
                  "tile %d has a role but no name; select it in Tiled and fill in its Class (Type, "
                  "before Tiled 1.9)",
                  tile->id);
    }
}

// Where variants disagree, the first one's value holds.
static TmxProperties new_properties(Log *log, const Entity *entity, TmxProperties properties)
{
    TmxProperties fresh = {0};
    for (const TmxProperty *own = properties.items; own != LIST_END(properties); own++) {
        const char *earlier = field_value(entity->properties, own->name);
        if (!earlier) {
            PUSH(log->arena, fresh, *own);
        } else if (!text_equal(earlier, own->text) && own != property_named(properties, "role")) {
            log_warning(log, own->source,
                        "%s is '%.*s' for all of the Class %s, as on its first tile; give this "
                        "tile a Class of its own",
                        own->name, QUOTED(slice_of(earlier)), entity->kind);
        }
    }
    return fresh;
}

static void warn_of_slips(Log *log, TmxProperties properties)
{
    static const char *const READ[] = {"threat",         "purpose",        "blocks",
                                       "min_difficulty", "max_difficulty", "squares_wide",
                                       "squares_high"};
    for (const TmxProperty *own = properties.items; own != LIST_END(properties); own++) {
        for (const char *const *name = READ; name < READ + COUNT_OF(READ); name++) {
            if (text_is_one_slip(own->name, *name) && !property_named(properties, *name)) {
                log_warning(log, own->source,
                            "'%s' is taken as a property of your own; did you mean '%s'?",
                            own->name, *name);
            }
        }
    }
}

static void add_variant(Making *making, const TmxTilesetUse *use, const TmxTile *tile)
{
    Log *log = making->log;
    KitEntity *own = *tile->class_name ? find(making->kit, slice_of(tile->class_name)) : NULL;
    if (!own) {
        table_put(log->arena, &making->kit->assets->roleless_tiles,
                  text_lower(log->arena, slice_of(tile->class_name)),
                  arena_copy(log->arena, &tile->source, sizeof(Source)));
        return;
    }
    making->kit->uses[use->first_gid + (uint32_t)tile->id].entity = own;
    warn_of_slips(log, tile->properties);
    give_properties(log, &own->entity, new_properties(log, &own->entity, tile->properties));
    VariantDraft *draft = table_get(&making->drafts, slice_of(own->entity.kind));
    if (!draft && own->entity.tiling) {
        return; // a terrain set has this name, and chooses the tiles
    }
    if (!draft) {
        draft = NEW(log->arena, VariantDraft);
        table_put(log->arena, &making->drafts, own->entity.kind, draft);
    }
    draft_variant(log, draft, use, tile->id, 0);
    own->entity.tiling = plain_tiling(log->arena, draft);
}

static void visit_tiles(Making *making,
                        void (*visit)(Making *, const TmxTilesetUse *, const TmxTile *))
{
    TmxTilesetUses uses = making->kit->tiles.tilesets;
    for (size_t i = 0; i < uses.count; i++) {
        const TmxTileset *tileset = uses.items[i].tileset;
        for (size_t t = 0; t < tileset->tiles.count && !log_is_full(making->log); t++) {
            visit(making, &uses.items[i], &tileset->tiles.items[t]);
        }
    }
}

static void note_lacking_roles(const Making *making)
{
    Assets *assets = making->kit->assets;
    for (int role = 0; role < KIT_ROLES; role++) {
        const char *name = making->role_names.items[role];
        if (making->kit->by_role[role].count) {
            continue;
        }
        PUSH(making->log->arena, assets->lacking_roles, name);
        if (role <= KIT_STAIRS_DOWN) {
            log_error(making->log, in_file(assets->team.kit),
                      "the kit needs a tile with the role %s; in a tileset (.tsx or .tsj), give "
                      "one a Class and the custom property role = %s",
                      name, name);
        }
    }
}

// A square is as large as the first floor's tile, since others may reach past theirs.
static void measure_squares(Kit *kit)
{
    const Tiling *floor = kit->by_role[KIT_FLOOR].items[0]->entity.tiling;
    TmxCell cell = tmx_cell(kit->tiles.tilesets, tiling_gid(floor, SOLID_SHAPE, 0, (Point){0, 0}));
    TmxPicture picture = tmx_picture(cell.tileset, cell.id);
    kit->tiles.tile_width = picture.width;
    kit->tiles.tile_height = picture.height;
    if (picture.width < 1 || picture.height < 1) {
        log_error(kit->assets->log, kit->by_role[KIT_FLOOR].items[0]->source,
                  "this floor has no image; choose one for it in Tiled");
    }
}

bool kit_make_entities(Kit *kit)
{
    Log *log = kit->assets->log;
    size_t errors = log->errors;
    Making making = {.kit = kit, .log = log};
    for (int role = 0; role < KIT_ROLES; role++) {
        PUSH(log->arena, making.role_names, KIT_ROLE_MEANINGS[role].name);
    }
    kit->uses = NEW_ARRAY(log->arena, TileUse, kit->gid_limit);
    for (size_t i = 0; i < kit->tiles.tilesets.count; i++) {
        const TmxTilesetUse *use = &kit->tiles.tilesets.items[i];
        for (size_t set = 0; set < use->tileset->terrain_sets.count && !log_is_full(log); set++) {
            add_terrain_set(&making, use, &use->tileset->terrain_sets.items[set]);
        }
    }
    visit_tiles(&making, claim_class);
    visit_tiles(&making, add_variant);
    if (log->errors == errors) {
        note_lacking_roles(&making);
    }
    if (log->errors == errors) {
        measure_squares(kit);
        kit_describe_set_tiles(kit);
    }
    return log->errors == errors;
}
