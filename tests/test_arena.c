// Arenas, and the lists and tables that live in them.
#include "tests/support/test.h"

#include <stdalign.h>

TEST(memory_is_zeroed_even_when_it_is_used_again)
{
    Arena *arena = arena_child(test_arena);
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 2000000; size *= 7) {
            unsigned char *bytes = NEW_ARRAY(arena, unsigned char, size);
            CHECK((uintptr_t)bytes % alignof(max_align_t) == 0);
            CHECK(bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
            memset(bytes, 0xff, size);
        }
        arena_reset(arena);
    }
}

TEST(allocations_do_not_overlap)
{
    enum { COUNT = 3000 };
    const char *texts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        texts[i] = FORMAT("%*d", i, i);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(slice_leading_int(slice_trim(slice_of(texts[i]))), i);
    }
}

static void ask_too_much(void *arena)
{
    arena_alloc_raw(arena, SIZE_MAX - 8);
    FAIL("the allocation came back");
}

static void overflow_the_count(void *arena)
{
    arena_alloc(arena, SIZE_MAX / 4 + 2, 4);
    FAIL("the size wrapped round");
}

static void ask_for_little(void *arena)
{
    CHECK(NEW(arena, int));
}

static void survive_an_inner_guard(void *arena)
{
    CHECK(!arena_guard(arena, ask_too_much, arena));
    overflow_the_count(arena);
}

TEST(running_out_leaves_through_the_innermost_guard)
{
    Arena *arena = arena_child(test_arena);
    CHECK(!arena_guard(arena, ask_too_much, arena));
    CHECK(!arena_guard(arena, survive_an_inner_guard, arena));
    CHECK(!arena_guard(arena, ask_too_much, arena_child(arena)));
    CHECK(arena_guard(arena, ask_for_little, arena));
}

typedef struct {
    Buffer *log;
    char name;
} Handle;

static void release_handle(void *owned)
{
    const Handle *handle = owned;
    buffer_add_char(handle->log, handle->name);
}

static void own_handle(Arena *arena, Buffer *log, char name)
{
    Handle *handle = arena_own(arena, sizeof *handle, release_handle);
    CHECK(!handle->log);
    *handle = (Handle){log, name};
}

TEST(handles_are_released_once_and_latest_first)
{
    Buffer log = {.arena = test_arena};
    Arena arena = {0};
    own_handle(&arena, &log, 'a');
    own_handle(arena_child(&arena), &log, 'b');
    own_handle(&arena, &log, 'c');
    arena_reset(&arena);
    own_handle(&arena, &log, 'd');
    arena_free(&arena);
    arena_free(&arena);
    assert_string_equal(buffer_string(&log), "cbad");
}

TEST(a_list_keeps_its_items_as_it_grows)
{
    LIST(size_t) squares = {0};
    for (size_t i = 0; i < 1000; i++) {
        PUSH(test_arena, squares, i * i);
    }
    assert_int_equal(squares.count, 1000);
    for (size_t i = 0; i < squares.count; i++) {
        assert_int_equal(squares.items[i], i * i);
    }
}

TEST(a_table_finds_what_was_put_and_nothing_else)
{
    Table table = {0};
    CHECK(!table_get(&table, slice_of("key 1")));
    for (int i = 0; i < 2000; i++) {
        table_put(test_arena, &table, FORMAT("key %d", i), FORMAT("%d", i));
    }
    table_put(test_arena, &table, "key 7", FORMAT("seven"));
    assert_int_equal(table.count, 2000);
    for (int i = 0; i < 2000; i++) {
        assert_string_equal(table_get(&table, slice_of(FORMAT("key %d", i))),
                            i == 7 ? "seven" : FORMAT("%d", i));
    }
    assert_string_equal(table_get(&table, (Slice){"key 123", 6}), "12");
    CHECK(!table_get(&table, slice_of("key ")) && !table_get(&table, slice_of("key 2000")));
}

TEST(a_set_says_whether_a_key_is_new)
{
    Table set = {0};
    CHECK(table_add(test_arena, &set, "a") && table_add(test_arena, &set, ""));
    CHECK(!table_add(test_arena, &set, "a") && !table_add(test_arena, &set, ""));
}
