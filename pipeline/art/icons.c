// An icon is a few outlined shapes on a square of 32 units, from the bottom up.
#include "art/icons.h"

#include "core/geometry.h"
#include "core/numbers.h"

typedef enum { END, BOX, OVAL, LINE, PEAK, FUNNEL } Form;
typedef enum { OUTLINED, FLAT, FAINT } Finish;

// A line runs between the two points. The other forms fill the box that has them as corners: a
// peak is a triangle that points up, and a funnel one that points down.
typedef struct {
    Form form;
    int x1, y1, x2, y2;
    uint32_t rgb;
    Finish finish;
} Stroke;

enum {
    INK = 0x1c1820,
    WOOD = 0xa86a32,
    DARK_WOOD = 0x6c4020,
    IRON = 0x68748c,
    STEEL = 0xc4ccd8,
    STONE = 0x9c9a98,
    GOLD = 0xffcc33,
    BONE = 0xece6d2,
    RED = 0xd83a30,
    LEAF = 0x3e8e3a,
    WATER = 0x4aa8f0,
    GREEN = 0x50e878,
    VIOLET = 0xe070ff,
};

enum { MOST_STROKES = 12, FINE = 2, SIDE = 32 * FINE, FAINT_ALPHA = 110 };

// clang-format off
#define SHAPE(form, x1, y1, x2, y2, rgb) {form, x1, y1, x2, y2, rgb, OUTLINED}
#define DAB(form, x1, y1, x2, y2, rgb) {form, x1, y1, x2, y2, rgb, FLAT}
#define WASH(form, x1, y1, x2, y2, rgb) {form, x1, y1, x2, y2, rgb, FAINT}
#define SHADOW WASH(OVAL, 4, 23, 28, 31, INK)
#define PADLOCK(y) SHAPE(OVAL, 12, (y) - 6, 20, (y) + 3, STEEL), \
    SHAPE(BOX, 10, y, 22, (y) + 9, GOLD), DAB(OVAL, 14, (y) + 2, 18, (y) + 7, INK)
#define ARCH(rgb) SHAPE(OVAL, 3, 1, 29, 27, STONE), SHAPE(BOX, 3, 14, 29, 31, STONE), \
    DAB(OVAL, 8, 6, 24, 22, rgb), DAB(BOX, 8, 14, 24, 31, rgb)
#define CHEST(body, band) SHADOW, SHAPE(BOX, 4, 15, 28, 27, body), SHAPE(BOX, 4, 7, 28, 15, body), \
    SHAPE(BOX, 7, 7, 9, 27, band), SHAPE(BOX, 23, 7, 25, 27, band)
#define CHEVRON(x1, y1, x2, y2, x3, y3) WASH(BOX, 2, 2, 30, 30, WATER), \
    SHAPE(LINE, x1, y1, x2, y2, BONE), SHAPE(LINE, x3, y3, x2, y2, BONE)
#define FIEND SHADOW, SHAPE(PEAK, 4, 1, 12, 14, BONE), SHAPE(PEAK, 20, 1, 28, 14, BONE), \
    SHAPE(OVAL, 5, 7, 27, 28, RED), SHAPE(OVAL, 10, 14, 14, 17, GOLD), \
    SHAPE(OVAL, 18, 14, 22, 17, GOLD)

