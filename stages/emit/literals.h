// Text and numbers as XML, JSON and SQL write them.
//
// The game's files are not always UTF-8, and XML cannot hold every character. So that all formats
// agree, each takes a stray byte as Latin-1, and puts U+FFFD for what XML forbids.
#pragma once

#include "core/text.h"

void add_number(Buffer *buffer, int64_t number);
// With commas between them.
void add_numbers(Buffer *buffer, const int *numbers, int count);
void add_unsigned_numbers(Buffer *buffer, const uint32_t *numbers, int count);

// Each adds the quotes too.
void add_xml_string(Buffer *buffer, const char *text);
void add_json_string(Buffer *buffer, const char *text);
// Reads the same in SQLite and in MariaDB, whatever its mode. NULL gives SQL's NULL.
void add_sql_string(Buffer *buffer, const char *text);
// The same in PostgreSQL too.
void add_standard_sql_string(Buffer *buffer, const char *text);
