#include "input/quest_style.h"

#include "core/bounds.h"
#include "manifest/typed_text.h"

// A sign may hold a text for each seal, and the server cuts a message off at 4,096 bytes.
enum { LONGEST_TEXT = 160 };
enum {
    ALWAYS = 1U << BLANK_DUNGEON | 1U << BLANK_LAST,
    OF_KEY = 1U << BLANK_KEY | 1U << BLANK_LEVEL
};

static const char *const BLANK_NAMES[BLANKS] = {"{dungeon}", "{prize}", "{last}", "{seals}",
                                                "{boss}",    "{key}",   "{level}"};

static const struct {
    const char *name;
    unsigned blanks;
} TEXTS[QUEST_TEXTS] = {
    [TEXT_WAY_ON] = {"way_on", ALWAYS},
    [TEXT_HOARD] = {"hoard", ALWAYS},
    [TEXT_SEALS_TALE] = {"seals_tale", ALWAYS | 1U << BLANK_PRIZE | 1U << BLANK_SEALS},
    [TEXT_BOSS_TALE] = {"boss_tale", ALWAYS | 1U << BLANK_PRIZE | 1U << BLANK_BOSS},
    [TEXT_KEY_ON_LEVEL] = {"key_on_level", ALWAYS | OF_KEY},
    [TEXT_KEY_IN_SIDE_DUNGEON] = {"key_in_side_dungeon", ALWAYS | OF_KEY},
    [TEXT_SEALS_AHEAD] = {"seals_ahead", ALWAYS | 1U << BLANK_PRIZE | 1U << BLANK_SEALS},
    [TEXT_SEAL] = {"seal", ALWAYS | OF_KEY},
    [TEXT_LAIR] = {"lair", ALWAYS | 1U << BLANK_BOSS},
};

static int blank_at(const char *text)
{
    int blank = 0;
    while (blank < BLANKS && !text_starts(text, BLANK_NAMES[blank])) {
        blank++;
    }
    return blank;
}

static void read_text(Log *log, Source source, int kind, const char *text, QuestStyle *style)
{
    if (style->texts[kind]) {
        log_error(log, source, "%s is given twice", TEXTS[kind].name);
    }
    style->texts[kind] = text;
    Strings allowed = {0};
    for (int blank = 0; blank < BLANKS; blank++) {
        if (TEXTS[kind].blanks & 1U << blank) {
            PUSH(log->arena, allowed, BLANK_NAMES[blank]);
        }
    }
    for (const char *brace = strchr(text, '{'); brace; brace = strchr(brace + 1, '{')) {
        if (!(TEXTS[kind].blanks & 1U << blank_at(brace))) {
            log_error(log, source, "%s cannot hold '%.*s': it takes %s", TEXTS[kind].name,
                      (int)strcspn(brace, "} ") + 1, brace, text_join(log->arena, allowed, " "));
        }
    }
}

static void read_line(Log *log, Source source, Slice line, QuestStyle *style)
{
    Arena *arena = log->arena;
    const char *word = take_key(arena, &line);
    if (!unwrap_value(log, source, &line)) {
        return;
    }
    const char *text = text_copy(arena, line);
    Strings *names = text_equal(word, "key")    ? &style->keys
                     : text_equal(word, "boss") ? &style->bosses
                                                : NULL;
    size_t longest = names ? MAX_NAME_LENGTH / 2 : LONGEST_TEXT;
    Strings known = {0};
    PUSH(arena, known, "key");
    PUSH(arena, known, "boss");
    int kind = QUEST_TEXTS;
    for (int i = 0; i < QUEST_TEXTS; i++) {
        PUSH(arena, known, TEXTS[i].name);
        kind = text_equal(word, TEXTS[i].name) ? i : kind;
    }
    if (!names && kind == QUEST_TEXTS) {
        log_error(log, source, "unknown line '%.*s'%s", QUOTED(slice_of(word)),
                  text_suggestion(arena, word, known));
    } else if (!*text || strlen(text) > longest) {
        log_error(log, source, "%s takes text of 1 to %zu bytes", word, longest);
    } else if (!names) {
        read_text(log, source, kind, text, style);
    } else if (names->count < 1000 && !strings_have(*names, text)) {
        PUSH(arena, *names, text);
    } else {
        log_error(log, source, "%s '%s' is given twice, or is one too many", word, text);
    }
}

const QuestStyle *quest_style_parse(Log *log, const char *file, Slice content)
{
    size_t errors = log->errors;
    QuestStyle *style = NEW(log->arena, QuestStyle);
    Lines lines;
    if (!lines_open(log, file, content, &lines)) {
        return NULL;
    }
    for (Slice line; !log_is_full(log) && lines_next(&lines, &line);) {
        read_line(log, lines.source, line, style);
    }
    for (int kind = 0; kind < QUEST_TEXTS; kind++) {
        if (!style->texts[kind]) {
            log_error(log, (Source){file, 1}, "the style lacks the text %s", TEXTS[kind].name);
        }
    }
    return log->errors == errors ? style : NULL;
}

void add_quest_text(Buffer *message, const char *text, const char *const values[BLANKS])
{
    while (*text) {
        int blank = *text == '{' ? blank_at(text) : BLANKS;
        buffer_add(message, blank < BLANKS ? slice_of(values[blank]) : (Slice){text, 1});
        text += blank < BLANKS ? strlen(BLANK_NAMES[blank]) : 1;
    }
    buffer_add_char(message, '\n');
}
