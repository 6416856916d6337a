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

static int distance_at(const Ranking *ranking, size_t place)
{
    return ranking->distances[ranking->order.items[place]];
}

static Thirds thirds_at(const Ranking *ranking, int near_until, int far_from)
{
    Thirds thirds = {ranking->distances, near_until, max_int(near_until + 1, far_from),
                     .near_squares = 0};
    for (size_t i = 0; i < ranking->order.count; i++) {
        thirds.near_squares += distance_at(ranking, i) <= thirds.near_until;
        thirds.far_squares += distance_at(ranking, i) >= thirds.far_from;
    }
    return thirds;
}

static void cut_in_thirds(Pacer *pacer, const Ranking *ranking)
{
    size_t count = ranking->order.count;
    int farthest = distance_at(ranking, count - 1);
    pacer->thirds[pacer->cuts++] = thirds_at(ranking, distance_at(ranking, count / 3),
                                             distance_at(ranking, 2 * count / 3) + 1);
    pacer->thirds[pacer->cuts++] = thirds_at(ranking, farthest / 3, 2 * farthest / 3 + 1);
}

Pacer pacer_start(const Level *level)
{
    const Course *course = level->course;
    Pacer pacer = {.course = course, .pacing = level->plan->stocking.pacing};
    cut_in_thirds(&pacer, &(Ranking){course->distances, course->order});
    if (course->in_play.distances != course->distances) {
        cut_in_thirds(&pacer, &course->in_play);
    }
    return pacer;
}

static size_t stretch_start(const Course *course, int stretch)
{
    return course->pace.order.count * (size_t)stretch / STRETCHES;
}

Squares stretch_squares(const Course *course, int stretch)
{
    size_t start = stretch_start(course, stretch);
    return (Squares){course->pace.order.items + start, stretch_start(course, stretch + 1) - start,
                     0};
}

int stretch_of(const Course *course, int square)
{
    int stretch = STRETCHES - 1;
    while (stretch && course->pace.distances[square] <
                          distance_at(&course->pace, stretch_start(course, stretch))) {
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

static int64_t limit_in(const Thirds *thirds, int square)
{
    if (thirds->distances[square] > thirds->near_until || !thirds->far_squares) {
        return MOST_THREAT;
    }
    return thirds->far_threat * thirds->near_squares * RISE_BELOW /
               (thirds->far_squares * RISE_ABOVE) -
           thirds->near_threat;
}

int64_t pacer_limit(const Pacer *pacer, int square)
{
    int64_t limit = MOST_THREAT;
    for (int i = 0; pacer->pacing == PACING_RISING && i < pacer->cuts; i++) {
        limit = min_int64(limit, limit_in(&pacer->thirds[i], square));
    }
    return limit;
}

bool is_early_in_rise(const Pacer *pacer, int square)
{
    const Thirds *in_play = &pacer->thirds[pacer->cuts - 2];
    return pacer->pacing == PACING_RISING &&
           min_int64(limit_in(&in_play[0], square), limit_in(&in_play[1], square)) < MOST_THREAT;
}

static void count_in(Thirds *thirds, int square, int64_t threat)
{
    int distance = thirds->distances[square];
    if (distance >= thirds->far_from) {
        thirds->far_threat = min_int64(thirds->far_threat + threat, MOST_THREAT);
    } else if (distance != UNREACHED && distance <= thirds->near_until) {
        thirds->near_threat = min_int64(thirds->near_threat + threat, MOST_THREAT);
    }
}

void pacer_count(Pacer *pacer, int square, int64_t threat)
{
    for (int i = 0; i < pacer->cuts; i++) {
        count_in(&pacer->thirds[i], square, threat);
    }
}