static const Stroke ICON_STROKES[ICONS][MOST_STROKES] = {
    [ICON_STAIRS_UP] = {SHAPE(BOX, 2, 23, 30, 30, 0x8894a8), SHAPE(BOX, 2, 16, 30, 23, 0xa8b4c4),
        SHAPE(BOX, 2, 9, 30, 16, 0xccd4e0), SHAPE(BOX, 2, 2, 30, 9, 0xf0f4f8),
        SHAPE(BOX, 13, 16, 19, 26, WATER), SHAPE(PEAK, 7, 5, 25, 17, WATER)},
    [ICON_STAIRS_DOWN] = {SHAPE(BOX, 2, 2, 30, 30, 0x14141c), DAB(BOX, 2, 2, 30, 8, 0x9c9ca4),
        DAB(BOX, 4, 9, 28, 15, 0x6c6c78), DAB(BOX, 6, 16, 26, 22, 0x444450),
        SHAPE(BOX, 13, 6, 19, 16, GREEN), SHAPE(FUNNEL, 7, 15, 25, 27, GREEN)},
    [ICON_ARCH_BACK] = {ARCH(0x14283c), SHAPE(PEAK, 9, 12, 23, 25, WATER)},
    [ICON_ARCH_ON] = {ARCH(0x102818), SHAPE(FUNNEL, 9, 14, 23, 27, GREEN)},
    [ICON_DOOR_HORIZONTAL] = {SHAPE(BOX, 1, 9, 11, 29, WOOD), SHAPE(BOX, 11, 9, 21, 29, WOOD),
        SHAPE(BOX, 21, 9, 31, 29, WOOD), SHAPE(BOX, 0, 6, 32, 10, DARK_WOOD),
        DAB(BOX, 1, 24, 31, 26, DARK_WOOD), SHAPE(OVAL, 24, 16, 28, 20, STEEL)},
    [ICON_DOOR_VERTICAL] = {WASH(BOX, 20, 0, 25, 32, INK), SHAPE(BOX, 11, 0, 16, 32, WOOD),
        SHAPE(BOX, 16, 0, 21, 32, WOOD), SHAPE(BOX, 10, 0, 22, 4, DARK_WOOD),
        SHAPE(BOX, 10, 28, 22, 32, DARK_WOOD), SHAPE(OVAL, 7, 14, 11, 18, STEEL),
        SHAPE(OVAL, 21, 14, 25, 18, STEEL)},
    [ICON_LOCK_HORIZONTAL] = {SHAPE(BOX, 1, 9, 16, 29, IRON), SHAPE(BOX, 16, 9, 31, 29, IRON),
        SHAPE(BOX, 0, 6, 32, 10, GOLD), PADLOCK(17)},
    [ICON_LOCK_VERTICAL] = {WASH(BOX, 20, 0, 26, 32, INK), SHAPE(BOX, 10, 0, 22, 32, IRON),
        SHAPE(BOX, 9, 0, 23, 4, GOLD), SHAPE(BOX, 9, 28, 23, 32, GOLD), PADLOCK(15)},
    [ICON_GATE] = {SHAPE(LINE, 5, 3, 5, 29, STEEL), SHAPE(LINE, 12, 3, 12, 29, STEEL),
        SHAPE(LINE, 20, 3, 20, 29, STEEL), SHAPE(LINE, 27, 3, 27, 29, STEEL),
        SHAPE(BOX, 0, 8, 32, 11, IRON), SHAPE(BOX, 0, 21, 32, 24, IRON)},
    [ICON_LEVER] = {SHADOW, SHAPE(LINE, 16, 23, 23, 8, STEEL), SHAPE(OVAL, 19, 3, 28, 12, RED),
        SHAPE(BOX, 7, 21, 25, 28, IRON)},
    [ICON_NORTHWARD] = {CHEVRON(7, 21, 16, 10, 25, 21)},
    [ICON_EASTWARD] = {CHEVRON(11, 7, 22, 16, 11, 25)},
    [ICON_SOUTHWARD] = {CHEVRON(7, 11, 16, 22, 25, 11)},
    [ICON_WESTWARD] = {CHEVRON(21, 7, 10, 16, 21, 25)},
    [ICON_SECRET] = {WASH(BOX, 5, 4, 27, 28, VIOLET), SHAPE(LINE, 12, 10, 16, 7, BONE),
        SHAPE(LINE, 16, 7, 20, 11, BONE), SHAPE(LINE, 20, 11, 16, 17, BONE),
        SHAPE(OVAL, 14, 21, 18, 25, BONE)},
    [ICON_SECRET_LOCK] = {WASH(BOX, 5, 4, 27, 28, VIOLET), PADLOCK(15)},
    [ICON_KEY] = {WASH(OVAL, 1, 3, 31, 29, 0xfff4b0), SHAPE(BOX, 20, 16, 23, 22, GOLD),
        SHAPE(BOX, 25, 16, 28, 23, GOLD), SHAPE(BOX, 12, 14, 28, 17, GOLD),
        SHAPE(OVAL, 3, 10, 15, 22, GOLD), DAB(OVAL, 7, 14, 11, 18, INK)},
    [ICON_CHEST] = {CHEST(WOOD, GOLD), SHAPE(BOX, 14, 13, 18, 18, GOLD)},
    [ICON_LOCKED_CHEST] = {CHEST(IRON, STEEL), PADLOCK(16)},
    [ICON_TRAP] = {SHAPE(BOX, 4, 20, 28, 27, 0x9c3cb8), SHAPE(PEAK, 5, 9, 12, 23, STEEL),
        SHAPE(PEAK, 20, 9, 27, 23, STEEL), SHAPE(PEAK, 12, 4, 20, 23, STEEL)},
    [ICON_SIGN] = {SHADOW, SHAPE(BOX, 14, 16, 18, 28, DARK_WOOD), SHAPE(BOX, 5, 5, 27, 19, 0xe0bc80),
        DAB(BOX, 8, 8, 24, 10, DARK_WOOD), DAB(BOX, 8, 13, 20, 15, DARK_WOOD)},
    [ICON_MONSTER] = {FIEND, DAB(BOX, 11, 21, 21, 24, INK), DAB(FUNNEL, 11, 21, 15, 26, BONE),
        DAB(FUNNEL, 17, 21, 21, 26, BONE)},
    [ICON_UNDEAD] = {SHADOW, SHAPE(OVAL, 3, 3, 29, 29, RED), SHAPE(BOX, 12, 18, 20, 26, BONE),
        SHAPE(OVAL, 7, 6, 25, 22, BONE), DAB(OVAL, 10, 12, 15, 17, INK),
        DAB(OVAL, 17, 12, 22, 17, INK), DAB(PEAK, 14, 17, 18, 20, INK)},
    [ICON_BUG] = {SHADOW, DAB(LINE, 4, 9, 28, 26, INK), DAB(LINE, 28, 9, 4, 26, INK),
        DAB(LINE, 2, 18, 30, 18, INK), SHAPE(OVAL, 9, 11, 23, 28, RED),
        SHAPE(OVAL, 11, 4, 21, 14, RED), DAB(OVAL, 12, 7, 15, 10, GOLD),
        DAB(OVAL, 17, 7, 20, 10, GOLD)},
    [ICON_GENERATOR] = {SHAPE(OVAL, 2, 7, 30, 29, 0x8c2824), SHAPE(OVAL, 7, 12, 25, 25, INK),
        DAB(OVAL, 11, 16, 15, 20, GOLD), DAB(OVAL, 17, 16, 21, 20, GOLD)},
    [ICON_CARRIER] = {FIEND, SHAPE(BOX, 24, 25, 28, 30, GOLD), SHAPE(BOX, 12, 23, 29, 26, GOLD),
        SHAPE(OVAL, 4, 20, 14, 30, GOLD), DAB(OVAL, 7, 23, 11, 27, INK)},
    [ICON_COINS] = {SHAPE(OVAL, 7, 18, 17, 24, GOLD), SHAPE(OVAL, 16, 19, 26, 25, GOLD),
        SHAPE(OVAL, 11, 14, 21, 20, GOLD), SHAPE(OVAL, 11, 11, 21, 17, GOLD)},
    [ICON_GEM] = {SHAPE(FUNNEL, 9, 15, 23, 25, 0x30b8c8), SHAPE(BOX, 10, 11, 22, 15, 0x90f0f8)},
    [ICON_POTION] = {SHAPE(BOX, 14, 8, 18, 16, STEEL), SHAPE(OVAL, 10, 14, 22, 26, 0x58b890),
        DAB(OVAL, 12, 17, 15, 20, BONE)},
    [ICON_SCROLL] = {SHAPE(BOX, 10, 9, 22, 24, BONE), SHAPE(LINE, 9, 9, 23, 9, 0xc8b888),
        SHAPE(LINE, 9, 24, 23, 24, 0xc8b888), DAB(BOX, 13, 15, 19, 17, IRON)},
    [ICON_WEAPON] = {SHAPE(LINE, 12, 20, 24, 8, STEEL), SHAPE(LINE, 8, 24, 12, 20, DARK_WOOD),
        SHAPE(LINE, 9, 17, 15, 23, WOOD)},
    [ICON_ARMOUR] = {SHAPE(OVAL, 9, 9, 23, 26, STEEL), SHAPE(BOX, 9, 8, 23, 14, STEEL),
        DAB(BOX, 15, 9, 17, 25, IRON)},
    [ICON_FOOD] = {SHAPE(OVAL, 8, 14, 24, 23, 0xd8a058), DAB(LINE, 13, 17, 14, 19, BONE),
        DAB(LINE, 18, 17, 19, 19, BONE)},
    [ICON_SACK] = {SHAPE(FUNNEL, 11, 8, 21, 17, 0xb89c68), SHAPE(OVAL, 9, 13, 23, 26, 0xb89c68)},
    [ICON_BONES] = {DAB(LINE, 9, 22, 22, 13, BONE), DAB(OVAL, 6, 20, 11, 25, BONE),
        DAB(OVAL, 20, 10, 25, 15, BONE), DAB(LINE, 11, 12, 21, 23, 0xd0c8b0)},
    [ICON_STAIN] = {WASH(OVAL, 7, 11, 22, 22, 0x6c1010), WASH(OVAL, 15, 17, 25, 24, 0x6c1010),
        WASH(OVAL, 23, 9, 27, 12, 0x6c1010)},
    [ICON_WEB] = {WASH(LINE, 4, 4, 28, 28, BONE), WASH(LINE, 28, 4, 4, 28, BONE),
        WASH(LINE, 16, 2, 16, 30, BONE), WASH(LINE, 2, 16, 30, 16, BONE),
        WASH(OVAL, 8, 8, 24, 24, BONE)},
    [ICON_RUBBLE] = {SHAPE(OVAL, 8, 12, 19, 21, STONE), SHAPE(OVAL, 17, 18, 25, 24, 0x84807c),
        SHAPE(OVAL, 9, 22, 14, 26, STONE)},
    [ICON_TREE] = {SHADOW, SHAPE(BOX, 14, 18, 18, 28, DARK_WOOD), SHAPE(OVAL, 5, 3, 27, 22, LEAF),
        DAB(OVAL, 9, 6, 18, 13, 0x62b050)},
    [ICON_PLANT] = {DAB(LINE, 16, 25, 10, 16, 0x2c6c2c), DAB(LINE, 16, 25, 22, 16, 0x2c6c2c),
        DAB(LINE, 16, 25, 16, 13, 0x2c6c2c), SHAPE(OVAL, 13, 9, 19, 15, 0xf0b0d0)},
    [ICON_TABLE] = {SHAPE(BOX, 7, 18, 10, 26, DARK_WOOD), SHAPE(BOX, 22, 18, 25, 26, DARK_WOOD),
        SHAPE(BOX, 5, 10, 27, 20, 0x946c48)},
    [ICON_CHAIR] = {SHAPE(BOX, 11, 8, 13, 26, DARK_WOOD), SHAPE(BOX, 19, 19, 21, 26, DARK_WOOD),
        SHAPE(BOX, 11, 17, 21, 20, 0x946c48)},
    [ICON_SHELF] = {SHAPE(BOX, 7, 5, 25, 27, DARK_WOOD), SHAPE(BOX, 10, 8, 16, 14, 0x6888a8),
        SHAPE(BOX, 16, 9, 22, 14, 0xb89c68), SHAPE(BOX, 10, 18, 20, 24, 0x789868)},
    [ICON_MAT] = {WASH(BOX, 5, 9, 27, 24, 0x603060), WASH(BOX, 8, 12, 24, 21, 0xd0a860)},
    [ICON_PILLAR] = {SHADOW, SHAPE(BOX, 12, 7, 20, 25, 0xc8c4bc), SHAPE(BOX, 9, 4, 23, 8, STONE),
        SHAPE(BOX, 9, 24, 23, 28, STONE)},
    [ICON_GRAVE] = {SHAPE(OVAL, 9, 6, 23, 26, STONE), SHAPE(BOX, 7, 22, 25, 26, 0x84807c),
        DAB(BOX, 15, 10, 17, 20, IRON), DAB(BOX, 12, 13, 20, 15, IRON)},
    [ICON_FIRE] = {SHAPE(LINE, 9, 25, 23, 23, DARK_WOOD), DAB(OVAL, 10, 14, 22, 24, 0xf08820),
        DAB(PEAK, 10, 5, 22, 18, 0xf08820), DAB(OVAL, 13, 15, 19, 23, GOLD)},
    [ICON_FOUNTAIN] = {SHAPE(OVAL, 3, 11, 29, 29, STONE), SHAPE(OVAL, 7, 14, 25, 25, WATER),
        DAB(LINE, 16, 8, 16, 19, 0xd0f0ff), DAB(OVAL, 11, 4, 21, 10, 0xd0f0ff)},
    [ICON_POT] = {SHAPE(OVAL, 10, 12, 22, 26, 0xa88468), SHAPE(OVAL, 12, 10, 20, 14, DARK_WOOD)},
};
// clang-format on

