// plan, show, styles and keys, and the session that runs them.
#include "tests/support/levels.h"

#include "manifest/keys.h"

static const char MANIFEST[] = "xsize 14\nysize 11\nlayoutstyle maze\nwallstyle cave\n"
                               "[chain a]\ndungeon_depth 3\ntreasureoptions 13\n[chain b]\n";

static const json_t *listed(Result result, const char *key)
{
    const json_t *list = json_object_get(parse_json(result.output), key);
    CHECK(json_is_array(list));
    return list;
}

TEST(plan_prints_each_levels_parameters_and_writes_nothing)
{
    write_file("m", MANIFEST);
    const char *output = must_run("plan m").output;
    CHECK(text_starts(output, "/m/a/level1: maze 14x11, difficulty 1\n"));
    assert_contains(output, "\n/m/a/level3: maze 14x11, difficulty 3\n");
    assert_int_equal(count_in(output, "wallstyle cave"), 4);
    assert_int_equal(files_under(".").count, 1);
}

TEST(plan_agrees_with_what_is_baked)
{
    bake_text("dungeon_depth 20\ndifficulty_increase 0.5..2\n", "p/ --seed 8");
    const json_t *levels = listed(must_run("plan test.manifest --json --seed 8"), "levels");
    Strings lines = lines_of(read_file("p/levels.jsonl"));
    CHECK(lines.count == 20 && json_array_size(levels) == 20);
    const char *const keys[] = {"path", "layout", "width", "height", "difficulty"};
    for (size_t i = 0; i < lines.count; i++) {
        const json_t *line = parse_json(lines.items[i]);
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            CHECK(json_equal(json_object_get(line, keys[k]),
                             json_object_get(json_array_get(levels, i), keys[k])));
        }
    }
}

TEST(show_draws_the_map_that_is_baked)
{
    bake_text(MANIFEST, "p/");
    const json_t *levels = listed(must_run("show test.manifest a:2 --json"), "levels");
    assert_int_equal(json_array_size(levels), 1);
    const json_t *rows = json_object_get(json_array_get(levels, 0), "rows");
    assert_int_equal(json_array_size(rows), 11);
    const char *text = must_run("show test.manifest a:2").output;
    const MapFile *map = read_map("p/maps/test/a/level2");
    int walls = 0;
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        const char *row = json_string_value(json_array_get(rows, (size_t)placed.at.y));
        assert_contains(text, FORMAT("\n%s\n", row));
        const Traits *traits = &placed.object->traits;
        if (traits->type == TYPE_EXIT) {
            assert_int_equal(row[placed.at.x], text_ends(traits->slaying, "1") ? '<' : '>');
        } else if (traits->type == TYPE_LOCKED_DOOR) {
            assert_int_equal(row[placed.at.x], 'L');
        } else if (traits->type == 0 && object_has(placed.object, TRAIT_BLOCKS)) {
            assert_int_equal(row[placed.at.x], '#');
            walls++;
        }
    }
    assert_contains(text, "L locked door");
    assert_contains(text, "# wall");
    assert_int_equal(count_in(text, "#"), walls + 1);
}

