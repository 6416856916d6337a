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
enum { FINE = 16, SHORTEST_BENT = 7 * FINE, ROUNDINGS = 2 };

typedef struct {
    Arena *arena;
    Random *random;
    int sway;
    Box limits;
    Line corners;
} Bending;

static Point fine_point(Point at)
{
    return (Point){at.x * FINE + FINE / 2, at.y * FINE + FINE / 2};
}

// Pushes the middle toward `hand`, 1 or -1. The halves bend opposite ways, which makes meanders.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the line
static void bend(Bending *bending, Point from, Point to, int hand)
{
    Point run = {to.x - from.x, to.y - from.y};
    if (abs(run.x) + abs(run.y) >= SHORTEST_BENT) {
        int push = hand * random_between(bending->random, bending->sway / 4, bending->sway);
        Box limits = bending->limits;
        Point middle = {
            clamp_int((from.x + to.x) / 2 - run.y * push / 100, limits.left, limits.right),
            clamp_int((from.y + to.y) / 2 + run.x * push / 100, limits.top, limits.bottom),
        };
        hand = random_one_in(bending->random, 2) ? hand : -hand;
        bend(bending, from, middle, hand);
        bend(bending, middle, to, -hand);
        return;
    }
    PUSH(bending->arena, bending->corners, to);
}

// Chaikin's method: each corner is cut off a quarter of the way along its sides.
static Line round_corners(Arena *arena, Line corners)
{
    Line rounded = {0};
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

static void extend_line(Arena *arena, Line *line, Point to)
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

Line winding_line(Arena *arena, Random *random, Point from, Point to, int sway, Box limits)
{
    Point least = fine_point((Point){limits.left, limits.top});
    Point most = fine_point((Point){limits.right, limits.bottom});
    Bending bending = {arena, random, sway, {least.x, least.y, most.x, most.y}, {0}};
    PUSH(arena, bending.corners, fine_point(from));
    int hand = random_one_in(random, 2) ? 1 : -1;
    bend(&bending, fine_point(from), fine_point(to), hand);

    Line curve = bending.corners;
    for (int i = 0; i < ROUNDINGS; i++) {
        curve = round_corners(arena, curve);
    }
    Line line = {0};
    PUSH(arena, line, from);
    for (size_t i = 1; i < curve.count; i++) {
        extend_line(arena, &line, (Point){curve.items[i].x / FINE, curve.items[i].y / FINE});
    }
    return line;
}
