// The squares of a tile layer, in each of Tiled's encodings.
#include "tiled/reading.h"

#include <endian.h>
#include <inttypes.h>
#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

// Tiled leaves it set on tiles that were once on a hexagonal map.
#define HEXAGONAL_TURN UINT32_C(0x10000000)

enum { ZLIB_OR_GZIP_HEADER = 32 };

static const char *const ENCODINGS[] = {"csv", "base64", NULL};
static const char *const COMPRESSIONS[] = {
    [TMX_BASE64] = "", [TMX_ZLIB] = "zlib", [TMX_GZIP] = "gzip", [TMX_ZSTD] = "zstd", NULL};

uint32_t tmx_clean_gid(uint32_t gid)
{
    gid &= ~HEXAGONAL_TURN;
    return gid & ~TMX_FLIPS ? gid : 0;
}

bool tmx_refuse_gid(TmxReading *reading, Source source, const char *where, uint32_t gid)
{
    return tmx_fail(reading, source,
                    "%s has the gid %" PRIu32 ", which is no tile of the file's tilesets; erase it "
                    "in Tiled, or bring the tile back",
                    where, gid & ~TMX_FLIPS);
}

static const char *skip_space(const char *at, const char *end)
{
    while (at < end && (*at == '\n' || is_blank(*at))) {
        at++;
    }
    return at;
}

// Each decoder gives false unless the data is sound, and has exactly `count` gids.
static bool decode_csv(Slice text, uint32_t *gids, size_t count)
{
    const char *at = text.bytes, *end = text.bytes + text.length;
    for (size_t i = 0; i < count; i++) {
        const char *start = at = skip_space(at, end);
        uint64_t gid = 0;
        for (; at < end && is_digit(*at) && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || gid > UINT32_MAX) {
            return false;
        }
        gids[i] = (uint32_t)gid;
        at = skip_space(at, end);
        if (i + 1 < count && (at == end || *at++ != ',')) {
            return false;
        }
    }
    return at == end;
}

static bool inflate_exactly(Arena *arena, Slice packed, void *bytes, size_t size)
{
    z_stream stream = {.next_in = (const Bytef *)packed.bytes,
                       .avail_in = (uInt)packed.length,
                       .next_out = bytes,
                       .avail_out = (uInt)size};
    int status = inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP_HEADER);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_MEM_ERROR) {
        arena_exhausted(arena);
    }
    return status == Z_STREAM_END && !stream.avail_out && !stream.avail_in;
}

// Nothing is ever written past `size`, however far the data would inflate.
static bool unpack(Arena *arena, TmxEncoding encoding, Slice packed, void *bytes, size_t size)
{
    if (encoding == TMX_BASE64) {
        memcpy(bytes, packed.bytes, packed.length < size ? packed.length : size);
        return packed.length == size;
    }
    if (encoding != TMX_ZSTD) {
        return inflate_exactly(arena, packed, bytes, size);
    }
    size_t result = ZSTD_decompress(bytes, size, packed.bytes, packed.length);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
        arena_exhausted(arena);
    }
    return result == size;
}

static bool decode_base64(Arena *arena, TmxEncoding encoding, Slice text, uint32_t *gids,
                          size_t count)
{
    size_t length = BASE64_DECODE_LENGTH(text.length);
    uint8_t *packed = arena_alloc_raw(arena, length);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &length, packed, text.length, text.bytes) ||
        !base64_decode_final(&decoder) ||
        !unpack(arena, encoding, (Slice){(char *)packed, length}, gids, count * sizeof *gids)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        gids[i] = le32toh(gids[i]);
    }
    return true;
}

static void check_gids(TmxReading *reading, Source source, Box box, uint32_t *gids)
{
    uint32_t last_good = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++, gids++) {
            uint32_t gid = *gids = tmx_clean_gid(*gids);
            if (!gid || gid == last_good) {
                continue;
            }
            if (!tmx_cell(reading->tilesets, gid).tileset) {
                const char *where = text_format(reading->scratch, "square %d,%d", x, y);
                tmx_refuse_gid(reading, source, where, gid);
                return;
            }
            last_good = gid;
        }
    }
}

TmxEncoding tmx_read_encoding(TmxReading *reading, const TmxNode *data)
{
    bool is_base64 = tmx_choice(reading, data, "encoding", ENCODINGS) != 0;
    return is_base64 ? (TmxEncoding)tmx_choice(reading, data, "compression", COMPRESSIONS)
                     : TMX_CSV;
}

void tmx_read_gids(TmxReading *reading, TmxEncoding encoding, const TmxNode *holder, Box box,
                   uint32_t *gids)
{
    int width = box.right - box.left + 1, height = box.bottom - box.top + 1;
    size_t count = (size_t)width * (size_t)height;
    Source source = tmx_source(reading, holder);
    if (encoding == TMX_CSV
            ? decode_csv(holder->text, gids, count)
            : decode_base64(reading->scratch, encoding, holder->text, gids, count)) {
        check_gids(reading, source, box, gids);
    } else {
        tmx_fail(reading, source,
                 "this layer's data is damaged, or is not that of %d by %d squares; restore the "
                 "file, or draw the layer again in Tiled",
                 width, height);
    }
}
