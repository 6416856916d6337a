#include "stages/stock/pacing.h"

#include "core/numbers.h"
#include "stages/stock/purse.h"

// The far third has at least 5/2 of the near third's threat a square. The promise is twice, and
// the rest is a margin for whoever measures the thirds a little differently.
enum { RISE_ABOVE = 5, RISE_BELOW = 2 };

static const int PERCENTS[PACINGS][STRETCHES] = {
    [PACING_RISING] = {4, 9, 15, 19, 24, 29},
    [PACING_WAVES] = {2, 26, 3, 30, 3, 36},
    [PACING_EVEN] = {16, 17, 17, 16, 17, 17},
};

static int distance_at(const Course *course, size_t place)
{
    return course->distances[course->order.items[place]];
}

static Thirds thirds_at(const Course *course, int near_until, int far_from)
{
    Thirds thirds = {near_until, max_int(near_until + 1, far_from), .near_squares = 0};
    for (size_t i = 0; i < course->order.count; i++) {
        thirds.near_squares += distance_at(course, i) <= thirds.near_until;
        thirds.far_squares += distance_at(course, i) >= thirds.far_from;
    }
    return thirds;
}

Pacer pacer_start(const Level *level)
{
    const Course *course = level->course;
    size_t count = course->order.count;
    int farthest = distance_at(course, count - 1);
    return (Pacer){
        course, level->plan->stocking.pacing,
        thirds_at(course, distance_at(course, count / 3), distance_at(course, 2 * count / 3) + 1),
        thirds_at(course, farthest / 3, 2 * farthest / 3 + 1)};
}

static size_t stretch_start(const Course *course, int stretch)
{
    return course->order.count * (size_t)stretch / STRETCHES;
}

Squares stretch_squares(const Course *course, int stretch)
{
    size_t start = stretch_start(course, stretch);
    return (Squares){course->order.items + start, stretch_start(course, stretch + 1) - start, 0};
}

int stretch_of(const Course *course, int square)
{
    int stretch = STRETCHES - 1;
    while (stretch &&
           course->distances[square] < distance_at(course, stretch_start(course, stretch))) {
        stretch--;
    }
    return stretch;
}

int percent_before(const Pacer *pacer, int stretch)
{
    int percent = 0;
    for (int i = 0; i < stretch; i++) {
        percent += PERCENTS[pacer->pacing][i];
    }
    return percent;
}

static int64_t limit_in(const Thirds *thirds, int distance)
{
    if (distance > thirds->near_until || !thirds->far_squares) {
        return MOST_THREAT;
    }
    return thirds->far_threat * thirds->near_squares * RISE_BELOW /
               (thirds->far_squares * RISE_ABOVE) -
           thirds->near_threat;
}

int64_t pacer_limit(const Pacer *pacer, int square)
{
    int distance = pacer->course->distances[square];
    return pacer->pacing == PACING_RISING ? min_int64(limit_in(&pacer->by_floor, distance),
                                                      limit_in(&pacer->by_distance, distance))
                                          : MOST_THREAT;
}

static void count_in(Thirds *thirds, int distance, int64_t threat)
{
    if (distance >= thirds->far_from) {
        thirds->far_threat = min_int64(thirds->far_threat + threat, MOST_THREAT);
    } else if (distance != UNREACHED && distance <= thirds->near_until) {
        thirds->near_threat = min_int64(thirds->near_threat + threat, MOST_THREAT);
    }
}

void pacer_count(Pacer *pacer, int square, int64_t threat)
{
    count_in(&pacer->by_floor, pacer->course->distances[square], threat);
    count_in(&pacer->by_distance, pacer->course->distances[square], threat);
}
