#include "input/style_list.h"

#include "input/placement.h"
#include "manifest/typed_text.h"

enum { HEAVIEST = 1000000 };

bool style_list_field(Log *log, Source source, Slice *rest, Field *field)
{
    *rest = slice_trim(*rest);
    if (!rest->length || rest->bytes[0] == '#') {
        return false;
    }
    Slice key = slice_word(rest, " \t=");
    *rest = slice_trim(*rest);
    if (rest->length < 2 || rest->bytes[0] != '=') {
        int64_t weight;
        return log_error(log, source, "'%.*s' is not a field: %s", QUOTED(key),
                         slice_to_int(key, &weight)
                             ? "a weight comes before the name"
                             : "write key=value, with quotes round a value that has blanks");
    }
    bool stands_apart = is_blank(rest->bytes[1]);
    *rest = slice_trim(slice_from(*rest, 1));
    if (!check_no_curly_quote(log, source, *rest)) {
        return false;
    }
    Slice value;
    if (rest->bytes[0] == '"') {
        const char *closing = memchr(rest->bytes + 1, '"', rest->length - 1);
        if (!closing) {
            return log_error(log, source, "the quote is never closed");
        }
        value = (Slice){rest->bytes + 1, (size_t)(closing - rest->bytes) - 1};
        *rest = slice_from(*rest, value.length + 2);
    } else {
        value = slice_word(rest, " \t");
        if (stands_apart && (value.bytes[0] == '#' || memchr(value.bytes, '=', value.length))) {
            return log_error(log, source, "%.*s has no value", QUOTED(key));
        }
    }
    *field = (Field){text_copy(log->arena, key), text_copy(log->arena, value), NULL};
    return true;
}

// Gives the candidate the fields that say where it belongs. A kit exports every field, but a game
// with fields of its own knows only `value` among these.
static void take_placement(Assets *assets, Fields *fields, Candidate *candidate)
{
    Log *log = assets->log;
    size_t kept = 0;
    for (size_t i = 0; i < fields->count; i++) {
        Field field = fields->items[i];
        const char *key = text_lower(log->arena, slice_of(field.key));
        if (is_placement_key(key) && field_value(candidate->placement, key)) {
            log_error(log, candidate->source, "%s is set twice in one entry", key);
        } else if (is_placement_key(key)) {
            PUSH(log->arena, candidate->placement, (Field){.key = key, .value = field.value});
        }
        if (assets->game->kit || !is_placement_key(key) || text_equal(key, "value")) {
            fields->items[kept++] = field;
        }
    }
    fields->count = kept;
}

static Candidate parse_entry(Assets *assets, Source source, Slice rest, void *holder)
{
    Log *log = assets->log;
    Slice kind = slice_word(&rest, " \t");
    if (!kind.length || kind.bytes[0] == '#') {
        log_error(log, source, "the line names no archetype; write it as '6 orc'");
    }
    Fields fields = {0};
    for (Field field = {"", "", NULL};
         !log_is_full(log) && style_list_field(log, source, &rest, &field);) {
        PUSH(log->arena, fields, field);
    }
    Candidate candidate = {.source = source};
    if (assets->generator->reads_placement && !holder) {
        take_placement(assets, &fields, &candidate);
    }
    candidate.form = assets->reader->typed_entry(assets, source, kind, fields, holder);
    return candidate;
}

int style_list_weight(Log *log, Source source, Slice *line)
{
    if (!is_digit(line->bytes[0]) && line->bytes[0] != '-') {
        return 1;
    }
    Slice word = slice_word(line, " \t");
    int64_t weight;
    if (!slice_to_int(word, &weight) || weight < 0 || weight > HEAVIEST) {
        log_error(log, source, "a weight cannot be '%.*s': it is a whole number from 0 to %d",
                  QUOTED(word), HEAVIEST);
        return 0;
    }
    return (int)weight;
}

void style_list_line(Assets *assets, Source source, Slice line, void **holder,
                     Candidates *candidates)
{
    Log *log = assets->log;
    if (line.bytes[0] != '+') {
        int weight = style_list_weight(log, source, &line);
        Candidate candidate = parse_entry(assets, source, line, NULL);
        candidate.weight = weight;
        *holder = candidate.form;
        PUSH(log->arena, *candidates, candidate);
    } else if (*holder) {
        parse_entry(assets, source, slice_from(line, 1), *holder);
    } else {
        log_error(log, source, "a '+' line needs an entry above it to carry it");
    }
}

bool style_list_parse(Assets *assets, const char *file, Slice text, Candidates *candidates)
{
    Log *log = assets->log;
    size_t errors = log->errors;
    Lines lines;
    if (!lines_open(log, file, text, &lines)) {
        return false;
    }
    void *holder = NULL;
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line);) {
        style_list_line(assets, lines.source, line, &holder, candidates);
    }
    return log->errors == errors;
}
