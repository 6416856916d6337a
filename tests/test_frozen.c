// What each release made, which every later one must still make and read.
// docs/reproducibility.md says what to do when one of these fails: never edit the expected side.
#include "tests/support/test.h"

#include "core/sha256.h"
#include "input/embedded.h"
#include "run/generators.h"
#include "stages/emit/format.h"

static const char *expected(const char *name)
{
    return project_file(FORMAT("tests/expected/%s", name));
}

TEST(each_generator_gives_the_expected_digests_and_drawings)
{
    Result result = shell("'%s' dungeonpack", expected("check.sh"));
    if (result.status) {
        FAIL("%s%s", result.output, result.messages);
    }
    print_message("%s", result.output);
}

TEST(every_example_has_an_expected_digest)
{
    const char *digests =
        FORMAT("%s%s", read_file(expected("digests")), read_file(expected("digests_2")));
    Strings examples = files_under(project_file("manifests"));
    for (size_t i = 0; i < examples.count; i++) {
        if (!strstr(examples.items[i], "/kit/")) {
            assert_contains(digests, FORMAT(" manifests/%s", examples.items[i]));
        }
    }
}

static void check_each_has_a_level(const char *kind)
{
    const json_t *styles =
        json_object_get(parse_json(must_run("styles %s --json", kind).output), "styles");
    CHECK(json_array_size(styles) > 0);
    for (size_t i = 0; i < json_array_size(styles); i++) {
        const char *name = json_text(json_array_get(styles, i), "name");
        trying("%s %s", kind, name);
        bool is_layout = text_equal(kind, "layout") || text_equal(name, "cyclic");
        CHECK(is_file(
            expected(FORMAT("levels_2/%s_%s.manifest", is_layout ? "layout" : kind, name))));
    }
}

TEST(every_layout_pattern_key_and_format_of_generator_2_has_an_expected_digest)
{
    check_each_has_a_level("layout");
    check_each_has_a_level("flow");
    const char *settings = must_shell("cat '%s'/*.manifest", expected("levels_2")).output;
    for (KeyId key = 0; key < KEY_TOTAL; key++) {
        if (key_generator(key) == 2 && key != KEY_GAME_BALANCE) { // which needs the game
            assert_contains(settings, FORMAT("\n%s ", KEYS[key].name));
        }
    }
    assert_contains(read_file(expected("digests_2")), " --set game_balance=yes\n");
    const char *formats = read_file(expected("levels_2/formats.manifest"));
    for (const Format *const *format = generator_numbered(2)->formats; *format; format++) {
        assert_contains(formats, FORMAT(" %s", (*format)->name));
    }
}

// Of its files' names and lines, but for lines that are only a comment.
static Hash hash_of_built_in(const char *folder)
{
    Hasher hasher = hasher_start();
    for (const File *file = EMBEDDED_FILES; file < EMBEDDED_FILES + EMBEDDED_FILE_COUNT; file++) {
        if (!text_starts(file->path, folder)) {
            continue;
        }
        hasher_add(&hasher, slice_of(file->path));
        for (Slice rest = file->content, line; slice_line(&rest, &line);) {
            if (line.length && line.bytes[0] != '#') {
                hasher_add(&hasher, line);
                hasher_add(&hasher, slice_of("\n"));
            }
        }
    }
    return hasher_finish(&hasher);
}

// No set of digests draws every entry of every style.
TEST(the_built_in_styles_are_as_they_were_released)
{
    assert_string_equal(hash_of_built_in("styles/generator1/").hex,
                        "4c37b121ec2417996645edb7ac6c91a14b6603ce02f4854e0f8387ab2ce93d36");
    assert_string_equal(hash_of_built_in("styles/generator2/").hex,
                        "7214092ad6ca7a42e9bf016788ba20d2a641a16ff9eb8f666224d917d3ee28fa");
}

typedef struct {
    const char *version, *digest;
} Release;

