// Tiled's JSON format. It is written directly, since a tree of values for every square of three
// layers would cost more than building the level does.
#include "stages/emit/literals.h"
#include "stages/emit/tiled_syntax.h"

static void spell_property_list(const Speller *speller, TmxProperties properties, bool has_names)
{
    Buffer *text = speller->text;
    buffer_add_char(text, '[');
    for (size_t i = 0; i < properties.count; i++) {
        const TmxProperty *property = &properties.items[i];
        buffer_add_text(text, i ? ",{" : "{");
        if (has_names) {
            buffer_add_text(text, "\"name\":");
            add_json_string(text, property->name);
            buffer_add_char(text, ',');
        }
        buffer_add_text(text, "\"type\":\"");
        buffer_add_text(text, TMX_TYPE_NAMES[property->type]);
        buffer_add_char(text, '"');
        spell_unusual_text(speller, "propertytype", property->custom_type, NULL);
        buffer_add_text(text, ",\"value\":");
        if (property->type == TMX_LIST) {
            spell_property_list(speller, property->members, false);
        } else {
            add_json_value(text, property, speller->map->images);
        }
        buffer_add_char(text, '}');
    }
    buffer_add_char(text, ']');
}

static void spell_properties(const Speller *speller, TmxProperties properties)
{
    if (properties.count) {
        buffer_add_text(speller->text, ",\"properties\":");
        spell_property_list(speller, properties, true);
    }
}

static void spell_shape(const Speller *speller, const TmxObject *object)
{
    Buffer *text = speller->text;
    buffer_format(text, ",\"%s\":", shape_name(object->shape));
    if (object->shape == TMX_TEXT) {
        buffer_add_text(text, "{\"text\":");
        add_json_string(text, object->text->text);
        spell_text_attributes(speller, object->text);
        buffer_add_char(text, '}');
    } else if (object->shape == TMX_POLYGON || object->shape == TMX_POLYLINE) {
        buffer_add_char(text, '[');
        for (size_t i = 0; i < object->points.count; i++) {
            buffer_add_text(text, i ? ",{\"x\":" : "{\"x\":");
            add_decimal(text, object->points.items[i].x);
            spell_decimal(speller, "y", object->points.items[i].y);
            buffer_add_char(text, '}');
        }
        buffer_add_char(text, ']');
    } else {
        buffer_add_text(text, "true");
    }
}

static void spell_objects(const Speller *speller, const TmxLayer *layer)
{
    Buffer *text = speller->text;
    spell_text(speller, "type", "objectgroup");
    spell_text(speller, "draworder", layer->draw_order);
    buffer_add_text(text, ",\"objects\":[");
    for (size_t i = 0; i < layer->objects.count; i++) {
        const TmxObject *object = &layer->objects.items[i];
        buffer_add_text(text, i ? ",\n  {\"id\":" : "\n  {\"id\":");
        add_number(text, object->id);
        spell_object_attributes(speller, object);
        if (shape_name(object->shape)) {
            spell_shape(speller, object);
        }
        spell_properties(speller, properties_to_spell(speller, object));
        buffer_add_char(text, '}');
    }
}

static void spell_tiles(Buffer *text, const TiledMap *map, const uint32_t *row)
{
    buffer_format(text, ",\"type\":\"tilelayer\",\"width\":%d,\"height\":%d,\"data\":[", map->width,
                  map->height);
    for (int y = 0; y < map->height; y++, row += map->width) {
        buffer_add_text(text, y ? ",\n" : "\n");
        add_unsigned_numbers(text, row, map->width);
    }
}

static void spell_layer(const Speller *speller, const TmxLayer *layer, int id)
{
    buffer_format(speller->text, "{\"id\":%d", id);
    spell_layer_attributes(speller, layer);
    spell_properties(speller, layer->properties);
    if (layer->kind == TMX_TILE_LAYER) {
        spell_tiles(speller->text, speller->map, layer->gids);
    } else {
        spell_objects(speller, layer);
    }
    buffer_add_text(speller->text, "]}");
}

static void spell_image(const Speller *speller, const TmxImage *image)
{
    spell_text(speller, "image", image_path(speller->map, image));
    spell_number(speller, "imagewidth", image->width);
    spell_number(speller, "imageheight", image->height);
    spell_color(speller, "transparentcolor", image->transparent);
}

static void spell_tile(const Speller *speller, const TmxTileset *tileset, const TmxTile *tile)
{
    Buffer *text = speller->text;
    buffer_add_text(text, "\n  {\"id\":");
    add_number(text, tile->id);
    spell_tile_attributes(speller, tileset, tile);
    if (!tileset->image) {
        spell_image(speller, tile->picture.image);
    }
    spell_properties(speller, tile->properties);
    if (tile->collision) {
        buffer_add_text(text, ",\"objectgroup\":");
        spell_layer(speller, tile->collision, tile->collision->id);
    }
    for (size_t i = 0; i < tile->animation.count; i++) {
        TmxFrame frame = tile->animation.items[i];
        buffer_format(text, "%s{\"tileid\":%d,\"duration\":%d}", i ? "," : ",\"animation\":[",
                      frame.tile, frame.milliseconds);
    }
    buffer_add_text(text, tile->animation.count ? "]}" : "}");
}

