// Objects, and what they take from templates and tiles.
#include "tiled/reading.h"

#include <limits.h>

enum { USUAL_FONT_PIXELS = 16 };

static const TmxObject PLAIN_OBJECT = {
    .name = "", .class_name = "", .opacity = DECIMAL_UNIT, .visible = true};

static const char *const SHAPE_ELEMENTS[] = {
    [TMX_POINT] = "point",     [TMX_ELLIPSE] = "ellipse",   [TMX_CAPSULE] = "capsule",
    [TMX_POLYGON] = "polygon", [TMX_POLYLINE] = "polyline", [TMX_TEXT] = "text",
};

static bool parse_coordinate(Slice text, Decimal *value)
{
    Decimal largest = TMX_MAX_COORDINATE * DECIMAL_UNIT;
    return decimal_parse(text, value) && *value >= -largest && *value <= largest;
}

// XML has them in one attribute, and JSON as objects.
static void read_points(TmxReading *reading, const TmxNode *node, TmxObject *object)
{
    const char *points = tmx_attribute(node, "points");
    Slice rest = slice_of(points ? points : "");
    for (Slice pair; !reading->failed && (pair = slice_word(&rest, " ")).length;) {
        TmxPoint point = {0};
        Slice y = pair;
        Slice x = slice_word(&y, ",");
        if (!y.length || !parse_coordinate(x, &point.x) ||
            !parse_coordinate(slice_from(y, 1), &point.y)) {
            tmx_fail(reading, tmx_source(reading, node),
                     "'%.*s' is not a point; draw this %s again in Tiled", QUOTED(pair),
                     node->name);
        }
        PUSH(reading->arena, object->points, point);
        tmx_spend(reading, object->source, &reading->points, 1, TMX_MAX_POINTS, "points");
    }
    for (const TmxNode *vertex = NULL; tmx_each(reading, node, "vertex", &vertex);) {
        TmxPoint point = {tmx_coordinate(reading, vertex, "x", 0),
                          tmx_coordinate(reading, vertex, "y", 0)};
        PUSH(reading->arena, object->points, point);
        tmx_spend(reading, object->source, &reading->points, 1, TMX_MAX_POINTS, "points");
    }
}

static const TmxText *read_text(TmxReading *reading, const TmxNode *node)
{
    TmxText *text = NEW(reading->arena, TmxText);
    text->text = text_copy(reading->arena, node->text);
    text->font_family = tmx_string(reading, node, "fontfamily", "sans-serif");
    text->horizontal_alignment = tmx_string(reading, node, "halign", "left");
    text->vertical_alignment = tmx_string(reading, node, "valign", "top");
    text->pixel_size = tmx_int(reading, node, "pixelsize", -1, INT_MAX, USUAL_FONT_PIXELS);
    text->color = tmx_color(reading, node, "color", INT64_C(0xff000000));
    text->wrap = tmx_bool(reading, node, "wrap", false);
    text->bold = tmx_bool(reading, node, "bold", false);
    text->italic = tmx_bool(reading, node, "italic", false);
    text->underline = tmx_bool(reading, node, "underline", false);
    text->strikeout = tmx_bool(reading, node, "strikeout", false);
    text->kerning = tmx_bool(reading, node, "kerning", true);
    return text;
}

// Drops the shape that the object had from its template.
static void set_shape(TmxObject *object, TmxShape shape)
{
    object->shape = shape;
    object->cell = PLAIN_OBJECT.cell;
    object->points = PLAIN_OBJECT.points;
    object->text = NULL;
}

static void read_shape(TmxReading *reading, const TmxNode *node, TmxObject *object)
{
    for (TmxShape shape = TMX_POINT; shape <= TMX_TEXT; shape++) {
        const TmxNode *child = tmx_child(node, SHAPE_ELEMENTS[shape]);
        if (!child) {
            continue;
        }
        set_shape(object, shape);
        if (shape == TMX_TEXT) {
            object->text = read_text(reading, child);
        } else if (shape == TMX_POLYGON || shape == TMX_POLYLINE) {
            read_points(reading, child, object);
        }
    }
}

