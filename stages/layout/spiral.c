// ###############   One tunnel, coiled in solid rock, from the way in at its outer end to the
// #####.....#####   way on at its centre. The curve is traced twice in fixed point: once to learn
// ###...###...###   how much of it fits, and once to carve that much.
// ##..#######..##
// ##.###...###.##
// ##.###.#.###.##
// ##..##.####..##
// ###.##......###
// ###..##########
// ###############
#include "stages/layout/sketch.h"

enum { REGULAR = 1, FINE = 2, FITTED = 4 };
enum { HEART_SQUARES = 3, DOOR_PERCENT = 9 };

static const int64_t ONE = 1 << 16;  // a square
static const int64_t TURN = 1 << 24; // a full circle

typedef struct {
    int64_t start_angle;
    int64_t pitch;    // between coils at the centre
    int64_t widening; // the pitch grows by the radius over this; 0 if it never does
    int64_t fineness; // steps to a square of the curve's length, about
} Curve;

typedef struct {
    int64_t turned, radius;
    int64_t x, y;
} Pen;

typedef struct {
    int64_t left, top, right, bottom;
    int64_t turned; // when the curve stopped
} Span;

// Bhaskara's approximation, which needs no floating point. In units of ONE.
static int64_t sine(int64_t angle)
{
    int64_t part = angle % (TURN / 2) * ONE / (TURN / 2);
    int64_t product = part * (ONE - part);
    int64_t magnitude = 16 * product * ONE / (5 * ONE * ONE - 4 * product);
    return angle % TURN < TURN / 2 ? magnitude : -magnitude;
}

static Pen pen_at(const Curve *curve, int64_t turned, int64_t radius)
{
    int64_t angle = curve->start_angle + turned;
    return (Pen){turned, radius, radius * sine(angle + TURN / 4) / ONE, radius * sine(angle) / ONE};
}

static Pen advance(const Curve *curve, Pen pen)
{
    int64_t step = TURN / (6 * curve->fineness * (pen.radius / ONE + 1));
    int64_t pitch = curve->pitch + (curve->widening ? pen.radius / curve->widening : 0);
    return pen_at(curve, pen.turned + step, pen.radius + (pitch * step + TURN - 1) / TURN);
}

// Follows the curve for as long as it fits a square with this side.
static Span measure(const Curve *curve, int64_t side)
{
    Pen pen = pen_at(curve, 0, ONE);
    Span span = {pen.x, pen.y, pen.x, pen.y, 0};
    for (;;) {
        pen = advance(curve, pen);
        Span wider = {pen.x < span.left ? pen.x : span.left, pen.y < span.top ? pen.y : span.top,
                      pen.x > span.right ? pen.x : span.right,
                      pen.y > span.bottom ? pen.y : span.bottom, pen.turned};
        if (wider.right - wider.left > side || wider.bottom - wider.top > side) {
            return span;
        }
        span = wider;
    }
}

// Where `at`, between `low` and `high`, falls among `squares` squares that start at 1.
static int to_square(int64_t at, int64_t low, int64_t high, int squares, bool fitted)
{
    int64_t room = squares * ONE - 1;
    int64_t placed =
        fitted ? (at - low) * room / (high - low) : at - low + (room - (high - low)) / 2;
    return 1 + (int)(placed / ONE);
}

// Returns how many squares were rock before.
static int dig(Grid *grid, Point at, int bore, Cell cell)
{
    int dug = 0;
    for (int y = at.y; y < at.y + bore; y++) {
        for (int x = at.x; x < at.x + bore; x++) {
            if (grid_get(grid, x, y) == CELL_WALL) {
                grid_set(grid, x, y, cell);
                dug++;
            }
        }
    }
    return dug;
}

static void carve(Grid *grid, const Curve *curve, int bore, bool fitted)
{
    int columns = grid->width - 1 - bore;
    int rows = grid->height - 1 - bore;
    Span span = measure(curve, min_int(columns, rows) * ONE - 1);
    Point at = {0, 0};
    int dug = 0;
    for (Pen pen = pen_at(curve, 0, ONE); pen.turned <= span.turned; pen = advance(curve, pen)) {
        Point to = {to_square(pen.x, span.left, span.right, columns, fitted),
                    to_square(pen.y, span.top, span.bottom, rows, fitted)};
        Cell beyond_heart = pen.turned > span.turned - TURN ? CELL_PORCH : CELL_FLOOR;
        if (!dug) {
            at = to;
            dug = dig(grid, at, bore, CELL_HEART);
        }
        // One axis at a time, so that the tunnel never hangs together by a corner.
        while (!same_point(at, to)) {
            if (at.x != to.x) {
                at.x += at.x < to.x ? 1 : -1;
            } else {
                at.y += at.y < to.y ? 1 : -1;
            }
            dug += dig(grid, at, bore, dug < HEART_SQUARES * bore ? CELL_HEART : beyond_heart);
        }
    }
}

static void draw_spiral(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    int shorter = min_int(grid->width, grid->height);
    int longer = max_int(grid->width, grid->height);
    int options = sketch->shape->options1;
    if (!options) {
        options = random_below(sketch->random, 8) | (3 * longer > 4 * shorter ? FITTED : 0);
    }
    // Coils three squares apart cannot touch, even by a corner. A wider bore needs more.
    int bore = !(options & FINE) && shorter >= 24 ? 2 : 1;
    int64_t slack =
        options & FINE || shorter < 16 ? 0 : random_between(sketch->random, (int)ONE / 2, (int)ONE);
    int64_t widening = options & FINE ? 12 : 6;
    Curve curve = {
        .pitch = 3 * ONE + (bore - 1) * ONE * 3 / 2 + slack,
        .widening = options & REGULAR ? 0 : widening + shorter / 10,
        .fineness = options & FITTED ? 1 + longer / shorter : 2,
    };
    curve.start_angle = random_below(sketch->random, (int)TURN);
    carve(grid, &curve, bore, options & FITTED);
    sketch_scatter_doors(sketch, DOOR_PERCENT);
}

const Layout SPIRAL = {
    .name = "spiral",
    .draw = draw_spiral,
    .most_options1 = REGULAR | FINE | FITTED,
    .may_flip = true,
    .hoard_at_way_on = true,
};
