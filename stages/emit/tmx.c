// Tiled's XML format.
#include "stages/emit/literals.h"
#include "stages/emit/tiled.h"

static void spell_properties(Buffer *text, Properties properties, const char *indent)
{
    buffer_add_text(text, indent);
    buffer_add_text(text, "<properties>\n");
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        buffer_add_text(text, indent);
        buffer_add_text(text, " <property name=\"");
        buffer_add_text(text, property->name);
        if (property->type != PROPERTY_STRING) {
            buffer_add_text(text, "\" type=\"");
            buffer_add_text(text, PROPERTY_TYPE_NAMES[property->type]);
        }
        buffer_add_text(text, "\" value=");
        if (property->text) {
            add_xml_string(text, property->text);
        } else {
            buffer_add_char(text, '"');
            add_property_number(text, property);
            buffer_add_char(text, '"');
        }
        buffer_add_text(text, "/>\n");
    }
    buffer_add_text(text, indent);
    buffer_add_text(text, "</properties>\n");
}

static void spell_tileset(Buffer *text, const TiledMap *map, const Tileset *tileset)
{
    buffer_format(text,
                  " <tileset firstgid=\"%d\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" "
                  "tilecount=\"%d\" columns=\"%d\">\n",
                  tileset->first_gid, tileset->name, tileset->tile_width, tileset->tile_height,
                  tileset->tile_count, tileset->columns);
    for (size_t i = 0; i < tileset->sheets.count; i++) {
        const Sheet *sheet = tileset->sheets.items[i];
        buffer_add_text(text, "  ");
        if (!tileset->columns) {
            buffer_format(text, "<tile id=\"%zu\">", i);
        }
        buffer_format(text, "<image source=\"%s\" width=\"%d\" height=\"%d\"/>%s\n",
                      tiled_image_path(map, sheet), sheet->columns * sheet->tile_width,
                      sheet->rows * sheet->tile_height, tileset->columns ? "" : "</tile>");
    }
    buffer_add_text(text, " </tileset>\n");
}

static void spell_tiles(Buffer *text, const TiledMap *map, const TiledLayer *layer, int id)
{
    buffer_format(text,
                  " <layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n"
                  "  <data encoding=\"csv\">\n",
                  id, layer->name, map->width, map->height);
    const int *row = layer->gids;
    for (int y = 0; y < map->height; y++, row += map->width) {
        add_numbers(text, row, map->width);
        buffer_add_text(text, y + 1 < map->height ? ",\n" : "\n");
    }
    buffer_add_text(text, "</data>\n </layer>\n");
}

static void spell_objects(Buffer *text, const TiledLayer *layer, int id)
{
    buffer_format(text, " <objectgroup id=\"%d\" name=\"%s\" draworder=\"index\">\n", id,
                  layer->name);
    for (size_t i = 0; i < layer->objects.count; i++) {
        const TiledObject *object = &layer->objects.items[i];
        Rectangle area = object->area;
        buffer_format(text, "  <object id=\"%d\" name=", object->id);
        add_xml_string(text, object->name);
        buffer_format(text,
                      " type=\"%s\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"%s>\n",
                      object->type, object->gid, area.x, area.y, area.width, area.height,
                      object->visible ? "" : " visible=\"0\"");
        spell_properties(text, object->properties, "   ");
        buffer_add_text(text, "  </object>\n");
    }
    buffer_add_text(text, " </objectgroup>\n");
}

static void spell_map(Buffer *text, const TiledMap *map)
{
    buffer_format(text,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<map version=\"" TILED_VERSION "\" orientation=\"orthogonal\" "
                  "renderorder=\"right-down\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" "
                  "tileheight=\"%d\" infinite=\"0\" nextlayerid=\"%d\" nextobjectid=\"%d\">\n",
                  map->width, map->height, TILE_SIDE, TILE_SIDE, TILED_LAYERS + 1,
                  map->next_object_id);
    spell_properties(text, map->properties, " ");
    for (size_t i = 0; i < map->tilesets.count; i++) {
        spell_tileset(text, map, &map->tilesets.items[i]);
    }
    for (int i = 0; i < TILED_LAYERS; i++) {
        if (map->layers[i].gids) {
            spell_tiles(text, map, &map->layers[i], i + 1);
        } else {
            spell_objects(text, &map->layers[i], i + 1);
        }
    }
    buffer_add_text(text, "</map>\n");
}

static void draw_level(const GameImages *images, const Level *level, Output *output)
{
    write_tiled_level(images, level, ".tmx", spell_map, output);
}

static void write_world(Arena *arena, const ChainOutline *chain, Files *files)
{
    write_tiled_world(arena, chain, ".tmx", files);
}

const Format TMX_FORMAT = {.name = "tmx", .draw_level = draw_level, .write_chain = write_world};