static void spell_terrain_set(const Speller *speller, const TmxTerrainSet *set)
{
    Buffer *text = speller->text;
    buffer_add_text(text, "\n  {\"name\":");
    add_json_string(text, set->name);
    spell_terrain_set_attributes(speller, set);
    spell_properties(speller, set->properties);
    buffer_add_text(text, ",\"colors\":[");
    for (size_t i = 0; i < set->terrains.count; i++) {
        const TmxTerrain *terrain = &set->terrains.items[i];
        buffer_add_text(text, i ? ",{\"name\":" : "{\"name\":");
        add_json_string(text, terrain->name);
        spell_terrain_attributes(speller, terrain);
        spell_properties(speller, terrain->properties);
        buffer_add_char(text, '}');
    }
    buffer_add_text(text, "],\"wangtiles\":[");
    for (size_t i = 0; i < set->tiles.count; i++) {
        buffer_add_text(text, i ? ",{\"tileid\":" : "{\"tileid\":");
        add_number(text, set->tiles.items[i].tile);
        buffer_add_text(text, ",\"wangid\":[");
        add_wang_id(text, &set->tiles.items[i]);
        buffer_add_text(text, "]}");
    }
    buffer_add_text(text, "]}");
}

static void spell_tileset(const Speller *speller, const TmxTilesetUse *use)
{
    Buffer *text = speller->text;
    const TmxTileset *tileset = use->tileset;
    buffer_format(text, "{\"firstgid\":%u", use->first_gid);
    spell_tileset_attributes(speller, tileset);
    if (tileset->tile_offset.x || tileset->tile_offset.y) {
        buffer_format(text, ",\"tileoffset\":{\"x\":%d,\"y\":%d}", tileset->tile_offset.x,
                      tileset->tile_offset.y);
    }
    spell_properties(speller, tileset->properties);
    if (tileset->image) {
        spell_image(speller, tileset->image);
    }
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        buffer_add_text(text, i ? "," : ",\"tiles\":[");
        spell_tile(speller, tileset, &tileset->tiles.items[i]);
    }
    buffer_add_text(text, tileset->tiles.count ? "]" : "");
    for (size_t i = 0; i < tileset->terrain_sets.count; i++) {
        buffer_add_text(text, i ? "," : ",\"wangsets\":[");
        spell_terrain_set(speller, &tileset->terrain_sets.items[i]);
    }
    buffer_add_text(text, tileset->terrain_sets.count ? "]}" : "}");
}

static void spell_map(Buffer *text, const TiledMap *map)
{
    Speller speller = {text, map, .is_json = true};
    buffer_add_text(text, "{\"type\":\"map\",\"version\":\"" TILED_FORMAT_VERSION "\"");
    spell_unusual_text(&speller, "tiledversion", map->tiled_version, NULL);
    buffer_format(text,
                  ",\"orientation\":\"orthogonal\",\"renderorder\":\"right-down\",\"width\":%d,"
                  "\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"infinite\":false,"
                  "\"nextlayerid\":%zu,\"nextobjectid\":%d,\n\"properties\":",
                  map->width, map->height, map->tile_width, map->tile_height, map->layers.count + 1,
                  map->next_object_id);
    spell_property_list(&speller, map->properties, true);
    buffer_add_text(text, ",\n\"tilesets\":[");
    for (size_t i = 0; i < map->tilesets.count; i++) {
        buffer_add_text(text, i ? ",\n " : "\n ");
        spell_tileset(&speller, &map->tilesets.items[i]);
    }
    buffer_add_text(text, "],\n\"layers\":[");
    speller.is_at_layers = true;
    for (size_t i = 0; i < map->layers.count; i++) {
        buffer_add_text(text, i ? ",\n " : "\n ");
        spell_layer(&speller, &map->layers.items[i], (int)i + 1);
    }
    buffer_add_text(text, "]}\n");
}

static const TiledSyntax SYNTAX = {".tmj", spell_map};

static void draw_level(const GameImages *images, const Level *level, Output *output)
{
    write_tiled_level(&TILED_CONTENT, &SYNTAX, images, level, output);
}

static void draw_level_2(const GameImages *images, const Level *level, Output *output)
{
    write_tiled_level(&TILED_CONTENT_2, &SYNTAX, images, level, output);
}

static void write_world(Arena *arena, const ChainOutline *chain, Files *files)
{
    write_tiled_world(arena, chain, SYNTAX.ending, files);
}

const Format TMJ_FORMAT = {.name = "tmj", .draw_level = draw_level, .write_chain = write_world};
const Format TMJ_FORMAT_2 = {.name = "tmj", .draw_level = draw_level_2, .write_chain = write_world};
