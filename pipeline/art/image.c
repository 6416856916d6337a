#include "art/image.h"

#include "core/numbers.h"

#include <png.h>

_Static_assert(sizeof(Color) == 4, "libpng reads and writes the pixels in place");

Color color_of(uint32_t rgb)
{
    return (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, OPAQUE};
}

static uint8_t lit(uint8_t channel, int percent)
{
    return (uint8_t)clamp_int(channel * percent / 100, 0, UINT8_MAX);
}

Color color_lit(Color color, int percent)
{
    return (Color){lit(color.red, percent), lit(color.green, percent), lit(color.blue, percent),
                   color.alpha};
}

// Colours being averaged, each with a weight.
typedef struct {
    int64_t red, green, blue, weight;
} Mixture;

static void mix_in(Mixture *mixture, Color color, int64_t weight)
{
    mixture->red += color.red * weight;
    mixture->green += color.green * weight;
    mixture->blue += color.blue * weight;
    mixture->weight += weight;
}

// The alpha is the whole weight, divided by `parts`.
static Color mixed(Mixture mixture, int64_t parts)
{
    int64_t weight = mixture.weight;
    if (!weight) {
        return (Color){0};
    }
    return (Color){(uint8_t)(mixture.red / weight), (uint8_t)(mixture.green / weight),
                   (uint8_t)(mixture.blue / weight), (uint8_t)(weight / parts)};
}

Color color_over(Color below, Color above)
{
    if (above.alpha == OPAQUE || !above.alpha) {
        return above.alpha ? above : below;
    }
    Mixture mixture = {0};
    mix_in(&mixture, above, (int64_t)above.alpha * OPAQUE);
    mix_in(&mixture, below, (int64_t)below.alpha * (OPAQUE - above.alpha));
    return mixed(mixture, OPAQUE);
}

Image image_new(Arena *arena, int width, int height)
{
    return (Image){width, height, NEW_ARRAY(arena, Color, (size_t)width * (size_t)height)};
}

static Color mean_of(const Image *image, Rectangle part)
{
    if (part.width == 1 && part.height == 1) {
        return *image_at(image, part.x, part.y);
    }
    Mixture mixture = {0};
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            Color color = *image_at(image, x, y);
            mix_in(&mixture, color, color.alpha);
        }
    }
    return mixed(mixture, (int64_t)part.width * part.height);
}

static int rescale(int position, int from_length, int to_length)
{
    return from_length == to_length ? position : (int)((int64_t)position * to_length / from_length);
}

Rectangle rectangle_scaled(Rectangle rectangle, int times, int divided_by)
{
    int x = rescale(rectangle.x, divided_by, times);
    int y = rescale(rectangle.y, divided_by, times);
    return (Rectangle){x, y, rescale(rectangle.x + rectangle.width, divided_by, times) - x,
                       rescale(rectangle.y + rectangle.height, divided_by, times) - y};
}

void image_draw(Image *target, Rectangle to, const Image *source, Rectangle from)
{
    for (int y = max_int(0, -to.y); y < min_int(to.height, target->height - to.y); y++) {
        int top = rescale(y, to.height, from.height);
        int height = max_int(1, rescale(y + 1, to.height, from.height) - top);
        for (int x = max_int(0, -to.x); x < min_int(to.width, target->width - to.x); x++) {
            int left = rescale(x, to.width, from.width);
            int width = max_int(1, rescale(x + 1, to.width, from.width) - left);
            Color *pixel = image_at(target, to.x + x, to.y + y);
            *pixel = color_over(
                *pixel, mean_of(source, (Rectangle){from.x + left, from.y + top, width, height}));
        }
    }
}

static void release_png(void *png)
{
    png_image_free(png);
}

bool image_from_png(Arena *arena, Slice png, Image *image)
{
    png_image *reader = arena_own(arena, sizeof *reader, release_png);
    reader->version = PNG_IMAGE_VERSION;
    if (!png_image_begin_read_from_memory(reader, png.bytes, png.length) ||
        reader->width > LONGEST_PNG_SIDE || reader->height > LONGEST_PNG_SIDE) {
        return false;
    }
    reader->format = PNG_FORMAT_RGBA;
    *image = image_new(arena, (int)reader->width, (int)reader->height);
    return png_image_finish_read(reader, NULL, image->pixels, 0, NULL);
}

static Slice write_png(Arena *arena, const void *pixels, int width, int height, png_uint_32 format)
{
    png_image writer = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)width,
                        .height = (png_uint_32)height,
                        .format = format,
                        .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(writer);
    char *bytes = arena_alloc_raw(arena, size);
    if (!png_image_write_to_memory(&writer, bytes, &size, 0, pixels, 0, NULL)) {
        arena_exhausted(arena); // there is room for the worst case, so nothing else can fail
    }
    return (Slice){bytes, size};
}

Slice image_to_png(Arena *arena, const Image *image)
{
    return write_png(arena, image->pixels, image->width, image->height, PNG_FORMAT_RGBA);
}

Slice greys_to_png(Arena *arena, const uint16_t *greys, int width, int height)
{
    return write_png(arena, greys, width, height, PNG_FORMAT_LINEAR_Y);
}
