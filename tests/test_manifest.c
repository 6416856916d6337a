// The manifest's syntax, its mistakes and its canonical form.
#include "tests/support/levels.h"

static const char CLEAN[] = "pack pit\n"
                            "random_seed 12\n"
                            "xsize 14..20\n"
                            "ysize 15\n"
                            "[chain east]\n"
                            "dungeon_name Deep Pit\n"
                            "dungeon_depth 2\n"
                            "layoutstyle maze rogue\n"
                            "floorstyle dirt\n"
                            "outdoor yes\n"
                            "treasureoptions 5\n"
                            "[level 2]\n"
                            "darkness 3\n";

static const char *canonical(const char *text)
{
    Manifest manifest;
    CHECK(manifest_parse(test_log, "m", slice_of(text), &manifest));
    assert_string_equal(take_messages(), "");
    return text_copy(test_arena, manifest_canonical(test_arena, &manifest));
}

TEST(every_way_of_typing_gives_the_same_pack)
{
    const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"pack pit", "\xef\xbb\xbfpack pit"},
        {"size ", "size\t\t"},
        {"size ", "size\xc2\xa0"},
        {"size ", "size = "},
        {"size ", "size="},
        {"size ", "size: "},
        {"\n", "  \t\n\n  "},
        {"\n", " # a remark\n# another\n"},
        {"layoutstyle maze rogue", "LayoutStyle MAZE, Rogue"},
        {"floorstyle dirt", "foorstyle Dirt"},
        {"[level 2]", "[ LEVEL  2 .. 2 ]"},
        {"14..20", "14 .. 20"},
        {"Deep Pit", "\"Deep Pit\""},
        {"outdoor yes", "outdoor 1"},
        {"outdoor yes", "outdoor TRUE"},
        {"options 5", "options Keyed concentrated"},
        {"seed 12", "seed +012"},
        {"xsize 14..20\nysize 15\n", "ysize 15\nxsize 14..20\n"},
        {"darkness 3\n", "darkness 3"},
    };
    bake_text(CLEAN, "clean.tar");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const char *typed = replaced(CLEAN, changes[i][0], changes[i][1]);
        trying("%s", typed);
        assert_string_equal(bake_text(typed, "typed.tar").messages, "");
        CHECK(same_files("clean.tar", "typed.tar"));
    }
    assert_string_not_equal(digest_of(CLEAN), digest_of(replaced(CLEAN, "seed 12", "seed 13")));
}

