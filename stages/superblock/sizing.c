// Fits the count of pieces, their grid and the level's size to each other.
#include "stages/superblock/superblock.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/layout/layout.h"
#include "stages/superblock/grow.h"

enum { LONGEST_GRID_SIDE = MAX_SIDE / PIECE_SQUARES, CELLS_PER_PIECE = 2 };
enum { USUAL_FEWEST = 16, USUAL_MOST = 32, LEAST_FILL_PERCENT = 40, MOST_FILL_PERCENT = 60 };

// The columns or the rows.
typedef struct {
    const Setting *cells, *squares; // either may be unset
    int least, most;                // cells
} Axis;

static Axis axis_of(const Choices *choices, KeyId cells, KeyId squares)
{
    Axis axis = {choices->view->of[cells], choices->view->of[squares], LEAST_GRID_SIDE,
                 LONGEST_GRID_SIDE};
    if (axis.cells) {
        axis.least = axis.cells->low;
        axis.most = axis.cells->high;
    }
    if (axis.squares) {
        axis.most = min_int(axis.most, axis.squares->high / PIECE_SQUARES);
    }
    return axis;
}

static const Setting *bound_of(Axis axis)
{
    bool size_binds =
        axis.squares && (!axis.cells || axis.squares->high / PIECE_SQUARES < axis.cells->high);
    return size_binds ? axis.squares : axis.cells;
}

static int divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static int square_side(int cells)
{
    int side = LEAST_GRID_SIDE;
    while (side * side < cells) {
        side++;
    }
    return side;
}

static bool check_axis(const Choices *choices, Axis axis, const char *cells)
{
    if (axis.least <= axis.most || !axis.squares) {
        return true;
    }
    return report_error(choices->report, axis.squares->source,
                        "%s %d is too small: %d %s of superblocks need %d squares",
                        KEYS[axis.squares->key].name, axis.squares->high, axis.least, cells,
                        axis.least * PIECE_SQUARES);
}

static bool check_count(const Choices *choices, Axis across, Axis down)
{
    const Setting *blocks = choices->view->of[KEY_BLOCKS];
    int count = blocks ? blocks->low : FEWEST_PIECES;
    int cells = across.most * down.most;
    if (cells >= max_int(count, FEWEST_CELLS)) {
        return true;
    }
    int columns = square_side(max_int(count, FEWEST_CELLS));
    int rows = divide_up(max_int(count, FEWEST_CELLS), columns);
    const Setting *bound = bound_of(across) ? bound_of(across) : bound_of(down);
    const Setting *blamed = blocks ? blocks : bound;
    return report_error(
        choices->report, blamed ? blamed->source : choices->source,
        "blocks %d cannot fit a grid of %dx%d, which %s; grid_columns %d and grid_rows %d would "
        "hold them, in %dx%d squares",
        count, across.most, down.most,
        cells < FEWEST_CELLS ? "is too small for any dungeon"
                             : text_format(choices->arena, "holds at most %d", cells),
        columns, rows, columns * PIECE_SQUARES, rows * PIECE_SQUARES);
}

static bool has_word(const Choices *choices, KeyId key, const char *word)
{
    return choices->view->of[key] && strings_have(choices->view->of[key]->words, word);
}

bool is_sanctum(const Choices *choices, const Room *room)
{
    return room && room != choose_named_room(choices);
}

static void warn_of_ignored_keys(const Choices *choices)
{
    const Setting *symmetry = choices->view->of[KEY_SYMMETRY];
    const Setting *doubling = choices->view->of[KEY_EXPAND2X];
    const Setting *ornaments = choices->view->of[KEY_ORNAMENTSTYLE];
    if (symmetry && symmetry->low > 1) {
        report_warning(choices->report, symmetry->source,
                       "symmetry is ignored on superblock levels, which are never mirrored");
    }
    if (doubling && doubling->low) {
        report_warning(choices->report, doubling->source,
                       "expand2x is ignored on superblock levels, whose pieces have one size");
    }
    if (ornaments && (ornaments->words.count > 1 || !has_word(choices, ornaments->key, "none"))) {
        report_warning(choices->report, ornaments->source,
                       "ornamentstyle gives superblock levels only its [wall1]: their pieces keep "
                       "their shape, and decorstyle gives their props");
    }
}

