// What packs, `show` and the manual tell of a flow's level.
#include "tests/support/flows.h"

#include "run/picture/overlay.h"
#include "stages/pack/index.h"

TEST(a_pack_ships_its_flow_and_depends_on_it)
{
    bake_text(with_flow(CASTLE, "dungeon_depth 3\nformat crossfire tmj\nrequire locks >= 1\n"),
              "pack/ --depfile d");
    assert_string_equal(read_file("pack/source/styles/flows/main.flow"), CASTLE);
    assert_contains(read_file("d"), "styles/flows/main.flow");
    assert_string_equal(must_run("verify pack --rebuild").messages, "");
    write_file("styles/flows/main.flow", replaced(CASTLE, "vault -> start\n", ""));
    assert_contains(run("diff pack test.manifest").output, "styles/flows/main.flow");
}

TEST(show_names_the_rooms_and_tells_the_solution_of_a_manifest_and_of_its_pack)
{
    bake_text(with_flow(CASTLE, "dungeon_depth 2\nquest boss\n"), "pack/");
    const char *shown = must_run("show test.manifest main:2").output;
    assert_string_equal(must_run("show pack main:2").output, shown);
    assert_contains(shown, "vault (treasure) at ");
    assert_contains(shown, "! lever");
    assert_contains(shown, "G gate");
    assert_contains(shown, " one way, ");
    const char *key = strstr(shown, "Take the red key of test level 2 at ");
    const char *door = strstr(shown, "Open the locked door at ");
    const char *lever = strstr(shown, "Pull the portcullis lever at ");
    const char *boss = strstr(shown, "Defeat ");
    CHECK(key && lever && key < door && door < boss && lever < boss);
    assert_contains(key, ", in vault.\n");
    assert_int_equal(count_in(shown, "Open the locked door"), 1); // the quest tells of the boss's
    assert_lacks(shown, "lamp");
    assert_contains(must_run("show pack main:2 --json").output, "\"solution\"");
}

static bool has_color(const Image *picture, Color color)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (memcmp(&picture->pixels[i], &color, sizeof color) == 0) {
            return true;
        }
    }
    return false;
}

TEST(a_chart_ties_levers_to_gates_and_draws_one_way_steps)
{
    Sweep sweep = sweep_of(with_flow(CASTLE, ""));
    CHECK(next_level(&sweep));
    Buffer line = {.arena = test_arena};
    add_index_line(&line, &sweep.built);
    Scene scene = level_scene(sweep.level);
    SourcedLevel level = {
        .arena = test_arena, .line = parse_json(buffer_string(&line)), .scene = &scene};
    Chart chart = chart_of(&level, &(Lettering){.arena = arena_child(test_arena)}, (Walk){0});
    assert_int_equal(chart.rooms.count, 7);
    int wired = 0;
    for (size_t i = 0; i < chart.marks.count; i++) {
        wired += chart.marks.items[i].tie->is_wire;
        CHECK(!is_parted(chart.marks.items[i].tie));
    }
    assert_int_equal(wired, 2);
    Image picture = image_new(test_arena, 8 * scene.width, 8 * scene.height);
    unsigned drawn = draw_overlay(test_arena, &picture, &chart, 8);
    CHECK(drawn & 1U << LEGEND_WIRE && drawn & 1U << LEGEND_ONE_WAY);
    CHECK(has_color(&picture, color_of(0x3dffb0)) && has_color(&picture, color_of(0xe8e4d8)));
}

TEST(the_tutorial_works_as_written)
{
    const char *page = read_file(project_file("docs/designing-a-flow.md"));
    Result result = follow_page("docs/designing-a-flow.md", "");
    assert_int_equal(count_in(result.messages, "\n"), 1);
    assert_contains(page, result.messages);
    assert_contains(result.output, "Take the small key of manor level 1 at ");
    assert_contains(result.output, "all proven");
    CHECK(is_file("game/manor.png"));
}

TEST(the_example_of_the_manual_bakes_with_and_without_a_kit)
{
    const char *example = strstr(read_file(project_file("docs/flows.md")), "room start");
    const char *manifest = with_flow(FORMAT("%.*s", (int)strcspn(example, "`"), example), "");
    assert_string_equal(bake_text(manifest, "plain.tar").messages, "");
    assert_string_equal(bake_text(with_kit(manifest), "kit.tar").messages, "");
    assert_string_equal(bake_text(with_kit("generator 2\nflow keep\n"), "keep.tar").messages, "");
}

TEST(the_figures_count_the_flows_rooms_and_loops)
{
    const char *manifest = with_flow(CASTLE, "dungeon_depth 4\nterrain 40\nquest boss\n");
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_int_equal(sweep.built.figures.of[FIGURE_ROOMS], 7);
        assert_int_equal(sweep.built.figures.of[FIGURE_LOOPS], 1);
    }
    bake_text(manifest, "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
    assert_int_equal(count_in(read_file("pack/levels.jsonl"), "\"rooms\": 7,"), 4);
}
