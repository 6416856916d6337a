#include "core/table.h"

#include "core/random.h"

struct TableSlot {
    Slice key;
    void *value;
};

static TableSlot *find_slot(const Table *table, Slice key)
{
    size_t mask = table->capacity - 1;
    for (size_t at = (size_t)seed_with_text(0, key) & mask;; at = (at + 1) & mask) {
        TableSlot *slot = &table->slots[at];
        if (!slot->value ||
            (slot->key.length == key.length && !memcmp(slot->key.bytes, key.bytes, key.length))) {
            return slot;
        }
    }
}

void *table_get(const Table *table, Slice key)
{
    return table->count ? find_slot(table, key)->value : NULL;
}

static void grow(Arena *arena, Table *table)
{
    Table grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 2 : 16};
    grown.slots = NEW_ARRAY(arena, TableSlot, grown.capacity);
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value) {
            *find_slot(&grown, table->slots[i].key) = table->slots[i];
        }
    }
    *table = grown;
}

void table_put(Arena *arena, Table *table, const char *key, void *value)
{
    if (table->count * 2 >= table->capacity) {
        grow(arena, table);
    }
    TableSlot *slot = find_slot(table, slice_of(key));
    table->count += !slot->value;
    *slot = (TableSlot){slice_of(key), value};
}

bool table_add(Arena *arena, Table *table, const char *key)
{
    size_t before = table->count;
    table_put(arena, table, key, table); // any pointer marks the slot as taken
    return table->count > before;
}
