#include "stages/prove/figures.h"

#include "core/numbers.h"
#include "stages/prove/runs.h"

const char *const FIGURE_NAMES[FIGURES] = {
    [FIGURE_FLOOR] = "floor",           [FIGURE_ROUTE] = "route",   [FIGURE_ROOMS] = "rooms",
    [FIGURE_DEAD_ENDS] = "dead_ends",   [FIGURE_LOOPS] = "loops",   [FIGURE_MONSTERS] = "monsters",
    [FIGURE_EXPERIENCE] = "experience", [FIGURE_CHESTS] = "chests", [FIGURE_LOCKS] = "locks",
    [FIGURE_TRAPS] = "traps",           [FIGURE_THREAT] = "threat", [FIGURE_LOOT] = "loot",
};

Figure figure_named(const char *name)
{
    int figure = 0;
    while (figure < FIGURES && !text_equal(FIGURE_NAMES[figure], name)) {
        figure++;
    }
    return (Figure)figure;
}

bool check_figure_name(Log *log, const Condition *condition, int count)
{
    int named = (int)figure_named(condition->figure);
    if (named >= count && named < FIGURES) {
        return log_error(
            log, condition->source,
            "%s is no figure of generator 1: add 'generator 2' above the first section",
            condition->figure);
    }
    Strings names = {0};
    for (int figure = 0; figure < count; figure++) {
        PUSH(log->arena, names, FIGURE_NAMES[figure]);
    }
    return strings_have(names, condition->figure) ||
           log_error(log, condition->source, "unknown figure '%.*s'%s",
                     QUOTED(slice_of(condition->figure)),
                     text_suggestion(log->arena, condition->figure, names));
}

static int64_t count_groups(const Board *board, const uint8_t *flags)
{
    Runs runs = find_runs(board, flags);
    int64_t groups = 0;
    for (size_t i = 0; i < runs.count; i++) {
        groups += runs.items[i].leader == (int)i;
    }
    return groups;
}

// A room is an open space of at least 3x3. Doors and narrower passages part one from another.
static int64_t count_rooms(const Board *board)
{
    const uint8_t *squares = board->squares;
    const int stride = board->stride;
    const int size = board->size;
    uint8_t *in_row = NEW_ARRAY(board->arena, uint8_t, size);
    uint8_t *centres = NEW_ARRAY(board->arena, uint8_t, size);
    for (int square = 1; square < size - 1; square++) {
        in_row[square] = !((squares[square - 1] | squares[square] | squares[square + 1]) &
                           (SQUARE_WALL | SQUARE_DOOR));
    }
    for (int square = stride; square < size - stride; square++) {
        centres[square] = in_row[square - stride] & in_row[square] & in_row[square + stride];
    }
    return count_groups(board, centres);
}

// A loop is an island of wall that a player can walk right round. They are counted without
// finding them: the open regions, less the Euler number that each 2x2 window has a share in.
static void measure_floor(const Board *board, Figures *figures)
{
    const int stride = board->stride;
    const int size = board->size;
    const uint8_t *open = board_flag_without(board, SQUARE_WALL);
    int floor = 0;
    int dead_ends = 0;
    // The sums are of bytes, so that the compiler can work on many squares at once.
    for (int square = stride; square < size - stride; square++) {
        uint8_t ways = (uint8_t)(open[square - 1] + open[square + 1] + open[square - stride] +
                                 open[square + stride]);
        floor += open[square];
        dead_ends += (uint8_t)(open[square] & (ways == 1));
    }
    int euler_quarters = 0;
    const int8_t diagonal_share = board->directions == DIRECTIONS ? -2 : 2;
    for (int square = 0; square < size - stride - 1; square++) {
        uint8_t falling = (uint8_t)(open[square] + open[square + stride + 1]);
        uint8_t count = (uint8_t)(falling + open[square + 1] + open[square + stride]);
        uint8_t is_diagonal = (count == 2) & (falling != 1);
        euler_quarters +=
            (int8_t)((count == 1) - (count == 3) + (is_diagonal ? diagonal_share : 0));
    }
    figures->of[FIGURE_FLOOR] = 100 * (int64_t)floor / board->scene->width / board->scene->height;
    figures->of[FIGURE_DEAD_ENDS] = dead_ends;
    // A proven level is one region, but for what a hand-made room may seal off.
    figures->of[FIGURE_LOOPS] =
        (board->scene->hand_made.count ? count_groups(board, open) : 1) - euler_quarters / 4;
}

static int64_t count_traps(const Entity *entity)
{
    int64_t traps = entity->role == ROLE_TRAP;
    for (size_t i = 0; i < entity->contents.count; i++) {
        traps += count_traps(entity->contents.items[i]);
    }
    return traps;
}

// The items that it is or holds, and the draws that the game has yet to make for it.
static int64_t count_loot(const Entity *entity)
{
    if (entity->role != ROLE_CHEST) {
        return entity_has(entity, ENTITY_STAND_IN) ? max_int(1, entity->loot.rolls)
               : entity->role == ROLE_ITEM         ? !entity_has(entity, ENTITY_FIXED)
                                                   : 0;
    }
    int64_t loot = entity->loot.list ? entity->loot.rolls : 0;
    for (size_t i = 0; i < entity->contents.count; i++) {
        const Entity *item = entity->contents.items[i];
        loot += item->role == ROLE_TRAP || item->role == ROLE_KEY
                    ? 0
                    : max_int64(item->role != ROLE_CHEST, count_loot(item));
    }
    return loot;
}

static void count_entities(Figures *figures, PlacedList entities, int64_t sign)
{
    for (size_t i = 0; i < entities.count; i++) {
        const Entity *entity = entities.items[i].entity;
        if (entity->role == ROLE_MONSTER) {
            figures->of[FIGURE_MONSTERS] += sign;
            figures->of[FIGURE_EXPERIENCE] += sign * entity->threat;
            figures->of[FIGURE_THREAT] += sign * entity->threat;
        }
        figures->of[FIGURE_CHESTS] += entity->role == ROLE_CHEST ? sign : 0;
        figures->of[FIGURE_TRAPS] += sign * count_traps(entity);
        figures->of[FIGURE_LOOT] +=
            entity_has(entity, ENTITY_INERT) ? 0 : sign * count_loot(entity);
    }
}

void discount_entities(Figures *figures, PlacedList entities)
{
    count_entities(figures, entities, -1);
}

void count_by_flow(Figures *figures, size_t rooms, size_t links)
{
    figures->of[FIGURE_ROOMS] = (int64_t)rooms;
    figures->of[FIGURE_LOOPS] = (int64_t)links - (int64_t)rooms + 1;
}

Figures measure_level(const Proof *proof, Points route)
{
    const Board *board = proof->board;
    Figures figures = {.of[FIGURE_ROUTE] = (int64_t)route.count,
                       .of[FIGURE_ROOMS] = count_rooms(board)};
    measure_floor(board, &figures);
    count_entities(&figures, board->notable, 1);
    for (size_t i = 0; i < board->goals.count; i++) {
        figures.of[FIGURE_LOCKS] += (int64_t)board->goals.items[i].codes.count;
    }
    for (size_t i = 0; i < board->places.count; i++) {
        figures.of[FIGURE_LOCKS] += board->places.items[i].kind == PLACE_LOCK;
    }
    return figures;
}
