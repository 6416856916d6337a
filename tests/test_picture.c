// `show --png`, and the charts that it shares with the report.
#include "tests/support/test.h"

#include "art/surfaces.h"
#include "run/picture/arrangement.h"
#include "run/picture/chart.h"
#include "run/picture/font.h"

static const char VAULTS[] = "random_seed 3\nxsize 25\nysize 21\nlayoutstyle maze\n"
                             "dungeon_depth 3\ntreasureoptions concentrated keyed hidden doored\n";

static Image picture_in(const char *path)
{
    Image image;
    CHECK(image_from_png(test_arena, read_bytes(path), &image));
    return image;
}

static bool is_rgb(Color color, uint32_t rgb)
{
    Color wanted = color_of(rgb);
    return memcmp(&color, &wanted, sizeof color) == 0;
}

// A pixel of a square, in the picture of one small level.
static Color pixel_of(const Image *image, Point square, int x, int y)
{
    return *image_at(image, SHEET_MARGIN + square.x * TILE_SIDE + x,
                     SHEET_MARGIN + CAPTION_HEIGHT + square.y * TILE_SIDE + y);
}

static const json_t *first_level(const char *command)
{
    return json_array_get(json_object_get(parse_json(must_run("%s", command).output), "levels"), 0);
}

TEST(the_route_is_drawn_over_every_square_of_it)
{
    write_file("m", "xsize 25\nysize 21\nlayoutstyle snake\ntreasurestyle none\n");
    assert_contains(must_run("show m main:1 --png p.png").output, "p.png: 1 level, ");
    Image image = picture_in("p.png");
    const json_t *steps = json_object_get(first_level("show m main:1 --json"), "steps");
    size_t white = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        Point at = {(int)json_integer_value(json_array_get(step, 0)),
                    (int)json_integer_value(json_array_get(step, 1))};
        white += is_rgb(pixel_of(&image, at, TILE_SIDE / 2, TILE_SIDE / 2), 0xffffff);
    }
    CHECK(white > 20);
    CHECK(white + 2 >= json_array_size(steps)); // the badge of each way may cover one
}

TEST(each_lock_is_ringed_in_the_colour_of_a_key)
{
    write_file("m", "random_seed 3\nxsize 25\nysize 21\nlayoutstyle maze\nmonsterstyle none\n"
                    "treasureoptions concentrated keyed doored\n");
    must_run("show m main:1 --png p.png");
    Image image = picture_in("p.png");
    const json_t *rows = json_object_get(first_level("show m main:1 --json"), "rows");
    unsigned keys = 0;
    unsigned locks = 0;
    for (Point at = {0, 0}; at.y < (int)json_array_size(rows); at.y++) {
        const char *row = json_string_value(json_array_get(rows, (size_t)at.y));
        for (at.x = 0; row[at.x]; at.x++) {
            for (int color = 0; color < TIE_COLORS; color++) {
                unsigned bit = is_rgb(pixel_of(&image, at, 0, 2), TIE_RGB[color]) ? 1U << color : 0;
                keys |= row[at.x] == 'k' ? bit : 0;
                locks |= strchr("L&", row[at.x]) ? bit : 0;
            }
        }
    }
    CHECK(locks & (locks - 1)); // there are several
    assert_int_equal(keys, locks);
}

TEST(a_pack_a_manifest_and_a_pipe_give_one_picture)
{
    bake_text(VAULTS, "pack.zip");
    must_run("show test.manifest --png a.png -j 1");
    must_run("show pack.zip --png b.png");
    must_shell("dungeonpack show - --png - -j 3 < test.manifest > c.png");
    must_run("show test.manifest --png d.png --seed 4");
    CHECK(same_files("a.png", "b.png"));
    CHECK(!same_files("a.png", "d.png"));
    assert_int_equal(picture_in("c.png").height, picture_in("a.png").height);
}

TEST(the_game_gives_its_own_art)
{
    write_file("m", "xsize 12\nysize 12\n");
    must_run("bake m -o pack/");
    must_run("show pack --png ours.png");
    must_run("show pack --png theirs.png --game %s", need_game());
    CHECK(!same_files("ours.png", "theirs.png"));
}

static void check_arranged(Point size, size_t count, int least_side)
{
    Point *sizes = NEW_ARRAY(test_arena, Point, count);
    for (size_t i = 0; i < count; i++) {
        sizes[i] = (Point){size.x - (int)i % 3, size.y - (int)i % 2};
    }
    Arrangement sheet;
    trying("%zu of %dx%d", count, size.x, size.y);
    CHECK(arrange(test_arena, sizes, count, &sheet));
    CHECK(sheet.side >= least_side);
    CHECK(sheet.width <= LONGEST_PNG_SIDE && sheet.height <= LONGEST_PNG_SIDE);
    for (size_t i = 0; i < count; i++) {
        Rectangle cell = sheet.cells[i];
        CHECK(cell.width >= sizes[i].x * sheet.side && cell.x + cell.width <= sheet.width);
        CHECK(cell.height > sizes[i].y * sheet.side && cell.y + cell.height <= sheet.height);
        for (const Rectangle *before = sheet.cells; before < &sheet.cells[i]; before++) {
            CHECK(before->x + before->width < cell.x || before->y + before->height < cell.y);
        }
    }
}

TEST(squares_shrink_until_the_levels_fit_side_by_side)
{
    check_arranged((Point){50, 50}, 1, TILE_SIDE);
    check_arranged((Point){50, 50}, 100, 6);
    check_arranged((Point){1000, 1000}, 1, SMALLEST_SQUARE);
    check_arranged((Point){1000, 12}, 20, SMALLEST_SQUARE);
    check_arranged((Point){12, 12}, 400, SMALLEST_SQUARE);
}

