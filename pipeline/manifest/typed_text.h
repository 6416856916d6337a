// Text files as people type and save them.
#pragma once

#include "core/log.h"

typedef struct {
    Slice rest;
    Source source; // of the line last read
} Lines;

// Starts on a UTF-8 file. A byte-order mark, any kind of line end and no-break spaces make no
// difference to what is read; anything that is not UTF-8 text is an error.
bool lines_open(Log *log, const char *file, Slice content, Lines *lines);
// The next line that is neither blank nor a comment, trimmed.
bool lines_next(Lines *lines, Slice *line);

// UTF-8 with no control character but tab and LF.
bool is_plain_text(Arena *arena, Slice text);
Slice without_byte_order_mark(Slice content);
// Up to the first `#` that starts the text or follows a blank, trimmed.
Slice without_comment(Slice text);

// Takes the key off `key value`, `key = value` or `key: value`, and gives it in lower case.
const char *take_key(Arena *arena, Slice *line);
// Takes the quotes or the comment off what follows a key. Quotes that are not one pair round the
// whole value are part of it.
bool unwrap_value(Log *log, Source source, Slice *value);
// A word processor turns the quotes that were typed into ones that would stay in the value.
bool check_no_curly_quote(Log *log, Source source, Slice value);
