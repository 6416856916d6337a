// The rows of the tables that generator 2 adds.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"
#include "stages/emit/sql_rows.h"

void write_added_tables(Rows *rows, const Level *level, const TileMap *tiles);