TEST(too_many_levels_are_refused_and_the_old_file_stays)
{
    static const int DEPTHS[] = {900, 10000}; // found out by arranging them, and before that
    write_file("p.png", "old");
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        write_file("m", FORMAT("xsize 10\nysize 10\ndungeon_depth %d\n", DEPTHS[i]));
        assert_contains(must_end_in(DP_ERROR, "show m --png p.png").messages,
                        "m: these levels do not fit a picture");
    }
    assert_string_equal(read_file("p.png"), "old");
    assert_int_equal(files_under(".").count, 2);
}

TEST(the_input_is_never_written_over)
{
    write_file("m", VAULTS);
    assert_contains(must_end_in(DP_ERROR, "show m --png ./m").messages, "replace the input m");
    assert_contains(must_end_in(DP_ERROR, "report m -o m").messages, "replace the input m");
    assert_string_equal(read_file("m"), VAULTS);
}

TEST(a_manifest_and_a_pack_take_a_selection_alike)
{
    static const char *const SOURCES[] = {"test.manifest", "pack.zip"};
    bake_text(VAULTS, "pack.zip");
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        assert_string_equal(must_run("show %s main:level2", SOURCES[i]).output,
                            must_run("show %s main:2", SOURCES[i]).output);
        assert_contains(must_end_in(DP_ERROR, "show %s mian", SOURCES[i]).messages,
                        "has no chain 'mian'; did you mean 'main'?");
    }
}

TEST(no_two_letters_look_alike)
{
    enum { FIRST = ' ', LAST = '~', HEIGHT = LETTER_HEIGHT + 2 };
    Image letters[LAST + 1];
    for (int code = FIRST; code <= LAST; code++) {
        letters[code] = image_new(test_arena, LETTER_ADVANCE, HEIGHT);
        draw_text(&letters[code], (Point){0, 0}, FORMAT("%c", code), 1, color_of(0));
        for (int other = FIRST; other < code; other++) {
            trying("%c and %c", code, other);
            CHECK(memcmp(letters[code].pixels, letters[other].pixels,
                         sizeof(Color) * LETTER_ADVANCE * HEIGHT) != 0);
        }
    }
}

static void add_to_index(const char *path, const char *members)
{
    const char *line_part = FORMAT("\"path\": \"%s\"", path);
    write_file("pack/levels.jsonl", replaced(read_file("pack/levels.jsonl"), line_part,
                                             FORMAT("%s, %s", line_part, members)));
}

TEST(a_solution_follows_the_last_level_of_its_chain)
{
    bake_text("xsize 12\nysize 12\ndungeon_depth 3\n[chain a]\n[chain b]\n[chain c]\n", "pack/");
    assert_lacks(must_run("show pack").output, "Solution");
    add_to_index("/test/a/level1", "\"quest\": [\"Take it.\", 5, \"Go\\u001b on.\"]");
    add_to_index("/test/a/level2", "\"quest\": [\"Open it.\"]");
    add_to_index("/test/c/level3", "\"quest\": [\"Win.\"]");
    const char *output = must_run("show pack").output;
    assert_contains(output, "Solution\n  1. a:1: Take it.\n  2. a:1: Go? on.\n  3. a:2: Open it.\n"
                            "\n/test/b/level1");
    assert_contains(output, "Solution\n  1. c:3: Win.\n");
    assert_int_equal(count_in(output, "Solution"), 2);
    assert_contains(must_run("show pack a:2").output,
                    "Solution, as far as it is on this level\n  1. a:2: Open it.\n\n");
}

TEST(a_manifest_and_its_pack_give_one_solution_as_text_and_as_json)
{
    static const char *const VERBS[] = {"Take the",      "Take the", "Open the seal",
                                        "Open the seal", "Defeat",   "Take the hoard"};
    bake_text("dungeon_depth 4\nlayoutstyle onion\nquest seals 2 boss\n", "pack.zip");
    const json_t *levels =
        json_object_get(parse_json(must_run("show pack.zip --json").output), "levels");
    Buffer solution = {.arena = test_arena};
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *line = json_array_get(levels, i);
        Strings steps = solution_steps(test_arena, line, (Walk){0});
        for (size_t step = 0; step < steps.count; step++, count++) {
            CHECK(count < COUNT_OF(VERBS) && text_starts(steps.items[step], VERBS[count]));
            buffer_format(&solution, "%3zu. %s: %s\n", count + 1, level_label(test_arena, line),
                          steps.items[step]);
        }
    }
    assert_int_equal(count, COUNT_OF(VERBS));
    assert_contains(must_run("show pack.zip").output, buffer_string(&solution));
    assert_contains(must_run("show test.manifest").output, buffer_string(&solution));
}

TEST(a_seal_and_its_key_share_a_letter)
{
    write_file("m", "dungeon_depth 4\nlayoutstyle onion\nquest seals 2\n");
    const char *output = must_run("show m").output;
    assert_int_equal(count_in(output, "its lock is not on this level"), 2);
    assert_int_equal(count_in(output, "its key is not on this level"), 2);
    assert_true(strstr(output, "\nkey A at") && strstr(output, "\nlock A at"));
    assert_true(strstr(output, "\nkey B at") && strstr(output, "\nlock B at"));
    write_file("m", VAULTS);
    assert_lacks(must_run("show m").output, "not on this level");
}
