// Tiled's JSON format. It is written directly, since a tree of values for every square of three
// layers would cost more than building the level does.
#include "stages/emit/literals.h"
#include "stages/emit/tiled.h"

static void spell_properties(Buffer *text, Properties properties)
{
    buffer_add_text(text, "\"properties\":[");
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        buffer_add_text(text, i ? ",{\"name\":\"" : "{\"name\":\"");
        buffer_add_text(text, property->name);
        buffer_add_text(text, "\",\"type\":\"");
        buffer_add_text(text, PROPERTY_TYPE_NAMES[property->type]);
        buffer_add_text(text, "\",\"value\":");
        if (property->text) {
            add_json_string(text, property->text);
        } else {
            add_property_number(text, property);
        }
        buffer_add_char(text, '}');
    }
    buffer_add_char(text, ']');
}

static void spell_image(Buffer *text, const TiledMap *map, const Sheet *sheet)
{
    buffer_format(text, "\"image\":\"%s\",\"imagewidth\":%d,\"imageheight\":%d}",
                  tiled_image_path(map, sheet), sheet->columns * sheet->tile_width,
                  sheet->rows * sheet->tile_height);
}

static void spell_tileset(Buffer *text, const TiledMap *map, const Tileset *tileset)
{
    buffer_format(text,
                  "{\"firstgid\":%d,\"name\":\"%s\",\"tilewidth\":%d,\"tileheight\":%d,"
                  "\"tilecount\":%d,\"columns\":%d,\"margin\":0,\"spacing\":0,",
                  tileset->first_gid, tileset->name, tileset->tile_width, tileset->tile_height,
                  tileset->tile_count, tileset->columns);
    if (tileset->columns) {
        spell_image(text, map, tileset->sheets.items[0]);
        return;
    }
    buffer_add_text(text, "\"tiles\":[");
    for (size_t i = 0; i < tileset->sheets.count; i++) {
        buffer_format(text, "%s\n  {\"id\":%zu,", i ? "," : "", i);
        spell_image(text, map, tileset->sheets.items[i]);
    }
    buffer_add_text(text, "]}");
}

static void spell_tiles(Buffer *text, const TiledMap *map, const int *row)
{
    buffer_format(text, "\"type\":\"tilelayer\",\"width\":%d,\"height\":%d,\"data\":[", map->width,
                  map->height);
    for (int y = 0; y < map->height; y++, row += map->width) {
        buffer_add_text(text, y ? ",\n" : "\n");
        add_numbers(text, row, map->width);
    }
}

static void spell_objects(Buffer *text, const TiledLayer *layer)
{
    buffer_add_text(text, "\"type\":\"objectgroup\",\"draworder\":\"index\",\"objects\":[");
    for (size_t i = 0; i < layer->objects.count; i++) {
        const TiledObject *object = &layer->objects.items[i];
        buffer_format(text, "%s\n  {\"id\":%d,\"name\":", i ? "," : "", object->id);
        add_json_string(text, object->name);
        buffer_format(text,
                      ",\"type\":\"%s\",\"gid\":%d,\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,"
                      "\"rotation\":0,\"visible\":%s,",
                      object->type, object->gid, object->area.x, object->area.y, object->area.width,
                      object->area.height, object->visible ? "true" : "false");
        spell_properties(text, object->properties);
        buffer_add_char(text, '}');
    }
}

static void spell_map(Buffer *text, const TiledMap *map)
{
    buffer_format(text,
                  "{\"type\":\"map\",\"version\":\"" TILED_VERSION "\","
                  "\"orientation\":\"orthogonal\",\"renderorder\":\"right-down\",\"width\":%d,"
                  "\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"infinite\":false,"
                  "\"nextlayerid\":%d,\"nextobjectid\":%d,\n",
                  map->width, map->height, TILE_SIDE, TILE_SIDE, TILED_LAYERS + 1,
                  map->next_object_id);
    spell_properties(text, map->properties);
    buffer_add_text(text, ",\n\"tilesets\":[");
    for (size_t i = 0; i < map->tilesets.count; i++) {
        buffer_add_text(text, i ? ",\n " : "\n ");
        spell_tileset(text, map, &map->tilesets.items[i]);
    }
    buffer_add_text(text, "],\n\"layers\":[");
    for (int i = 0; i < TILED_LAYERS; i++) {
        const TiledLayer *layer = &map->layers[i];
        // Tiled draws nothing of a layer that lacks `opacity` or `visible`.
        buffer_format(
            text, "%s\n {\"id\":%d,\"name\":\"%s\",\"x\":0,\"y\":0,\"opacity\":1,\"visible\":true,",
            i ? "," : "", i + 1, layer->name);
        if (layer->gids) {
            spell_tiles(text, map, layer->gids);
        } else {
            spell_objects(text, layer);
        }
        buffer_add_text(text, "]}");
    }
    buffer_add_text(text, "]}\n");
}

static void draw_level(const GameImages *images, const Level *level, Output *output)
{
    write_tiled_level(images, level, ".tmj", spell_map, output);
}

static void write_world(Arena *arena, const ChainOutline *chain, Files *files)
{
    write_tiled_world(arena, chain, ".tmj", files);
}

const Format TMJ_FORMAT = {.name = "tmj", .draw_level = draw_level, .write_chain = write_world};
