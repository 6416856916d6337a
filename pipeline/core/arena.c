#include "core/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef ARENA_SEPARATE_BLOCKS
// One block for each allocation, so that the address sanitizer sees every overrun.
enum { BLOCK_BYTES = 0, ALIGNMENT = 1 };
#else
enum { BLOCK_BYTES = 256 << 10, ALIGNMENT = alignof(max_align_t) };
#endif

struct ArenaBlock {
    ArenaBlock *next;
    size_t size, used;
    alignas(max_align_t) unsigned char bytes[];
};

struct ArenaCleanup {
    ArenaCleanup *next;
    void (*release)(void *owned);
    void *owned;
};

bool arena_guard(Arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf escape;
    jmp_buf *outer = arena->escape;
    arena->escape = &escape;
    if (setjmp(escape)) {
        arena->escape = outer;
        return false;
    }
    work(context);
    arena->escape = outer;
    return true;
}

void arena_exhausted(Arena *arena)
{
    while (!arena->escape) {
        arena = arena->parent;
    }
    longjmp(*arena->escape, 1);
}

static ArenaBlock *take_spare(Arena *arena, size_t bytes)
{
    for (ArenaBlock **link = &arena->spares; *link; link = &(*link)->next) {
        ArenaBlock *block = *link;
        if (block->size >= bytes) {
            *link = block->next;
            return block;
        }
    }
    return NULL;
}

static void add_block(Arena *arena, size_t bytes)
{
    ArenaBlock *block = take_spare(arena, bytes);
    if (!block) {
        size_t size = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = malloc(sizeof *block + size);
        if (!block) {
            arena_exhausted(arena);
        }
        block->size = size;
    }
    block->used = 0;
    block->next = arena->blocks;
    arena->blocks = block;
}

void *arena_alloc_raw(Arena *arena, size_t bytes)
{
    if (bytes > SIZE_MAX / 2) {
        arena_exhausted(arena);
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->blocks || arena->blocks->size - arena->blocks->used < bytes) {
        add_block(arena, bytes);
    }
    ArenaBlock *block = arena->blocks;
    void *memory = block->bytes + block->used;
    block->used += bytes;
    return memory;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size) {
        arena_exhausted(arena);
    }
    return memset(arena_alloc_raw(arena, count * size), 0, count * size);
}

void *arena_copy(Arena *arena, const void *source, size_t bytes)
{
    void *copy = arena_alloc_raw(arena, bytes);
    return bytes ? memcpy(copy, source, bytes) : copy;
}

void *arena_own(Arena *arena, size_t size, void (*release)(void *owned))
{
    ArenaCleanup *cleanup = NEW(arena, ArenaCleanup);
    void *owned = arena_alloc(arena, 1, size);
    *cleanup = (ArenaCleanup){arena->cleanups, release, owned};
    arena->cleanups = cleanup;
    return owned;
}

static void release_child(void *child)
{
    arena_free(child);
}

Arena *arena_child(Arena *parent)
{
    Arena *child = arena_own(parent, sizeof *child, release_child);
    child->parent = parent;
    return child;
}

static void clean_up(Arena *arena)
{
    for (; arena->cleanups; arena->cleanups = arena->cleanups->next) {
        arena->cleanups->release(arena->cleanups->owned);
    }
}

static void free_blocks(ArenaBlock *block)
{
    while (block) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}

void arena_reset(Arena *arena)
{
    clean_up(arena);
    // Spares that the last round had no use for go, so one huge level is not paid for for ever.
    free_blocks(arena->spares);
    arena->spares = NULL;
    if (BLOCK_BYTES == 0) {
        free_blocks(arena->blocks);
    } else {
        arena->spares = arena->blocks;
    }
    arena->blocks = NULL;
}

void arena_free(Arena *arena)
{
    clean_up(arena);
    free_blocks(arena->blocks);
    free_blocks(arena->spares);
    arena->blocks = arena->spares = NULL;
}

void *list_grow(Arena *arena, void *items, size_t *capacity, size_t item_size)
{
    size_t old_bytes = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *grown = arena_alloc_raw(arena, *capacity * item_size);
    return old_bytes ? memcpy(grown, items, old_bytes) : grown;
}
