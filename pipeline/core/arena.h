// Memory with few owners: everything is allocated from an arena and freed with it.
//
// Allocation never returns NULL. When memory runs out, control jumps to the innermost
// arena_guard(). Files and library handles are therefore given to an arena too, with arena_own().
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;
typedef struct ArenaCleanup ArenaCleanup;

// A zeroed Arena is empty and ready for use inside a guard.
typedef struct Arena {
    ArenaBlock *blocks; // in use, newest first
    size_t next_block;  // the size that the last round showed the need for, or 0
    ArenaCleanup *cleanups;
    struct Arena *parent;
    jmp_buf *escape;
} Arena;

// Runs `work`. Returns false if `arena` ran out of memory on the way.
bool arena_guard(Arena *arena, void (*work)(void *context), void *context);

// Leaves through the guard, for a library call that reported a failed allocation.
_Noreturn void arena_exhausted(Arena *arena);

// Leaves through the guard unless malloc() has a little memory to spare. This comes before a call
// to libarchive, which ends the process if it cannot have a few bytes for a name.
void arena_need_headroom(Arena *arena);

void *arena_alloc(Arena *arena, size_t count, size_t size); // zeroed
void *arena_alloc_raw(Arena *arena, size_t bytes);          // not zeroed
void *arena_copy(Arena *arena, const void *source, size_t bytes);

// Zeroed memory for a struct that holds handles. `release` is called on it when the arena is
// reset or freed, latest first, and must cope with handles that were never opened.
void *arena_own(Arena *arena, size_t size, void (*release)(void *owned));
// An arena that can be reset by itself, and is freed with `parent` at the latest. With no guard
// of its own, it leaves through its parent's.
Arena *arena_child(Arena *parent);

// Forgets every allocation, but keeps the memory for the next round.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (size_t)(count), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A growable array. A zeroed one is empty.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *list_grow(Arena *arena, void *items, size_t *capacity, size_t item_size);

// Just past the last item. An empty list may have no memory, and nothing may be added to NULL.
#define LIST_END(list) ((list).count ? (list).items + (list).count : (list).items)

// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
// Appends the value given last, which must not itself change the list.
#define PUSH(arena, list, ...)                                                                     \
    do {                                                                                           \
        if ((list).count == (list).capacity) {                                                     \
            (list).items =                                                                         \
                list_grow((arena), (list).items, &(list).capacity, sizeof *(list).items);          \
        }                                                                                          \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)
// Gives a list items of its own, so that changing it leaves its original alone.
#define COPY_ITEMS(arena, list)                                                                    \
    ((list).items = arena_copy((arena), (list).items, (list).count * sizeof *(list).items),        \
     (list).capacity = (list).count)
// NOLINTEND(bugprone-sizeof-expression)
