// The table of generators, and the driver's linking of levels that are not made together.
#include "tests/support/levels.h"

#include "core/bounds.h"
#include "crossfire/crossfire.h"
#include "run/generators.h"

TEST(a_manifest_gets_the_generator_that_it_pins_or_else_the_first)
{
    assert_int_equal(plan_of("xsize 12\n", NULL)->generator->number, 1);
    for (int number = 1; number <= NEWEST_GENERATOR; number++) {
        bake_text(FORMAT("generator %d\ndungeon_depth 2\n", number), "p/");
        assert_int_equal(json_int(parse_json(read_file("p/pack.json")), "generator"), number);
        must_run("verify p --rebuild");
    }
    assert_contains(refusal_of(FORMAT("generator %d\n", NEWEST_GENERATOR + 1)), "generator");
}

TEST(a_generator_sees_only_the_built_in_styles_of_its_own_folders)
{
    static const char *const NO_FOLDERS[] = {NULL};
    Generator bare = *generator_numbered(1);
    Assets assets = {.log = test_log, .generator = &bare, .reader = &CROSSFIRE_READER};
    CHECK(built_in_file(&assets, "floorstyles/cobbles.style"));
    bare.style_folders = NO_FOLDERS;
    CHECK(!built_in_file(&assets, "floorstyles/cobbles.style"));
}

static const json_t *shown_level(const char *source, int number)
{
    const json_t *shown = parse_json(must_run("show %s main:%d --json", source, number).output);
    return json_array_get(json_object_get(shown, "levels"), 0);
}

// One level of a manifest is made without its neighbours, so each is built again for its port.
TEST(a_level_made_alone_is_linked_as_in_its_pack)
{
    bake_text("xsize 14..20\nysize 14..20\ndungeon_depth 4\nside_dungeons 100\n", "p/");
    for (int number = 1; number <= 4; number++) {
        const json_t *alone = shown_level("test.manifest", number);
        CHECK(json_array_size(json_object_get(alone, "exits")) >= 2);
        CHECK(json_equal(alone, shown_level("p", number)));
    }
}
