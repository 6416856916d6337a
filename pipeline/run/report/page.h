// Writes a report's HTML file: the fixed page of web/, with records of data in the middle of it.
#pragma once

#include "core/json.h"
#include "core/safe_output.h"

// Writes all that comes before the records. NULL after an error.
Staging *page_start(Log *log, const char *destination);
// Appends a record for the script to find by its `kind`, and releases `value`. `attachment` may be
// empty; the script decodes it only when it is needed. No text in either can become markup.
void add_record(Buffer *records, const char *kind, json_t *value, Slice attachment);
// Writes the rest, and puts the file in its place.
bool page_finish(Staging *page);
