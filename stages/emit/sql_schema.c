#include "stages/emit/sql_schema.h"

#include "stages/emit/format.h"
#include "stages/emit/literals.h"

// No name here is a reserved word in SQLite or MariaDB, so none needs quotes.
#define PACK "  pack VARCHAR(100) NOT NULL,\n"
#define LEVEL PACK "  level VARCHAR(255) NOT NULL,\n"
#define SQUARE "  x INTEGER NOT NULL,\n  y INTEGER NOT NULL,\n"
#define OF_LEVEL "  FOREIGN KEY (pack, level) REFERENCES levels (pack, level)"

// A table comes after those that it refers to.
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
                     "  name TEXT NOT NULL,\n"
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
    {"terrain", LEVEL "  role VARCHAR(10) NOT NULL,\n" SQUARE "  width INTEGER NOT NULL,\n"
                      "  height INTEGER NOT NULL,\n"
                      "  material TEXT NOT NULL,\n"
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
                      "  role VARCHAR(10) NOT NULL,\n" SQUARE "  archetype TEXT NOT NULL,\n"
                      "  name TEXT NOT NULL,\n"
                      "  quantity INTEGER NOT NULL,\n"
                      "  lock_code TEXT,\n"
                      "  hidden INTEGER NOT NULL,\n"
                      "  power INTEGER,\n"
                      "  hit_points INTEGER,\n"
                      "  experience BIGINT,\n"
                      "  treasure_list TEXT,\n"
                      "  treasure_rolls INTEGER NOT NULL,\n"
                      "  message MEDIUMTEXT,\n"
                      "  PRIMARY KEY (pack, level, object),\n" OF_LEVEL},
    {"exits", LEVEL "  object INTEGER NOT NULL,\n"
                    "  way VARCHAR(10) NOT NULL,\n" SQUARE "  target_level TEXT NOT NULL,\n"
                    "  target_x INTEGER NOT NULL,\n"
                    "  target_y INTEGER NOT NULL,\n"
                    "  PRIMARY KEY (pack, level, object),\n"
                    "  FOREIGN KEY (pack, level, object) REFERENCES objects (pack, level, object)"},
};

void write_sql_schema(Buffer *script, const char *pack)
{
    // MariaDB runs what is in a comment that starts with `!`, and SQLite passes over it.
    buffer_add_text(script, "-- " GENERATED_MARK " For SQLite and MariaDB.\n"
                            "/*! SET NAMES utf8mb4 */;\n");
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        buffer_format(script,
                      "\nCREATE TABLE IF NOT EXISTS %s (\n%s\n"
                      ") /*! CHARACTER SET utf8mb4 COLLATE utf8mb4_bin */;\n",
                      TABLES[i].name, TABLES[i].columns);
    }
    buffer_add_text(script, "\nBEGIN;\n");
    for (size_t i = COUNT_OF(TABLES); i > 0; i--) {
        buffer_format(script, "DELETE FROM %s WHERE pack = ", TABLES[i - 1].name);
        add_sql_string(script, pack);
        buffer_add_text(script, ";\n");
    }
}
