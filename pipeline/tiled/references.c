// The paths by which one file names another, and the images among those files.
#include "core/files.h"
#include "core/numbers.h"
#include "tiled/reading.h"

// Such as /art, \\server\art, C:\art, and Tiled's own qrc:/ and :/ files.
static bool is_absolute(const char *target)
{
    return target[0] == '/' || target[0] == '\\' || target[strcspn(target, ":/\\")] == ':';
}

const char *tmx_resolve(TmxReading *reading, const char *target)
{
    bool stops_at_root = reading->reader->stops_at_root;
    if (!*target || (is_absolute(target) && !stops_at_root)) {
        return NULL;
    }
    Buffer path = {.arena = reading->scratch};
    buffer_add(&path, (Slice){reading->path, (size_t)(path_name(reading->path) - reading->path)});
    Slice rest = slice_of(target);
    for (Slice step; (step = slice_word(&rest, "/\\")).length;) {
        if (slice_is(step, "..")) {
            if (!path.length && !stops_at_root) {
                return NULL;
            }
            const char *slash = path.length ? memrchr(path.bytes, '/', path.length - 1) : NULL;
            path.length = slash ? (size_t)(slash + 1 - path.bytes) : 0;
        } else if (!slice_is(step, ".")) {
            buffer_add(&path, step);
            buffer_add_char(&path, '/');
        }
    }
    path.length -= path.length > 0;
    const char *resolved = text_copy(reading->arena, buffer_slice(&path));
    return path_stays_inside(resolved) ? resolved : NULL;
}

const char *tmx_reference(TmxReading *reading, Source source, const char *what, const char *target)
{
    const char *path = tmx_resolve(reading, target);
    if (!path) {
        const char *root = reading->reader->folder;
        tmx_fail(reading, source,
                 "the %s '%.*s' %s %s; put the file in that folder, and choose it again in Tiled",
                 what, QUOTED(slice_of(target)),
                 is_absolute(target) ? "has an absolute path, not one within" : "lies outside",
                 root ? root : "the kit's folder");
    }
    return path;
}

bool tmx_fetch(TmxReading *reading, Source source, const char *what, const char *path, Arena *arena,
               Slice *content)
{
    const TmxReader *reader = reading->reader;
    return reader->fetch(reader->context, arena, path, content) ||
           tmx_fail(reading, source,
                    "the %s '%.*s' is missing; put it there, with the same capital letters, or "
                    "choose it again in Tiled",
                    what, QUOTED(slice_of(path)));
}

static Slice image_content(TmxReading *reading, const TmxImage *image)
{
    TmxCache *cache = reading->reader->cache;
    Slice *content = table_get(&cache->images, slice_of(image->path));
    if (!content) {
        content = NEW(cache->arena, Slice);
        if (!tmx_fetch(reading, image->source, "image", image->path, cache->arena, content)) {
            return (Slice){"", 0};
        }
        table_put(cache->arena, &cache->images, text_copy(cache->arena, slice_of(image->path)),
                  content);
    }
    return *content;
}

static int side_at(const char *bytes)
{
    int64_t side = 0;
    for (int i = 0; i < 4; i++) {
        side = side << 8 | (unsigned char)bytes[i];
    }
    return clamp_int(side, 0, TMX_MAX_IMAGE_SIDE + 1);
}

// Tiled goes by the image itself, which an artist may have enlarged since the file was saved.
static void take_size_of_png(TmxImage *image)
{
    static const char START[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
    size_t width_at = sizeof START - 1;
    if (image->content.length >= width_at + 8 && !memcmp(image->content.bytes, START, width_at)) {
        image->width = side_at(image->content.bytes + width_at);
        image->height = side_at(image->content.bytes + width_at + 4);
    }
}

const TmxImage *tmx_read_image(TmxReading *reading, const TmxNode *owner)
{
    const TmxNode *node = tmx_child(owner, "image");
    if (!node || reading->failed) {
        return NULL;
    }
    Source source = tmx_source(reading, node);
    const char *target = tmx_attribute(node, "source");
    if (tmx_child(node, "data") || (target && text_starts(target, "data:"))) {
        tmx_fail(
            reading, source,
            "this image is stored within the file; save it as a PNG, and choose that in Tiled");
    }
    if (!target || !*target || reading->failed) {
        return NULL;
    }
    TmxImage *image = NEW(reading->arena, TmxImage);
    *image = (TmxImage){.source = source, .content = {"", 0}};
    image->path = tmx_reference(reading, source, "image", target);
    image->width = tmx_int(reading, node, "width", -1, TMX_MAX_IMAGE_SIDE, 0);
    image->height = tmx_int(reading, node, "height", -1, TMX_MAX_IMAGE_SIDE, 0);
    image->transparent = tmx_color(reading, node, "trans", TMX_NO_COLOR);
    if (!reading->failed && !reading->reader->skip_images) {
        image->content = image_content(reading, image);
        take_size_of_png(image);
    }
    if (max_int(image->width, image->height) > TMX_MAX_IMAGE_SIDE) {
        tmx_fail(reading, source, "an image can be at most %d pixels wide and high; split '%s'",
                 TMX_MAX_IMAGE_SIDE, image->path);
    }
    return reading->failed ? NULL : image;
}
