// Style lists and style maps, and how a team's own lie over the others.
#include "tests/support/levels.h"

#include "input/style_shelf.h"

// The team's styles are in own/. NULL if the style is refused.
static const Style *load(const char *game, const char *name, int difficulty)
{
    Assets *assets = open_assets(game, "own");
    StyleFile *file = shelf_find(assets, name, difficulty);
    CHECK(file);
    return shelf_load(assets, style_file_kind(file), file);
}

// Each entry's weight and text, with semicolons for the line ends.
static const char *described(const Style *style)
{
    if (!style) {
        FAIL("%s", take_messages());
    }
    Buffer text = {.arena = test_arena};
    for (size_t i = 0; i < style->entries.count; i++) {
        buffer_format(&text, "%d ", style->entries.items[i].weight);
        object_write_open(&text, object_of(style->entries.items[i].entity));
    }
    return replaced(buffer_string(&text), "\n", ";");
}

TEST(a_list_has_weights_fields_and_things_carried)
{
    const char *list = "# A war band.\n6 orc\nogre  # one\n0 troll\n"
                       "2 orc name=\"orc #1\" HP = 40 str=9\n+ apple nrof=2\n1 ORC\n";
    const char *const typed[] = {list,
                                 FORMAT("\xef\xbb\xbf%s", replaced(list, "\n", "\t\r\n\r\n"))};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        write_file("own/monsterstyles/Band.style", typed[i]);
        assert_string_equal(described(load(NULL, "monsterstyles/band", 1)),
                            "7 arch orc;1 arch ogre;"
                            "2 arch orc;name orc #1;hp 40;Str 9;arch apple;nrof 2;end;");
    }
}

TEST(each_mistake_in_a_list_is_named_at_its_line)
{
    const char *const cases[][3] = {
        {"monster", "1 orcc", "2: unknown archetype 'orcc'"},
        {"monster", "1.5 orc", "2: a weight cannot be '1.5'"},
        {"monster", "-1 orc", "2: a weight cannot be '-1'"},
        {"monster", "6", "2: the line names no archetype"},
        {"monster", "orc 3", "2: '3' is not a field: a weight comes before the name"},
        {"monster", "orc chief", "2: 'chief' is not a field"},
        {"monster", "orc name=\"Jim", "2: the quote is never closed"},
        {"monster", "orc hp=1 hp=2", "2: hp is set twice"},
        {"monster", "orc name=\xe2\x80\x9cJim\xe2\x80\x9d", "2: the value starts with a curly"},
        {"monster", "orc name= hp=4", "2: name has no value"},
        {"monster", "orc name= # later", "2: name has no value"},
        {"monster", "orc hp=1,000", "2: hp cannot be '1,000': it takes a whole number"},
        {"monster", "orc no_pick=yes", "2: no_pick cannot be 'yes'"},
        {"monster", "orc end=1", "2: 'end' is not a field that a style can set"},
        {"monster", "orc face=no.111", "2: unknown face 'no.111'"},
        {"monster", "+ apple", "2: a '+' line needs an entry above it"},
        {"monster", "0 orc", "1: the style has no entry"},
        {"floor", "orc", "2: orc cannot be a floor"},
        {"wall", "troll", "2: troll cannot be a wall"},
        {"decor", "stair_up", "2: stair_up cannot be decor"},
        {"door", "locked_door1", "2: locked_door1 cannot be a door"},
        {"exit", "apple", "2: apple cannot be an exit"},
        {"chest", "apple", "2: apple cannot be a chest"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = FORMAT("own/%sstyles/s%zu.style", cases[i][0], i);
        write_file(path, FORMAT("# line 1\n%s\n", cases[i][1]));
        assert_contains(
            refusal_of(FORMAT("styles own\ndungeon_depth 2\n%sstyle s%zu\n", cases[i][0], i)),
            FORMAT("%s:%s", path, cases[i][2]));
        CHECK(remove_tree("own"));
    }
}

TEST(each_square_of_a_style_map_is_one_chance_for_what_lies_on_top)
{
    write_file("own/monsterstyles/camp",
               drawn_map("ooc\n", "o orc\nc ogre; name cook; arch apple; end"));
    assert_string_equal(described(load(NULL, "monsterstyles/camp", 1)),
                        "2 arch orc;1 arch ogre;name cook;arch apple;end;");
}

TEST(entries_are_drawn_by_weight)
{
    write_file("own/monsterstyles/mix.style", "1 orc\n6 ogre\n3 troll\n");
    const Style *style = load(NULL, "monsterstyles/mix", 1);
    CHECK(style);
    Random random = random_stream(1, "weights");
    int counts[3] = {0};
    for (int i = 0; i < 10000; i++) {
        counts[style_draw(style, &random) - style->entries.items]++;
    }
    assert_in_range(counts[0], 850, 1150);
    assert_in_range(counts[1], 5800, 6200);
    assert_in_range(counts[2], 2800, 3200);
}

TEST(a_draw_takes_the_entry_whose_share_of_the_weights_it_falls_in)
{
    const int weights[][4] = {
        {1, 1, 1, 1}, {63, 1, 1, 64}, {1, 700, 2, 3}, {999999, 5000, 1, 70000}};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        const int *of = weights[i];
        write_file("own/monsterstyles/mix.style",
                   FORMAT("%d orc\n%d ogre\n%d troll\n%d goblin\n", of[0], of[1], of[2], of[3]));
        const Style *style = load(NULL, "monsterstyles/mix", 1);
        CHECK(style);
        Random random = random_stream(i, "weights");
        for (int draw = 0; draw < 5000; draw++) {
            Random same = random;
            int left = random_below(&same, of[0] + of[1] + of[2] + of[3]);
            int expected = 0;
            while (expected < 3 && left >= of[expected]) {
                left -= of[expected++];
            }
            assert_int_equal(style_draw(style, &random) - style->entries.items, expected);
        }
    }
}

