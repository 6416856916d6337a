// Sections that each have a `require`: which levels they apply to, and the memory that they take.
#include "tests/support/levels.h"

static void must_plan_under_a_cap(const char *manifest)
{
    need_plain_build();
    write_file("m", manifest);
    must_shell("ulimit -v 131072; dungeonpack plan m > /dev/null");
}

TEST(conditions_of_every_section_that_holds_a_level_add_up_in_order)
{
    LevelPlans plans = level_plans("require floor > 1\n[chain a]\ndungeon_depth 3\n"
                                   "require floor > 2\n[level 2..9]\nrequire floor > 3\n"
                                   "[level 1..2]\nrequire floor > 4, floor > 5\n[chain b]\n");
    const char *const bounds[] = {"1245", "12345", "123", "1"};
    assert_int_equal(plans.count, COUNT_OF(bounds));
    for (size_t i = 0; i < plans.count; i++) {
        const LevelPlan *plan = &plans.items[i];
        Conditions conditions = conditions_on_level(test_arena, plan->requirements, plan->number);
        Buffer found = {.arena = test_arena};
        for (size_t c = 0; c < conditions.count; c++) {
            buffer_format(&found, "%d", (int)conditions.items[c].bound);
        }
        assert_string_equal(buffer_string(&found), bounds[i]);
    }
}

TEST(overlapping_sections_take_no_more_memory_than_their_text)
{
    Buffer manifest = {.arena = test_arena};
    buffer_add_text(&manifest, "dungeon_depth 4000\n");
    for (int first = 1; first <= 4000; first++) {
        buffer_format(&manifest, "[level %d..4000]\nrequire floor > 1\nxsize 20\n", first);
    }
    must_plan_under_a_cap(buffer_string(&manifest));
}

TEST(chains_share_the_conditions_above_them)
{
    Buffer manifest = {.arena = test_arena};
    buffer_add_text(&manifest, repeated("require floor > 1\n", 3000));
    for (int i = 0; i < 3000; i++) {
        buffer_format(&manifest, "[chain c%d]\nrequire floor > 2\n", i);
    }
    must_plan_under_a_cap(buffer_string(&manifest));
}
