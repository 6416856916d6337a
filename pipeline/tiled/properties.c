// Custom properties, and their inheritance.
#include "tiled/reading.h"

#include <inttypes.h>
#include <stdlib.h>

static TmxProperties read_children(TmxReading *reading, const TmxNode *owner, const char *name);

static bool spend_properties(TmxReading *reading, Source source, size_t count)
{
    return tmx_spend(reading, source, &reading->properties, count, TMX_MAX_PROPERTIES,
                     "properties, counting inherited ones");
}

static bool read_whole_number(TmxReading *reading, TmxProperty *property)
{
    const char *text = property->text;
    if (!tmx_parse_int(text, &property->number)) {
        return false;
    }
    if ((text[0] < '1' || text[0] > '9') && text[1]) {
        property->text = text_format(reading->arena, "%" PRId64, property->number);
    }
    return true;
}

// False if the text is no value of the property's type.
static bool read_value(TmxReading *reading, const TmxNode *node, TmxProperty *property)
{
    bool truth;
    switch (property->type) {
    case TMX_INT:
    case TMX_OBJECT:
        return read_whole_number(reading, property);
    case TMX_FLOAT:
        return decimal_parse(slice_of(property->text), &property->number);
    case TMX_BOOL:
        if (!tmx_parse_bool(property->text, &truth)) {
            return false;
        }
        property->number = truth;
        property->text = truth ? "true" : "false";
        return true;
    case TMX_FILE:
        property->path = tmx_resolve(reading, property->text);
        if (*property->text && reading->reader->follow_property) {
            property->path = reading->reader->follow_property(reading->reader->context, property);
        }
        return true;
    case TMX_CLASS:
        property->members = tmx_read_properties(reading, node);
        return !*property->text;
    case TMX_LIST:
        property->members = read_children(reading, node, "item");
        return !*property->text;
    default:
        return true;
    }
}

static TmxProperty read_property(TmxReading *reading, const TmxNode *node)
{
    TmxProperty property = {.source = tmx_source(reading, node)};
    property.name = tmx_string(reading, node, "name", "");
    property.type = (TmxType)tmx_choice(reading, node, "type", TMX_TYPE_NAMES);
    property.custom_type = tmx_string(reading, node, "propertytype", "");
    property.text = tmx_string(reading, node, "value", "");
    bool has_members = property.type == TMX_CLASS || property.type == TMX_LIST;
    if (!has_members && (tmx_child(node, "property") || tmx_child(node, "item"))) {
        tmx_fail(reading, property.source,
                 "the property '%.*s' has members, but is no class or list; add it again in Tiled",
                 QUOTED(slice_of(property.name)));
    }
    if (!has_members && !tmx_attribute(node, "value")) {
        property.text = text_copy(reading->arena, node->text);
    }
    if (!read_value(reading, node, &property)) {
        tmx_fail(reading, property.source,
                 "the property '%.*s' is '%.*s', which is no %s; set its value or type in Tiled",
                 QUOTED(slice_of(property.name)), QUOTED(slice_of(property.text)),
                 TMX_TYPE_NAMES[property.type]);
    }
    return property;
}

static TmxProperties read_children(TmxReading *reading, const TmxNode *owner, const char *name)
{
    TmxProperties properties = {0};
    size_t count = tmx_count_children(owner, name);
    if (count && spend_properties(reading, tmx_source(reading, owner), count)) {
        TMX_RESERVE(reading->arena, properties, count);
        for (const TmxNode *node = NULL; tmx_each(reading, owner, name, &node);) {
            properties.items[properties.count++] = read_property(reading, node);
        }
    }
    return properties;
}

static int compare_properties(const void *one, const void *other)
{
    const TmxProperty *a = one, *b = other;
    int order = strcmp(a->name, b->name);
    return order ? order : a->source.line - b->source.line;
}

TmxProperties tmx_read_properties(TmxReading *reading, const TmxNode *owner)
{
    TmxProperties properties = read_children(reading, owner, "property");
    if (properties.count > 1) {
        qsort(properties.items, properties.count, sizeof(TmxProperty), compare_properties);
    }
    for (size_t i = 1; i < properties.count; i++) {
        const TmxProperty *property = &properties.items[i];
        if (strcmp(property->name, properties.items[i - 1].name) == 0) {
            tmx_fail(reading, property->source, "the property '%.*s' is given twice; remove one",
                     QUOTED(slice_of(property->name)));
        }
    }
    return properties;
}

TmxProperties tmx_inherit(TmxReading *reading, Source source, TmxProperties own,
                          TmxProperties inherited)
{
    if (!own.count || !inherited.count) {
        return own.count ? own : inherited;
    }
    if (!spend_properties(reading, source, inherited.count)) {
        return own;
    }
    TmxProperties all = {0};
    TMX_RESERVE(reading->arena, all, own.count + inherited.count);
    size_t next = 0;
    for (size_t i = 0; i < inherited.count; i++) {
        int order = 1;
        while (next < own.count && order != 0 &&
               (order = strcmp(own.items[next].name, inherited.items[i].name)) <= 0) {
            all.items[all.count++] = own.items[next++];
        }
        if (order != 0) {
            all.items[all.count++] = inherited.items[i];
        }
    }
    while (next < own.count) {
        all.items[all.count++] = own.items[next++];
    }
    return all;
}
