#include "manifest/manifest.h"

#include "core/bounds.h"
#include "manifest/typed_text.h"

#include <strings.h>

typedef struct {
    Log *log;
    Manifest *manifest;
    Source source; // of the line being read
    Section *section;
    Scope scope;
    Section discarded; // takes the keys under a faulty header
    Table chain_lines; // by lower-case name
} Parser;

const Setting *section_get(const Section *section, KeyId key)
{
    for (size_t i = 0; i < section->settings.count; i++) {
        if (section->settings.items[i]->key == key) {
            return section->settings.items[i];
        }
    }
    return NULL;
}

void section_put(Arena *arena, Section *section, const Setting *setting)
{
    size_t at = 0;
    while (at < section->settings.count && section->settings.items[at]->key < setting->key) {
        at++;
    }
    if (!section_get(section, setting->key)) {
        PUSH(arena, section->settings, setting);
        for (size_t i = section->settings.count - 1; i > at; i--) {
            section->settings.items[i] = section->settings.items[i - 1];
        }
    }
    section->settings.items[at] = setting;
}

static ChainSection *add_chain(Parser *parser, const char *name, Source source)
{
    Manifest *manifest = parser->manifest;
    PUSH(parser->log->arena, manifest->chains,
         (ChainSection){.section.source = source, .name = name});
    return &manifest->chains.items[manifest->chains.count - 1];
}

static void add_bare_chain(Parser *parser)
{
    if (!parser->manifest->chains.count) {
        parser->manifest->bare = true;
        add_chain(parser, "main", parser->manifest->top.source);
    }
}

static void open_chain(Parser *parser, Slice name)
{
    Log *log = parser->log;
    Arena *arena = log->arena;
    Manifest *manifest = parser->manifest;
    if (manifest->bare) {
        log_error(log, parser->source,
                  "a [level] section stands above the first [chain]; move it below its chain");
        manifest->bare = false;
    }
    // Folded, since a pack may be unpacked where letter case does not tell folders apart.
    const char *folded = text_lower(arena, name);
    const int *earlier = table_get(&parser->chain_lines, slice_of(folded));
    if (!is_safe_name(name)) {
        log_error(log, parser->source, "a chain cannot be named '%.*s': use %s", QUOTED(name),
                  key_usage(arena, &KEYS[KEY_PACK]));
    } else if (earlier) {
        log_error(log, parser->source, "there is already a chain '%.*s', on line %d", QUOTED(name),
                  *earlier);
    }
    table_put(arena, &parser->chain_lines, folded,
              arena_copy(arena, &parser->source.line, sizeof(int)));
    parser->section = &add_chain(parser, text_copy(arena, name), parser->source)->section;
    parser->scope = SCOPE_CHAIN;
}

static void open_level(Parser *parser, Slice numbers)
{
    LevelSet set;
    if (!level_set_parse(parser->log->arena, numbers, KEYS[KEY_DUNGEON_DEPTH].high, &set)) {
        log_error(parser->log, parser->source,
                  "'%.*s' is not a level: write [level 4] or [level 6..8], [level 3,6,9] or [level "
                  "3..30 every 3]",
                  QUOTED(numbers));
        return;
    }
    add_bare_chain(parser);
    ChainSection *chain = &parser->manifest->chains.items[parser->manifest->chains.count - 1];
    PUSH(parser->log->arena, chain->levels, (LevelSection){{.source = parser->source}, set});
    parser->section = &chain->levels.items[chain->levels.count - 1].section;
    parser->scope = SCOPE_LEVEL;
}

static void parse_header(Parser *parser, Slice line)
{
    parser->discarded = (Section){0};
    parser->section = &parser->discarded;
    if (line.bytes[line.length - 1] != ']') {
        log_error(parser->log, parser->source,
                  "a section header ends in ']' and stands alone on its line");
        return;
    }
    Slice rest = {line.bytes + 1, line.length - 2};
    const char *kind = text_lower(parser->log->arena, slice_word(&rest, " \t"));
    if (text_equal(kind, "chain")) {
        open_chain(parser, slice_trim(rest));
    } else if (text_equal(kind, "level")) {
        open_level(parser, slice_trim(rest));
    } else {
        log_error(parser->log, parser->source,
                  "unknown section %.*s: write [chain NAME] or [level NUMBER]", QUOTED(line));
    }
}

