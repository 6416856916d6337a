#include "stages/emit/sql_schema.h"

#include "stages/emit/format.h"
#include "stages/emit/literals.h"

// No name here is a reserved word in any of the databases, so none needs quotes.
#define PACK "  pack VARCHAR(100) NOT NULL,\n"
#define LEVEL PACK "  level VARCHAR(255) NOT NULL,\n"
#define SQUARE "  x INTEGER NOT NULL,\n  y INTEGER NOT NULL,\n"
#define OF_LEVEL "  FOREIGN KEY (pack, level) REFERENCES levels (pack, level)"

// So that a script without these tables can still replace a pack that has rows in them.
#define GOES_WITH_LEVEL OF_LEVEL " ON DELETE CASCADE"
#define RECTANGLE SQUARE "  width INTEGER NOT NULL,\n  height INTEGER NOT NULL,\n"

#define OF_PROPERTY                                                                                \
    "  member_of INTEGER,\n"                                                                       \
    "  name {text} NOT NULL,\n"                                                                    \
    "  type VARCHAR(10) NOT NULL,\n"                                                               \
    "  custom_type {text},\n"                                                                      \
    "  text_value {text},\n"                                                                       \
    "  int_value BIGINT,\n"                                                                        \
    "  float_value DOUBLE PRECISION,\n"                                                            \
    "  PRIMARY KEY (pack, level, number),\n" GOES_WITH_LEVEL

// A table comes after those that it refers to. A released one never changes its columns, so that
// packs of all generators can share a database. The dialect gives the types that are in braces.
static const struct {
    const char *name, *columns;
} TABLES[] = {
    {"packs", PACK "  generator INTEGER NOT NULL,\n"
                   "  seed VARCHAR(20) NOT NULL,\n"
                   "  PRIMARY KEY (pack)"},
    {"chains", PACK "  chain VARCHAR(120) NOT NULL,\n"
                    "  first_depth INTEGER NOT NULL,\n"
                    "  last_depth INTEGER NOT NULL,\n"
                    "  PRIMARY KEY (pack, chain),\n"
                    "  FOREIGN KEY (pack) REFERENCES packs (pack)"},
    {"levels", LEVEL "  chain VARCHAR(120) NOT NULL,\n"
                     "  depth INTEGER NOT NULL,\n"
                     "  parent VARCHAR(255),\n"
                     "  name {text} NOT NULL,\n"
                     "  layout VARCHAR(40) NOT NULL,\n"
                     "  width INTEGER NOT NULL,\n"
                     "  height INTEGER NOT NULL,\n"
                     "  difficulty INTEGER NOT NULL,\n"
                     "  darkness INTEGER NOT NULL,\n"
                     "  outdoor INTEGER NOT NULL,\n"
                     "  entry_x INTEGER NOT NULL,\n"
                     "  entry_y INTEGER NOT NULL,\n"
                     "  PRIMARY KEY (pack, level),\n"
                     "  FOREIGN KEY (pack, chain) REFERENCES chains (pack, chain)"},
    {"terrain", LEVEL "  role VARCHAR(10) NOT NULL,\n" RECTANGLE "  material {text} NOT NULL,\n"
                      "  PRIMARY KEY (pack, level, role, y, x),\n" OF_LEVEL},
    {"pieces", LEVEL "  piece INTEGER NOT NULL,\n"
                     "  grid_column INTEGER NOT NULL,\n"
                     "  grid_row INTEGER NOT NULL,\n"
                     "  elevation INTEGER NOT NULL,\n"
                     "  mesh VARCHAR(100) NOT NULL,\n"
                     "  turn INTEGER NOT NULL,\n"
                     "  mirrored INTEGER NOT NULL,\n"
                     "  role VARCHAR(20) NOT NULL,\n"
                     "  PRIMARY KEY (pack, level, piece),\n" OF_LEVEL},
    {"objects", LEVEL "  object INTEGER NOT NULL,\n"
                      "  holder INTEGER,\n"
                      "  role VARCHAR(10) NOT NULL,\n" SQUARE "  archetype {text} NOT NULL,\n"
                      "  name {text} NOT NULL,\n"
                      "  quantity INTEGER NOT NULL,\n"
                      "  lock_code {text},\n"
                      "  hidden INTEGER NOT NULL,\n"
                      "  power INTEGER,\n"
                      "  hit_points INTEGER,\n"
                      "  experience BIGINT,\n"
                      "  treasure_list {text},\n"
                      "  treasure_rolls INTEGER NOT NULL,\n"
                      "  message {message},\n"
                      "  PRIMARY KEY (pack, level, object),\n" OF_LEVEL},
    {"exits", LEVEL "  object INTEGER NOT NULL,\n"
                    "  way VARCHAR(10) NOT NULL,\n" SQUARE "  target_level {text} NOT NULL,\n"
                    "  target_x INTEGER NOT NULL,\n"
                    "  target_y INTEGER NOT NULL,\n"
                    "  PRIMARY KEY (pack, level, object),\n"
                    "  FOREIGN KEY (pack, level, object) REFERENCES objects (pack, level, object)"},
    {"rooms", LEVEL "  number INTEGER NOT NULL,\n"
                    "  room {text} NOT NULL,\n"
                    "  purpose {text},\n"
                    "  template {text},\n" RECTANGLE "  object INTEGER NOT NULL,\n"
                    "  PRIMARY KEY (pack, level, number),\n" GOES_WITH_LEVEL},
    {"relief", LEVEL "  kind VARCHAR(10) NOT NULL,\n" RECTANGLE "  height_cm INTEGER NOT NULL,\n"
                     "  direction VARCHAR(10),\n"
                     "  PRIMARY KEY (pack, level, y, x),\n" GOES_WITH_LEVEL},
    {"own_objects", LEVEL "  object INTEGER NOT NULL,\n"
                          "  layer {text} NOT NULL,\n"
                          "  class {text} NOT NULL,\n"
                          "  name {text} NOT NULL,\n"
                          "  shape VARCHAR(10) NOT NULL,\n"
                          "  x DOUBLE PRECISION NOT NULL,\n"
                          "  y DOUBLE PRECISION NOT NULL,\n"
                          "  width DOUBLE PRECISION NOT NULL,\n"
                          "  height DOUBLE PRECISION NOT NULL,\n"
                          "  rotation DOUBLE PRECISION NOT NULL,\n"
                          "  points {text},\n"
                          "  message {text},\n"
                          "  PRIMARY KEY (pack, level, object),\n" GOES_WITH_LEVEL},
    {"properties", LEVEL "  number INTEGER NOT NULL,\n  object INTEGER,\n" OF_PROPERTY},
    {"material_properties",
     LEVEL "  number INTEGER NOT NULL,\n  material {text} NOT NULL,\n" OF_PROPERTY},
};

