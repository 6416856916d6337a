// Every pack depends on these values. They were worked out apart from the code under test.
#include "tests/support/test.h"

#include "core/random.h"

TEST(the_generator_is_splitmix64)
{
    Random random = {0};
    assert_int_equal(random_next(&random), 0xe220a8397b1dcdafU);
    assert_int_equal(random_next(&random), 0x6e789e6aa1b965f4U);
    assert_int_equal(random_next(&random), 0x06c45d188009454fU);
}

TEST(derived_seeds_and_draws_never_change)
{
    assert_int_equal(seed_with_number(7, 2), 0x78d97396cb86af56U);
    assert_int_equal(seed_with_text(7, slice_of("crypt")), 0xe91015f76f85ce9fU);
    // Bytes past 127 would show a dependence on the sign of char.
    assert_int_equal(seed_with_text(7, slice_of("h\xc3\xb6hle")), 0x8f5c03788d193e2fU);
    const int draws[] = {45, 21, 69, 90, 18, 28, 64, 15};
    Random random = random_stream(2026, "layout");
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        assert_int_equal(random_below(&random, 100), draws[i]);
    }
}

TEST(neighbouring_seeds_share_no_level)
{
    Table seen = {0};
    for (Seed parent = 0; parent < 50; parent++) {
        for (uint64_t number = 0; number < 50; number++) {
            unsigned long long seed = seed_with_number(parent, number);
            CHECK(table_add(test_arena, &seen, FORMAT("%llx", seed)));
        }
    }
}

TEST(draws_cover_their_range_evenly)
{
    Random random = random_stream(1, "even");
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) {
        int drawn = random_between(&random, -3, 3);
        CHECK(drawn >= -3 && drawn <= 3);
        counts[drawn + 3]++;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
}

TEST(odds_are_as_stated)
{
    Random random = random_stream(1, "odds");
    int percent = 0;
    int quarter = 0;
    for (int i = 0; i < 10000; i++) {
        CHECK(!random_percent(&random, 0));
        CHECK(random_percent(&random, 100));
        percent += random_percent(&random, 30);
        quarter += random_one_in(&random, 4);
    }
    assert_in_range(percent, 2800, 3200);
    assert_in_range(quarter, 2300, 2700);
}

TEST(a_bell_draw_is_mostly_near_the_middle)
{
    Random random = random_stream(1, "bell");
    int middle_third = 0;
    for (int i = 0; i < 9000; i++) {
        int drawn = random_bell(&random, 90);
        CHECK(drawn >= 0 && drawn < 90);
        middle_third += drawn >= 30 && drawn < 60;
        CHECK(random_bell(&random, 1) == 0);
    }
    assert_in_range(middle_third, 5700, 6300); // two thirds, for the mean of three
}
