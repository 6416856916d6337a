// The tables that the SQL script fills. docs/sql.md describes each column.
#pragma once

#include "core/text.h"

typedef struct {
    const char *databases;
    size_t table_count;         // it has the first so many
    const char *text, *message; // the types of such columns
    void (*add_string)(Buffer *script, const char *text);
} SqlDialect;

extern const SqlDialect SQL_DIALECT_1, SQL_DIALECT_2;

// Makes the tables that are not there yet, starts a transaction, and deletes this pack's rows.
void write_sql_schema(Buffer *script, const SqlDialect *dialect, const char *pack);
