// No command loses what the user has: an input, an edited file, or a link.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

static const char *const SMALL = "pack p\nxsize 12\nysize 12\n";
#define LEVEL "maps/p/main/level1"

static const char *snapshot(void)
{
    return must_shell("find . -printf '%%p %%y\\n' -type f -exec cksum {} + | LC_ALL=C sort")
        .output;
}

static void check_refused(const char *command, const char *message)
{
    trying("%s", command);
    const char *before = snapshot();
    assert_contains(must_end_in(DP_ERROR, "%s", command).messages, message);
    assert_string_equal(snapshot(), before);
}

// The small game links to the real one's files, which a failing test here would write through.
static void make_own_game(void)
{
    make_small_game();
}

// The manifest "m" reads a file of every kind.
static void write_inputs(void)
{
    make_own_game();
    write_file("own/floorstyles/mine.style",
               read_file(project_file("styles/generator1/floorstyles/cobbles.style")));
    write_file("team/town/inn", town_map(""));
    write_file("game/maps/town/vault", town_map(""));
    write_file("m", FORMAT("%sstyles own\nmaps team\norigin_map /town/inn\nfinal_map /town/vault\n",
                           SMALL));
    must_run("bake m -o first/ --game game");
    write_file("edit", read_file("first/" LEVEL));
    write_file("m", FORMAT("%s[chain main]\n[level 1]\nfile edit\n", read_file("m")));
}

TEST(no_command_replaces_an_input_by_any_of_its_names)
{
    const char *const inputs[] = {"m",
                                  "edit",
                                  "own/floorstyles/mine.style",
                                  "team/town/inn",
                                  "game/archetypes",
                                  "game/maps/town/vault"};
    const char *const commands[] = {"bake m -o", "bake m -o new.tar --depfile", "map m"};
    write_inputs();
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        must_shell("ln -f %s hard.tar && ln -sf %s soft.tar", inputs[i], inputs[i]);
        const char *const names[] = {"hard.tar", "soft.tar", FORMAT("own/../%s", inputs[i])};
        for (size_t c = 0; c < COUNT_OF(commands); c++) {
            // A pack's name needs its ending, which the input's own lacks.
            for (size_t n = 0; n < COUNT_OF(names) - (c == 0); n++) {
                check_refused(FORMAT("%s %s --game game", commands[c], names[n]),
                              "that would replace the input");
            }
        }
    }
}

TEST(a_report_or_a_picture_replaces_neither_a_manifest_nor_a_pack)
{
    write_file("plain", SMALL);
    must_run("map plain edit");
    write_file("m", FORMAT("%s[chain main]\n[level 1]\nfile edit\n", SMALL));
    must_run("bake m -o p.tar");
    must_run("bake m -o p/");
    const char *const cases[][2] = {
        {"m", "./m"}, {"m", "edit"}, {"p.tar", "p.tar"}, {"p", "p/" LEVEL}, {"p/", "p/SHA256SUMS"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_refused(FORMAT("report %s -o %s", cases[i][0], cases[i][1]), "the input");
        check_refused(FORMAT("show %s --png %s", cases[i][0], cases[i][1]), "the input");
    }
    assert_contains(shell("dungeonpack report - -o plain < plain").messages, "the input");
    assert_string_equal(read_file("plain"), SMALL);
}

TEST(an_import_replaces_no_file_of_the_game)
{
    make_own_game();
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, "")));
    write_file("game/maps/town/vault", town_map(""));
    const char *const files[] = {"archetypes", "maps/town/inn", "maps/town/vault"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        check_refused(FORMAT("import --game game -o game/%s", files[i]), "the input");
    }
    // What is not a map is no input, wherever it lies.
    must_run("import --game game -o game/maps/world.manifest");
    must_run("import --game game -o game/maps/world.manifest");
}

TEST(a_bake_does_not_replace_a_folder_that_holds_its_input)
{
    bake_text(SMALL, "p/");
    must_shell("ln -s p/source/manifest linked && ln -s p alias");
    write_file("m", FORMAT("%s[chain main]\n[level 1]\nfile p/" LEVEL "\n", SMALL));
    check_refused("bake p/source/manifest -o p/", "the input p/source/manifest");
    check_refused("bake linked -o alias/", "the input linked");
    check_refused("bake m -o p/", "the input p/" LEVEL);
}

