// XML to a tree, through expat.
#include "tiled/bounds.h"
#include "tiled/tree.h"

#include <expat.h>

typedef enum { GOING, NO_MEMORY, HAS_ENTITY, TOO_DEEP, TOO_MANY } Outcome;

typedef struct {
    TmxNode *node; // for an element that makes no node, the one round it
    bool keeps_text;
    Buffer text;
    size_t squares; // <tile> elements so far, if this is tile data
} OpenElement;

typedef struct {
    Arena *arena;
    XML_Parser parser;
    Outcome outcome;
    int stopped_at;
    TmxNode *root;
    OpenElement open[TMX_MAX_NESTING];
    size_t depth, elements;
    // What the handler that is running was given
    const char *name, **attributes;
    Slice text;
} Parse;

static const char *const WRAPPERS[] = {"properties", "wangsets", "terraintypes", "animation", NULL};
static const char *const TEXT_HOLDERS[] = {"property", "item", "data", "chunk", "text", NULL};

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static int current_line(const Parse *parse)
{
    return (int)XML_GetCurrentLineNumber(parse->parser);
}

static void stop(Parse *parse, Outcome outcome)
{
    if (parse->outcome == GOING) {
        parse->outcome = outcome;
        parse->stopped_at = current_line(parse);
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

// A failed allocation must not jump over expat, which could then not be freed safely.
static void guarded(Parse *parse, void (*work)(void *parse))
{
    if (parse->outcome == GOING && !arena_guard(parse->arena, work, parse)) {
        stop(parse, NO_MEMORY);
    }
}

// Tile data with an element for each square becomes CSV, which takes far less room than nodes.
static void add_square(OpenElement *data, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0) {
        attributes += 2;
    }
    if (data->squares++) {
        buffer_add_char(&data->text, ',');
    }
    buffer_add_text(&data->text, *attributes ? attributes[1] : "0");
}

static size_t count_attributes(const Parse *parse)
{
    return (size_t)XML_GetSpecifiedAttributeCount(parse->parser) / 2;
}

// False if it is one too many.
static bool count_element(Parse *parse)
{
    parse->elements += 1 + count_attributes(parse);
    return parse->elements <= TMX_MAX_ELEMENTS;
}

static TmxNode *add_element(Parse *parse, TmxNode *parent)
{
    Arena *arena = parse->arena;
    TmxNode *node =
        tmx_add_node(arena, parent, text_copy(arena, slice_of(parse->name)), current_line(parse));
    size_t count = count_attributes(parse);
    node->attributes.items = NEW_ARRAY(arena, TmxAttribute, count);
    node->attributes.count = node->attributes.capacity = count;
    for (size_t i = 0; i < count; i++) {
        node->attributes.items[i] =
            (TmxAttribute){text_copy(arena, slice_of(parse->attributes[2 * i])),
                           text_copy(arena, slice_of(parse->attributes[2 * i + 1]))};
    }
    return node;
}

static void open_element(void *context)
{
    Parse *parse = context;
    OpenElement *outer = parse->depth ? &parse->open[parse->depth - 1] : NULL;
    OpenElement element = {.node = outer ? outer->node : NULL, .text.arena = parse->arena};
    if (outer && outer->keeps_text && strcmp(parse->name, "tile") == 0) {
        add_square(outer, parse->attributes);
    } else if (!count_element(parse)) {
        stop(parse, TOO_MANY);
    } else if (!outer) {
        element.node = parse->root = add_element(parse, NULL);
    } else if (!is_among(parse->name, WRAPPERS)) {
        element.node = add_element(parse, outer->node);
        element.keeps_text = is_among(parse->name, TEXT_HOLDERS);
    }
    parse->open[parse->depth++] = element;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Parse *parse = context;
    if (parse->depth == TMX_MAX_NESTING) {
        stop(parse, TOO_DEEP);
    }
    parse->name = name;
    parse->attributes = attributes;
    guarded(parse, open_element);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    Parse *parse = context;
    if (parse->outcome == GOING) {
        const OpenElement *element = &parse->open[--parse->depth];
        if (element->keeps_text) {
            element->node->text = buffer_slice(&element->text);
        }
    }
}

static void add_text(void *context)
{
    Parse *parse = context;
    buffer_add(&parse->open[parse->depth - 1].text, parse->text);
}

static void on_text(void *context, const char *bytes, int length)
{
    Parse *parse = context;
    if (parse->depth && parse->open[parse->depth - 1].keeps_text) {
        parse->text = (Slice){bytes, (size_t)length};
        guarded(parse, add_text);
    }
}

// Entities can only be declared between a DOCTYPE's brackets, since no outside DTD is fetched.
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations) {
        stop(context, HAS_ENTITY);
    }
}

static void on_unknown_entity(void *context, const char *name, int is_parameter)
{
    (void)name, (void)is_parameter;
    stop(context, HAS_ENTITY);
}

static void release_parser(void *owned)
{
    XML_ParserFree(((Parse *)owned)->parser);
}

static bool refuse(Log *log, const Parse *parse, const char *file)
{
    enum XML_Error error = XML_GetErrorCode(parse->parser);
    if (parse->outcome == NO_MEMORY || error == XML_ERROR_NO_MEMORY) {
        arena_exhausted(parse->arena);
    }
    Source source = {file, parse->stopped_at};
    switch (parse->outcome) {
    case HAS_ENTITY:
        return log_error(log, source,
                         "XML entities and other declarations are not read; remove the DOCTYPE, "
                         "or save the file again in Tiled");
    case TOO_DEEP:
        return tmx_refuse_nesting(log, source);
    case TOO_MANY:
        return tmx_refuse_elements(log, source);
    default:
        return log_error(log, (Source){file, current_line(parse)},
                         "this is not valid XML: %s; mend it here and keep it in UTF-8, or "
                         "save it again in Tiled",
                         XML_ErrorString(error));
    }
}

TmxNode *tmx_tree_of_xml(Log *log, Arena *arena, const char *file, Slice content)
{
    Parse *parse = arena_own(arena, sizeof *parse, release_parser);
    parse->arena = arena;
    parse->parser = XML_ParserCreate(NULL);
    if (!parse->parser) {
        arena_exhausted(arena);
    }
    XML_SetUserData(parse->parser, parse);
    XML_SetElementHandler(parse->parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse->parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse->parser, on_doctype);
    XML_SetSkippedEntityHandler(parse->parser, on_unknown_entity);
    if (XML_Parse(parse->parser, content.bytes, (int)content.length, XML_TRUE) != XML_STATUS_OK) {
        refuse(log, parse, file);
        return NULL;
    }
    return parse->root;
}
