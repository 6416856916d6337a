// Tiled's XML format.
#include "stages/emit/literals.h"
#include "stages/emit/tiled_syntax.h"

static void add_indented(Buffer *text, int depth, const char *start)
{
    memset(buffer_reserve(text, (size_t)depth), ' ', (size_t)depth);
    text->length += (size_t)depth;
    buffer_add_text(text, start);
}

static void spell_properties(const Speller *speller, TmxProperties properties, int depth);

// Or a list's item, which has no name.
static void spell_property(const Speller *speller, const TmxProperty *property, bool is_item,
                           int depth)
{
    Buffer *text = speller->text;
    add_indented(text, depth, is_item ? "<item" : "<property");
    if (!is_item) {
        spell_text(speller, "name", property->name);
    }
    if (property->type != TMX_STRING) {
        spell_text(speller, "type", TMX_TYPE_NAMES[property->type]);
    }
    spell_unusual_text(speller, "propertytype", property->custom_type, NULL);
    if (is_text_property(property)) {
        spell_text(speller, "value", property_text(text->arena, property, speller->map->images));
    } else if (property->type != TMX_CLASS && property->type != TMX_LIST) {
        buffer_add_text(text, " value=\"");
        add_property_number(text, property);
        buffer_add_char(text, '"');
    }
    buffer_add_text(text, property->members.count ? ">\n" : "/>\n");
    if (property->type == TMX_CLASS) {
        spell_properties(speller, property->members, depth + 1);
    }
    for (size_t i = 0; property->type == TMX_LIST && i < property->members.count; i++) {
        spell_property(speller, &property->members.items[i], true, depth + 1);
    }
    if (property->members.count) {
        add_indented(text, depth, is_item ? "</item>\n" : "</property>\n");
    }
}

static void spell_properties(const Speller *speller, TmxProperties properties, int depth)
{
    if (!properties.count) {
        return;
    }
    add_indented(speller->text, depth, "<properties>\n");
    for (size_t i = 0; i < properties.count; i++) {
        spell_property(speller, &properties.items[i], false, depth + 1);
    }
    add_indented(speller->text, depth, "</properties>\n");
}

static void spell_points(Buffer *text, const TmxObject *object)
{
    buffer_add_text(text, " points=\"");
    for (size_t i = 0; i < object->points.count; i++) {
        buffer_add_text(text, i ? " " : "");
        add_decimal(text, object->points.items[i].x);
        buffer_add_char(text, ',');
        add_decimal(text, object->points.items[i].y);
    }
    buffer_add_char(text, '"');
}

static void spell_shape(const Speller *speller, const TmxObject *object, int depth)
{
    Buffer *text = speller->text;
    add_indented(text, depth, "<");
    buffer_add_text(text, shape_name(object->shape));
    if (object->shape == TMX_POLYGON || object->shape == TMX_POLYLINE) {
        spell_points(text, object);
    }
    if (object->shape != TMX_TEXT) {
        buffer_add_text(text, "/>\n");
        return;
    }
    Buffer quoted = {.arena = text->arena};
    add_xml_string(&quoted, object->text->text);
    spell_text_attributes(speller, object->text);
    buffer_add_char(text, '>');
    buffer_add(text, (Slice){quoted.bytes + 1, quoted.length - 2});
    buffer_add_text(text, "</text>\n");
}

static void spell_object(const Speller *speller, const TmxObject *object, int depth)
{
    add_indented(speller->text, depth, "<object");
    spell_number(speller, "id", object->id);
    spell_object_attributes(speller, object);
    buffer_add_text(speller->text, ">\n");
    spell_properties(speller, properties_to_spell(speller, object), depth + 1);
    if (shape_name(object->shape)) {
        spell_shape(speller, object, depth + 1);
    }
    add_indented(speller->text, depth, "</object>\n");
}

static void spell_object_layer(const Speller *speller, const TmxLayer *layer, int id, int depth)
{
    add_indented(speller->text, depth, "<objectgroup");
    spell_number(speller, "id", id);
    spell_layer_attributes(speller, layer);
    spell_text(speller, "draworder", layer->draw_order);
    buffer_add_text(speller->text, ">\n");
    spell_properties(speller, layer->properties, depth + 1);
    for (size_t i = 0; i < layer->objects.count; i++) {
        spell_object(speller, &layer->objects.items[i], depth + 1);
    }
    add_indented(speller->text, depth, "</objectgroup>\n");
}

static void spell_tile_layer(const Speller *speller, const TmxLayer *layer, int id)
{
    Buffer *text = speller->text;
    const TiledMap *map = speller->map;
    buffer_format(text, " <layer id=\"%d\"", id);
    spell_layer_attributes(speller, layer);
    buffer_format(text, " width=\"%d\" height=\"%d\">\n", map->width, map->height);
    spell_properties(speller, layer->properties, 2);
    buffer_add_text(text, "  <data encoding=\"csv\">\n");
    const uint32_t *row = layer->gids;
    for (int y = 0; y < map->height; y++, row += map->width) {
        add_unsigned_numbers(text, row, map->width);
        buffer_add_text(text, y + 1 < map->height ? ",\n" : "\n");
    }
    buffer_add_text(text, "</data>\n </layer>\n");
}

static void spell_image(const Speller *speller, const TmxImage *image)
{
    buffer_add_text(speller->text, "<image");
    spell_text(speller, "source", image_path(speller->map, image));
    if (image->transparent != TMX_NO_COLOR) {
        buffer_format(speller->text, " trans=\"%06x\"", (unsigned)image->transparent & 0xffffff);
    }
    spell_number(speller, "width", image->width);
    spell_number(speller, "height", image->height);
    buffer_add_text(speller->text, "/>");
}

