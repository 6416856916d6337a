#include "crossfire/image_file.h"

#include "core/bounds.h"
#include "crossfire/data.h"
#include "crossfire/data_files.h"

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

static GameImages *new_images(Arena *arena, const char *file)
{
    return arena_copy(arena, &(GameImages){.game = "crossfire", .file = file}, sizeof(GameImages));
}

static void add_image(Arena *arena, GameImages *images, const char *face, GameImage *image)
{
    if (strlen(face) <= LONGEST_FACE) {
        table_put(arena, &images->by_look, face, image);
    }
}

const GameImages *game_images_parse(Log *log, const char *file, Slice content)
{
    Arena *arena = log->arena;
    GameImages *images = new_images(arena, file);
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
        add_image(arena, images, text_copy(arena, face), image);
    } while (rest.length);
    return images;
}

// NULL unless the image is of the default set.
static const char *base_face(Arena *arena, const char *path)
{
    Slice set;
    const char *face = data_kind(path) == DATA_IMAGE ? face_of_image(arena, path, &set) : NULL;
    return face && slice_is(set, "base") ? face : NULL;
}

// One that is no PNG is left out, and what wears it is drawn in our own art.
static void add_png(Arena *arena, GameImages *images, const char *face, GameImage image)
{
    if (face && read_size(&image)) {
        add_image(arena, images, face, arena_copy(arena, &image, sizeof image));
    }
}

static bool add_images_in(Assets *assets, const char *path, GameImages *images)
{
    Arena *arena = assets->log->arena;
    const char *file = path_join(arena, assets->game_folder, path);
    const char *face = base_face(arena, path);
    Log unrecorded = {.arena = arena};
    Slice png;
    if (face && file_read(&unrecorded, file, MAX_FILE_BYTES, &png)) {
        add_png(arena, images, face, (GameImage){.png = png, .own_file = path});
    }
    Files members = {0};
    if (data_kind(path) == DATA_ARCHIVE &&
        !(read_data_archive(assets->log, file, 1U << DATA_IMAGE, &members) &&
          read_recorded_game_file(assets, path, &(Slice){0}))) {
        return false;
    }
    for (size_t i = 0; i < members.count; i++) {
        add_png(arena, images, base_face(arena, members.items[i].path),
                (GameImage){.png = members.items[i].content});
    }
    return true;
}

static const GameImages *walk_for_images(Assets *assets)
{
    GameImages *images = new_images(assets->log->arena, assets->game_folder);
    Strings paths = crossfire_data(assets)->data_files;
    for (size_t i = 0; i < paths.count; i++) {
        if (!add_images_in(assets, paths.items[i], images)) {
            return NULL;
        }
    }
    return images;
}

bool load_game_images(Assets *assets, const GameImages **images)
{
    const char *name = IMAGES_FILE;
    Slice content;
    *images = NULL;
    if (crossfire_data(assets)->is_after_2020) {
        *images = walk_for_images(assets);
    } else if (assets->game_folder && read_recorded_game_file(assets, name, &content)) {
        *images = game_images_parse(
            assets->log, path_join(assets->log->arena, assets->game_folder, name), content);
    }
    return *images || !assets->game_folder;
}
