// Messages for the user, collected as values and handed up to the one place that prints.
#pragma once

#include "core/table.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR } Severity;

// Where a message points. `file` may be NULL and `line` 0.
typedef struct {
    const char *file;
    int line;
} Source;

typedef struct {
    Severity severity;
    Source source;
    const char *cause;
    LIST(Source) elsewhere; // the other lines that gave the same warning or note
} Message;

typedef struct {
    Arena *arena;
    LIST(Message) messages;
    Table seen;     // a message is kept once, however many levels raise it
    Table by_cause; // the index of each message that may still take in other lines
    size_t errors;  // repeats included, so a caller can tell whether a step failed
    Arena *scratch; // for wording a message, once there is one
    // If not NULL, takes the path of each file or folder that is read or looked for.
    Strings *inputs;
} Log;

// Returns false, so that a failing function can end with `return log_error(...)`.
bool log_error(Log *log, Source source, const char *format, ...) PRINTF_LIKE(3, 4);
// Warnings that point at different lines and read the same make one message, and so do notes.
void log_warning(Log *log, Source source, const char *format, ...) PRINTF_LIKE(3, 4);
void log_note(Log *log, Source source, const char *format, ...) PRINTF_LIKE(3, 4);
// An error about `file` that reads "cannot ACTION: " and what errno says.
bool log_errno(Log *log, const char *file, const char *action);

void log_input(Log *log, const char *path);

// Copies the messages of `other`, which may then be freed.
void log_merge(Log *log, const Log *other);

// Call it once the messages so far have been shown: later lines then start a message of their own.
void report_seal(Log *log);

// Puts the mistakes in `file` in the order of its lines, whichever check found them.
void log_sort(Log *log, const char *file);

// True once so many errors are known that reading on would only waste time.
bool log_is_full(const Log *log);

// "file:line: cause", with "warning: " or "note: " before the cause where it is one.
const char *message_text(Arena *arena, const Message *message);

static inline Source in_file(const char *file)
{
    return (Source){file, 0};
}