static void read_cell(TmxReading *reading, const TmxNode *node, TmxObject *object)
{
    const char *text = tmx_attribute(node, "gid");
    int64_t number = 0;
    if (text && (!tmx_parse_int(text, &number) || number < 0 || number > UINT32_MAX)) {
        tmx_fail(reading, object->source, "'%.*s' is not a gid; place this object again in Tiled",
                 QUOTED(slice_of(text)));
        return;
    }
    uint32_t gid = tmx_clean_gid((uint32_t)number);
    if (gid) {
        set_shape(object, TMX_TILE);
        object->cell = tmx_cell(reading->tilesets, gid);
        if (!object->cell.tileset) {
            tmx_refuse_gid(reading, object->source, "this object", gid);
        }
    }
}

// What the node leaves out stays as it is in `object`.
static TmxObject read_object(TmxReading *reading, const TmxNode *node, TmxObject object)
{
    object.source = tmx_source(reading, node);
    object.id = tmx_int(reading, node, "id", 0, INT_MAX, 0);
    object.name = tmx_string(reading, node, "name", object.name);
    object.class_name = tmx_class(reading, node, object.class_name);
    object.at.x = tmx_coordinate(reading, node, "x", 0);
    object.at.y = tmx_coordinate(reading, node, "y", 0);
    object.width = tmx_coordinate(reading, node, "width", object.width);
    object.height = tmx_coordinate(reading, node, "height", object.height);
    object.rotation = tmx_coordinate(reading, node, "rotation", object.rotation);
    object.opacity = tmx_decimal(reading, node, "opacity", 0, 1, object.opacity);
    object.visible = tmx_bool(reading, node, "visible", object.visible);
    read_shape(reading, node, &object);
    read_cell(reading, node, &object);
    object.properties =
        tmx_inherit(reading, object.source, tmx_read_properties(reading, node), object.properties);
    return object;
}

static void inherit_from_tile(TmxReading *reading, TmxObject *object)
{
    TmxPicture picture = tmx_picture(object->cell.tileset, object->cell.id);
    object->width = object->width ? object->width : picture.width * DECIMAL_UNIT;
    object->height = object->height ? object->height : picture.height * DECIMAL_UNIT;
    const TmxTile *tile = tmx_tile(object->cell.tileset, object->cell.id);
    if (tile) {
        object->class_name = *object->class_name ? object->class_name : tile->class_name;
        object->properties =
            tmx_inherit(reading, object->source, object->properties, tile->properties);
    }
}

void tmx_read_objects(TmxReading *reading, const TmxNode *node, TmxLayer *layer)
{
    size_t count = tmx_count_children(node, "object");
    if (!tmx_spend(reading, layer->source, &reading->objects, count, TMX_MAX_OBJECTS, "objects")) {
        return;
    }
    TMX_RESERVE(reading->arena, layer->objects, count);
    for (const TmxNode *child = NULL; tmx_each(reading, node, "object", &child);) {
        const char *template = tmx_attribute(child, "template");
        const TmxObject *base =
            template ? tmx_template(reading, tmx_source(reading, child), template) : &PLAIN_OBJECT;
        if (!base) {
            return;
        }
        TmxObject object = read_object(reading, child, *base);
        if (object.cell.tileset) {
            inherit_from_tile(reading, &object);
        }
        layer->objects.items[layer->objects.count++] = object;
    }
}

const TmxObject *tmx_read_template(TmxReading *reading, const TmxNode *root)
{
    const TmxNode *node = tmx_child(root, "object");
    if (!node) {
        tmx_fail(reading, tmx_source(reading, root),
                 "this template has no object; make it again in Tiled, with Save As Template");
        return NULL;
    }
    tmx_read_tileset_uses(reading, root);
    TmxObject object = read_object(reading, node, PLAIN_OBJECT);
    return arena_copy(reading->arena, &object, sizeof object);
}
