// The manifests that the project ships.
#include "tests/support/levels.h"

TEST(every_example_bakes_and_verifies)
{
    Strings names = files_under(project_file("manifests"));
    int baked = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!text_ends(name, ".manifest") && !text_ends(name, ".params")) {
            continue;
        }
        trying("%s", name);
        const char *text = read_file(project_file(FORMAT("manifests/%s", name)));
        const char *game = strstr(text, "\ngame required") ? FORMAT("--game %s", need_game()) : "";
        Result bake = must_shell("dungeonpack bake '%s/%s' -o pack.tar.gz --json %s",
                                 project_file("manifests"), name, game);
        must_run("verify pack.tar.gz --rebuild --expect %s %s",
                 json_text(parse_json(bake.output), "digest"), game);
        baked++;
    }
    CHECK(baked >= 2);
}

static void check_guide_example(const char *flags)
{
    write_file("guide.params", read_file(project_file("manifests/guide.params")));
    Result bake = must_run("bake guide.params -o pack/ --json %s", flags);
    assert_string_equal(bake.messages, "");
    assert_int_equal(json_int(parse_json(bake.output), "levels"), 3);
    for (int number = 1; number <= 3; number++) {
        const MapFile *map = read_map(FORMAT("pack/maps/guide/main/level%d", number));
        CHECK(map->width == 15 && map->height == 15);
        CHECK(!exit_to(map, FORMAT("/guide/main/level%d", number - 1)) == (number == 1));
        CHECK(!exit_to(map, FORMAT("/guide/main/level%d", number + 1)) == (number == 3));
    }
    must_run("verify pack --rebuild %s", flags);
}

TEST(the_guides_example_is_three_linked_levels)
{
    check_guide_example("");
}

TEST(the_guides_example_bakes_with_the_game)
{
    check_guide_example(FORMAT("--game %s", need_game()));
}