TEST(show_picks_the_same_levels_from_a_manifest_and_from_its_pack)
{
    bake_text(MANIFEST, "p.zip");
    const struct {
        const char *selection;
        int levels;
    } cases[] = {{"", 4}, {"a", 3}, {"b", 1}, {"a:3", 1}, {"/test/a/level3", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *output = must_run("show test.manifest %s", cases[i].selection).output;
        assert_int_equal(count_in(output, ": maze 14x11"), cases[i].levels);
        assert_string_equal(must_run("show p.zip %s", cases[i].selection).output, output);
    }
    assert_contains(must_end_in(DP_ERROR, "show test.manifest c").messages, "has no chain 'c'");
    assert_contains(must_end_in(DP_ERROR, "show test.manifest /").messages, "has no chain ''");
    assert_contains(must_end_in(DP_ERROR, "show test.manifest a:4").messages, "levels are 1 to 3");
    assert_contains(must_end_in(DP_ERROR, "show p.zip a:4").messages, "'a:4'");
}

TEST(styles_lists_names_and_contents_and_where_they_are_from)
{
    write_file("own/wallstyles/ours.style", "3 wall_0\nawall_0\n");
    assert_contains(must_run("styles").output, "squarespiral");
    assert_contains(must_run("styles --styles own").output, " ours");
    const char *walls = must_run("styles wall --styles own").output;
    assert_contains(walls, "wall ours (team)\n    3 wall_0, 1 awall_0\n");
    assert_contains(walls, "wall wooden (built-in)\n");
    assert_lacks(walls, "floor dirt");
    CHECK(json_array_size(listed(must_run("styles --json"), "styles")) > 100);
    assert_contains(must_end_in(DP_ERROR, "styles wal").messages, "did you mean 'wall'?");
}

TEST(styles_lists_the_games)
{
    assert_contains(must_run("styles wall --game %s", need_game()).output, "wall wooden (game)\n");
}

TEST(keys_explains_every_key)
{
    const char *text = must_run("keys").output;
    const json_t *keys = listed(must_run("keys --json"), "keys");
    assert_int_equal(json_array_size(keys), KEY_TOTAL);
    for (size_t i = 0; i < KEY_TOTAL; i++) {
        const json_t *key = json_array_get(keys, i);
        assert_int_equal(key_named(json_text(key, "key")), i);
        CHECK(*json_text(key, "help") && *json_text(key, "takes"));
        assert_contains(text,
                        FORMAT("%s (for a %s)\n", json_text(key, "key"), json_text(key, "scope")));
    }
}

TEST(keys_lists_each_key_once_under_the_title_of_its_group)
{
    const char *text = must_run("keys").output;
    const json_t *keys = listed(must_run("keys --json"), "keys");
    assert_int_equal(count_in(text, " (for a "), KEY_TOTAL);
    assert_int_equal(count_in(text, ":\n\n"), KEY_GROUPS);
    for (size_t i = 0; i < KEY_TOTAL; i++) {
        const json_t *key = json_array_get(keys, i);
        const char *title = strstr(text, FORMAT("%s:\n\n", json_text(key, "group")));
        CHECK(title);
        const char *body = strstr(title, "\n\n") + 1;
        const char *end = strstr(body, "\n\n");
        const char *entry = strstr(body, FORMAT("\n%s (for a ", json_text(key, "key")));
        CHECK(entry && (!end || entry < end));
    }
}

TEST(keys_explains_the_one_key_that_is_named)
{
    const char *old = must_run("keys XSize").output;
    CHECK(text_starts(old, "xsize (for a level)\n"));
    assert_int_equal(count_in(old, " (for a "), 1);
    assert_lacks(old, "Needs generator");
    assert_contains(must_run("keys flow").output, "Needs generator 2.");

    const json_t *keys = listed(must_run("keys flow --json"), "keys");
    assert_int_equal(json_array_size(keys), 1);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(keys, 0), "generator")), 2);

    Result unknown = must_end_in(DP_ERROR, "keys xsise --json");
    assert_contains(unknown.messages, "unknown key 'xsise'; did you mean 'xsize'?");
    assert_string_equal(unknown.output, "");
}

static void note_severity(void *context, dp_severity severity, const char *text)
{
    (void)text;
    buffer_add_char(context, "nwe"[severity]);
}

static int note_progress(void *context, size_t done, size_t total)
{
    buffer_format(context, " %zu/%zu", done, total);
    return 0;
}

static int refuse_output(void *context, const char *bytes, size_t length)
{
    (void)context, (void)bytes, (void)length;
    return 1;
}

