#include "tiled/json_outline.h"

#include "tiled/bounds.h"
#include "tiled/tree.h"

typedef struct {
    Arena *arena;
    JsonOutline *outline;
    const char *at, *end;
    const char *copied; // the text before this is in `kept`
    Buffer kept;
    int line, depth, values;
} Scan;

static void add_mark(Scan *scan, const char *start, const char *end)
{
    PUSH(scan->arena, scan->outline->marks, (JsonMark){scan->line, {start, (size_t)(end - start)}});
}

static void keep_up_to(Scan *scan, const char *end)
{
    buffer_add(&scan->kept, (Slice){scan->copied, (size_t)(end - scan->copied)});
    scan->copied = end;
}

static void skip_string(Scan *scan)
{
    const char *at = scan->at;
    while (at < scan->end && *at != '"') {
        at += *at == '\\' && at + 1 < scan->end ? 2 : 1;
    }
    scan->at = at < scan->end ? at + 1 : at;
}

static void scan_number(Scan *scan)
{
    const char *start = scan->at - 1;
    while (scan->at < scan->end &&
           (is_digit(*scan->at) || (*scan->at && strchr(".eE+-", *scan->at)))) {
        scan->at++;
    }
    add_mark(scan, start, scan->at);
    keep_up_to(scan, start);
    buffer_add_text(&scan->kept, "null");
    scan->copied = scan->at;
}

static void scan_array(Scan *scan)
{
    const char *end = scan->at;
    int line_ends = 0;
    bool has_digit = false;
    for (; end < scan->end; end++) {
        if (is_digit(*end)) {
            has_digit = true;
        } else if (*end == '\n') {
            line_ends++;
        } else if (*end != ',' && *end != '-' && !is_blank(*end)) {
            break;
        }
    }
    if (!has_digit || end == scan->end || *end != ']') {
        add_mark(scan, scan->at, scan->at);
        return;
    }
    add_mark(scan, scan->at, end);
    keep_up_to(scan, scan->at);
    for (int i = 0; i < line_ends; i++) {
        buffer_add_char(&scan->kept, '\n');
    }
    scan->line += line_ends;
    scan->copied = scan->at = end;
}

static void scan_token(Scan *scan)
{
    char first = *scan->at++;
    scan->values += first == ',' || first == '{' || first == '[';
    if (first == '"') {
        skip_string(scan);
    } else if (first == '\n') {
        scan->line++;
    } else if (first == '{') {
        scan->depth++;
        add_mark(scan, scan->at, scan->at);
    } else if (first == '[') {
        scan->depth++;
        scan_array(scan);
    } else if (first == '}' || first == ']') {
        scan->depth--;
    } else if (first == '-' || is_digit(first)) {
        scan_number(scan);
    } else if (first == 'n') {
        add_mark(scan, scan->at, scan->at);
    }
}

bool json_outline(Log *log, Arena *arena, const char *file, Slice text, JsonOutline *outline)
{
    *outline = (JsonOutline){0};
    Scan scan = {.arena = arena,
                 .outline = outline,
                 .at = text.bytes,
                 .end = text.bytes + text.length,
                 .copied = text.bytes,
                 .kept.arena = arena,
                 .line = 1};
    buffer_reserve(&scan.kept, text.length);
    while (scan.at < scan.end) {
        scan_token(&scan);
        if (scan.depth > TMX_MAX_NESTING) {
            return tmx_refuse_nesting(log, (Source){file, scan.line});
        }
        if (scan.values > TMX_MAX_ELEMENTS || outline->marks.count > TMX_MAX_ELEMENTS) {
            return tmx_refuse_elements(log, (Source){file, scan.line});
        }
    }
    keep_up_to(&scan, scan.end);
    outline->text = buffer_slice(&scan.kept);
    return true;
}
