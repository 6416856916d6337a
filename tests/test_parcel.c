// A parcel's part of a tar, plain and deflated.
#include "tests/support/test.h"

#include "core/random.h"
#include "stages/pack/deflate_memo.h"
#include "stages/pack/parcel.h"

#include <zlib.h>

enum { BLOCK = 512 };

static Parcel sealed(Files files, ContainerKind kind, int compression)
{
    Parcel parcel = {.files = files};
    parcel_seal(test_arena, &(Packing){kind, compression, "p", NULL}, &parcel);
    return parcel;
}

static Slice joined(Parcel parcel)
{
    Buffer bytes = {.arena = test_arena};
    for (size_t i = 0; i < parcel.encoded.count; i++) {
        buffer_add(&bytes, parcel.encoded.items[i]);
    }
    return buffer_slice(&bytes);
}

TEST(a_member_has_the_same_bytes_whatever_names_come_with_it)
{
    const char *const companions[] = {repeated("long/", 60), "caf\xc3\xa9"};
    for (int length = 90; length < 110; length++) {
        File files[2] = {{repeated("a", length), slice_of("text")}};
        Slice alone = joined(sealed((Files){files, 1, 1}, CONTAINER_TAR, 0));
        for (size_t i = 0; i < COUNT_OF(companions); i++) {
            trying("a name of %d bytes before %s", length, companions[i]);
            files[1] = (File){FORMAT("%s.map", companions[i]), slice_of("")};
            Slice both = joined(sealed((Files){files, 2, 2}, CONTAINER_TAR, 0));
            CHECK(both.length > alone.length);
            assert_memory_equal(both.bytes, alone.bytes, alone.length);
        }
    }
}

static void check_inflates_to(Parcel parcel, Slice tar)
{
    Slice deflated = joined(parcel);
    Bytef *inflated = arena_alloc_raw(test_arena, tar.length + 1);
    z_stream stream = {.next_in = (const Bytef *)deflated.bytes,
                       .avail_in = (uInt)deflated.length,
                       .next_out = inflated,
                       .avail_out = (uInt)tar.length + 1};
    CHECK(inflateInit2(&stream, -MAX_WBITS) == Z_OK);
    int status = inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    CHECK(status == Z_OK && stream.avail_in == 0);
    // Between two blocks, and with no bit left over, so that another parcel can follow.
    assert_int_equal(stream.data_type, 128);
    assert_int_equal(stream.total_out, tar.length);
    assert_memory_equal(inflated, tar.bytes, tar.length);
    assert_int_equal(parcel.tar_length, tar.length);
    assert_int_equal(parcel.tar_crc, crc32_z(0, inflated, tar.length));
}

TEST(a_deflated_parcel_is_the_plain_one_wherever_zlib_starts_afresh)
{
    // With its header, the second ends on a restart, and the last one's padding does too.
    enum { RESTART = 65000, LARGEST = 64 * RESTART - BLOCK };
    const size_t sizes[] = {0, RESTART - BLOCK, RESTART, (size_t)3 * RESTART + 7, LARGEST};
    char *content = arena_alloc_raw(test_arena, LARGEST);
    Random random = random_stream(1, "content");
    for (int i = 0; i < LARGEST; i++) {
        content[i] = (char)(i < 2 * RESTART ? random_below(&random, 256) : i % 100);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Files files = {&(File){"map", {content, sizes[i]}}, 1, 1};
        Slice tar = joined(sealed(files, CONTAINER_TAR, 0));
        assert_int_equal(tar.length, BLOCK + (sizes[i] + BLOCK - 1) / BLOCK * BLOCK);
        assert_memory_equal(tar.bytes + BLOCK, content, sizes[i]);
        for (int compression = 0; compression <= 6; compression += compression ? 5 : 1) {
            trying("%zu bytes at level %d", sizes[i], compression);
            check_inflates_to(sealed(files, CONTAINER_TAR_GZ, compression), tar);
        }
    }
}

static Parcel sealed_with_floor(DeflateMemo *memo, int compression, File file, size_t floor_length)
{
    Parcel parcel = {{arena_copy(test_arena, &file, sizeof file), 1, 1},
                     .recurring = {file.path, strlen("head 0\n"), floor_length}};
    parcel_seal(test_arena, &(Packing){CONTAINER_TAR_GZ, compression, "p", memo}, &parcel);
    return parcel;
}

TEST(a_recurring_part_is_deflated_alike_whether_or_not_it_is_remembered)
{
    // Two of one length, one with a restart in it, and two that are too short and too long.
    const int unusual[] = {2000, 2000, 9000, 10, 30000};
    enum { FLOORS = 24 }; // more than are remembered
    for (int compression = 0; compression <= 6; compression += compression ? 5 : 1) {
        DeflateMemo *memo = deflate_memo_new(test_arena);
        for (size_t turn = 0; turn < (size_t)4 * FLOORS; turn++) {
            size_t which = turn / 2 % FLOORS;
            int squares = which < COUNT_OF(unusual) ? unusual[which] : 1000 + (int)which;
            trying("floor %zu at level %d", which, compression);
            const char *floor = repeated(which ? "arch dirt\n" : "arch sand\n", squares);
            File file = {"map", slice_of(FORMAT("head %zu\n%stail %zu", turn % 10, floor, turn))};
            Parcel parcel = sealed_with_floor(memo, compression, file, strlen(floor));
            check_inflates_to(parcel, joined(sealed((Files){&file, 1, 1}, CONTAINER_TAR, 0)));
            Slice afresh = joined(sealed_with_floor(NULL, compression, file, strlen(floor)));
            CHECK(joined(parcel).length == afresh.length);
            assert_memory_equal(joined(parcel).bytes, afresh.bytes, afresh.length);
        }
    }
}
