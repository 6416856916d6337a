#include "input/ornaments.h"

#include "input/style_fitting.h"
#include "input/style_list.h"
#include "manifest/typed_text.h"

const StyleKind ORNAMENT_ENTRY_KINDS[SITUATIONS] = {
    [SITUATION_WALL1] = STYLE_WALL,
    [SITUATION_WALL2] = STYLE_WALL,
    [SITUATION_WALL3] = STYLE_WALL,
    [SITUATION_END] = STYLE_ORNAMENT,
    [SITUATION_OUTER_CORNER] = STYLE_ORNAMENT,
    [SITUATION_INNER_CORNER] = STYLE_ORNAMENT,
    [SITUATION_BRANCHING] = STYLE_ORNAMENT,
    [SITUATION_OPENING] = STYLE_ORNAMENT,
    [SITUATION_PORTAL] = STYLE_ORNAMENT,
    [SITUATION_COLUMN] = STYLE_WALL,
    [SITUATION_PYRAMID] = STYLE_ORNAMENT,
    [SITUATION_FOUNTAIN] = STYLE_WALL,
    [SITUATION_MANDALA] = STYLE_FLOOR,
    [SITUATION_MASONRY] = STYLE_KINDS,
    [SITUATION_DOUBLING] = STYLE_KINDS,
    [SITUATION_LONE_COLUMN] = STYLE_KINDS,
    [SITUATION_COLONNADE] = STYLE_KINDS,
};

// A rule as it is read.
typedef struct {
    Source source; // of its heading; line 0 until that is met
    int percent;
    Candidates candidates;
} Draft;

static Situation situation_named(Log *log, Source source, Slice typed)
{
    const char *name = text_lower(log->arena, typed);
    Strings names = {0};
    for (int situation = 0; situation < SITUATIONS; situation++) {
        if (text_equal(name, SITUATION_NAMES[situation])) {
            return (Situation)situation;
        }
        PUSH(log->arena, names, SITUATION_NAMES[situation]);
    }
    log_error(log, source, "unknown situation '%.*s'%s", QUOTED(typed),
              text_suggestion(log->arena, name, names));
    return SITUATIONS;
}

static int parse_percent(Log *log, Source source, Situation situation, Slice text)
{
    if (!text.length) {
        return 100;
    }
    Slice number = {text.bytes, text.length - (text.bytes[text.length - 1] == '%' ? 1 : 0)};
    int64_t percent = 0;
    if (situation <= SITUATION_WALL3) {
        log_error(log, source, "%s takes no chance: every wall of the class is alike",
                  SITUATION_NAMES[situation]);
    } else if (!slice_to_int(slice_trim(number), &percent) || percent < 0 || percent > 100) {
        log_error(log, source, "a chance cannot be '%.*s': it is from 0%% to 100%%", QUOTED(text));
        percent = 0;
    }
    return (int)percent;
}

// SITUATIONS after an error.
static Situation parse_heading(Log *log, Source source, Slice line, Draft *drafts)
{
    line = without_comment(line);
    if (line.length < 2 || line.bytes[line.length - 1] != ']') {
        log_error(log, source, "a rule starts with a line such as [end] or [end 50%%]");
        return SITUATIONS;
    }
    Slice rest = {line.bytes + 1, line.length - 2};
    Situation situation = situation_named(log, source, slice_word(&rest, " \t"));
    if (situation == SITUATIONS) {
        return SITUATIONS;
    }
    if (drafts[situation].source.line) {
        log_error(log, source, "%s already has a rule, on line %d", SITUATION_NAMES[situation],
                  drafts[situation].source.line);
        return SITUATIONS;
    }
    drafts[situation].source = source;
    drafts[situation].percent = parse_percent(log, source, situation, slice_trim(rest));
    return situation;
}

static void read_drafts(Assets *assets, Lines *lines, Draft *drafts, bool with_entities)
{
    Log *log = assets->log;
    Situation current = SITUATIONS;
    bool has_heading = false;
    void *holder = NULL;
    for (Slice line; !log_is_full(log) && lines_next(lines, &line);) {
        if (line.bytes[0] == '[') {
            current = parse_heading(log, lines->source, line, drafts);
            has_heading = true;
            holder = NULL;
        } else if (!has_heading) {
            log_error(log, lines->source, "an object needs a situation above it, such as [end]");
        } else if (current != SITUATIONS && ORNAMENT_ENTRY_KINDS[current] == STYLE_KINDS) {
            log_error(log, lines->source, "%s takes no objects, only a chance: [%s 50%%]",
                      SITUATION_NAMES[current], SITUATION_NAMES[current]);
        } else if (current != SITUATIONS && with_entities) {
            style_list_line(assets, lines->source, line, &holder, &drafts[current].candidates);
        }
    }
    if (!has_heading) {
        log_error(log, (Source){lines->source.file, 1}, "the style has no rule");
    }
}

static bool has_weight(Candidates candidates)
{
    for (size_t i = 0; i < candidates.count; i++) {
        if (candidates.items[i].weight) {
            return true;
        }
    }
    return false;
}

const Ornaments *ornaments_parse(Assets *assets, const char *name, const char *file, Slice text,
                                 bool with_entities)
{
    Log *log = assets->log;
    size_t errors = log->errors;
    Lines lines;
    if (!lines_open(log, file, text, &lines)) {
        return NULL;
    }
    Draft drafts[SITUATIONS] = {0};
    read_drafts(assets, &lines, drafts, with_entities);
    Ornaments *ornaments = NEW(log->arena, Ornaments);
    ornaments->lacks_entities = !with_entities;
    for (int situation = 0; situation < SITUATIONS; situation++) {
        const Draft *draft = &drafts[situation];
        Rule *rule = &ornaments->rules[situation];
        rule->percent = draft->percent;
        if (has_weight(draft->candidates)) {
            rule->style = style_make(assets, ORNAMENT_ENTRY_KINDS[situation], name, file,
                                     draft->candidates, true);
        } else if (with_entities && draft->source.line &&
                   ORNAMENT_ENTRY_KINDS[situation] != STYLE_KINDS) {
            log_error(log, draft->source, "%s lists no object", SITUATION_NAMES[situation]);
        }
    }
    log_sort(log, file);
    return log->errors == errors ? ornaments : NULL;
}
