// What release 1.0 made, which every later one must still make and read.
// docs/reproducibility.md says what to do when one of these fails: never edit the expected side.
#include "tests/support/test.h"

static const char FIXTURE_DIGEST[] =
    "c23c69da54e1e47ab7f5fe880dad71beba7f6b835cf0bf05e5f1877b3280ac22";

TEST(each_generator_gives_the_expected_digests_and_drawings)
{
    Result result = shell("'%s' dungeonpack", project_file("tests/expected/check.sh"));
    if (result.status) {
        FAIL("%s%s", result.output, result.messages);
    }
    print_message("%s", result.output);
}

TEST(every_example_and_every_layout_has_an_expected_digest)
{
    const char *digests = FORMAT("%s%s", read_file(project_file("tests/expected/digests")),
                                 read_file(project_file("tests/expected/digests_2")));
    Strings examples = files_under(project_file("manifests"));
    for (size_t i = 0; i < examples.count; i++) {
        if (!strstr(examples.items[i], "/kit/")) {
            assert_contains(digests, FORMAT(" manifests/%s", examples.items[i]));
        }
    }
    const json_t *layouts =
        json_object_get(parse_json(must_run("styles layout --json").output), "styles");
    CHECK(json_array_size(layouts) > 0);
    for (size_t i = 0; i < json_array_size(layouts); i++) {
        const char *name = json_text(json_array_get(layouts, i), "name");
        trying("%s", name);
        CHECK(is_file(project_file(FORMAT("tests/expected/levels/layout_%s.manifest", name))) ||
              strstr(digests, FORMAT(" layoutstyle=%s\n", name)));
    }
}

// Leaves the pack as fixture.tar.gz, the maps that it was baked against in stock/, and in server/
// those maps as release 1.0 left them after installing it.
static void unpack_fixtures(void)
{
    write_bytes("fixture.tar.gz", read_bytes(project_file("tests/expected/fixture-1.0.0.tar.gz")));
    must_shell("tar xf fixture.tar.gz && cp -r fixture-1.0.0/source/maps stock && tar xf '%s'",
               project_file("tests/expected/fixture-installed.tar.gz"));
}

TEST(a_pack_of_format_1_is_verified_and_rebuilt)
{
    unpack_fixtures();
    Result result = must_run("verify fixture.tar.gz --rebuild --expect %s", FIXTURE_DIGEST);
    assert_contains(result.output, "6 of 6 levels proven");
    assert_lacks(result.output, "not checked");
    assert_string_equal(must_run("bake fixture-1.0.0/source/manifest -o again.tar").digest,
                        FIXTURE_DIGEST);
}

TEST(a_pack_of_format_1_is_shown_and_compared)
{
    unpack_fixtures();
    assert_contains(must_run("show fixture.tar.gz cellar").output, "/fixture/cellar/level1-side");
    must_run("report fixture.tar.gz -o report.html");
    must_run("diff fixture.tar.gz fixture-1.0.0/source/manifest");
}

TEST(a_pack_of_format_1_is_installed)
{
    unpack_fixtures();
    must_run("install fixture.tar.gz --into stock");
    must_shell("diff -r --exclude=.dungeonpack stock server");
}

TEST(an_install_by_release_1_is_recognised_and_rolled_back)
{
    unpack_fixtures();
    assert_contains(must_run("install fixture.tar.gz --into server").output,
                    "0 added, 0 replaced, 0 removed");
    must_run("rollback fixture --into server");
    must_shell("diff -r stock server");
}

TEST(an_install_by_release_1_has_a_status_and_is_folded_and_uninstalled)
{
    unpack_fixtures();
    assert_contains(must_run("status --into server").output, "all as installed");
    must_shell("cp -a server once");
    must_run("uninstall fixture --into once");
    must_shell("diff -r stock once");
    must_run("bake fixture-1.0.0/source/manifest --set version=1.1.0 --seed 9 -o next.tar");
    must_run("install next.tar --into server --keep 1");
    must_run("rollback fixture --into server");
    must_shell("diff -r stock server");
}
