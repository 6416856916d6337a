#include "core/report.h"

#include <errno.h>

enum { MOST_ERRORS = 200 };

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
    return text_printable(arena, buffer_string(&text));
}

static Arena *scratch_of(Report *report)
{
    if (!report->scratch) {
        report->scratch = arena_child(report->arena);
    }
    return report->scratch;
}

// The message may lie in the scratch arena. A repeat leaves nothing behind.
static void add(Report *report, Message message)
{
    Arena *arena = report->arena;
    if (message.severity == SEVERITY_ERROR && ++report->errors >= MOST_ERRORS) {
        message = (Message){SEVERITY_ERROR, {0}, "too many errors; the rest are not shown"};
    }
    Slice text = slice_of(message_text(scratch_of(report), &message));
    if (!table_get(&report->seen, text)) {
        table_add(arena, &report->seen, text_copy(arena, text));
        message.cause = text_copy(arena, slice_of(message.cause));
        if (message.source.file) {
            message.source.file = text_copy(arena, slice_of(message.source.file));
        }
        PUSH(arena, report->messages, message);
    }
    arena_reset(report->scratch);
}

bool report_error(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report,
        (Message){SEVERITY_ERROR, source, text_vformat(scratch_of(report), format, arguments)});
    va_end(arguments);
    return false;
}

void report_warning(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report,
        (Message){SEVERITY_WARNING, source, text_vformat(scratch_of(report), format, arguments)});
    va_end(arguments);
}

void report_note(Report *report, Source source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report,
        (Message){SEVERITY_NOTE, source, text_vformat(scratch_of(report), format, arguments)});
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
        add(report, other->messages.items[i]);
    }
}

bool report_is_full(const Report *report)
{
    return report->errors >= MOST_ERRORS;
}

void report_sort(Report *report, const char *file)
{
    Message *messages = report->messages.items;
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
