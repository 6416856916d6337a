// INSERT statements, written value by value in the order of the table's columns.
#pragma once

#include "core/geometry.h"
#include "stages/emit/sql_schema.h"

// The rows being added to one table.
typedef struct {
    Buffer *script;
    const SqlDialect *dialect;
    const char *table;
    Slice key;    // the values that each row starts with
    bool is_open; // a statement has been started
    size_t start; // of that statement in the script
} Rows;

// `level` is NULL for tables that have no such column.
Rows rows_start(Buffer *script, const SqlDialect *dialect, const char *pack, const char *level);
void turn_to(Rows *rows, const char *table);
void start_row(Rows *rows);
void put_text(Rows *rows, const char *text); // NULL gives SQL's NULL
void put_number(Rows *rows, int64_t number);
void put_number_if(Rows *rows, bool has_one, int64_t number);
void put_point(Rows *rows, Point point);
void put_box(Rows *rows, Box box); // its top left square and its size
void end_rows(Rows *rows);
