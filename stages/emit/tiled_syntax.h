// What TMX and Tiled's JSON have in common: the same attributes, under the same names.
#pragma once

#include "stages/emit/tiled.h"

#define TILED_FORMAT_VERSION "1.8"

// Each attribute is added after an earlier one, as ` name="value"` or as `,"name":value`.
typedef struct {
    Buffer *text;
    const TiledMap *map;
    bool is_json;
    bool is_at_layers; // the map's own, and not those of its tiles' collision shapes
} Speller;

static inline TmxProperties properties_to_spell(const Speller *speller, const TmxObject *object)
{
    return speller->is_at_layers ? tiled_object_properties(speller->map, object)
                                 : object->properties;
}

void spell_text(const Speller *speller, const char *name, const char *value);
void spell_number(const Speller *speller, const char *name, int64_t value);
void spell_decimal(const Speller *speller, const char *name, Decimal value);
void spell_flag(const Speller *speller, const char *name, bool value);
// These two leave out a value that is NULL, empty or `usual`, and TMX_NO_COLOR.
void spell_unusual_text(const Speller *speller, const char *name, const char *value,
                        const char *usual);
void spell_color(const Speller *speller, const char *name, TmxColor value);

// These spell those attributes of each part that are alike in both syntaxes.
void spell_tileset_attributes(const Speller *speller, const TmxTileset *tileset);
void spell_tile_attributes(const Speller *speller, const TmxTileset *tileset, const TmxTile *tile);
void spell_terrain_set_attributes(const Speller *speller, const TmxTerrainSet *set);
void spell_terrain_attributes(const Speller *speller, const TmxTerrain *terrain);
void spell_layer_attributes(const Speller *speller, const TmxLayer *layer);
void spell_object_attributes(const Speller *speller, const TmxObject *object);
void spell_text_attributes(const Speller *speller, const TmxText *text);

// As seen from the map.
const char *image_path(const TiledMap *map, const TmxImage *image);
// The word for an object that is a point, an ellipse and so on. NULL for a rectangle or a tile.
const char *shape_name(TmxShape shape);
void add_decimal(Buffer *text, Decimal value);
void add_wang_id(Buffer *text, const TmxTerrainTile *tile);
// A number, or `true` or `false`, which both syntaxes write alike.
void add_property_number(Buffer *text, const TmxProperty *property);
bool is_text_property(const TmxProperty *property);
// The value of such a property. A file of the kit's is named by its path in the kit, after
// `way_to_kit`.
const char *property_text(Arena *arena, const TmxProperty *property, const char *way_to_kit);
// A property's value as plain JSON: a class is an object, and a list an array.
void add_json_value(Buffer *text, const TmxProperty *property, const char *way_to_kit);
