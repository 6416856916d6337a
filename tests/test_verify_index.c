// Each test makes levels.jsonl or pack.json lie and mends the hashes. Verify must name the lie.
#include "tests/support/levels.h"

static const char MANIFEST[] = "xsize 24\nysize 20\ndungeon_depth 3\nquest seals 1\nrandom_seed 1\n"
                               "[chain a]\n[level 2]\nside_dungeons 100\n";

typedef struct {
    const char *file;
    const char *script; // for sed -E
    const char *fault;
} Lie;

static void tell(Lie lie)
{
    trying("%s", lie.script);
    must_shell("rm -rf p && cp -r sound p && sed -i -E '%s' p/%s && ! cmp -s p/%s sound/%s",
               lie.script, lie.file, lie.file, lie.file);
    repair_hashes("p");
}

static void expect_faults(const Lie *lies, size_t count, const char *flags)
{
    for (size_t i = 0; i < count; i++) {
        tell(lies[i]);
        assert_contains(must_end_in(DP_CHECK_FAILED, "verify p%s", flags).messages, lies[i].fault);
    }
}

#define INDEX "levels.jsonl"
// Changes a number on the line of level 2.
#define SET(key, value) "/\"path\": \"[^\"]*level2\"/s/(\"" key "\": )[0-9]+/\\1" value "/"

TEST(the_index_is_checked_against_the_maps)
{
    static const Lie LIES[] = {
        {INDEX, "1s/(\"entry\": ..x.: )[0-9]+/\\10/", "its entry is"},
        {INDEX, "1s/(\"goal\": ..x.: )[0-9]+/\\10/", "is not on its goal"},
        {INDEX, "$s/(\"goal\": ..x.: )[0-9]+/\\10/", "the goal on a square where nobody can stand"},
        {INDEX, "1s/\"chain\": \"a\"/\"chain\": \"b\"/", "would be /test/b/level1"},
        {INDEX, "1s/\"chain\": \"a\", //", "has 1 line without a chain"},
        {INDEX, SET("number", "7"), "would be /test/a/level7"},
        {INDEX, "s/\"parent\": \"[^\"]*/&0/", "has no way back to its parent"},
        {INDEX, "1s/\"layout\": \"[a-z]*/\"layout\": \"file/", "its layout is"},
        {INDEX, "1s/\"floor\"/\"room\": \"haven\", &/", "its room is ''"},
        {INDEX, "1s/\"kind\": \"on\"/\"kind\": \"side\"/", "is of the wrong kind"},
        {INDEX, "$s/\"exits\": [^]]*/\"exits\": [/", "is not in levels.jsonl"},
        {INDEX, "s/\"seals\": 1/\"seals\": 2/", "its quest calls for 2"},
        {INDEX, SET("width", "99"), "but levels.jsonl says 99x20"},
        {INDEX, SET("floor", "1"), "level2 has floor"},
        {INDEX, SET("route", "999"), "level2 has route"},
        {INDEX, SET("loops", "999"), "level2 has loops"},
        {INDEX, SET("locks", "999"), "level2 has locks"},
        {INDEX, SET("chests", "999"), "level2 has chests"},
    };
    bake_text(MANIFEST, "sound/");
    expect_faults(LIES, COUNT_OF(LIES), "");
}

TEST(the_summary_is_checked_against_the_index_and_the_manifest)
{
    static const Lie LIES[] = {
        {"pack.json", "s/\"chains\": 1/\"chains\": 2/", "has 1 chain, but pack.json says 2"},
        {"pack.json", "s/\"levels\": /&1/", "levels, but pack.json says 1"},
        {"pack.json", "s/\"name\": \"/&x/", "its name is not that of source/manifest"},
        {"pack.json", "s/\"version\": \"/&1/", "its version is not"},
        {"pack.json", "s/\"seed\": \"/&1/", "its seed is not"},
        {"pack.json", "s/\"generator\": /&1/", "its generator is not"},
        {"pack.json", "s/\"map_root\": \"/&x/", "its map_root is not"},
        {"pack.json", "s/\"crossfire\"/&, \"gltf\"/", "its formats are not those of the pack's"},
        {"pack.json", "s/\"crossfire\"/&, \"tmx\"/", "which the pack lacks as tmx"},
        {"pack.json", "s/(\"game_files\": .)/\\1{}/", "whether the game was used"},
    };
    bake_text(MANIFEST, "sound/");
    expect_faults(LIES, COUNT_OF(LIES), "");
}

TEST(a_rebuild_checks_what_the_maps_cannot_tell)
{
    static const Lie LIES[] = {
        {INDEX, SET("difficulty", "9"), "the difficulty of /test/a/level2 is not"},
        {INDEX, "s/\"quest\": .\"/&Or not. /", "the quest of /test/a/level"},
        {INDEX, SET("experience", "0"), "level2 has experience"},
    };
    bake_text(MANIFEST, "sound/");
    expect_faults(LIES, COUNT_OF(LIES), " --rebuild");
    tell((Lie){INDEX, "s/\"floor\"/\"of_a_later_release\": 1, &/", NULL});
    must_run("verify p --rebuild");
}

TEST(a_chain_whose_stairs_are_gone_is_neither_verified_nor_installed)
{
    bake_text("xsize 12\nysize 12\ndungeon_depth 2\n", "p/");
    must_shell("cd p && sed -i -E 's/\"exits\": [^]]*/\"exits\": [/' levels.jsonl && "
               "sed -i 's|^slaying /test/main/level.$|type 0|' maps/test/main/* && mkdir ../maps");
    repair_hashes("p");
    const char *fault = "/test/main/level2 cannot be reached from /test/main/level1";
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify p").messages, fault);
    assert_contains(must_end_in(DP_CHECK_FAILED, "install p --into maps").messages, fault);
    CHECK(!is_file("maps/test/main/level1"));
}

TEST(an_index_must_make_whole_chains_without_crossfire_maps_too)
{
    static const Lie LIE = {INDEX, "s/\"exits\": [^]]*/\"exits\": [/", "cannot be reached"};
    bake_text(MANIFEST, "sound/ --format sql");
    expect_faults(&LIE, 1, "");
}

TEST(a_patched_map_must_lead_into_the_pack_and_name_its_original)
{
    write_file("maps/town", drawn_map("@.X\n", "X stair_down"));
    bake_text("maps maps\norigin_map /town\norigin_x 2\norigin_y 0\nxsize 12\nysize 12\n",
              "sound/");
    static const Lie CUT_OFF = {"maps/town", "s|^slaying .*|slaying /inn|", "has no exit to any"};
    static const Lie ORIGINAL = {"pack.json", "s/\"original_sha256\": \"/&0/", "its 'patched' is"};
    expect_faults(&CUT_OFF, 1, "");
    expect_faults(&ORIGINAL, 1, " --rebuild");
}

TEST(verify_says_that_it_left_the_other_formats_unproven)
{
    bake_text("xsize 12\nysize 12\n", "p.tar --format crossfire,gltf,sql");
    assert_contains(must_run("verify p.tar").output,
                    "not checked: the levels in 2 files of other formats (gltf, sql)");
    assert_lacks(must_run("verify p.tar --rebuild").output, "not checked");
}
