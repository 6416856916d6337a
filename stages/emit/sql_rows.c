#include "stages/emit/sql_rows.h"

#include "stages/emit/literals.h"

// A statement ends soon after this many bytes, far below what any of the databases refuses.
enum { STATEMENT_BYTES = 64 << 10 };

Rows rows_start(Buffer *script, const SqlDialect *dialect, const char *pack, const char *level)
{
    Buffer key = {.arena = script->arena};
    dialect->add_string(&key, pack);
    if (level) {
        buffer_add_char(&key, ',');
        dialect->add_string(&key, level);
    }
    return (Rows){.script = script, .dialect = dialect, .key = buffer_slice(&key)};
}

void turn_to(Rows *rows, const char *table)
{
    end_rows(rows);
    rows->table = table;
}

void end_rows(Rows *rows)
{
    buffer_add_text(rows->script, rows->is_open ? ");\n" : "");
    rows->is_open = false;
}

void start_row(Rows *rows)
{
    if (rows->script->length - rows->start > STATEMENT_BYTES) {
        end_rows(rows);
    }
    if (rows->is_open) {
        buffer_add_text(rows->script, "),\n(");
    } else {
        rows->is_open = true;
        rows->start = rows->script->length;
        buffer_format(rows->script, "INSERT INTO %s VALUES\n(", rows->table);
    }
    buffer_add(rows->script, rows->key);
}

void put_text(Rows *rows, const char *text)
{
    buffer_add_char(rows->script, ',');
    rows->dialect->add_string(rows->script, text);
}

void put_number(Rows *rows, int64_t number)
{
    buffer_add_char(rows->script, ',');
    add_number(rows->script, number);
}

void put_number_if(Rows *rows, bool has_one, int64_t number)
{
    if (has_one) {
        put_number(rows, number);
    } else {
        put_text(rows, NULL);
    }
}

void put_point(Rows *rows, Point point)
{
    put_number(rows, point.x);
    put_number(rows, point.y);
}

void put_box(Rows *rows, Box box)
{
    put_point(rows, (Point){box.left, box.top});
    put_point(rows, (Point){box.right - box.left + 1, box.bottom - box.top + 1});
}
