// What a layer says of itself, and what its groups add to that.
#include "tiled/reading.h"

#include <limits.h>

static TmxColor tint_product(TmxColor a, TmxColor b)
{
    if (a == TMX_NO_COLOR || b == TMX_NO_COLOR) {
        return a == TMX_NO_COLOR ? b : a;
    }
    TmxColor product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xff) * (b >> shift & 0xff) / 0xff) << shift;
    }
    return product;
}

static Decimal parallax_product(Decimal a, Decimal b)
{
    Decimal product = decimal_product(a, b), most = TMX_MAX_PARALLAX * DECIMAL_UNIT;
    if (product < -most) {
        return -most;
    }
    return product > most ? most : product;
}

static void join_group(TmxLayer *layer, const TmxLayer *group)
{
    layer->group = group;
    layer->visible = layer->visible && group->visible;
    layer->locked = layer->locked || group->locked;
    layer->opacity = decimal_product(layer->opacity, group->opacity);
    layer->offset.x += group->offset.x;
    layer->offset.y += group->offset.y;
    layer->parallax.x = parallax_product(layer->parallax.x, group->parallax.x);
    layer->parallax.y = parallax_product(layer->parallax.y, group->parallax.y);
    layer->tint = tint_product(layer->tint, group->tint);
}

static Decimal read_parallax(TmxReading *reading, const TmxNode *node, const char *name)
{
    return tmx_decimal(reading, node, name, -TMX_MAX_PARALLAX, TMX_MAX_PARALLAX, DECIMAL_UNIT);
}

TmxLayer tmx_read_layer(TmxReading *reading, const TmxNode *node, TmxLayerKind kind,
                        const TmxLayer *group)
{
    TmxLayer layer = {.source = tmx_source(reading, node), .kind = kind};
    layer.id = tmx_int(reading, node, "id", 0, INT_MAX, 0);
    layer.name = tmx_string(reading, node, "name", "");
    layer.class_name = tmx_string(reading, node, "class", "");
    layer.blend_mode = tmx_string(reading, node, "mode", "normal");
    layer.properties = tmx_read_properties(reading, node);
    layer.visible = tmx_bool(reading, node, "visible", true);
    layer.locked = tmx_bool(reading, node, "locked", false);
    layer.opacity = tmx_decimal(reading, node, "opacity", 0, 1, DECIMAL_UNIT);
    layer.offset.x = tmx_coordinate(reading, node, "offsetx", 0);
    layer.offset.y = tmx_coordinate(reading, node, "offsety", 0);
    layer.parallax.x = read_parallax(reading, node, "parallaxx");
    layer.parallax.y = read_parallax(reading, node, "parallaxy");
    layer.tint = tmx_color(reading, node, "tintcolor", TMX_NO_COLOR);
    layer.draw_order = tmx_string(reading, node, "draworder", "topdown");
    layer.color = tmx_color(reading, node, "color", TMX_NO_COLOR);
    layer.repeat_x = tmx_bool(reading, node, "repeatx", false);
    layer.repeat_y = tmx_bool(reading, node, "repeaty", false);
    if (group) {
        join_group(&layer, group);
    }
    if (kind == TMX_OBJECT_LAYER) {
        tmx_read_objects(reading, node, &layer);
    } else if (kind == TMX_IMAGE_LAYER) {
        layer.image = tmx_read_image(reading, node);
    }
    return layer;
}
