#include "run/picture/overlay.h"

#include "core/numbers.h"
#include "run/picture/font.h"
#include "run/picture/pen.h"

#include <limits.h>
#include <stdlib.h>

enum {
    OUTLINE_RGB = 0x101014,
    ROUTE_RGB = 0xffffff,
    HIDDEN_RGB = 0xff4df0,
    ONE_WAY_RGB = 0x3dffb0,
    ROOM_RGB = 0xe8e4d8,
    LARGE_LABELS_FROM = 16, // pixels to a square
    WIDE_PICTURE = 1200,    // pixels; small labels would be lost in it
    WIRE_SPACING = 8,
    NAMES_FROM = 6, // pixels to a square; on smaller ones, names would hide their rooms
    LEGEND_SCALE = 2,
    LEGEND_ROW = 32,
    LEGEND_SYMBOL = 22,
};

typedef enum { SHAPE_ROUND, SHAPE_SQUARE } BadgeShape;

typedef struct {
    const char *text;
    BadgeShape shape;
    uint32_t rgb;
    bool is_parted; // which a white rim shows
} Badge;

typedef struct {
    Image *picture;
    int side;
    bool *taken; // by pixel: a marked square or a badge is there
    unsigned drawn;
} Overlay;

static const struct {
    const char *label; // on its badge, if it has one
    uint32_t rgb;      // or 0 for a tie's
    const char *meaning;
} LEGEND[LEGEND_ENTRIES] = {
    [LEGEND_ROUTE] = {NULL, ROUTE_RGB, "route"},
    [LEGEND_IN] = {"IN", 0x5fe07a, "way in"},
    [LEGEND_ON] = {"ON", 0xff7a66, "way on"},
    [LEGEND_END] = {"END", 0xff7a66, "end of the route"},
    [LEGEND_FORK] = {"FORK", 0xd9a6ff, "another chain"},
    [LEGEND_SIDE] = {"SIDE", 0x8fb4ff, "side dungeon"},
    [LEGEND_KEY] = {"1", 0, "key or lever"},
    [LEGEND_LOCK] = {"1", 0, "its lock or gate"},
    [LEGEND_PARTED] = {"A", 0, "partner on another level"},
    [LEGEND_HIDDEN] = {NULL, HIDDEN_RGB, "hidden door"},
    [LEGEND_WIRE] = {NULL, 0, "lever to gate"},
    [LEGEND_ONE_WAY] = {NULL, ONE_WAY_RGB, "one way"},
};

static Rectangle badge_area(Badge badge, int scale)
{
    int height = 4 + (LETTER_HEIGHT + 1) * scale; // even, so that a round one has a middle
    return (Rectangle){0, 0, text_width(badge.text, scale) + height - text_width("1", scale),
                       height};
}

static void fill_shape(Image *image, BadgeShape shape, Rectangle area, uint32_t rgb)
{
    int radius = area.height / 2;
    if (shape == SHAPE_SQUARE) {
        fill_rectangle(image, area, color_of(rgb));
    } else {
        draw_stroke(image, (Point){area.x + radius, area.y + radius},
                    (Point){area.x + area.width - radius, area.y + radius}, area.height,
                    color_of(rgb));
    }
}

static void draw_badge(Image *image, Badge badge, Rectangle area, int scale)
{
    if (badge.is_parted) {
        fill_shape(image, badge.shape, rectangle_grown(area, 2 + scale), OUTLINE_RGB);
        fill_shape(image, badge.shape, rectangle_grown(area, 1 + scale), ROUTE_RGB);
    }
    fill_shape(image, badge.shape, rectangle_grown(area, 1), OUTLINE_RGB);
    fill_shape(image, badge.shape, area, badge.rgb);
    draw_text(image,
              (Point){area.x + (area.width - text_width(badge.text, scale)) / 2,
                      area.y + (area.height - LETTER_HEIGHT * scale) / 2},
              badge.text, scale, color_of(OUTLINE_RGB));
}

static Rectangle square_area(Point at, int side)
{
    return (Rectangle){at.x * side, at.y * side, side, side};
}

