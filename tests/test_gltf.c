// The .glb files as members of a pack. tests/consumers has the validator and the geometry.
#include "tests/support/levels.h"

#include "core/sha256.h"
#include "stages/emit/gltf/glb.h"

static const char MIXED[] =
    "xsize 36\nysize 27\ndungeon_depth 3\n[chain a]\n"
    "[level 1]\nlayoutstyle maze\nornamentstyle aztec\n"
    "[level 2..3]\nlayoutstyle superblock\n[level 3]\ncollapse_pieces yes\n";

static size_t word_at(Slice bytes, size_t offset)
{
    const uint8_t *word = (const uint8_t *)bytes.bytes + offset;
    return word[0] | (size_t)word[1] << 8 | (size_t)word[2] << 16 | (size_t)word[3] << 24;
}

TEST(lengths_are_written_as_exact_decimals)
{
    Buffer text = {.arena = test_arena};
    add_position(&text, (Position){-METRE / 2, 27 * METRE, METRE + 1});
    assert_string_equal(buffer_string(&text), "-0.5,27,1.0009765625");
}

TEST(each_level_is_a_file_of_two_whole_chunks)
{
    bake_text(MIXED, "pack/ --format gltf");
    assert_int_equal(files_under("pack/gltf").count, 3);
    for (int number = 1; number <= 3; number++) {
        Slice file = read_bytes(FORMAT("pack/gltf/test/a/level%d.glb", number));
        assert_memory_equal(file.bytes, "glTF\2\0\0\0", 8);
        assert_int_equal(word_at(file, 8), file.length);
        size_t json_length = word_at(file, 12);
        assert_int_equal(json_length % 4, 0);
        assert_int_equal(28 + json_length + word_at(file, 20 + json_length), file.length);
        const char *json = text_copy(test_arena, (Slice){file.bytes + 20, json_length});
        size_t meshes = json_array_size(json_object_get(parse_json(json), "meshes"));
        CHECK((meshes > 1) == (number == 2));
        assert_int_equal(count_in(json, "\"role\":\"exit\""), 1 + (number == 2));
    }
    must_run("verify pack --rebuild");
}

TEST(gltf_and_its_key_change_no_other_formats_files)
{
    bake_text(MIXED, "with/ --format crossfire,tmx,gltf,sql");
    bake_text(replaced(MIXED, "collapse_pieces yes", "collapse_pieces no"),
              "without/ --format crossfire,tmx,sql");
    Strings files = files_under("without");
    int compared = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (text_starts(path, "maps/") || text_starts(path, "tiled/") ||
            text_starts(path, "sql/")) {
            CHECK(same_files(FORMAT("with/%s", path), FORMAT("without/%s", path)));
            compared++;
        }
    }
    CHECK(compared >= 7);
}

// Its nodes pass 1 MiB, and the whole 8 MiB, so neither is ever held.
TEST(a_large_file_is_the_same_in_every_container)
{
    static const char LARGE[] = "format crossfire gltf\nlayoutstyle maze\nornamentstyle aztec\n"
                                "dungeon_depth 2\nxsize 12\nysize 12\n"
                                "[chain a]\n[level 1]\nxsize 310\nysize 310\n";
    static const char *const OTHERS[] = {"p.tar", "p.tar.gz --compression 1",
                                         "p.zip --compression 0"};
    bake_text(LARGE, "p/");
    Slice file = read_bytes("p/gltf/test/a/level1.glb");
    CHECK(file.length > 8 << 20 && word_at(file, 12) > 1 << 20);
    assert_int_equal(word_at(file, 8), file.length);
    assert_string_equal(hash_of(file).hex,
                        "f9110ae7dc566b89dee237f29dffaa90f06f5087e4240194003a8c4322730cf1");
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        bake_text(LARGE, OTHERS[i]);
        must_run("verify %.*s", (int)strcspn(OTHERS[i], " "), OTHERS[i]);
    }
}