TEST(walls_are_made_to_block_and_decor_not_to)
{
    write_file("own/wallstyles/fruit.style", "apple\n");
    write_file("own/decorstyles/rubble.style", "wall_0\n");
    assert_string_equal(described(load(NULL, "wallstyles/fruit", 1)),
                        "1 arch apple;move_block all;no_pick 1;");
    assert_string_equal(described(load(NULL, "decorstyles/rubble", 1)),
                        "1 arch wall_0;move_block 0;");
}

static void check_team_lies_over(const char *game)
{
    write_file("own/floorstyles/dirt.style", "flagstone name=ours\n");
    assert_string_equal(described(load(game, "floorstyles/dirt", 1)),
                        "1 arch flagstone;name ours;");
    assert_contains(described(load(game, "wallstyles/wooden", 1)), "wall_0");
    const char *flags = game ? FORMAT("--game %s", game) : "";
    bake_text("styles own\nfloorstyle dirt\nxsize 10\nysize 10\n", FORMAT("pack/ %s", flags));
    assert_int_equal(count_in(read_file("pack/maps/test/main/level1"), "name ours\n"), 100);
    CHECK(same_files("own/floorstyles/dirt.style", "pack/source/styles/floorstyles/dirt.style"));
    CHECK(remove_tree("own"));
    must_run("verify pack --rebuild %s", flags);
}

TEST(a_teams_style_replaces_a_built_in_one)
{
    check_team_lies_over(NULL);
}

TEST(a_teams_style_replaces_one_of_the_games)
{
    check_team_lies_over(need_game());
}

TEST(the_nearest_grade_of_a_family_wins_and_the_lower_on_a_tie)
{
    write_file("own/monsterstyles/clan/clan_3.style", "orc\n");
    write_file("own/monsterstyles/clan/dwarf07.style", "ogre\n");
    write_file("own/monsterstyles/clan/clan_10.style", "troll\n");
    const char *const grades[] = {"clan_3",  "clan_3",  "clan_3",  "clan_3",  "clan_3", "dwarf07",
                                  "dwarf07", "dwarf07", "clan_10", "clan_10", "clan_10"};
    LevelPlans levels = level_plans("styles own\nmonsterstyle clan\ndungeon_depth 11\n");
    for (size_t i = 0; i < COUNT_OF(grades); i++) {
        assert_string_equal(path_name(levels.items[i].styles.monsters->name), grades[i]);
    }
}

