// The input is the game's file of images. Those of the faces below are decoded.
#include "tests/fuzz/harness.h"

#include "art/sheet.h"
#include "crossfire/image_file.h"

#include <zlib.h>

enum { SIGNATURE_BYTES = 8, NUMBER_BYTES = 4, CHUNK_OVERHEAD = 12, MOST_PIXELS = 1 << 18 };

static const char *const FACES[] = {"a.111", "b.111"};

// libpng would stop at the first checksum, and few changed images would get past it.
static Slice with_sound_checksums(Arena *arena, Slice png)
{
    unsigned char *bytes = arena_copy(arena, png.bytes, png.length);
    for (size_t at = SIGNATURE_BYTES; at + CHUNK_OVERHEAD <= png.length;) {
        size_t length = 0;
        for (size_t i = 0; i < NUMBER_BYTES; i++) {
            length = length << 8 | bytes[at + i];
        }
        if (length > png.length - at - CHUNK_OVERHEAD) {
            break;
        }
        uLong sum = crc32_z(0, bytes + at + NUMBER_BYTES, NUMBER_BYTES + length);
        at += CHUNK_OVERHEAD + length;
        for (size_t i = 0; i < NUMBER_BYTES; i++) {
            bytes[at - 1 - i] = (unsigned char)(sum >> 8 * i);
        }
    }
    return (Slice){(const char *)bytes, png.length};
}

void fuzz_one(Command *command, Slice input)
{
    Arena *arena = command->arena;
    const GameImages *images = game_images_parse(command->log, "images", input);
    for (size_t i = 0; images && i < COUNT_OF(FACES); i++) {
        GameImage *found = table_get(&images->by_look, slice_of(FACES[i]));
        if (!found || found->width * found->height > MOST_PIXELS) {
            continue;
        }
        found->png = with_sound_checksums(arena, found->png);
        const Sheet *sheet = sheet_new(arena, images, SHEET_GAME, slice_of(FACES[i]));
        Image image;
        if (sheet_image(command->log, images, sheet, &image)) {
            Image small = image_new(arena, 4, 4);
            image_draw(&small, image_bounds(&small), &image, sheet_tile(sheet, 0));
        }
    }
}
