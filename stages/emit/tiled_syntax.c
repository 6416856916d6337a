#include "stages/emit/tiled_syntax.h"

#include "stages/emit/literals.h"

#include <inttypes.h>

static void open_value(const Speller *speller, const char *name, bool is_quoted)
{
    buffer_add_text(speller->text, speller->is_json ? ",\"" : " ");
    buffer_add_text(speller->text, name);
    buffer_add_text(speller->text, speller->is_json ? "\":" : is_quoted ? "=" : "=\"");
}

static void close_value(const Speller *speller)
{
    if (!speller->is_json) {
        buffer_add_char(speller->text, '"');
    }
}

void spell_text(const Speller *speller, const char *name, const char *value)
{
    open_value(speller, name, true);
    (speller->is_json ? add_json_string : add_xml_string)(speller->text, value);
}

void spell_number(const Speller *speller, const char *name, int64_t value)
{
    open_value(speller, name, false);
    add_number(speller->text, value);
    close_value(speller);
}

void add_decimal(Buffer *text, Decimal value)
{
    if (value % DECIMAL_UNIT == 0) {
        add_number(text, value / DECIMAL_UNIT);
    } else {
        buffer_add_text(text, decimal_text(text->arena, value));
    }
}

void spell_decimal(const Speller *speller, const char *name, Decimal value)
{
    open_value(speller, name, false);
    add_decimal(speller->text, value);
    close_value(speller);
}

void spell_flag(const Speller *speller, const char *name, bool value)
{
    open_value(speller, name, false);
    buffer_add_text(speller->text,
                    speller->is_json ? (value ? "true" : "false") : (value ? "1" : "0"));
    close_value(speller);
}

void spell_unusual_text(const Speller *speller, const char *name, const char *value,
                        const char *usual)
{
    if (value && *value && !text_equal(value, usual)) {
        spell_text(speller, name, value);
    }
}

static void spell_unusual_decimal(const Speller *speller, const char *name, Decimal value,
                                  Decimal usual)
{
    if (value != usual) {
        spell_decimal(speller, name, value);
    }
}

static void spell_unusual_flag(const Speller *speller, const char *name, bool value, bool usual)
{
    if (value != usual) {
        spell_flag(speller, name, value);
    }
}

void spell_color(const Speller *speller, const char *name, TmxColor value)
{
    Arena *arena = speller->text->arena;
    if (value != TMX_NO_COLOR) {
        spell_text(speller, name,
                   value >> 24 == OPAQUE
                       ? text_format(arena, "#%06" PRIx64, (uint64_t)value & 0xffffff)
                       : text_format(arena, "#%08" PRIx64, (uint64_t)value));
    }
}

void spell_tileset_attributes(const Speller *speller, const TmxTileset *tileset)
{
    spell_text(speller, "name", tileset->name);
    spell_unusual_text(speller, "class", tileset->class_name, NULL);
    spell_number(speller, "tilewidth", tileset->tile_width);
    spell_number(speller, "tileheight", tileset->tile_height);
    spell_number(speller, "tilecount", tileset->tile_count);
    spell_number(speller, "columns", tileset->columns);
    if (speller->is_json || tileset->margin || tileset->spacing) {
        spell_number(speller, "margin", tileset->margin);
        spell_number(speller, "spacing", tileset->spacing);
    }
    spell_unusual_text(speller, "objectalignment", TMX_ALIGNMENT_NAMES[tileset->object_alignment],
                       TMX_ALIGNMENT_NAMES[TMX_ALIGN_UNSPECIFIED]);
    spell_unusual_text(speller, "tilerendersize", tileset->tile_render_size, "tile");
    spell_unusual_text(speller, "fillmode", tileset->fill_mode, "stretch");
}

void spell_tile_attributes(const Speller *speller, const TmxTileset *tileset, const TmxTile *tile)
{
    spell_unusual_text(speller, "type", tile->class_name, NULL);
    spell_unusual_decimal(speller, "probability", tile->probability, DECIMAL_UNIT);
    TmxPicture part = tile->picture;
    if (!tileset->image && (part.width != part.image->width || part.height != part.image->height)) {
        spell_number(speller, "x", part.x);
        spell_number(speller, "y", part.y);
        spell_number(speller, "width", part.width);
        spell_number(speller, "height", part.height);
    }
}

void spell_terrain_set_attributes(const Speller *speller, const TmxTerrainSet *set)
{
    spell_unusual_text(speller, "class", set->class_name, NULL);
    spell_text(speller, "type", TMX_TERRAIN_SET_KIND_NAMES[set->kind]);
    spell_number(speller, "tile", set->icon);
}

void spell_terrain_attributes(const Speller *speller, const TmxTerrain *terrain)
{
    spell_unusual_text(speller, "class", terrain->class_name, NULL);
    spell_color(speller, "color",
                terrain->color == TMX_NO_COLOR ? INT64_C(0xff000000) : terrain->color);
    spell_number(speller, "tile", terrain->icon);
    spell_decimal(speller, "probability", terrain->probability);
}

