// A map from strings to pointers. Its order means nothing, so it offers no way to iterate.
#pragma once

#include "core/text.h"

typedef struct TableSlot TableSlot;

// A zeroed Table is empty.
typedef struct {
    TableSlot *slots;
    size_t count, capacity;
} Table;

void *table_get(const Table *table, Slice key);
// The table keeps `key` itself, not a copy. `value` must not be NULL.
void table_put(Arena *arena, Table *table, const char *key, void *value);
// For a table used as a set. True if `key` was not there before.
bool table_add(Arena *arena, Table *table, const char *key);