TEST(a_session_keeps_its_options_and_calls_back)
{
    write_file("m", "xsize 10\nysize 10\ndungeon_depth 2\nlink_source_map 1\norigin_x 1\n");
    const char *seeded = must_run("bake m -o p.tar --seed 4").digest;
    Buffer log = {.arena = test_arena};
    dp_session *session = dp_new();
    char seed[] = "4";
    CHECK(dp_set(session, "seed", seed) == DP_OK && !dp_digest(session));
    seed[0] = '5';
    dp_on_message(session, note_severity, &log);
    dp_on_progress(session, note_progress, &log);
    CHECK(dp_bake(session, "m", "p.tar") == DP_OK && text_equal(dp_digest(session), seeded));
    CHECK(dp_set(session, "sede", "4") == DP_ERROR);
    assert_string_equal(buffer_string(&log), "nw 0/2 1/2 2/2e");
    CHECK(dp_set(session, "seed", NULL) == DP_OK);
    CHECK(dp_bake(session, "m", "p.tar") == DP_OK && !text_equal(dp_digest(session), seeded));
    CHECK(dp_keys(session) == DP_OK && !dp_digest(session));
    dp_on_output(session, refuse_output, NULL);
    CHECK(dp_keys(session) == DP_ERROR);
    dp_free(session);
}

TEST(a_list_that_fails_half_way_is_still_one_json_document)
{
    write_file("m", "dungeon_depth 3\n[level 2]\nrequire route > 100000\n");
    const json_t *result = parse_json(must_end_in(DP_ERROR, "show m --json").output);
    assert_int_equal(json_array_size(json_object_get(result, "levels")), 1);
    CHECK(json_is_true(json_object_get(result, "incomplete")));
}

TEST(listing_the_styles_checks_a_teams_own)
{
    write_file("own/decorstyles/bad.style", "bogus\n");
    assert_contains(must_end_in(DP_ERROR, "styles --styles own").messages, "bad.style:1:");
}

TEST(a_loose_level_cannot_start_a_quest)
{
    write_file("m", "dungeon_depth 2\nquest seals 1\n");
    assert_contains(must_end_in(DP_ERROR, "map m level").messages, "m:2: the server");
}

TEST(a_starter_manifest_keeps_out_of_the_servers_own_folder)
{
    must_run("init random.manifest");
    assert_contains(must_run("plan random.manifest").output, "/baked-random/crypt/level1");
}

static void count_errors(void *count, dp_severity severity, const char *text)
{
    *(int *)count += severity == DP_MESSAGE_ERROR && strstr(text, "is NULL");
}

TEST(null_for_an_argument_that_is_needed_is_an_error)
{
    write_file("m", MANIFEST);
    int errors = 0;
    dp_session *session = dp_new();
    dp_on_message(session, count_errors, &errors);
    assert_int_equal(dp_bake(session, "m", "p.tar"), DP_OK);
    const dp_status statuses[] = {dp_bake(session, NULL, "q.tar"),
                                  dp_verify(session, NULL),
                                  dp_plan(session, NULL),
                                  dp_show(session, NULL, "a:1"),
                                  dp_report(session, NULL, "r.html"),
                                  dp_sweep(session, NULL),
                                  dp_diff(session, NULL, "m"),
                                  dp_diff(session, "m", NULL),
                                  dp_map(session, NULL, "map"),
                                  dp_map(session, "m", NULL),
                                  dp_install(session, NULL, "."),
                                  dp_install(session, "p.tar", NULL),
                                  dp_rollback(session, NULL, "."),
                                  dp_rollback(session, "m", NULL)};
    CHECK(dp_set(session, NULL, "1") == DP_ERROR && !dp_digest(session));
    dp_free(session);
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_int_equal(statuses[i], DP_ERROR);
    }
    assert_int_equal(errors, COUNT_OF(statuses));
    assert_int_equal(files_under(".").count, 2);
}

TEST(the_null_that_dp_new_may_return_is_safe_to_pass_on)
{
    dp_on_output(NULL, NULL, NULL);
    dp_on_message(NULL, NULL, NULL);
    dp_on_progress(NULL, NULL, NULL);
    CHECK(dp_set(NULL, "seed", "1") == DP_ERROR && dp_keys(NULL) == DP_ERROR && !dp_digest(NULL));
    dp_free(NULL);
}
