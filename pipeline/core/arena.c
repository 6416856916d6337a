#include "core/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef ARENA_SEPARATE_BLOCKS
// One block for each allocation, so that the address sanitizer sees every overrun.
enum { BLOCK_BYTES = 0, ALIGNMENT = 1, MAPS_BLOCKS = false };
#else
enum { BLOCK_BYTES = 256 << 10, ALIGNMENT = alignof(max_align_t), MAPS_BLOCKS = true };
#endif

enum { ALWAYS_KEPT_BYTES = 4 << 20, HUGE_PAGE_BYTES = 2 << 20 };
enum { LEAST_MAPPED_BYTES = 900 << 10 }; // a byte for each square of the largest levels
// More than the 64 KiB that libarchive takes, unchecked, for a zip's list of members. Less than the
// 128 KiB from which malloc() would return it to the system as soon as it is freed.
enum { HEADROOM_BYTES = 96 << 10 };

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

void arena_need_headroom(Arena *arena)
{
    void *volatile trial = malloc(HEADROOM_BYTES); // or the compiler would leave out both calls
    if (!trial) {
        arena_exhausted(arena);
    }
    free(trial);
}

// Taking a large level's memory a small page at a time would cost as much as building the level.
static void ask_for_huge_pages(ArenaBlock *block)
{
    size_t to_boundary = -(uintptr_t)block->bytes % HUGE_PAGE_BYTES;
    if (block->size >= to_boundary + HUGE_PAGE_BYTES) {
        size_t length = (block->size - to_boundary) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
        (void)madvise(block->bytes + to_boundary, length, MADV_HUGEPAGE);
    }
}

// malloc() would keep a large block that was freed, and each thread would then hold its own.
static bool is_mapped(size_t size)
{
    return MAPS_BLOCKS && size >= LEAST_MAPPED_BYTES;
}

static ArenaBlock *take_block(size_t size)
{
    if (!is_mapped(size)) {
        return malloc(sizeof(ArenaBlock) + size);
    }
    void *pages = mmap(NULL, sizeof(ArenaBlock) + size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

static void add_block(Arena *arena, size_t bytes)
{
    size_t least = arena->next_block ? arena->next_block : BLOCK_BYTES;
    size_t size = bytes > least ? bytes : least;
    ArenaBlock *block = take_block(size);
    if (!block) {
        arena_exhausted(arena);
    }
    block->size = size;
    block->used = 0;
    block->next = arena->blocks;
    arena->blocks = block;
    arena->next_block = 0;
    if (size > ALWAYS_KEPT_BYTES) {
        ask_for_huge_pages(block);
    }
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
        if (is_mapped(block->size)) {
            munmap(block, sizeof *block + block->size);
        } else {
            free(block);
        }
        block = next;
    }
}

void arena_reset(Arena *arena)
{
    clean_up(arena);
    size_t used = 0;
    for (const ArenaBlock *block = arena->blocks; block; block = block->next) {
        used += block->used;
    }
    // One block serves round after round, without asking the system again. It is changed when
    // it proves too small, or far too large, so that one huge level is not paid for for ever.
    ArenaBlock *only = arena->blocks && !arena->blocks->next ? arena->blocks : NULL;
    if (BLOCK_BYTES > 0 && only && (only->size <= ALWAYS_KEPT_BYTES || used >= only->size / 4)) {
        only->used = 0;
        return;
    }
    free_blocks(arena->blocks);
    arena->blocks = NULL;
    arena->next_block = BLOCK_BYTES > 0 && used > BLOCK_BYTES ? used + used / 4 : 0;
}

void arena_free(Arena *arena)
{
    clean_up(arena);
    free_blocks(arena->blocks);
    arena->blocks = NULL;
    arena->next_block = 0;
}

void *list_grow(Arena *arena, void *items, size_t *capacity, size_t item_size)
{
    size_t old_bytes = *capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 4;
    void *grown = arena_alloc_raw(arena, *capacity * item_size);
    return old_bytes ? memcpy(grown, items, old_bytes) : grown;
}
