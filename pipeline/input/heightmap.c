// The samples are taken as they are stored, with no gamma or colour profile, since tools label the
// same heights in different ways. A large picture is averaged down as its rows arrive.
#include "input/heightmap.h"

#include "core/numbers.h"

#include <png.h>

enum { LONGEST_KEPT_SIDE = 512, SIGNATURE_BYTES = 8, PIXEL_BYTES = 6, LONGEST_REASON = 100 };

typedef struct {
    png_structp png;
    png_infop info;
    Slice unread;
    char reason[LONGEST_REASON];
    Point size, kept;
    uint32_t *sums, *counts; // by kept pixel
} Reading;

static void release(void *owned)
{
    Reading *reading = owned;
    png_destroy_read_struct(&reading->png, &reading->info, NULL);
}

static void fail(png_structp png, png_const_charp reason)
{
    Reading *reading = png_get_error_ptr(png);
    (void)snprintf(reading->reason, sizeof reading->reason, "%s", reason);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp warning)
{
    (void)png, (void)warning;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count)
{
    Reading *reading = png_get_io_ptr(png);
    if (count > reading->unread.length) {
        png_error(png, "it ends too soon");
    }
    memcpy(bytes, reading->unread.bytes, count);
    reading->unread = slice_from(reading->unread, count);
}

// The weights are those of television's luma, in 256ths.
static uint32_t grey_of(const png_byte *pixel)
{
    return (77U * png_get_uint_16(pixel) + 150U * png_get_uint_16(pixel + 2) +
            29U * png_get_uint_16(pixel + 4)) /
           256;
}

// A picture that is not interlaced has one pass, of all its pixels.
static void read_pass(Reading *reading, png_bytep row, Point first, Point stride)
{
    for (int y = first.y; first.x < reading->size.x && y < reading->size.y; y += stride.y) {
        png_read_row(reading->png, row, NULL);
        int row_start = y * reading->kept.y / reading->size.y * reading->kept.x;
        const png_byte *pixel = row;
        for (int x = first.x; x < reading->size.x; x += stride.x, pixel += PIXEL_BYTES) {
            int kept = row_start + x * reading->kept.x / reading->size.x;
            reading->sums[kept] += grey_of(pixel);
            reading->counts[kept]++;
        }
    }
}

static void read_pixels(Reading *reading, Arena *arena)
{
    png_structp png = reading->png;
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_strip_alpha(png);
    png_read_update_info(png, reading->info);
    png_bytep row = arena_alloc_raw(arena, png_get_rowbytes(png, reading->info));
    reading->kept = (Point){min_int(reading->size.x, LONGEST_KEPT_SIDE),
                            min_int(reading->size.y, LONGEST_KEPT_SIDE)};
    reading->sums = NEW_ARRAY(arena, uint32_t, reading->kept.x * reading->kept.y);
    reading->counts = NEW_ARRAY(arena, uint32_t, reading->kept.x * reading->kept.y);
    if (png_get_interlace_type(png, reading->info) == PNG_INTERLACE_NONE) {
        read_pass(reading, row, (Point){0, 0}, (Point){1, 1});
        return;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        read_pass(reading, row, (Point){PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                  (Point){PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)});
    }
}

static bool decode(Reading *reading, Arena *arena)
{
    if (setjmp(png_jmpbuf(reading->png))) {
        return false;
    }
    png_set_read_fn(reading->png, reading, take_bytes);
    png_set_keep_unknown_chunks(reading->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reading->png, reading->info);
    reading->size = (Point){(int)png_get_image_width(reading->png, reading->info),
                            (int)png_get_image_height(reading->png, reading->info)};
    if (max_int(reading->size.x, reading->size.y) > LONGEST_HEIGHTMAP_SIDE) {
        png_error(reading->png, text_format(arena, "a side is longer than the limit of %d pixels",
                                            LONGEST_HEIGHTMAP_SIDE));
    }
    read_pixels(reading, arena);
    return true;
}

static Heightmap *means_of(Arena *arena, const Reading *reading)
{
    int count = reading->kept.x * reading->kept.y;
    uint16_t *greys = NEW_ARRAY(arena, uint16_t, count);
    for (int i = 0; i < count; i++) {
        greys[i] = (uint16_t)(reading->sums[i] / reading->counts[i]);
    }
    return arena_copy(arena, &(Heightmap){reading->kept.x, reading->kept.y, greys},
                      sizeof(Heightmap));
}

Heightmap *read_heightmap(Log *log, Source source, File file)
{
    if (file.content.length < SIGNATURE_BYTES ||
        png_sig_cmp((png_const_bytep)file.content.bytes, 0, SIGNATURE_BYTES)) {
        log_error(log, source, "the heightmap %s is not a PNG; export it as one", file.path);
        return NULL;
    }
    Arena *scratch = arena_child(log->arena);
    Reading *reading = arena_own(scratch, sizeof *reading, release);
    reading->unread = file.content;
    reading->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reading, fail, ignore);
    reading->info = png_create_info_struct(reading->png);
    if (!reading->info) {
        arena_exhausted(scratch);
    }
    Heightmap *heightmap = decode(reading, scratch) ? means_of(log->arena, reading) : NULL;
    if (!heightmap) {
        log_error(log, source, "the heightmap %s cannot be read: %s", file.path, reading->reason);
    }
    arena_free(scratch);
    return heightmap;
}
