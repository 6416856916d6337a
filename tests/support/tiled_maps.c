#include "tests/support/tiled_maps.h"

#include "tiled/reader.h"

static bool fetch(void *context, Arena *arena, const char *path, Slice *content)
{
    (void)context;
    (void)arena;
    *content = read_bytes(path);
    return true;
}

const TmxMap *read_tiled_map(const char *path)
{
    const TmxMap *map = tmx_read_map(&(TmxReader){.log = test_log, .fetch = fetch}, path);
    if (!map) {
        FAIL("%s", take_messages());
    }
    return map;
}

const TmxLayer *layer_named(const TmxMap *map, const char *name)
{
    const TmxLayer *layer = tmx_layer(map->layers, name);
    if (!layer) {
        FAIL("%s has no layer '%s'", map->path, name);
    }
    return layer;
}

TmxObjects objects_with_role(const TmxMap *map, const char *role)
{
    TmxObjects objects = {0};
    for (size_t i = 0; i < map->layers.count; i++) {
        const TmxLayer *layer = &map->layers.items[i];
        for (size_t n = 0; n < layer->objects.count; n++) {
            const TmxProperty *own = tmx_property(layer->objects.items[n].properties, "role");
            if (text_equal(own ? own->text : NULL, role)) {
                PUSH(test_arena, objects, layer->objects.items[n]);
            }
        }
    }
    return objects;
}

const char *typed_value(TmxProperties properties, const char *name)
{
    const TmxProperty *property = tmx_property(properties, name);
    return property ? FORMAT("%s %s", TMX_TYPE_NAMES[property->type], property->text) : "none";
}

Point point_property(TmxProperties properties, const char *name)
{
    const TmxProperty *x = tmx_property(properties, FORMAT("%s_x", name));
    const TmxProperty *y = tmx_property(properties, FORMAT("%s_y", name));
    CHECK(x && y);
    return (Point){(int)x->number, (int)y->number};
}