TEST(each_mistake_is_named_at_its_line)
{
    const char *const cases[][2] = {
        {"xsze 20", "2: unknown key 'xsze'; did you mean 'xsize'?"},
        {"xsize", "2: xsize has no value"},
        {"xsize 9",
         "2: xsize cannot be '9': it takes a whole number or range A..B from 10 to 1000"},
        {"xsize 1001", "2: xsize cannot be '1001'"},
        {"xsize 30..20", "2: xsize cannot be '30..20'"},
        {"xsize 20x20", "2: xsize cannot be '20x20'"},
        {"xsize 4294967316", "2: xsize cannot be '4294967316'"},
        {"dungeon_depth 2..4", "2: dungeon_depth cannot be '2..4'"},
        {"dungeon_depth 10001", "2: 10001 levels are more than the limit of 10000"},
        {"count 101\ndungeon_depth 10000", "2: the pack would have more than the limit of 1000000"},
        {"difficulty_increase 0,5", "2: difficulty_increase cannot be '0,5'"},
        {"random_seed 18446744073709551616", "2: random_seed cannot be"},
        {"outdoor maybe", "2: outdoor cannot be 'maybe'"},
        {"treasureoptions keyd", "2: treasureoptions cannot be 'keyd'"},
        {"version 1.2", "2: version cannot be '1.2'"},
        {"generator 99", "2: generator cannot be '99'"},
        {"format pdf", "2: unknown format 'pdf'"},
        {"layoutstyle onoin", "2: unknown layout 'onoin'; did you mean 'onion'?"},
        {"wallstyle woden", "2: unknown wallstyle 'woden'; did you mean 'wooden'?"},
        {"layoutoptions1 2\nlayoutstyle maze", "2: layoutoptions1 cannot be 2"},
        {"exitstyle none\ndungeon_depth 2", "2: exitstyle none has no exits"},
        {"final_exit_archetype orc\nfinal_map /end", "2: final_exit_archetype cannot be orc"},
        {"final_map /a/../b", "2: final_map cannot be '/a/../b'"},
        {"final_map /test/main/level1", "2: final_map must be a hand-made map"},
        {"map_root /random/x", "2: the maps cannot go under /random/x"},
        {"styles nowhere", "2: there is no folder nowhere"},
        {"game required", "2: this needs the game's data"},
        {"dungeon_name \"Pit", "2: the quote is never closed"},
        {"dungeon_name say \"hi #1\" twice", "2: cannot tell whether the # starts a comment"},
        {"dungeon_name \"a \\\"b\\\" #1\"", "2: cannot tell whether the # starts a comment"},
        {"dungeon_name \xe2\x80\x9cPit\xe2\x80\x9d", "2: the value starts with a curly quote"},
        {"dungeon_name H\xf6hle", "2: byte 0xf6 is not UTF-8"},
        {"dungeon_name \x1b[1mPit", "2: byte 0x1b is a control character"},
        {"xsize 20\nXSIZE 20", "3: xsize is set twice in one section; it was first set on line 2"},
        {"[chain a]\nversion 1.0.0", "3: version is set for a whole pack"},
        {"[level 1]\ndungeon_depth 2", "3: dungeon_depth is set for a whole chain"},
        {"[chain a]\n[chain A]", "3: there is already a chain 'A', on line 2"},
        {"[chain a]\ncount 2\n[chain a-2]", "4: two chains are named a-2"},
        {"[level 1]\n[chain a]", "3: a [level] section stands above the first [chain]"},
        {"[level 2]", "2: chain main has no such level"},
        {"[level one]", "2: 'one' is not a level"},
        {"[chain a", "2: a section header ends in ']'"},
        {"[room a]", "2: unknown section [room a]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("%s", cases[i][0]);
        const char *messages = refusal_of(FORMAT("# line 1\n%s\n", cases[i][0]));
        assert_contains(messages, FORMAT("test.manifest:%s", cases[i][1]));
        assert_int_equal(count_in(messages, "\n"), 1);
    }
    assert_string_equal(refusal_of("# nothing\n"), "test.manifest:1: the manifest is empty\n");
}

TEST(a_mistake_on_hundreds_of_levels_hides_no_other)
{
    const char *messages = refusal_of("[chain long]\ndungeon_depth 300\nexitstyle none\n"
                                      "[chain many]\ncount 300\nxsize 10\nsymmetry 4\nexpand2x 1\n"
                                      "[chain last]\nlayoutstyle spiral\nlayoutoptions1 99\n");
    assert_contains(messages, "test.manifest:3: exitstyle none has no exits");
    assert_contains(messages, "test.manifest:6: xsize 10 is too small");
    assert_contains(messages, "test.manifest:11: layoutoptions1 cannot be 99");
    assert_lacks(messages, "too many errors");
}

TEST(one_run_reports_every_mistake_in_the_order_of_the_lines)
{
    const char *text = "wallstyle woden\nxsze 20\nsymmetry 4\nysize 12\ndarkness 9\n"
                       "[chain a]\nlayoutstyle maze\n[chain b]\nlayoutstyle mace\n";
    const int lines[] = {1, 2, 4, 5, 9};
    Strings messages = lines_of(refusal_of(replaced(text, "\n", "\r\n")));
    assert_int_equal(messages.count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_contains(messages.items[i], FORMAT("test.manifest:%d: ", lines[i]));
    }
}

TEST(a_manifest_has_at_most_16_mib)
{
    assert_contains(refusal_of(FORMAT("xsize 20\n%*s", 16 << 20, "")), "limit of 16 MiB");
}

TEST(the_canonical_form_has_the_keys_that_were_set_in_one_spelling)
{
    assert_string_equal(canonical("YSize=20 # tall\nrandom_seed -0005\n[Chain a]\nsign 0\n"
                                  "difficulty_increase .50\nfinal_map town/inn/\n"
                                  "[level 2..2]\ntreasureoptions rich,concentrated\n"),
                        "random_seed -5\nysize 20\n\n[chain a]\ndifficulty_increase 0.5\n"
                        "final_map /town/inn\nsign no\n\n[level 2]\ntreasureoptions 65\n");
}

TEST(the_canonical_form_reads_back_as_itself)
{
    const char *const texts[] = {CLEAN, "xsize 12\n[level 1..3]\nexpand2x 0..1\n",
                                 "version 1.0.0-rc.1+7\nrandom_seed 18446744073709551615\n",
                                 read_file(project_file("manifests/crypts.manifest"))};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(canonical(canonical(texts[i])), canonical(texts[i]));
    }
}

TEST(awkward_names_survive_the_canonical_form)
{
    const char *const cases[][2] = {
        {"\"Pit #3\"", "Pit #3"},       {"Pit#3 # deep", "Pit#3"},
        {"\" Pit \"", " Pit "},         {"\"= Pit\"", "= Pit"},
        {"The \"Pit\"", "The \"Pit\""}, {"\"Old\" Pit", "\"Old\" Pit"},
        {"Pit\"#3", "Pit\"#3"},         {"\"Mad\" Jo's \"Pit\"", "\"Mad\" Jo's \"Pit\""},
        {"6\" Pit # deep", "6\" Pit"},  {"H\xc3\xb6hle 100%s", "H\xc3\xb6hle 100%s"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = FORMAT("dungeon_name %s\n", cases[i][0]);
        assert_string_equal(level_plans(text).items[0].dungeon_name, cases[i][1]);
        assert_string_equal(level_plans(canonical(text)).items[0].dungeon_name, cases[i][1]);
    }
}

TEST(a_style_with_an_awkward_name_survives_a_rebuild)
{
    write_file("own/floorstyles/#1.style", "flagstone\n");
    bake_text("styles own\nxsize 10\nysize 10\nfloorstyle \"#1\"\n", "p.tar");
    must_run("verify p.tar --rebuild");
    assert_contains(refusal_of("layoutstyle \"maze\" \"rogue\"\n"), "layoutstyle cannot be");
}

TEST(a_bare_file_is_one_chain_named_after_the_file)
{
    write_file("in/My Cave.params", "xsize 12\nysize 12\n");
    must_shell("dungeonpack bake 'in/My Cave.params'");
    assert_contains(must_shell("tar tzf dist/My_Cave-0.1.0.tar.gz").output,
                    "My_Cave-0.1.0/maps/My_Cave/main/level1\n");
}

TEST(another_kind_of_file_gets_one_message_unless_it_is_a_manifest_after_all)
{
    write_file("a.flow", "room start purpose=entrance\nroom end purpose=exit\nstart -- end\n");
    assert_string_equal(
        must_end_in(DP_ERROR, "show a.flow").messages,
        "a.flow: is no manifest but a flow; name it in a manifest, with the key 'flow'\n");
    write_file("a.flow", "xsize 20\n");
    must_run("plan a.flow");
}
