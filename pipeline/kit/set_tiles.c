// Engines look up a tile's properties, and few read a terrain set's.
#include "kit/kit.h"
#include "kit/properties.h"

static void insert_by_name(Arena *arena, TmxProperties *list, const TmxProperty *property)
{
    PUSH(arena, *list, *property);
    size_t at = list->count - 1;
    for (; at && strcmp(list->items[at - 1].name, property->name) > 0; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = *property;
}

// The tile's own hold. A role is left out, since it would make the tile an entity by itself.
static TmxProperties with_those_of_set(Arena *arena, TmxProperties own, const TmxTerrainSet *set)
{
    const TmxProperty *role = property_named(set->properties, "role");
    COPY_ITEMS(arena, own);
    for (const TmxProperty *more = set->properties.items; more != LIST_END(set->properties);
         more++) {
        if (more != role && !tmx_property(own, more->name)) {
            insert_by_name(arena, &own, more);
        }
    }
    return own;
}

static const TmxTileset *described(const Kit *kit, const TmxTilesetUse *use)
{
    Arena *arena = kit->assets->log->arena;
    TmxTileset *tileset = arena_copy(arena, use->tileset, sizeof *tileset);
    tileset->tiles.count = tileset->tiles.capacity = 0;
    for (int id = 0; id < tileset->id_limit; id++) {
        const TmxTile *known = tmx_tile(use->tileset, id);
        const TmxTerrainSet *set = kit->uses[use->first_gid + (uint32_t)id].set;
        bool gains = set && set->properties.count > 1;
        if (known) {
            PUSH(arena, tileset->tiles, *known);
        } else if (gains) {
            PUSH(arena, tileset->tiles,
                 (TmxTile){.source = set->source,
                           .id = id,
                           .class_name = "",
                           .probability = DECIMAL_UNIT,
                           .picture = tmx_picture(use->tileset, id)});
        }
        if (gains) {
            TmxTile *tile = &tileset->tiles.items[tileset->tiles.count - 1];
            tile->properties = with_those_of_set(arena, tile->properties, set);
        }
    }
    return tileset;
}

void kit_describe_set_tiles(Kit *kit)
{
    TmxTilesetUses uses = kit->tiles.tilesets;
    for (TmxTilesetUse *use = uses.items; use != LIST_END(uses); use++) {
        use->tileset = use->tileset->terrain_sets.count ? described(kit, use) : use->tileset;
    }
}