static void parse_setting(Parser *parser, Slice line)
{
    Log *log = parser->log;
    Slice value = line;
    const char *name = take_key(log->arena, &value);
    KeyId key = key_named(name);
    if (key == KEY_TOTAL) {
        log_error(log, parser->source, "unknown key '%.*s'%s", QUOTED(slice_of(name)),
                  text_suggestion(log->arena, name, key_names(log->arena)));
        return;
    }
    if (parser->scope > KEYS[key].scope) {
        log_error(log, parser->source, "%s is set for a whole %s: move it %s", name,
                  scope_name(KEYS[key].scope),
                  KEYS[key].scope == SCOPE_PACK ? "above the first section"
                                                : "above the [level] sections");
        return;
    }
    if (key == KEY_FILE && parser->scope != SCOPE_LEVEL) {
        log_error(log, parser->source,
                  "file takes the place of one level: move it into a [level] section");
        return;
    }
    const Setting *earlier = section_get(parser->section, key);
    if (earlier && key != KEY_REQUIRE) {
        log_error(log, parser->source,
                  "%s is set twice in one section; it was first set on line %d", KEYS[key].name,
                  earlier->source.line);
        return;
    }
    Setting *setting = check_no_curly_quote(log, parser->source, value) &&
                               unwrap_value(log, parser->source, &value)
                           ? setting_parse(log, parser->source, key, value)
                           : NULL;
    if (setting && earlier) {
        Conditions added = setting->conditions;
        setting->conditions = earlier->conditions;
        for (size_t i = 0; i < added.count; i++) {
            PUSH(log->arena, setting->conditions, added.items[i]);
        }
    }
    if (setting) {
        setting->section = parser->scope;
        section_put(log->arena, parser->section, setting);
    }
}

void section_parse_line(Log *log, Source source, Slice line, Section *section)
{
    parse_setting(&(Parser){.log = log, .source = source, .section = section, .scope = SCOPE_CHAIN},
                  line);
}

// Counted ahead, since merely holding so many sections takes more memory than a bake.
static bool check_chain_count(Log *log, Lines lines)
{
    int chains = 0;
    for (Slice line; chains <= MAX_PACK_LEVELS && lines_next(&lines, &line);) {
        Slice kind = slice_trim(slice_from(line, 1));
        chains += line.bytes[0] == '[' && kind.length > strlen("chain") &&
                  strncasecmp(kind.bytes, "chain", strlen("chain")) == 0;
    }
    return chains <= MAX_PACK_LEVELS || refuse_pack_size(log, lines.source);
}

bool refuse_pack_size(Log *log, Source source)
{
    return log_error(log, source, "the pack would have more than the limit of %d levels",
                     MAX_PACK_LEVELS);
}

bool manifest_parse(Log *log, const char *file, Slice content, Manifest *manifest)
{
    *manifest = (Manifest){.top.source = {file, 1}};
    Lines lines;
    if (!lines_open(log, file, content, &lines) || !check_chain_count(log, lines)) {
        return false;
    }
    Parser parser = {.log = log, .manifest = manifest, .section = &manifest->top};
    bool empty = true;
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line); empty = false) {
        parser.source = lines.source;
        if (line.bytes[0] == '[') {
            parse_header(&parser, without_comment(line));
        } else {
            parse_setting(&parser, line);
        }
    }
    add_bare_chain(&parser);
    // An empty file is far more often a failed download or redirection than a wish for defaults.
    return !empty || log_error(log, manifest->top.source, "the manifest is empty");
}

void section_write(Buffer *text, const Section *section)
{
    for (size_t i = 0; i < section->settings.count; i++) {
        const Setting *setting = section->settings.items[i];
        buffer_format(text, "%s %s\n", KEYS[setting->key].name,
                      setting_value(text->arena, setting));
    }
}

Slice manifest_canonical(Arena *arena, const Manifest *manifest)
{
    Buffer text = {.arena = arena};
    section_write(&text, &manifest->top);
    for (size_t c = 0; c < manifest->chains.count; c++) {
        const ChainSection *chain = &manifest->chains.items[c];
        if (!manifest->bare) {
            buffer_format(&text, "\n[chain %s]\n", chain->name);
            section_write(&text, &chain->section);
        }
        for (size_t l = 0; l < chain->levels.count; l++) {
            const LevelSection *level = &chain->levels.items[l];
            buffer_format(&text, "\n[level %s]\n", level_set_text(arena, level->numbers));
            section_write(&text, &level->section);
        }
    }
    return buffer_slice(&text);
}

static void check_generator(Log *log, const Section *section, int generator)
{
    for (size_t i = 0; i < section->settings.count; i++) {
        const Setting *setting = section->settings.items[i];
        int needed = key_generator(setting->key);
        if (needed > generator) {
            log_error(log, setting->source,
                      "%s is no key of generator %d: add 'generator %d' above the first section",
                      KEYS[setting->key].name, generator, needed);
        }
    }
}

bool manifest_check_generator(Log *log, const Manifest *manifest)
{
    size_t errors = log->errors;
    const Setting *pinned = section_get(&manifest->top, KEY_GENERATOR);
    int generator = pinned ? pinned->low : 1;
    check_generator(log, &manifest->top, generator);
    for (size_t c = 0; c < manifest->chains.count; c++) {
        const ChainSection *chain = &manifest->chains.items[c];
        check_generator(log, &chain->section, generator);
        for (size_t l = 0; l < chain->levels.count; l++) {
            const LevelSection *levels = &chain->levels.items[l];
            if (generator == 1 && !level_set_is_range(levels->numbers)) {
                log_error(log, levels->section.source,
                          "generator 1 takes one level or one range here: add 'generator 2' above "
                          "the first section");
            }
            check_generator(log, &levels->section, generator);
        }
    }
    return log->errors == errors;
}
