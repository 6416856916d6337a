// JSON to a tree, through Jansson. All that sets Tiled's JSON apart from its XML is undone here.
#include "core/json.h"
#include "tiled/json_outline.h"
#include "tiled/tree.h"

#include <errno.h>

typedef struct {
    Log *log;
    Arena *arena;
    const char *file;
    const JsonMark *next_mark; // every object, array and null must take one, in order
    bool failed;
} Walk;

typedef struct {
    const char *json, *xml;
} Renaming;

// An array, and the element that each of its objects is.
static const Renaming LISTS[] = {
    {"properties", "property"},
    {"objects", "object"},
    {"layers", "layer"},
    {"tiles", "tile"},
    {"tilesets", "tileset"},
    {"chunks", "chunk"},
    {"animation", "frame"},
    {"wangsets", "wangset"},
    {"wangtiles", "wangtile"},
    {"colors", "wangcolor"},
    {"edgecolors", "wangedgecolor"},
    {"cornercolors", "wangcornercolor"},
    {"terrains", "terrain"},
    {"polygon", "vertex"},
    {"polyline", "vertex"},
    {NULL, NULL},
};

static const Renaming LAYER_TYPES[] = {
    {"tilelayer", "layer"},
    {"objectgroup", "objectgroup"},
    {"imagelayer", "imagelayer"},
    {"group", "group"},
    {NULL, NULL},
};

static const Renaming IMAGE_KEYS[] = {
    {"image", "source"},
    {"imagewidth", "width"},
    {"imageheight", "height"},
    {"transparentcolor", "trans"},
    {NULL, NULL},
};

static void add_members(Walk *walk, TmxNode *node, json_t *object);

static const char *renamed(const Renaming *names, const char *json)
{
    while (names->json && (names->json[0] != json[0] || strcmp(names->json, json) != 0)) {
        names++;
    }
    return names->xml;
}

static void refuse(Walk *walk, int line, const char *key)
{
    if (!walk->failed) {
        log_error(walk->log, (Source){walk->file, line},
                  "'%.*s' is not as Tiled 1.2 or later writes it; open the file in Tiled and "
                  "save it again",
                  QUOTED(slice_of(key)));
    }
    walk->failed = true;
}

static void set(Walk *walk, TmxNode *node, const char *name, const char *value)
{
    PUSH(walk->arena, node->attributes, (TmxAttribute){name, value});
}

static const char *scalar_text(Walk *walk, const json_t *value)
{
    if (json_is_null(value)) {
        return text_copy(walk->arena, walk->next_mark++->text);
    }
    if (json_is_boolean(value)) {
        return json_is_true(value) ? "true" : "false";
    }
    return json_string_value(value);
}

static void skip(Walk *walk, json_t *value)
{
    walk->next_mark += json_is_object(value) || json_is_array(value) || json_is_null(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        skip(walk, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        skip(walk, json_object_iter_value(at));
    }
}

static TmxNode *add_object(Walk *walk, TmxNode *parent, const char *name, json_t *object)
{
    TmxNode *node = tmx_add_node(walk->arena, parent, name, walk->next_mark++->line);
    add_members(walk, node, object);
    return node;
}

static void add_list(Walk *walk, TmxNode *parent, const char *key, const char *name, json_t *array)
{
    if (!json_is_array(array) || walk->next_mark->text.length) {
        refuse(walk, parent->line, key);
        return;
    }
    int line = walk->next_mark++->line;
    bool are_layers = strcmp(key, "layers") == 0;
    for (size_t i = 0; i < json_array_size(array) && !walk->failed; i++) {
        json_t *item = json_array_get(array, i);
        const char *element = are_layers ? renamed(LAYER_TYPES, json_text(item, "type")) : name;
        if (json_is_object(item) && element) {
            add_object(walk, parent, element, item);
        } else {
            refuse(walk, line, key);
        }
    }
}

static const char *type_of_member(const Walk *walk, const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "class";
    case JSON_ARRAY:
        return "list";
    case JSON_NULL:
        return slice_to_int(walk->next_mark->text, &(int64_t){0}) ? "int" : "float";
    default:
        return json_is_boolean(value) ? "bool" : "string";
    }
}

