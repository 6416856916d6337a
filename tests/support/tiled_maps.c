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

static json_t *item_named(json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (text_equal(json_text(json_array_get(list, i), "name"), name)) {
            return json_array_get(list, i);
        }
    }
    return NULL;
}

json_t *json_layer(json_t *map, const char *name)
{
    json_t *layer = item_named(json_object_get(map, "layers"), name);
    CHECK(layer);
    return layer;
}

json_t *json_property(json_t *owner, const char *name)
{
    return item_named(json_object_get(owner, "properties"), name);
}

json_t *json_object_with(json_t *map, const char *layer, const char *name, const char *value)
{
    json_t *objects = json_object_get(json_layer(map, layer), "objects");
    json_t *wanted = json_array_get(parse_json(FORMAT("[%s]", value)), 0);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        if (json_equal(json_object_get(json_property(object, name), "value"), wanted)) {
            return object;
        }
    }
    FAIL("no object of %s has %s = %s", layer, name, value);
}

Point json_square(json_t *object)
{
    return (Point){json_int(json_property(object, "square_x"), "value"),
                   json_int(json_property(object, "square_y"), "value")};
}

void drag_object(json_t *map, json_t *object, Point to)
{
    json_int_t side = json_int(map, "tilewidth");
    json_object_set_new(object, "x", json_integer(to.x * side));
    json_object_set_new(object, "y", json_integer((to.y + 1) * side));
}

void remove_object(json_t *map, const char *layer, json_t *object)
{
    json_t *objects = json_object_get(json_layer(map, layer), "objects");
    size_t place = 0;
    while (place < json_array_size(objects) && json_array_get(objects, place) != object) {
        place++;
    }
    CHECK(json_array_remove(objects, place) == 0);
}

void set_tile(json_t *map, const char *layer, Point at, int gid)
{
    int square = at.y * json_int(map, "width") + at.x;
    CHECK(json_array_set_new(json_object_get(json_layer(map, layer), "data"), (size_t)square,
                             json_integer(gid)) == 0);
}

void write_json(const char *path, const json_t *value)
{
    Buffer text = {.arena = test_arena};
    buffer_add_json(&text, json_deep_copy(value), JSON_COMPACT);
    write_bytes(path, buffer_slice(&text));
}