static void ring_square(Image *image, Rectangle square, uint32_t rgb, bool is_dashed)
{
    int thickness = square.width >= LARGE_LABELS_FROM ? 2 : 1;
    Rectangle area = rectangle_grown(square, 1);
    frame_rectangle(image, rectangle_grown(area, 1), thickness + 2, 0, color_of(OUTLINE_RGB));
    frame_rectangle(image, area, thickness, is_dashed ? 2 * thickness : 0, color_of(rgb));
}

// Counts the pixels within `area` that are taken or off the picture, and may then take them all.
static int count_taken(Overlay *overlay, Rectangle area, bool takes)
{
    const Image *picture = overlay->picture;
    int count = 0;
    for (int y = area.y + 1; y < area.y + area.height - 1; y++) {
        for (int x = area.x + 1; x < area.x + area.width - 1; x++) {
            if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) {
                count += 2; // worse than to cover something
                continue;
            }
            bool *taken = &overlay->taken[(size_t)y * (size_t)picture->width + (size_t)x];
            count += *taken;
            *taken = *taken || takes;
        }
    }
    return count;
}

static void mark_square(Overlay *overlay, Point at, uint32_t rgb)
{
    ring_square(overlay->picture, square_area(at, overlay->side), rgb, false);
    count_taken(overlay, square_area(at, overlay->side), true);
}

// Beside the square, wherever it covers the least of other marked squares and their badges.
static void label_square(Overlay *overlay, Badge badge, Point at)
{
    static const Point BESIDE[] = {{0, -1}, {0, 1},   {1, 0}, {-1, 0},
                                   {1, -1}, {-1, -1}, {1, 1}, {-1, 1}};
    int side = overlay->side;
    int scale = side >= LARGE_LABELS_FROM || overlay->picture->width >= WIDE_PICTURE ? 2 : 1;
    Rectangle best = {0};
    int least = INT_MAX;
    for (size_t i = 0; least && i < COUNT_OF(BESIDE); i++) {
        Rectangle area = badge_area(badge, scale);
        area.x = at.x * side + (side - area.width + BESIDE[i].x * (side + area.width)) / 2;
        area.y = at.y * side + (side - area.height + BESIDE[i].y * (side + area.height)) / 2;
        int covered = count_taken(overlay, area, false);
        if (covered < least) {
            least = covered;
            best = area;
        }
    }
    count_taken(overlay, best, true);
    draw_badge(overlay->picture, badge, best, scale);
}

static void draw_route(Image *picture, Points route, int side)
{
    int width = max_int(2, side / 8);
    for (int pass = side < 6; pass < 2; pass++) { // on the smallest squares it has no outline
        for (size_t i = 1; i < route.count; i++) {
            Point from = route.items[i - 1];
            Point to = route.items[i];
            draw_stroke(picture, (Point){from.x * side + side / 2, from.y * side + side / 2},
                        (Point){to.x * side + side / 2, to.y * side + side / 2},
                        pass ? width : width + 2, color_of(pass ? ROUTE_RGB : OUTLINE_RGB));
        }
    }
}

static Point middle_of(Rectangle area)
{
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

// As dots, so that it is not taken for the route.
static void draw_wire(Image *image, Point from, Point to, uint32_t rgb)
{
    int dots = max_int(1, max_int(abs(to.x - from.x), abs(to.y - from.y)) / WIRE_SPACING);
    for (int i = 0; i <= dots; i++) {
        Point at = {from.x + (to.x - from.x) * i / dots, from.y + (to.y - from.y) * i / dots};
        draw_stroke(image, at, at, 5, color_of(OUTLINE_RGB));
        draw_stroke(image, at, at, 3, color_of(rgb));
    }
}

// Each lever is joined to its wire's first gate, and the first lever to each gate.
static void draw_wires(Overlay *overlay, const Chart *chart)
{
    const TieMark *marks = chart->marks.items;
    for (size_t i = 0; i < chart->marks.count; i++) {
        for (size_t j = 0; marks[i].tie->is_wire && j < chart->marks.count; j++) {
            if (marks[j].tie == marks[i].tie && marks[j].is_key != marks[i].is_key) {
                const TieMark *lever = marks[i].is_key ? &marks[i] : &marks[j];
                const TieMark *gate = marks[i].is_key ? &marks[j] : &marks[i];
                draw_wire(overlay->picture,
                          middle_of(square_area(lever->thing->placed.at, overlay->side)),
                          middle_of(square_area(gate->thing->placed.at, overlay->side)),
                          TIE_RGB[lever->tie->color]);
                overlay->drawn |= 1U << LEGEND_WIRE;
                break;
            }
        }
    }
}

static void draw_arrow(Image *image, Rectangle area, Point step)
{
    Point middle = middle_of(area);
    int reach = max_int(4, area.width / 2);
    Point tip = {middle.x + step.x * reach, middle.y + step.y * reach};
    const Point tails[] = {{middle.x - step.x * reach, middle.y - step.y * reach},
                           {middle.x + step.y * reach, middle.y + step.x * reach},
                           {middle.x - step.y * reach, middle.y - step.x * reach}};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < COUNT_OF(tails); i++) {
            draw_stroke(image, tails[i], tip, max_int(2, reach / 3) + (pass ? 0 : 2),
                        color_of(pass ? ONE_WAY_RGB : OUTLINE_RGB));
        }
    }
}