// From here on, lengths are in pixels of a canvas that is FINE times as fine as an icon's units.

static bool is_near_line(Box ends, int reach, int x, int y)
{
    int64_t dx = ends.right - ends.left;
    int64_t dy = ends.bottom - ends.top;
    int64_t length = dx * dx + dy * dy;
    int64_t along = clamp_int((x - ends.left) * dx + (y - ends.top) * dy, 0, (int)length);
    int64_t off_x = (x - ends.left) * length - along * dx;
    int64_t off_y = (y - ends.top) * length - along * dy;
    return off_x * off_x + off_y * off_y <= length * length * reach * reach;
}

// Whether the stroke covers a pixel, once it has grown by `margin` on every side.
static bool covers(const Stroke *stroke, int margin, int x, int y)
{
    Box box = {stroke->x1 * FINE, stroke->y1 * FINE, stroke->x2 * FINE, stroke->y2 * FINE};
    if (stroke->form == LINE) {
        return is_near_line(box, FINE + margin, x, y);
    }
    box = box_inset(box, -margin);
    int64_t width = box.right - box.left;
    int64_t height = box.bottom - box.top;
    // Twice the distance from the middle.
    int64_t dx = max_int(2 * x + 1 - box.left - box.right, box.left + box.right - 2 * x - 1);
    int64_t dy = 2 * y + 1 - box.top - box.bottom;
    if (dx > width || dy > height || -dy > height) {
        return false;
    }
    if (stroke->form == OVAL) {
        return dx * dx * height * height + dy * dy * width * width <=
               width * width * height * height;
    }
    int64_t from_tip = stroke->form == PEAK ? height + dy : height - dy;
    return stroke->form == BOX || 2 * (dx - margin) * height <= from_tip * width;
}

