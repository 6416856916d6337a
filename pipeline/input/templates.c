#include "input/templates.h"

#include "input/style_list.h"
#include "manifest/typed_text.h"

// As many as there are different ones, turned and fixed. It also keeps the weights' sum in an int.
enum { MOST_TEMPLATES = 1024 };

static bool parse_template(Log *log, Source source, Slice rest, Template *template)
{
    for (int y = 0; y < TEMPLATE_SIDE; y++) {
        const char *row = text_lower(log->arena, slice_word(&rest, " \t"));
        if (strlen(row) != TEMPLATE_SIDE || row[strspn(row, "x._")]) {
            return log_error(log, source,
                             "row %d cannot be '%.*s': a template is three rows of three, with "
                             "x for wall and . for floor, as in 'xx. ... .xx'",
                             y + 1, QUOTED(slice_of(row)));
        }
        for (int x = 0; x < TEMPLATE_SIDE; x++) {
            template->is_wall[y][x] = row[x] == 'x';
        }
    }
    rest = slice_trim(rest);
    template->fixed = text_equal(text_lower(log->arena, rest), "fixed");
    return template->fixed || !rest.length ||
           log_error(log, source, "only 'fixed' can follow the three rows, not '%.*s'",
                     QUOTED(rest));
}

const Templates *templates_parse(Log *log, const char *file, Slice text)
{
    size_t errors = log->errors;
    Lines lines;
    if (!lines_open(log, file, text, &lines)) {
        return NULL;
    }
    Templates *templates = NEW(log->arena, Templates);
    int total = 0;
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line);) {
        if (templates->count == MOST_TEMPLATES) {
            log_error(log, lines.source, "there are more than the limit of %d templates",
                      MOST_TEMPLATES);
            break;
        }
        line = without_comment(line);
        Template template = {.weight = style_list_weight(log, lines.source, &line)};
        if (parse_template(log, lines.source, line, &template) && template.weight) {
            total += template.weight;
            template.weight_through = total;
            PUSH(log->arena, *templates, template);
        }
    }
    if (!total && log->errors == errors) {
        log_error(log, (Source){file, 1}, "the style has no template");
    }
    return log->errors == errors ? templates : NULL;
}

const char *template_text(Arena *arena, const Template *template)
{
    Buffer text = {.arena = arena};
    for (int y = 0; y < TEMPLATE_SIDE; y++) {
        buffer_add_text(&text, y ? " " : "");
        for (int x = 0; x < TEMPLATE_SIDE; x++) {
            buffer_add_text(&text, template->is_wall[y][x] ? "x" : ".");
        }
    }
    buffer_add_text(&text, template->fixed ? " fixed" : "");
    return buffer_string(&text);
}
