#include "crossfire/image_file.h"

#include "crossfire/data.h"

#define IMAGES_FILE "crossfire.0"

// A face becomes part of a file's name, where a byte may take three.
enum { LONGEST_FACE = 72, LONGEST_SIDE = 4096 };

// 0 if it is out of range.
static int read_side(const char *big_endian)
{
    uint32_t side = 0;
    for (int i = 0; i < 4; i++) {
        side = side << 8 | (unsigned char)big_endian[i];
    }
    return side <= LONGEST_SIDE ? (int)side : 0;
}

// The size is at a fixed place, which saves starting a decoder for each of thousands of images.
static bool read_size(GameImage *image)
{
    static const char START[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    size_t length = sizeof START - 1;
    if (image->png.length < length + 8 || memcmp(image->png.bytes, START, length) != 0) {
        return false;
    }
    image->width = read_side(image->png.bytes + length);
    image->height = read_side(image->png.bytes + length + 4);
    return image->width && image->height;
}

// Takes "IMAGE LENGTH PATH", a line end and that many bytes off `rest`. Returns what is wrong.
static const char *take_record(Slice *rest, Slice *face, GameImage *image)
{
    Slice line = {"", 0};
    int64_t length;
    slice_line(rest, &line);
    if (!slice_is(slice_word(&line, " "), "IMAGE") ||
        !slice_to_int(slice_word(&line, " "), &length) || length < 0) {
        return "does not start with a line 'IMAGE LENGTH PATH'";
    }
    if ((uint64_t)length > rest->length) {
        return "is cut short";
    }
    const char *slash = memrchr(line.bytes, '/', line.length);
    *face = slice_trim(slash ? slice_from(line, (size_t)(slash + 1 - line.bytes)) : line);
    image->png = (Slice){rest->bytes, (size_t)length};
    *rest = slice_from(*rest, (size_t)length);
    return read_size(image) ? NULL : "is not a PNG of at most 4096x4096 pixels";
}

const GameImages *game_images_parse(Log *log, const char *file, Slice content)
{
    Arena *arena = log->arena;
    GameImages *images = NEW(arena, GameImages);
    images->game = "crossfire";
    images->file = file;
    Slice rest = content;
    do {
        size_t offset = content.length - rest.length;
        GameImage *image = NEW(arena, GameImage);
        Slice face;
        const char *fault = take_record(&rest, &face, image);
        if (fault) {
            log_error(log, in_file(file), "the image at byte %zu %s", offset, fault);
            return NULL;
        }
        if (face.length <= LONGEST_FACE) {
            table_put(arena, &images->by_look, text_copy(arena, face), image);
        }
    } while (rest.length);
    return images;
}

bool load_game_images(Assets *assets, const GameImages **images)
{
    const char *name = IMAGES_FILE;
    Slice content;
    *images = NULL;
    if (assets->game_folder && read_recorded_game_file(assets, name, &content)) {
        *images = game_images_parse(
            assets->log, path_join(assets->log->arena, assets->game_folder, name), content);
    }
    return *images || !assets->game_folder;
}
