#include "core/noise.h"

#include "core/numbers.h"

#include <stdlib.h>

enum { PACE_BITS = 16, FRACTION_BITS = 8, WHOLE = 1 << FRACTION_BITS };

Noise noise_new(Random *random, int wavelength)
{
    return (Noise){random_next(random), (1 << PACE_BITS) / wavelength};
}

static int lattice_height(Noise noise, int x, int y)
{
    return (int)(random_scramble(noise.salt + ((uint64_t)y << 32) + (uint64_t)x) % NOISE_RANGE);
}

// Level at both ends, so that the lattice does not show as creases.
static int ease(int from, int to, int place)
{
    int part = (place >> (PACE_BITS - FRACTION_BITS)) % WHOLE;
    int weight = part * part * (3 * WHOLE - 2 * part) / (WHOLE * WHOLE);
    return (from * (WHOLE - weight) + to * weight) / WHOLE;
}

int noise_at(Noise noise, Point at)
{
    int across = at.x * noise.pace;
    int down = at.y * noise.pace;
    int x = across >> PACE_BITS;
    int y = down >> PACE_BITS;
    int above = ease(lattice_height(noise, x, y), lattice_height(noise, x + 1, y), across);
    int below = ease(lattice_height(noise, x, y + 1), lattice_height(noise, x + 1, y + 1), across);
    return ease(above, below, down);
}

// A curve's points are in fine units, FINE to a square.
enum { FINE = 16, ROUNDINGS = 2 };

static Point fine_point(Point at)
{
    return (Point){at.x * FINE + FINE / 2, at.y * FINE + FINE / 2};
}

// The bends lie to the left and right by turns, of a course that is itself bowed.
static Points draw_bends(Arena *arena, Random *random, Point from, Point to, Winding winding)
{
    Point run = {to.x - from.x, to.y - from.y};
    int length = max_int(abs(run.x), abs(run.y)) + min_int(abs(run.x), abs(run.y)) / 3;
    int bow = random_between(random, -length / 5, length / 5);
    int hand = random_one_in(random, 2) ? 1 : -1;
    int spacing = winding.spacing * FINE;
    Points bends = {0};
    PUSH(arena, bends, from);
    for (int along = spacing / 2; along < length - spacing / 3; hand = -hand) {
        int aside = (int)(4 * (int64_t)bow * along / length * (length - along) / length);
        aside += hand * random_between(random, winding.swing * FINE / 3, winding.swing * FINE);
        PUSH(arena, bends,
             (Point){from.x + (run.x * along - run.y * aside) / length,
                     from.y + (run.y * along + run.x * aside) / length});
        along += random_between(random, spacing * 2 / 3, spacing * 4 / 3);
    }
    PUSH(arena, bends, to);
    return bends;
}

// Chaikin's method: each corner is cut off a quarter of the way along its sides.
static Points round_corners(Arena *arena, Points corners)
{
    Points rounded = {0};
    PUSH(arena, rounded, corners.items[0]);
    for (size_t i = 1; i < corners.count; i++) {
        Point a = corners.items[i - 1];
        Point b = corners.items[i];
        PUSH(arena, rounded, (Point){(3 * a.x + b.x) / 4, (3 * a.y + b.y) / 4});
        PUSH(arena, rounded, (Point){(a.x + 3 * b.x) / 4, (a.y + 3 * b.y) / 4});
    }
    PUSH(arena, rounded, corners.items[corners.count - 1]);
    return rounded;
}

static void extend_line(Arena *arena, Points *line, Point to)
{
    for (Point at = line->items[line->count - 1]; !same_point(at, to);) {
        if (abs(to.x - at.x) > abs(to.y - at.y)) {
            at.x += to.x > at.x ? 1 : -1;
        } else {
            at.y += to.y > at.y ? 1 : -1;
        }
        PUSH(arena, *line, at);
    }
}

Points winding_line(Arena *arena, Random *random, Point from, Point to, Winding winding, Box limits)
{
    Points curve = draw_bends(arena, random, fine_point(from), fine_point(to), winding);
    for (size_t i = 0; i < curve.count; i++) {
        Point *bend = &curve.items[i];
        bend->x = clamp_int(bend->x, limits.left * FINE, (limits.right + 1) * FINE - 1);
        bend->y = clamp_int(bend->y, limits.top * FINE, (limits.bottom + 1) * FINE - 1);
    }
    for (int i = 0; i < ROUNDINGS; i++) {
        curve = round_corners(arena, curve);
    }
    Points line = {0};
    PUSH(arena, line, from);
    for (size_t i = 1; i < curve.count; i++) {
        extend_line(arena, &line, (Point){curve.items[i].x / FINE, curve.items[i].y / FINE});
    }
    return line;
}
