#include "flow/words.h"

#include "core/bounds.h"

typedef struct {
    const char *spelling;
    WordKind kind;
} Arrow;

// The longer spellings first. A word processor makes dashes and arrows of what was typed.
static const Arrow ARROWS[] = {
    {"<-->", WORD_BOTH_WAYS},  {"<->", WORD_BOTH_WAYS},    {"-->", WORD_FORWARD},
    {"->", WORD_FORWARD},      {"<--", WORD_BACKWARD},     {"<-", WORD_BACKWARD},
    {"---", WORD_BOTH_WAYS},   {"--", WORD_BOTH_WAYS},     {"\u2013>", WORD_FORWARD},
    {"\u2014>", WORD_FORWARD}, {"\u2013", WORD_BOTH_WAYS}, {"\u2014", WORD_BOTH_WAYS},
    {"\u2192", WORD_FORWARD},  {"\u2190", WORD_BACKWARD},  {"\u2194", WORD_BOTH_WAYS},
};

// No name has one, so they can be passed over like blanks.
static const char *const QUOTES[] = {"\"", "'", "\u201c", "\u201d", "\u2018", "\u2019"};

static bool take(Slice *rest, const char *text)
{
    size_t length = strlen(text);
    bool is_there = rest->length >= length && memcmp(rest->bytes, text, length) == 0;
    *rest = slice_from(*rest, is_there ? length : 0);
    return is_there;
}

static bool take_blank(Slice *rest)
{
    for (size_t i = 0; i < COUNT_OF(QUOTES); i++) {
        if (take(rest, QUOTES[i])) {
            return true;
        }
    }
    return take(rest, " ") || take(rest, "\t");
}

static void skip_blanks(Slice *rest)
{
    while (take_blank(rest)) {
    }
}

// Takes the text with the blanks round it.
static bool take_spaced(Slice *rest, const char *text)
{
    Slice after = *rest;
    skip_blanks(&after);
    if (!take(&after, text)) {
        return false;
    }
    skip_blanks(&after);
    *rest = after;
    return true;
}

static const Arrow *take_arrow(Slice *rest)
{
    for (size_t i = 0; i < COUNT_OF(ARROWS); i++) {
        if (take(rest, ARROWS[i].spelling)) {
            return &ARROWS[i];
        }
    }
    return NULL;
}

static bool ends_word(Slice rest, bool is_value)
{
    return !rest.length || strchr("=:,", rest.bytes[0]) || take_blank(&rest) ||
           (!is_value && take_arrow(&rest));
}

// A range stays one word, though it have blanks round its dots.
static const char *take_word(Arena *arena, Slice *rest, bool is_value)
{
    Buffer word = {.arena = arena};
    while (word.length <= MAX_MAP_PATH_LENGTH) {
        if (is_value &&
            (take_spaced(rest, "...") || take_spaced(rest, "..") || take_spaced(rest, "\u2026"))) {
            buffer_add_text(&word, "..");
        } else if (ends_word(*rest, is_value)) {
            break;
        } else {
            buffer_add_char(&word, rest->bytes[0]);
            *rest = slice_from(*rest, 1);
        }
    }
    return buffer_string(&word);
}

static bool take_values(Log *log, Source source, Slice *rest, Word *field)
{
    do {
        const char *value = take_word(log->arena, rest, true);
        if (!value[0] || take_spaced(rest, "=")) {
            return log_error(log, source, "%.*s= lacks a value%s", QUOTED(slice_of(field->text)),
                             field->values.count ? " after its last comma" : "");
        }
        PUSH(log->arena, field->values, value);
    } while (take_spaced(rest, ","));
    return true;
}

static bool take_name_or_field(Log *log, Source source, Slice *rest, Word *word)
{
    *word = (Word){.kind = WORD_NAME, .text = take_word(log->arena, rest, false)};
    if (!word->text[0]) {
        return log_error(log, source, "a '%c' is out of place; %s", rest->bytes[0],
                         rest->bytes[0] == ',' ? "commas only part the values of a field"
                                               : "a field is written name=value");
    }
    if (!take_spaced(rest, "=") && !take_spaced(rest, ":")) {
        return true;
    }
    word->kind = WORD_FIELD;
    word->text = text_lower(log->arena, slice_of(word->text));
    return take_values(log, source, rest, word);
}

bool split_flow_line(Log *log, Source source, Slice line, Words *words)
{
    const char *comment = memchr(line.bytes, '#', line.length);
    line.length = comment ? (size_t)(comment - line.bytes) : line.length;
    *words = (Words){0};
    for (skip_blanks(&line); line.length; skip_blanks(&line)) {
        const Arrow *arrow = take_arrow(&line);
        Word word = {.kind = arrow ? arrow->kind : WORD_NAME};
        if (!arrow && !take_name_or_field(log, source, &line, &word)) {
            return false;
        }
        PUSH(log->arena, *words, word);
    }
    return true;
}

bool check_flow_name(Log *log, Source source, const char *name)
{
    if (strlen(name) > MAX_NAME_LENGTH) {
        return log_error(log, source, "a name is longer than the limit of %d bytes",
                         MAX_NAME_LENGTH);
    }
    for (const char *c = name; *c; c++) {
        bool is_letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || *c & 0x80;
        if (!is_letter && !is_digit(*c) && *c != '_' && (c == name || !strchr("-.", *c))) {
            return log_error(log, source,
                             "'%s' cannot be a name: a name has letters, digits, _, - and . in it",
                             name);
        }
    }
    return true;
}