// MariaDB runs what is in a comment that starts with `!`, and the others pass over it. Its plain
// TEXT ends at 64 KiB.
#define ANY_TEXT "TEXT/*!(100000000)*/"

const SqlDialect SQL_DIALECT_1 = {"SQLite and MariaDB", 7, "TEXT", "MEDIUMTEXT", add_sql_string};
const SqlDialect SQL_DIALECT_2 = {"SQLite, MariaDB and PostgreSQL", COUNT_OF(TABLES), ANY_TEXT,
                                  ANY_TEXT, add_standard_sql_string};

static void add_columns(Buffer *script, const SqlDialect *dialect, const char *columns)
{
    for (const char *brace; (brace = strchr(columns, '{')); columns = strchr(brace, '}') + 1) {
        buffer_add(script, (Slice){columns, (size_t)(brace - columns)});
        buffer_add_text(script, text_starts(brace, "{text}") ? dialect->text : dialect->message);
    }
    buffer_add_text(script, columns);
}

void write_sql_schema(Buffer *script, const SqlDialect *dialect, const char *pack)
{
    buffer_format(script, "-- " GENERATED_MARK " For %s.\n/*! SET NAMES utf8mb4 */;\n",
                  dialect->databases);
    for (size_t i = 0; i < dialect->table_count; i++) {
        buffer_format(script, "\nCREATE TABLE IF NOT EXISTS %s (\n", TABLES[i].name);
        add_columns(script, dialect, TABLES[i].columns);
        buffer_add_text(script, "\n) /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;\n");
    }
    buffer_add_text(script, "\nBEGIN;\n");
    for (size_t i = dialect->table_count; i > 0; i--) {
        buffer_format(script, "DELETE FROM %s WHERE pack = ", TABLES[i - 1].name);
        dialect->add_string(script, pack);
        buffer_add_text(script, ";\n");
    }
}