static void spell_tile(const Speller *speller, const TmxTileset *tileset, const TmxTile *tile)
{
    Buffer *text = speller->text;
    bool has_lines = tile->properties.count || tile->collision || tile->animation.count;
    buffer_add_text(text, "  <tile");
    spell_number(speller, "id", tile->id);
    spell_tile_attributes(speller, tileset, tile);
    buffer_add_char(text, '>');
    if (!tileset->image) {
        spell_image(speller, tile->picture.image);
    }
    buffer_add_text(text, has_lines ? "\n" : "");
    spell_properties(speller, tile->properties, 3);
    if (tile->collision) {
        spell_object_layer(speller, tile->collision, tile->collision->id, 3);
    }
    buffer_add_text(text, tile->animation.count ? "   <animation>\n" : "");
    for (size_t i = 0; i < tile->animation.count; i++) {
        TmxFrame frame = tile->animation.items[i];
        buffer_format(text, "    <frame tileid=\"%d\" duration=\"%d\"/>\n", frame.tile,
                      frame.milliseconds);
    }
    buffer_add_text(text, tile->animation.count ? "   </animation>\n" : "");
    buffer_add_text(text, has_lines ? "  </tile>\n" : "</tile>\n");
}

static void spell_terrain_set(const Speller *speller, const TmxTerrainSet *set)
{
    Buffer *text = speller->text;
    buffer_add_text(text, "   <wangset");
    spell_text(speller, "name", set->name);
    spell_terrain_set_attributes(speller, set);
    buffer_add_text(text, ">\n");
    spell_properties(speller, set->properties, 4);
    for (size_t i = 0; i < set->terrains.count; i++) {
        const TmxTerrain *terrain = &set->terrains.items[i];
        buffer_add_text(text, "    <wangcolor");
        spell_text(speller, "name", terrain->name);
        spell_terrain_attributes(speller, terrain);
        buffer_add_text(text, ">\n");
        spell_properties(speller, terrain->properties, 5);
        buffer_add_text(text, "    </wangcolor>\n");
    }
    for (size_t i = 0; i < set->tiles.count; i++) {
        buffer_add_text(text, "    <wangtile");
        spell_number(speller, "tileid", set->tiles.items[i].tile);
        buffer_add_text(text, " wangid=\"");
        add_wang_id(text, &set->tiles.items[i]);
        buffer_add_text(text, "\"/>\n");
    }
    buffer_add_text(text, "   </wangset>\n");
}

static void spell_tileset(const Speller *speller, const TmxTilesetUse *use)
{
    Buffer *text = speller->text;
    const TmxTileset *tileset = use->tileset;
    buffer_format(text, " <tileset firstgid=\"%u\"", use->first_gid);
    spell_tileset_attributes(speller, tileset);
    buffer_add_text(text, ">\n");
    if (tileset->tile_offset.x || tileset->tile_offset.y) {
        buffer_format(text, "  <tileoffset x=\"%d\" y=\"%d\"/>\n", tileset->tile_offset.x,
                      tileset->tile_offset.y);
    }
    spell_properties(speller, tileset->properties, 2);
    if (tileset->image) {
        buffer_add_text(text, "  ");
        spell_image(speller, tileset->image);
        buffer_add_char(text, '\n');
    }
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        spell_tile(speller, tileset, &tileset->tiles.items[i]);
    }
    buffer_add_text(text, tileset->terrain_sets.count ? "  <wangsets>\n" : "");
    for (size_t i = 0; i < tileset->terrain_sets.count; i++) {
        spell_terrain_set(speller, &tileset->terrain_sets.items[i]);
    }
    buffer_add_text(text, tileset->terrain_sets.count ? "  </wangsets>\n" : "");
    buffer_add_text(text, " </tileset>\n");
}

static void spell_map(Buffer *text, const TiledMap *map)
{
    Speller speller = {text, map, .is_json = false};
    buffer_add_text(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<map version=\"" TILED_FORMAT_VERSION "\"");
    spell_unusual_text(&speller, "tiledversion", map->tiled_version, NULL);
    buffer_format(text,
                  " orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" "
                  "height=\"%d\" tilewidth=\"%d\" "
                  "tileheight=\"%d\" infinite=\"0\" nextlayerid=\"%zu\" nextobjectid=\"%d\">\n",
                  map->width, map->height, map->tile_width, map->tile_height, map->layers.count + 1,
                  map->next_object_id);
    spell_properties(&speller, map->properties, 1);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        spell_tileset(&speller, &map->tilesets.items[i]);
    }
    speller.is_at_layers = true;
    for (size_t i = 0; i < map->layers.count; i++) {
        const TmxLayer *layer = &map->layers.items[i];
        if (layer->kind == TMX_TILE_LAYER) {
            spell_tile_layer(&speller, layer, (int)i + 1);
        } else {
            spell_object_layer(&speller, layer, (int)i + 1, 1);
        }
    }
    buffer_add_text(text, "</map>\n");
}

static const TiledSyntax SYNTAX = {".tmx", spell_map};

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

const Format TMX_FORMAT = {.name = "tmx", .draw_level = draw_level, .write_chain = write_world};
const Format TMX_FORMAT_2 = {.name = "tmx", .draw_level = draw_level_2, .write_chain = write_world};