TEST(an_edited_map_or_manifest_is_kept_and_so_are_those_kept_before)
{
    const char *const cases[][2] = {{"map m cellar", "cellar"},
                                    {"import --game game -o world", "world"}};
    make_own_game();
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, "")));
    write_file("m", SMALL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *file = cases[i][1];
        write_file(file, "");
        assert_lacks(must_run("%s", cases[i][0]).messages, "kept");
        assert_lacks(must_run("%s", cases[i][0]).messages, "kept");
        const char *fresh = read_file(file);
        const char *const edits[] = {FORMAT("%s# mine\n", fresh), FORMAT("!%s", fresh + 1), "x"};
        for (size_t e = 0; e < COUNT_OF(edits); e++) {
            write_file(file, edits[e]);
            assert_contains(must_run("%s", cases[i][0]).messages,
                            FORMAT("is kept as %s.~%zu~\n", file, e + 1));
            assert_string_equal(read_file(file), fresh);
        }
        for (size_t e = 0; e < COUNT_OF(edits); e++) {
            assert_string_equal(read_file(FORMAT("%s.~%zu~", file, e + 1)), edits[e]);
        }
    }
}

TEST(an_output_that_is_a_link_writes_its_target)
{
    const char *const cases[][2] = {{"bake m -o", "p.tar"},    {"bake m -o x.tar --depfile", "p.d"},
                                    {"map m", "cellar"},       {"report m -o", "p.html"},
                                    {"show m --png", "p.png"}, {"import --game game -o", "world"}};
    make_own_game();
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, "")));
    write_file("m", SMALL);
    must_shell("mkdir links");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = cases[i][1];
        must_shell("ln -s ../real/%s links/%s && ln -s links/%s %s", name, name, name, name);
        must_run("%s %s", cases[i][0], name); // the target is not there yet
        size_t length = read_bytes(FORMAT("real/%s", name)).length;
        write_file(FORMAT("real/%s", name), "old");
        must_run("%s %s", cases[i][0], name);
        assert_int_equal(read_bytes(FORMAT("real/%s", name)).length, length);
        must_shell("test -L %s && test -L links/%s", name, name);
    }
    assert_string_equal(read_file("real/cellar.~1~"), "old");
    must_shell("ln -s real/pack/ folder && ln -s loop loop && ln -s real/p.tar rule");
    must_run("bake m -o folder/");
    must_run("bake m -o folder/ --seed 2");
    must_shell("test -L folder && dungeonpack verify real/pack");
    check_refused("map m loop", "Too many levels of symbolic links");
    check_refused("bake m -o p.tar --depfile rule", "is the pack, or within it");
    check_refused("bake m -o real/pack/ --depfile folder/p.d", "is the pack, or within it");
}

TEST(an_edit_in_a_baked_folder_is_found_whatever_the_times_and_the_sums_say)
{
    const char *const cases[][2] = {
        {"echo >> " LEVEL " && touch -d '+1 hour' SHA256SUMS", LEVEL ", which has been edited"},
        {"echo '# mine' >> SHA256SUMS", "SHA256SUMS, which has been edited"},
        {"echo >> " LEVEL " && cut -c67- SHA256SUMS | xargs sha256sum > s && mv s SHA256SUMS",
         "SHA256SUMS, which has been edited"},
        {"mv " LEVEL " ../level && ln -s \"$PWD/../level\" " LEVEL, "is not part of an earlier"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(remove_tree("p"));
        bake_text(SMALL, "p/");
        must_shell("cd p && %s", cases[i][0]);
        check_refused("bake test.manifest -o p/", cases[i][1]);
    }
}

TEST(an_empty_name_such_as_an_unset_variable_gives_is_refused)
{
    write_file("m", "xsize 12\nysize 12\n");
    const char *const commands[] = {"map m", "report m -o", "show m --png"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Result result = shell("dungeonpack %s ''", commands[i]);
        assert_int_equal(result.status, DP_ERROR);
        assert_contains(result.messages, "the output's name is empty");
    }
}
