#include "core/report.h"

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

static Arena *scratch_of(Report *report)
{
    if (!report->scratch) {
        report->scratch = arena_child(report->arena);
    }
    return report->scratch;
}

static void keep(Report *report, Message message)
{
    Arena *arena = report->arena;
    if (message.source.file) {
        message.source.file = text_copy(arena, slice_of(message.source.file));
    }
    // Each error has to be mended, and a message without a line is about its file as a whole.
    bool gathers = message.severity != SEVERITY_ERROR && message.source.file && message.source.line;
    const size_t *first = gathers ? table_get(&report->by_cause, slice_of(message.cause)) : NULL;
    if (first) {
        PUSH(arena, report->messages.items[*first].elsewhere, message.source);
        return;
    }
    message.cause = text_copy(arena, slice_of(message.cause));
    if (gathers) {
        table_put(arena, &report->by_cause, message.cause,
                  arena_copy(arena, &report->messages.count, sizeof(size_t)));
    }
    PUSH(arena, report->messages, message);
}

// The cause may lie in the scratch arena. A repeat leaves nothing behind.
static void add(Report *report, Severity severity, Source source, const char *cause)
{
    Message message = {.severity = severity, .source = source, .cause = cause};
    if (severity == SEVERITY_ERROR && ++report->errors >= MOST_ERRORS) {
        message.source = (Source){0};
        message.cause = "too many errors; the rest are not shown";
    }
    Slice text = slice_of(message_text(scratch_of(report), &message));
    if (!table_get(&report->seen, text)) {
        table_add(report->arena, &report->seen, text_copy(report->arena, text));
        keep(report, message);
    }
    arena_reset(report->scratch);
}

bool report_error(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_ERROR, source, text_vformat(scratch_of(report), format, arguments));
    va_end(arguments);
    return false;
}

void report_warning(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_WARNING, source, text_vformat(scratch_of(report), format, arguments));
    va_end(arguments);
}

void report_note(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report, SEVERITY_NOTE, source, text_vformat(scratch_of(report), format, arguments));
    va_end(arguments);
}

bool report_errno(Report *report, const char *file, const char *action)
{
    char reason[128];
    return report_error(report, in_file(file), "cannot %s: %s", action,
                        strerror_r(errno, reason, sizeof reason));
}

void report_input(Report *report, const char *path)
{
    if (report->inputs) {
        PUSH(report->arena, *report->inputs, text_copy(report->arena, slice_of(path)));
    }
}

void report_merge(Report *report, const Report *other)
{
    for (size_t i = 0; i < other->messages.count; i++) {
        const Message *message = &other->messages.items[i];
        add(report, message->severity, message->source, message->cause);
        for (size_t place = 0; place < message->elsewhere.count; place++) {
            add(report, message->severity, message->elsewhere.items[place], message->cause);
        }
    }
}

void report_seal(Report *report)
{
    report->by_cause = (Table){0};
}

bool report_is_full(const Report *report)
{
    return report->errors >= MOST_ERRORS;
}

void report_sort(Report *report, const char *file)
{
    Message *messages = report->messages.items;
    if (report->errors) {
        report_seal(report); // the messages are about to move
    }
    // By insertion, which keeps the order within a line, and they are nearly sorted already.
    for (size_t i = 1; report->errors && i < report->messages.count; i++) {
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
