// The tables that the SQL script fills. docs/sql.md describes each column.
#pragma once

#include "core/text.h"

// Makes the tables that are not there yet, starts a transaction, and deletes this pack's rows.
void write_sql_schema(Buffer *script, const char *pack);
