// A Tiled file as a tree of elements, which has the same shape for both syntaxes: that of TMX,
// without the elements that only wrap a list, such as <properties>.
#pragma once

#include "core/log.h"

typedef struct {
    const char *name, *value;
} TmxAttribute;

typedef struct TmxNode TmxNode;
struct TmxNode {
    const char *name;
    int line;
    LIST(TmxAttribute) attributes;
    Slice text; // tile data, a text object's words, or a string of several lines
    TmxNode *first_child, *last_child, *next;
};

// The root, or NULL after an error. It lies in `arena`, and may point into `content`.
TmxNode *tmx_tree_of_xml(Log *log, Arena *arena, const char *file, Slice content);
TmxNode *tmx_tree_of_json(Log *log, Arena *arena, const char *file, Slice content);

// `parent` may be NULL. The tree keeps `name` itself.
TmxNode *tmx_add_node(Arena *arena, TmxNode *parent, const char *name, int line);

static inline bool tmx_node_is(const TmxNode *node, const char *name)
{
    return node->name[0] == name[0] && strcmp(node->name, name) == 0;
}

// These give NULL if there is none.
const char *tmx_attribute(const TmxNode *node, const char *name);
const TmxNode *tmx_child(const TmxNode *node, const char *name);
// The next of the same name and parent.
const TmxNode *tmx_next(const TmxNode *node);

size_t tmx_count_children(const TmxNode *node, const char *name);

// These two refuse a file alike in either syntax, and give false.
bool tmx_refuse_nesting(Log *log, Source source);
bool tmx_refuse_elements(Log *log, Source source);