static void draw_one_ways(Overlay *overlay, const Chart *chart)
{
    for (size_t i = 0; i < chart->tiles.things.count; i++) {
        Placed placed = chart->tiles.things.items[i].placed;
        if (placed.entity->role == ROLE_ONEWAY) {
            Rectangle area = square_area(placed.at, overlay->side);
            draw_arrow(overlay->picture, area, direction_step(placed.entity->direction));
            count_taken(overlay, area, true);
            overlay->drawn |= 1U << LEGEND_ONE_WAY;
        }
    }
}

// In the room's top left corner: its name and, under that, its purpose.
static void name_room(Overlay *overlay, NamedRoom room)
{
    int scale = overlay->side >= LARGE_LABELS_FROM ? 2 : 1;
    const char *const lines[] = {room.name,
                                 text_equal(room.name, room.purpose) ? "" : room.purpose};
    for (int i = 0; i < (int)COUNT_OF(lines) && lines[i][0]; i++) {
        int height = (LETTER_HEIGHT + 4) * scale;
        Rectangle area = {room.box.left * overlay->side,
                          room.box.top * overlay->side + (i - 1) * height,
                          text_width(lines[i], scale) + 4 * scale, height};
        area.y = max_int(area.y, i * height);
        fill_rectangle(overlay->picture, area, color_of(i ? ROOM_RGB : OUTLINE_RGB));
        draw_text(overlay->picture, (Point){area.x + 2 * scale, area.y + 2 * scale}, lines[i],
                  scale, color_of(i ? OUTLINE_RGB : ROOM_RGB));
        count_taken(overlay, area, true);
    }
}

static LegendEntry entry_for(WayMark way)
{
    LegendEntry entry = LEGEND_IN;
    while (entry < LEGEND_SIDE && !text_equal(LEGEND[entry].label, way.label)) {
        entry++;
    }
    return entry;
}

static void draw_rings(Overlay *overlay, const Chart *chart)
{
    for (size_t i = 0; i < chart->tiles.things.count; i++) {
        Placed placed = chart->tiles.things.items[i].placed;
        if (entity_has(placed.entity, ENTITY_HIDDEN)) {
            int room = placed.entity->lock ? 3 : 0; // a lock's own ring goes inside this one
            ring_square(overlay->picture,
                        rectangle_grown(square_area(placed.at, overlay->side), room), HIDDEN_RGB,
                        true);
            overlay->drawn |= 1U << LEGEND_HIDDEN;
        }
    }
    for (size_t i = 0; i < chart->marks.count; i++) {
        const TieMark *mark = &chart->marks.items[i];
        mark_square(overlay, mark->thing->placed.at, TIE_RGB[mark->tie->color]);
    }
    for (size_t i = 0; i < chart->ways.count; i++) {
        mark_square(overlay, chart->ways.items[i].at, LEGEND[entry_for(chart->ways.items[i])].rgb);
    }
}