void spell_layer_attributes(const Speller *speller, const TmxLayer *layer)
{
    spell_text(speller, "name", layer->name);
    spell_unusual_text(speller, "class", layer->class_name, NULL);
    if (speller->is_json) {
        // Tiled draws nothing of a layer that lacks `opacity` or `visible`.
        buffer_add_text(speller->text, ",\"x\":0,\"y\":0");
        spell_decimal(speller, "opacity", layer->opacity);
        spell_flag(speller, "visible", layer->visible);
    } else {
        spell_unusual_decimal(speller, "opacity", layer->opacity, DECIMAL_UNIT);
        spell_unusual_flag(speller, "visible", layer->visible, true);
    }
    spell_unusual_decimal(speller, "offsetx", layer->offset.x, 0);
    spell_unusual_decimal(speller, "offsety", layer->offset.y, 0);
    spell_unusual_decimal(speller, "parallaxx", layer->parallax.x, DECIMAL_UNIT);
    spell_unusual_decimal(speller, "parallaxy", layer->parallax.y, DECIMAL_UNIT);
    spell_unusual_text(speller, "mode", layer->blend_mode, "normal");
    spell_color(speller, "tintcolor", layer->tint);
    spell_color(speller, "color", layer->color);
}

void spell_object_attributes(const Speller *speller, const TmxObject *object)
{
    spell_text(speller, "name", object->name);
    spell_text(speller, "type", object->class_name);
    if (object->cell.tileset) {
        spell_number(speller, "gid", gid_of_cell(speller->map->tilesets, object->cell));
    }
    spell_decimal(speller, "x", object->at.x);
    spell_decimal(speller, "y", object->at.y);
    spell_decimal(speller, "width", object->width);
    spell_decimal(speller, "height", object->height);
    if (speller->is_json || object->rotation) {
        spell_decimal(speller, "rotation", object->rotation);
    }
    spell_unusual_decimal(speller, "opacity", object->opacity, DECIMAL_UNIT);
    if (speller->is_json || !object->visible) {
        spell_flag(speller, "visible", object->visible);
    }
}

void spell_text_attributes(const Speller *speller, const TmxText *text)
{
    spell_unusual_text(speller, "fontfamily", text->font_family, "sans-serif");
    spell_number(speller, "pixelsize", text->pixel_size);
    spell_color(speller, "color", text->color);
    spell_unusual_text(speller, "halign", text->horizontal_alignment, "left");
    spell_unusual_text(speller, "valign", text->vertical_alignment, "top");
    spell_unusual_flag(speller, "wrap", text->wrap, false);
    spell_unusual_flag(speller, "bold", text->bold, false);
    spell_unusual_flag(speller, "italic", text->italic, false);
    spell_unusual_flag(speller, "underline", text->underline, false);
    spell_unusual_flag(speller, "strikeout", text->strikeout, false);
    spell_unusual_flag(speller, "kerning", text->kerning, true);
}

const char *image_path(const TiledMap *map, const TmxImage *image)
{
    return text_format(map->arena, "%s%s", map->images, image->path);
}

const char *shape_name(TmxShape shape)
{
    static const char *const NAMES[TMX_TILE + 1] = {
        [TMX_POINT] = "point",     [TMX_ELLIPSE] = "ellipse",   [TMX_CAPSULE] = "capsule",
        [TMX_POLYGON] = "polygon", [TMX_POLYLINE] = "polyline", [TMX_TEXT] = "text"};
    return NAMES[shape];
}

void add_wang_id(Buffer *text, const TmxTerrainTile *tile)
{
    uint32_t terrains[TMX_PLACES];
    for (int place = 0; place < TMX_PLACES; place++) {
        terrains[place] = tile->terrain_at[place];
    }
    add_unsigned_numbers(text, terrains, TMX_PLACES);
}

void add_property_number(Buffer *text, const TmxProperty *property)
{
    if (property->type == TMX_BOOL) {
        buffer_add_text(text, property->number ? "true" : "false");
    } else if (property->type == TMX_FLOAT) {
        buffer_add_text(text, property->text); // with all its digits
    } else {
        add_number(text, property->number);
    }
}

bool is_text_property(const TmxProperty *property)
{
    return property->type == TMX_STRING || property->type == TMX_FILE ||
           property->type == TMX_COLOR;
}

const char *property_text(Arena *arena, const TmxProperty *property, const char *way_to_kit)
{
    return property->path ? text_format(arena, "%s%s", way_to_kit, property->path) : property->text;
}

void add_json_value(Buffer *text, const TmxProperty *property, const char *way_to_kit)
{
    bool is_class = property->type == TMX_CLASS;
    if (is_text_property(property)) {
        add_json_string(text, property_text(text->arena, property, way_to_kit));
        return;
    }
    if (!is_class && property->type != TMX_LIST) {
        add_property_number(text, property);
        return;
    }
    buffer_add_char(text, is_class ? '{' : '[');
    for (size_t i = 0; i < property->members.count; i++) {
        buffer_add_text(text, i ? "," : "");
        if (is_class) {
            add_json_string(text, property->members.items[i].name);
            buffer_add_char(text, ':');
        }
        add_json_value(text, &property->members.items[i], way_to_kit);
    }
    buffer_add_char(text, is_class ? '}' : ']');
}