static const Release RELEASES[] = {
    {"1.0.0", "c23c69da54e1e47ab7f5fe880dad71beba7f6b835cf0bf05e5f1877b3280ac22"},
    {"2.0.0", "c7499cc5c479cd32bea2fdaac9008fda53584213b97891bc43299c447b309173"},
};

static const Release *const RELEASES_END = RELEASES + COUNT_OF(RELEASES);

// Leaves the pack as fixture.tar.gz and in fixture/, the maps that it was baked against in stock/,
// and in server/ those maps as the release left them after installing it.
static void unpack_fixtures(const Release *release)
{
    const char *version = release->version;
    trying("release %s", version);
    write_bytes("fixture.tar.gz", read_bytes(expected(FORMAT("fixture-%s.tar.gz", version))));
    must_shell(
        "rm -rf fixture stock server once && tar xf fixture.tar.gz && mv fixture-%s fixture && "
        "cp -r fixture/source/maps stock && tar xf '%s'",
        version, expected(FORMAT("fixture-installed-%s.tar.gz", version)));
}

TEST(a_released_pack_is_verified_and_rebuilt)
{
    for (const Release *release = RELEASES; release < RELEASES_END; release++) {
        unpack_fixtures(release);
        Result result = must_run("verify fixture.tar.gz --rebuild --expect %s", release->digest);
        assert_contains(result.output, "6 of 6 levels proven");
        assert_lacks(result.output, "not checked");
        assert_string_equal(must_run("bake fixture/source/manifest -o again.tar").digest,
                            release->digest);
    }
}

TEST(a_released_pack_is_shown_and_compared)
{
    for (const Release *release = RELEASES; release < RELEASES_END; release++) {
        unpack_fixtures(release);
        assert_contains(must_run("show fixture.tar.gz cellar").output,
                        "/fixture/cellar/level1-side");
        must_run("report fixture.tar.gz -o report.html");
        must_run("diff fixture.tar.gz fixture/source/manifest");
    }
}

TEST(a_released_pack_of_a_kit_is_verified_rebuilt_shown_and_compared)
{
    static const char DIGEST[] = "a2095cd41ae7ff50beae59fbd531883ee3c6be1b0c3fe6676d7de154debcd04d";
    must_shell("cp '%s' kit.tar.gz && tar xf kit.tar.gz", expected("fixture-kit-2.0.0.tar.gz"));
    assert_contains(must_run("verify kit.tar.gz --rebuild --expect %s", DIGEST).output,
                    "2 of 2 levels proven");
    assert_string_equal(must_run("bake fixture-kit-2.0.0/source/manifest -o again.tar").digest,
                        DIGEST);
    assert_contains(must_run("show kit.tar.gz main:1").output, "Pull the portcullis lever");
    must_run("report kit.tar.gz -o report.html");
    must_run("diff kit.tar.gz fixture-kit-2.0.0/source/manifest");
}

TEST(a_released_pack_is_installed)
{
    for (const Release *release = RELEASES; release < RELEASES_END; release++) {
        unpack_fixtures(release);
        must_run("install fixture.tar.gz --into stock");
        must_shell("diff -r --exclude=.dungeonpack stock server");
    }
}

TEST(an_install_by_a_release_is_recognised_and_rolled_back)
{
    for (const Release *release = RELEASES; release < RELEASES_END; release++) {
        unpack_fixtures(release);
        assert_contains(must_run("install fixture.tar.gz --into server").output,
                        "0 added, 0 replaced, 0 removed");
        must_run("rollback fixture --into server");
        must_shell("diff -r stock server");
    }
}

TEST(an_install_by_a_release_has_a_status_and_is_folded_and_uninstalled)
{
    for (const Release *release = RELEASES; release < RELEASES_END; release++) {
        unpack_fixtures(release);
        assert_contains(must_run("status --into server").output, "all as installed");
        must_shell("cp -a server once");
        must_run("uninstall fixture --into once");
        must_shell("diff -r stock once");
        must_run("bake fixture/source/manifest --set version=9.0.0 --seed 9 -o next.tar");
        must_run("install next.tar --into server --keep 1");
        must_run("rollback fixture --into server");
        must_shell("diff -r stock server");
    }
}