static void paint_stroke(Image *canvas, const Stroke *stroke)
{
    enum { REACH = 2 * FINE };
    int top = max_int(0, min_int(stroke->y1, stroke->y2) * FINE - REACH);
    int bottom = min_int(SIDE, max_int(stroke->y1, stroke->y2) * FINE + REACH);
    int left = max_int(0, min_int(stroke->x1, stroke->x2) * FINE - REACH);
    int right = min_int(SIDE, max_int(stroke->x1, stroke->x2) * FINE + REACH);
    bool is_outlined = stroke->finish == OUTLINED;
    for (int y = top; y < bottom; y++) {
        int light = is_outlined ? 120 - 42 * (y - top) / (bottom - top) : 100;
        Color color = color_lit(color_of(stroke->rgb), light);
        color.alpha = stroke->finish == FAINT ? FAINT_ALPHA : OPAQUE;
        for (int x = left; x < right; x++) {
            Color *pixel = image_at(canvas, x, y);
            if (covers(stroke, 0, x, y)) {
                *pixel = color_over(*pixel, color);
            } else if (is_outlined && covers(stroke, FINE, x, y)) {
                *pixel = color_of(INK);
            }
        }
    }
}

void paint_icon(Arena *arena, Image *tile, Icon icon)
{
    Image canvas = image_new(arena, SIDE, SIDE);
    for (int i = 0; i < MOST_STROKES && ICON_STROKES[icon][i].form != END; i++) {
        paint_stroke(&canvas, &ICON_STROKES[icon][i]);
    }
    image_draw(tile, image_bounds(tile), &canvas, image_bounds(&canvas));
}