static void add_value(Walk *walk, TmxNode *property, json_t *value)
{
    if (json_is_array(value)) {
        add_list(walk, property, "value", "item", value);
    } else if (!json_is_object(value)) {
        set(walk, property, "value", scalar_text(walk, value));
    } else {
        int line = walk->next_mark++->line;
        for (void *at = json_object_iter(value); at && !walk->failed;
             at = json_object_iter_next(value, at)) {
            TmxNode *member = tmx_add_node(walk->arena, property, "property", line);
            set(walk, member, "name", json_object_iter_key(at));
            set(walk, member, "type", type_of_member(walk, json_object_iter_value(at)));
            add_value(walk, member, json_object_iter_value(at));
        }
    }
}

// Tile data, or a `wangid` or `terrain`: XML has each of them as numbers between commas.
static void add_numbers(Walk *walk, TmxNode *node, const char *key, json_t *array)
{
    JsonMark mark = *walk->next_mark;
    skip(walk, array);
    bool is_data = strcmp(key, "data") == 0;
    if (is_data && json_array_size(array)) {
        refuse(walk, mark.line, key);
    } else if (is_data) {
        node->text = mark.text;
    } else {
        set(walk, node, key, text_copy(walk->arena, mark.text));
    }
}

static void add_scalar(Walk *walk, TmxNode *node, const char *key, const json_t *value)
{
    const char *text = scalar_text(walk, value);
    if (strcmp(key, "data") == 0 || strcmp(key, "text") == 0) {
        node->text = slice_of(text);
    } else if (json_is_true(value) && (strcmp(key, "point") == 0 || strcmp(key, "ellipse") == 0 ||
                                       strcmp(key, "capsule") == 0)) {
        tmx_add_node(walk->arena, node, key, node->line);
    } else {
        set(walk, node, key, text);
    }
}

static void add_member(Walk *walk, TmxNode *node, const char *key, json_t *value)
{
    const char *element = renamed(LISTS, key);
    if (strcmp(key, "value") == 0) {
        add_value(walk, node, value);
    } else if (element) {
        bool is_outline = strcmp(element, "vertex") == 0;
        TmxNode *parent = is_outline ? tmx_add_node(walk->arena, node, key, node->line) : node;
        add_list(walk, parent, key, element, value);
    } else if (json_is_object(value)) {
        add_object(walk, node, key, value);
    } else if (json_is_array(value)) {
        add_numbers(walk, node, key, value);
    } else {
        add_scalar(walk, node, key, value);
    }
}

static void add_image(Walk *walk, TmxNode *owner)
{
    TmxNode *image = tmx_add_node(walk->arena, owner, "image", owner->line);
    for (const Renaming *key = IMAGE_KEYS; key->json; key++) {
        const char *value = tmx_attribute(owner, key->json);
        if (value) {
            set(walk, image, key->xml, value);
        }
    }
}

static void add_members(Walk *walk, TmxNode *node, json_t *object)
{
    node->attributes.capacity = json_object_size(object);
    node->attributes.items = NEW_ARRAY(walk->arena, TmxAttribute, node->attributes.capacity);
    for (void *at = json_object_iter(object); at && !walk->failed;
         at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        if (json_is_null(value) && !walk->next_mark->text.length) {
            skip(walk, value); // a null in the file too
        } else {
            add_member(walk, node, key, value);
        }
    }
    if (tmx_attribute(node, "image")) {
        add_image(walk, node);
    }
}

// Some exporters leave `type` out.
static const char *root_name(const json_t *root)
{
    if (*json_text(root, "type")) {
        return json_text(root, "type");
    }
    if (json_object_get(root, "layers")) {
        return "map";
    }
    return json_object_get(root, "tilewidth") ? "tileset" : "";
}

TmxNode *tmx_tree_of_json(Log *log, Arena *arena, const char *file, Slice content)
{
    JsonOutline outline;
    if (!json_outline(log, arena, file, content, &outline)) {
        return NULL;
    }
    json_t **root = json_holder(arena);
    json_error_t error;
    // Jansson may read on after a failed allocation, or blame the text. A repeated key would put
    // its values out of step with the marks.
    errno = 0;
    *root = json_loadb(outline.text.bytes, outline.text.length, JSON_REJECT_DUPLICATES, &error);
    if (errno == ENOMEM) {
        arena_exhausted(arena);
    }
    if (!*root) {
        log_error(log, (Source){file, error.line},
                  "this is not valid JSON: %s; mend it here and keep it in UTF-8, or save it "
                  "again in Tiled",
                  text_ascii(arena, error.text));
        return NULL;
    }
    Walk walk = {log, arena, file, outline.marks.items, false};
    TmxNode *node = add_object(&walk, NULL, root_name(*root), *root);
    return walk.failed ? NULL : node;
}
