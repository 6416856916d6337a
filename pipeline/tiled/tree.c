#include "tiled/tree.h"

#include "tiled/bounds.h"

TmxNode *tmx_add_node(Arena *arena, TmxNode *parent, const char *name, int line)
{
    TmxNode *node = NEW(arena, TmxNode);
    *node = (TmxNode){.name = name, .line = line, .text = {"", 0}};
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
        parent->last_child = node;
    }
    return node;
}

const char *tmx_attribute(const TmxNode *node, const char *name)
{
    for (size_t i = 0; i < node->attributes.count; i++) {
        const TmxAttribute *attribute = &node->attributes.items[i];
        if (attribute->name[0] == name[0] && strcmp(attribute->name, name) == 0) {
            return attribute->value;
        }
    }
    return NULL;
}

static const TmxNode *first_named(const TmxNode *node, const char *name)
{
    while (node && !tmx_node_is(node, name)) {
        node = node->next;
    }
    return node;
}

const TmxNode *tmx_child(const TmxNode *node, const char *name)
{
    return first_named(node->first_child, name);
}

const TmxNode *tmx_next(const TmxNode *node)
{
    return first_named(node->next, node->name);
}

size_t tmx_count_children(const TmxNode *node, const char *name)
{
    size_t count = 0;
    for (const TmxNode *child = tmx_child(node, name); child; child = tmx_next(child)) {
        count++;
    }
    return count;
}

bool tmx_refuse_nesting(Log *log, Source source)
{
    return log_error(log, source,
                     "this is nested more than %d deep; use fewer groups within groups, or "
                     "classes within classes",
                     TMX_MAX_NESTING);
}

bool tmx_refuse_elements(Log *log, Source source)
{
    return log_error(log, source, "a file can have at most %d elements and values; split this one",
                     TMX_MAX_ELEMENTS);
}
