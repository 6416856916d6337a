// The report as a file. What it does in a browser is tested in tests/browser.
#include "tests/support/test.h"

static const char TWO_CHAINS[] = "pack test\nxsize 15\nysize 15\ndungeon_depth 2\n"
                                 "[chain a]\nside_dungeons 100\n[chain b]\n";

static json_t *level_record(const char *page, int index)
{
    for (int i = 0; i <= index; i++) {
        page = strstr(page + 1, "class=\"level\" data-attachment");
        CHECK(page);
    }
    const char *start = strchr(page, '>') + 1;
    return parse_json(text_copy(test_arena, (Slice){start, strcspn(start, "<")}));
}

TEST(a_pack_a_manifest_and_a_pipe_give_one_report)
{
    bake_text(TWO_CHAINS, "pack.tar.gz");
    assert_contains(must_run("report test.manifest -j 1").output, " levels in 2 chains\n");
    must_run("report pack.tar.gz -o b.html");
    must_shell("dungeonpack report - -o - -j 3 < test.manifest > c.html");
    must_run("report test.manifest -o d.html --seed 4");
    CHECK(same_files("report.html", "b.html"));
    CHECK(same_files("report.html", "c.html"));
    CHECK(!same_files("report.html", "d.html"));
}

TEST(every_level_is_there_with_the_figures_of_its_index)
{
    bake_text(TWO_CHAINS, "pack/");
    Strings lines = lines_of(read_file("pack/levels.jsonl"));
    assert_int_equal(json_int(parse_json(must_run("report pack --json").output), "levels"),
                     lines.count);
    for (size_t i = 0; i < lines.count; i++) {
        const json_t *line = parse_json(lines.items[i]);
        const json_t *record = level_record(read_file("report.html"), (int)i);
        assert_string_equal(json_text(record, "path"), json_text(line, "path"));
        CHECK(json_is_array(json_object_get(record, "warnings")));
        assert_int_equal(json_array_size(json_object_get(record, "warnings")), 0);
        assert_int_equal(json_int(json_object_get(record, "figures"), "route"),
                         json_int(line, "route"));
    }
}

TEST(treasure_is_what_the_chests_draw)
{
    write_file("m", "xsize 20\nysize 20\ndungeon_depth 2\nmonsterstyle undead\ndecorstyle none\n"
                    "treasureoptions concentrated\n[level 2]\ntreasurestyle none\n");
    must_run("report m");
    CHECK(json_int(level_record(read_file("report.html"), 0), "treasure") > 0);
    assert_int_equal(json_int(level_record(read_file("report.html"), 1), "treasure"), 0);
}

TEST(markup_never_reaches_the_file_as_markup)
{
    write_file("m", "xsize 12\nysize 12\ndungeon_name \"</script><img onerror=x><!--@SCRIPT@\"\n");
    must_run("report m");
    const char *page = read_file("report.html");
    assert_lacks(page, "<img");
    assert_lacks(page, "<!--");
    assert_int_equal(count_in(page, "</script"), count_in(page, "<script"));
    assert_string_equal(json_text(level_record(page, 0), "name"),
                        "</script><img onerror=x><!--@SCRIPT@ level 1");
}

TEST(a_level_that_fails_its_proof_is_drawn_with_the_reason)
{
    bake_text(TWO_CHAINS, "pack/");
    const char *map = "pack/maps/test/b/level1";
    write_file(map, FORMAT("%sarch locked_door1\nslaying lost\nend\n", read_file(map)));
    must_run("report pack");
    int index = (int)lines_of(read_file("pack/levels.jsonl")).count - 2;
    const json_t *warnings =
        json_object_get(level_record(read_file("report.html"), index), "warnings");
    assert_contains(json_string_value(json_array_get(warnings, 0)), "The level is not proven");
    assert_contains(must_run("show pack b --png p.png").messages, "is drawn without a route");
}

TEST(a_failure_part_way_leaves_the_old_report)
{
    bake_text(TWO_CHAINS, "pack/");
    write_file("out/r.html", "old");
    write_file("pack/maps/test/b/level2", "arch map\nend\n");
    assert_contains(must_end_in(DP_ERROR, "report pack -o out/r.html").messages, "/test/b/level2");
    assert_string_equal(read_file("out/r.html"), "old");
    assert_int_equal(files_under("out").count, 1);
}

TEST(the_games_images_are_there_only_with_the_game)
{
    bake_text(TWO_CHAINS, "pack/");
    must_run("report pack -o ours.html");
    must_run("report pack -o theirs.html --game %s", need_game());
    assert_lacks(read_file("ours.html"), ".111\"");
    assert_contains(read_file("theirs.html"), ".111\"");
}
