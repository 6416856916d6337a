// [level] sections that name several levels.
#include "tests/support/levels.h"

#define CHAIN "generator 2\nxsize 20\nysize 20\ndungeon_depth 12\n"

// The darkness of each level, as a digit.
static const char *darkness_of(const char *manifest)
{
    LevelPlans plans = level_plans(manifest);
    Buffer digits = {.arena = test_arena};
    for (size_t i = 0; i < plans.count; i++) {
        buffer_format(&digits, "%d", plans.items[i].darkness);
    }
    return buffer_string(&digits);
}

TEST(a_section_takes_lists_and_steps_as_people_type_them)
{
    const char *const cases[][2] = {
        {"3,6,9", "001001001000"},
        {"9, 3 , 6,", "001001001000"},
        {"3..30 every 3", "001001001001"},
        {"0 .. 12  EVERY\t4", "000100010001"},
        {"1, 4..5, 8..12 every 2", "100110010101"},
        {"2..4, 3..5", "011110000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(darkness_of(FORMAT(CHAIN "[level %s]\ndarkness 1\n", cases[i][0])),
                            cases[i][1]);
    }
}

TEST(a_later_section_wins_where_two_overlap)
{
    assert_string_equal(darkness_of(CHAIN "[level 2..12 every 2]\ndarkness 2\n[level 3..12 every "
                                          "3]\ndarkness 3\n[level 12]\ndarkness 5\n"),
                        "023203023205");
}

TEST(a_condition_holds_on_just_the_levels_named)
{
    LevelPlans plans = level_plans(CHAIN "[level 2..12 every 5]\nrequire route >= 1\n");
    for (int number = 1; number <= 12; number++) {
        Conditions conditions =
            conditions_on_level(test_arena, plans.items[0].requirements, number);
        assert_int_equal(conditions.count, number % 5 == 2);
    }
}

TEST(a_mistake_in_the_list_is_refused_with_its_line)
{
    const char *const malformed[] = {"3 every 3", "3..9 every 0", "3..9 every", "every 3", "3 6",
                                     ",",         "9..3"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        assert_contains(refusal_of(FORMAT(CHAIN "[level %s]\n", malformed[i])),
                        FORMAT(":5: '%s' is not a level", malformed[i]));
    }
    assert_contains(refusal_of(CHAIN "[level 3,13]\n"), ":5: chain main has no level 13");
    assert_contains(refusal_of(CHAIN "[level 0..40 every 20]\n"),
                    ":5: chain main has no such level");
    assert_contains(refusal_of("dungeon_depth 9\n[level 3,6]\n"), "add 'generator 2'");
}

TEST(the_list_is_stored_so_that_the_pack_rebuilds)
{
    bake_text(CHAIN "[level 1 , 3..12 Every 3]\ndarkness 1\n", "p/");
    assert_contains(read_file("p/source/manifest"), "[level 1,3..12 every 3]\n");
    must_run("verify p --rebuild");
}

TEST(levels_that_share_their_sections_share_their_memory)
{
    const Plan *plan =
        plan_of("generator 2\ndungeon_depth 3000\n[level 3..3000 every 3]\nsign no\n", NULL);
    assert_int_equal(plan->chains.items[0].span_count, 2);
}