static void draw_badges(Overlay *overlay, const Chart *chart)
{
    for (size_t i = 0; i < chart->ways.count; i++) {
        WayMark way = chart->ways.items[i];
        label_square(overlay, (Badge){way.label, SHAPE_SQUARE, LEGEND[entry_for(way)].rgb, false},
                     way.at);
        overlay->drawn |= 1U << entry_for(way);
    }
    for (size_t i = 0; i < chart->marks.count; i++) {
        const TieMark *mark = &chart->marks.items[i];
        const Tie *tie = mark->tie;
        Badge badge = {tie->label, mark->is_key ? SHAPE_ROUND : SHAPE_SQUARE, TIE_RGB[tie->color],
                       is_parted(tie)};
        if (!mark->repeats) {
            label_square(overlay, badge, mark->thing->placed.at);
        }
        overlay->drawn |= 1U << LEGEND_KEY | 1U << LEGEND_LOCK;
        overlay->drawn |= badge.is_parted ? 1U << LEGEND_PARTED : 0;
    }
}

unsigned draw_overlay(Arena *arena, Image *picture, const Chart *chart, int side)
{
    Overlay overlay = {picture, side, NEW_ARRAY(arena, bool, picture->width * picture->height),
                       chart->walk.route.count > 1 ? 1U << LEGEND_ROUTE : 0};
    for (size_t i = 0; side >= NAMES_FROM && i < chart->rooms.count; i++) {
        name_room(&overlay, chart->rooms.items[i]);
    }
    draw_wires(&overlay, chart);
    draw_route(picture, chart->walk.route, side);
    draw_one_ways(&overlay, chart);
    draw_rings(&overlay, chart);
    draw_badges(&overlay, chart);
    return overlay.drawn;
}

static Badge legend_badge(LegendEntry entry)
{
    uint32_t tie = TIE_RGB[entry == LEGEND_PARTED ? TIE_COLORS - 1 : 0];
    bool is_round = entry == LEGEND_KEY || entry == LEGEND_PARTED;
    return (Badge){LEGEND[entry].label, is_round ? SHAPE_ROUND : SHAPE_SQUARE,
                   LEGEND[entry].rgb ? LEGEND[entry].rgb : tie, entry == LEGEND_PARTED};
}

static void draw_symbol(Image *image, LegendEntry entry, Rectangle area)
{
    int middle = area.y + area.height / 2;
    if (entry == LEGEND_ROUTE) {
        draw_stroke(image, (Point){area.x + 2, middle}, (Point){area.x + area.width - 2, middle}, 4,
                    color_of(ROUTE_RGB));
    } else if (entry == LEGEND_WIRE) {
        draw_wire(image, (Point){area.x + 2, middle}, (Point){area.x + area.width - 2, middle},
                  TIE_RGB[0]);
    } else if (entry == LEGEND_ONE_WAY) {
        draw_arrow(image, rectangle_grown(area, -3), (Point){1, 0});
    } else if (entry == LEGEND_HIDDEN) {
        ring_square(image, rectangle_grown(area, -1), HIDDEN_RGB, true);
    } else {
        draw_badge(image, legend_badge(entry), area, LEGEND_SCALE);
    }
}

int draw_legend(Image *image, Rectangle area, unsigned entries, Color ink)
{
    Point next = {0, 0};
    for (LegendEntry entry = 0; entry < LEGEND_ENTRIES; entry++) {
        if (!(entries & 1U << entry)) {
            continue;
        }
        Rectangle symbol = LEGEND[entry].label ? badge_area(legend_badge(entry), LEGEND_SCALE)
                                               : (Rectangle){0, 0, LEGEND_SYMBOL, LEGEND_SYMBOL};
        int indent = symbol.width + LEGEND_SYMBOL / 2;
        int width = indent + text_width(LEGEND[entry].meaning, LEGEND_SCALE);
        if (next.x && next.x + width > area.width) {
            next = (Point){0, next.y + LEGEND_ROW};
        }
        symbol.x = area.x + next.x;
        symbol.y = area.y + next.y + (LEGEND_ROW - symbol.height) / 2;
        if (image) {
            int top = area.y + next.y + (LEGEND_ROW - LETTER_HEIGHT * LEGEND_SCALE) / 2;
            draw_symbol(image, entry, symbol);
            draw_text(image, (Point){symbol.x + indent, top}, LEGEND[entry].meaning, LEGEND_SCALE,
                      ink);
        }
        next.x += width + LEGEND_SYMBOL;
    }
    return next.y + LEGEND_ROW;
}
