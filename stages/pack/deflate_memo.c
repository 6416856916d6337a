#include "stages/pack/deflate_memo.h"

#include <pthread.h>

// A shorter text is not worth the two restarts round it.
enum { SHORTEST_TEXT = 8 << 10, LONGEST_TEXT = 192 << 10, LONGEST_DEFLATED = 48 << 10 };
enum { ENTRIES = 16 }; // a floor style has about a dozen floors

typedef struct {
    char text[LONGEST_TEXT], deflated[LONGEST_DEFLATED];
} Storage;

typedef struct {
    Storage *storage;
    Slice text, deflated;
    uint32_t crc;
} Entry;

struct DeflateMemo {
    pthread_mutex_t mutex;
    Entry entries[ENTRIES];
    size_t oldest;
};

DeflateMemo *deflate_memo_new(Arena *arena)
{
    DeflateMemo *memo = NEW(arena, DeflateMemo);
    *memo = (DeflateMemo){.mutex = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < ENTRIES; i++) {
        memo->entries[i].storage = arena_alloc_raw(arena, sizeof(Storage));
    }
    return memo;
}

static bool add_remembered(Deflater *deflater, DeflateMemo *memo, Slice text)
{
    bool found = false;
    buffer_reserve(&deflater->output, LONGEST_DEFLATED); // so that nothing fails under the lock
    pthread_mutex_lock(&memo->mutex);
    for (const Entry *entry = memo->entries; !found && entry < memo->entries + ENTRIES; entry++) {
        found = entry->text.length == text.length &&
                memcmp(entry->text.bytes, text.bytes, text.length) == 0;
        if (found) {
            buffer_add(&deflater->output, entry->deflated);
            deflater->crc =
                (uint32_t)crc32_combine(deflater->crc, entry->crc, (z_off_t)text.length);
            deflater->length += text.length;
        }
    }
    pthread_mutex_unlock(&memo->mutex);
    return found;
}

static void remember(DeflateMemo *memo, Slice text, Slice deflated, uint32_t crc)
{
    pthread_mutex_lock(&memo->mutex);
    Entry *entry = &memo->entries[memo->oldest++ % ENTRIES];
    Storage *storage = entry->storage;
    entry->text = (Slice){memcpy(storage->text, text.bytes, text.length), text.length};
    entry->deflated =
        (Slice){memcpy(storage->deflated, deflated.bytes, deflated.length), deflated.length};
    entry->crc = crc;
    pthread_mutex_unlock(&memo->mutex);
}

void deflater_add_recurring(Deflater *deflater, DeflateMemo *memo, Slice text)
{
    if (text.length < SHORTEST_TEXT || text.length > LONGEST_TEXT) {
        deflater_add(deflater, text);
        return;
    }
    deflater_restart(deflater);
    if (memo && add_remembered(deflater, memo, text)) {
        return;
    }
    size_t start = deflater->output.length;
    uint32_t crc_before = deflater->crc;
    deflater->crc = 0;
    deflater_add(deflater, text);
    deflater_restart(deflater);
    Slice deflated = slice_from(buffer_slice(&deflater->output), start);
    if (memo && deflated.length <= LONGEST_DEFLATED) {
        remember(memo, text, deflated, deflater->crc);
    }
    deflater->crc = (uint32_t)crc32_combine(crc_before, deflater->crc, (z_off_t)text.length);
}
