#include "core/log.h"

#include <errno.h>

enum { MOST_ERRORS = 200, MOST_PLACES_NAMED = 3 };

static void add_other_places(Buffer *text, const Message *message)
{
    size_t count = message->elsewhere.count;
    size_t named = count < MOST_PLACES_NAMED ? count : MOST_PLACES_NAMED;
    for (size_t i = 0; i < named; i++) {
        Source place = message->elsewhere.items[i];
        buffer_add_text(text, i ? ", " : " (also at ");
        if (text_equal(place.file, message->source.file)) {
            buffer_format(text, "line %d", place.line);
        } else {
            buffer_format(text, "%s:%d", place.file, place.line);
        }
    }
    if (count > named) {
        buffer_format(text, " and %zu more", count - named);
    }
    buffer_add_text(text, count ? ")" : "");
}

const char *message_text(Arena *arena, const Message *message)
{
    static const char *const LABELS[] = {"note: ", "warning: ", ""};
    Buffer text = {.arena = arena};
    if (message->source.file && message->source.line) {
        buffer_format(&text, "%s:%d: ", message->source.file, message->source.line);
    } else if (message->source.file) {
        buffer_format(&text, "%s: ", message->source.file);
    }
    buffer_format(&text, "%s%s", LABELS[message->severity], message->cause);
    add_other_places(&text, message);
    return text_printable(arena, buffer_string(&text));
}

static Arena *scratch_of(Log *log)
{
    if (!log->scratch) {
        log->scratch = arena_child(log->arena);
    }
    return log->scratch;
}

static void keep(Log *log, Message message)
{
    Arena *arena = log->arena;
    if (message.source.file) {
        message.source.file = text_copy(arena, slice_of(message.source.file));
    }
    // Each error has to be mended, and a message without a line is about its file as a whole.
    bool gathers = message.severity != SEVERITY_ERROR && message.source.file && message.source.line;
    const size_t *first = gathers ? table_get(&log->by_cause, slice_of(message.cause)) : NULL;
    if (first) {
        PUSH(arena, log->messages.items[*first].elsewhere, message.source);
        return;
    }
    message.cause = text_copy(arena, slice_of(message.cause));
    if (gathers) {
        table_put(arena, &log->by_cause, message.cause,
                  arena_copy(arena, &log->messages.count, sizeof(size_t)));
    }
    PUSH(arena, log->messages, message);
}

// The cause may lie in the scratch arena. A repeat leaves nothing behind.
static void add(Log *log, Severity severity, Source source, const char *cause)
{
    Message message = {.severity = severity, .source = source, .cause = cause};
    if (severity == SEVERITY_ERROR && ++log->errors >= MOST_ERRORS) {
        message.source = (Source){0};
        message.cause = "too many errors; the rest are not shown";
    }
    Slice text = slice_of(message_text(scratch_of(log), &message));
    if (!table_get(&log->seen, text)) {
        table_add(log->arena, &log->seen, text_copy(log->arena, text));
        keep(log, message);
    }
    arena_reset(log->scratch);
}

bool log_error(Log *log, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(log, SEVERITY_ERROR, source, text_vformat(scratch_of(log), format, arguments));
    va_end(arguments);
    return false;
}

void log_warning(Log *log, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(log, SEVERITY_WARNING, source, text_vformat(scratch_of(log), format, arguments));
    va_end(arguments);
}

void log_note(Log *log, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(log, SEVERITY_NOTE, source, text_vformat(scratch_of(log), format, arguments));
    va_end(arguments);
}

bool log_errno(Log *log, const char *file, const char *action)
{
    char reason[128];
    return log_error(log, in_file(file), "cannot %s: %s", action,
                     strerror_r(errno, reason, sizeof reason));
}

void log_input(Log *log, const char *path)
{
    if (log->inputs) {
        PUSH(log->arena, *log->inputs, text_copy(log->arena, slice_of(path)));
    }
}

void log_merge(Log *log, const Log *other)
{
    for (size_t i = 0; i < other->messages.count; i++) {
        const Message *message = &other->messages.items[i];
        add(log, message->severity, message->source, message->cause);
        for (size_t place = 0; place < message->elsewhere.count; place++) {
            add(log, message->severity, message->elsewhere.items[place], message->cause);
        }
    }
}

void report_seal(Log *log)
{
    log->by_cause = (Table){0};
}

bool log_is_full(const Log *log)
{
    return log->errors >= MOST_ERRORS;
}

void log_sort(Log *log, const char *file)
{
    Message *messages = log->messages.items;
    if (log->errors) {
        report_seal(log); // the messages are about to move
    }
    // By insertion, which keeps the order within a line, and they are nearly sorted already.
    for (size_t i = 1; log->errors && i < log->messages.count; i++) {
        Message moved = messages[i];
        size_t at = i;
        while (at > 0 && i - at < MOST_ERRORS && text_equal(moved.source.file, file) &&
               text_equal(messages[at - 1].source.file, file) &&
               messages[at - 1].source.line > moved.source.line) {
            messages[at] = messages[at - 1];
            at--;
        }
        messages[at] = moved;
    }
}