TEST(leftovers_in_a_styles_folder_change_nothing)
{
    const char *manifest = "styles own\nxsize 12\nysize 12\ndungeon_depth 2\n";
    write_file("own/floorstyles/ours.style", "flagstone\n");
    bake_text(manifest, "before.tar");
    const char *const leftovers[] = {
        "ours.style~", ".ours.style.swp", "ours.style.bak", "README.md", "Thumbs.db",
        ".git/HEAD",   "#ours#",          ".DS_Store",      "README",    "LICENSE.txt",
        "ours.old",    "ours.save",       "._ours.style",   "Icon\r"};
    for (size_t i = 0; i < COUNT_OF(leftovers); i++) {
        // It would be a sound style under another name.
        write_file(FORMAT("own/floorstyles/%s", leftovers[i]), drawn_map("..\n", ""));
        write_file(FORMAT("own/%s", leftovers[i]), "rubbish\n");
    }
    assert_string_equal(bake_text(manifest, "after.tar").messages, "");
    CHECK(same_files("before.tar", "after.tar"));
    write_file("own/floorstyles/notes.txt", "rubbish\n");
    assert_contains(bake_text(manifest, "after.tar").messages, "notes.txt: warning: is ignored");
    CHECK(same_files("before.tar", "after.tar"));
}

TEST(a_name_that_only_starts_like_a_leftovers_is_a_style)
{
    write_file("own/floorstyles/licensed.style", "flagstone\n");
    assert_string_equal(described(load(NULL, "floorstyles/licensed", 1)), "1 arch flagstone;");
}

TEST(a_named_pipe_among_the_styles_is_refused_and_not_waited_for)
{
    must_shell("mkdir -p own/floorstyles && mkfifo own/floorstyles/pipe");
    assert_contains(refusal_of("styles own\n"), "own/floorstyles/pipe: is not a plain file");
}

TEST(a_style_map_that_the_game_would_misread_is_refused_with_the_cause)
{
    const char *const cases[][2] = {
        {"tr '\\n' '\\r'", "1: its lines end in CR alone"},
        {"iconv -t UTF-16", "1: is not a Crossfire map: it holds NUL bytes"},
        {"iconv -t UTF-16BE", "1: is not a Crossfire map: it holds NUL bytes"},
        {"sed 's/hp /hp\xc2\xa0/'", "4: the line has a no-break space"},
        {"sed 's/hp /hp \xc2\xa0/'", "4: the line has a no-break space"},
    };
    const char *path = "own/monsterstyles/orc";
    write_file(path, "");
    write_file("sound", "arch map\nend\narch orc\nhp 40\nend\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        must_shell("%s < sound > %s", cases[i][0], path);
        assert_contains(refusal_of("styles own\nmonsterstyle orc\n"),
                        FORMAT("%s:%s", path, cases[i][1]));
    }
}

TEST(a_quest_style_is_typed_as_a_manifest_is)
{
    const char *classic = read_file(project_file("styles/generator1/queststyles/classic.style"));
    const char *const lines[][2] = {{"key = Ember Key", "Ember Key"},
                                    {"KEY: Ember Key # hot", "Ember Key"},
                                    {"key \"Key #9\"", "Key #9"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *text = replaced(classic, "key Ember Key", lines[i][0]);
        const QuestStyle *style = quest_style_parse(test_log, "q", slice_of(text));
        CHECK(style);
        assert_string_equal(style->keys.items[0], lines[i][1]);
    }
}

TEST(an_empty_table_of_inheritance_is_refused)
{
    CHECK(!inheritance_parse(test_log, "table", slice_of("")));
    assert_string_equal(take_messages(), "table:1: the table has no section\n");
}

TEST(two_files_cannot_share_a_style_name)
{
    write_file("own/floorstyles/ours.style", "flagstone\n");
    write_file("own/floorstyles/OURS.style", "cobblestones\n");
    assert_contains(refusal_of("styles own\n"), "has the same style name as");
}

TEST(adding_a_style_restyles_only_the_chains_that_take_it)
{
    LevelPlans before = level_plans("count 200\n");
    write_file("own/floorstyles/ours.style", "flagstone\n");
    LevelPlans after = level_plans("styles own\ncount 200\n");
    int taken = 0;
    for (size_t i = 0; i < after.count; i++) {
        const char *floor = after.items[i].styles.names[STYLE_FLOOR];
        taken += text_equal(floor, "ours");
        CHECK(text_equal(floor, "ours") ||
              text_equal(floor, before.items[i].styles.names[STYLE_FLOOR]));
    }
    assert_in_range(taken, 1, 50);
}