bool check_superblock_keys(const Choices *choices, const Room *room)
{
    warn_of_ignored_keys(choices);
    bool sound = true;
    if (is_sanctum(choices, room)) {
        sound = report_error(choices->report, source_of(choices, KEY_QUEST),
                             "the quest's last level cannot be a superblock level, which has no "
                             "place for the sanctum; give that level another layoutstyle");
    } else if (room) {
        sound = report_error(choices->report, source_of(choices, KEY_ROOM),
                             "a superblock level cannot hold the room %s; set room none for it",
                             room->name);
    }
    if (has_word(choices, KEY_WALLSTYLE, "none")) {
        sound =
            report_error(choices->report, source_of(choices, KEY_WALLSTYLE),
                         "wallstyle cannot be none on a superblock level, which is cut in rock");
    }
    Axis across = axis_of(choices, KEY_GRID_COLUMNS, KEY_XSIZE);
    Axis down = axis_of(choices, KEY_GRID_ROWS, KEY_YSIZE);
    bool is_wide_enough = check_axis(choices, across, "columns");
    bool is_high_enough = check_axis(choices, down, "rows");
    return is_wide_enough && is_high_enough && check_count(choices, across, down) && sound;
}

static int draw_between(const Choices *choices, KeyId key, int low, int high)
{
    Random random = random_stream(choices->level_seed, KEYS[key].name);
    return random_between(&random, low, high);
}

// Returns the cells, which are at least `needed`, and `liked` if no key says.
static int settle(const Choices *choices, Axis axis, int needed, int liked, int *squares)
{
    int least = max_int(axis.least, needed);
    int cells = axis.cells ? draw_between(choices, axis.cells->key, least, axis.most)
                           : clamp_int(liked, least, axis.most);
    if (!axis.squares) {
        *squares = cells * PIECE_SQUARES;
        return cells;
    }
    int fewest = max_int(axis.squares->low, (axis.cells ? cells : least) * PIECE_SQUARES);
    *squares = draw_between(choices, axis.squares->key, fewest, axis.squares->high);
    return axis.cells ? cells : *squares / PIECE_SQUARES;
}

void choose_superblock_grid(const Choices *choices, Shape *shape)
{
    Axis across = axis_of(choices, KEY_GRID_COLUMNS, KEY_XSIZE);
    Axis down = axis_of(choices, KEY_GRID_ROWS, KEY_YSIZE);
    const Setting *blocks = choices->view->of[KEY_BLOCKS];
    bool follows_grid = !blocks && bound_of(across) && bound_of(down);
    int most = min_int(blocks ? blocks->high : USUAL_MOST, across.most * down.most);
    int fewest = min_int(blocks ? blocks->low : USUAL_FEWEST, most);
    int count = draw_between(choices, KEY_BLOCKS, fewest, most);
    int needed = follows_grid ? FEWEST_CELLS : max_int(count, FEWEST_CELLS);
    int liked = count * CELLS_PER_PIECE;
    int columns = settle(choices, across, divide_up(needed, down.most),
                         max_int(square_side(liked), divide_up(liked, down.most)), &shape->width);
    int rows = settle(choices, down, divide_up(needed, columns), divide_up(liked, columns),
                      &shape->height);
    if (follows_grid) {
        int percent = draw_between(choices, KEY_BLOCKS, LEAST_FILL_PERCENT, MOST_FILL_PERCENT);
        count = max_int(FEWEST_PIECES, columns * rows * percent / 100);
    }
    shape_set(shape, KEY_BLOCKS, count);
    shape_set(shape, KEY_GRID_COLUMNS, columns);
    shape_set(shape, KEY_GRID_ROWS, rows);
}
