#include "stages/layout/superblock/sizing.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/layout/superblock/grow.h"

enum { LONGEST_GRID_SIDE = MAX_SIDE / PIECE_SQUARES, CELLS_PER_PIECE = 2 };
enum { USUAL_FEWEST = 16, USUAL_MOST = 32, LEAST_FILL_PERCENT = 40, MOST_FILL_PERCENT = 60 };

// The columns or the rows.
typedef struct {
    const Setting *cells, *squares; // either may be unset
    int least, most;                // cells
} Axis;

static Axis axis_of(const ShapeRequest *request, KeyId cells, KeyId squares)
{
    Axis axis = {request->settings[cells], request->settings[squares], LEAST_GRID_SIDE,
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

static bool check_axis(const ShapeRequest *request, Axis axis, const char *cells)
{
    if (axis.least <= axis.most || !axis.squares) {
        return true;
    }
    return log_error(request->log, axis.squares->source,
                     "%s %d is too small: %d %s of superblocks need %d squares",
                     KEYS[axis.squares->key].name, axis.squares->high, axis.least, cells,
                     axis.least * PIECE_SQUARES);
}

static bool check_count(const ShapeRequest *request, Axis across, Axis down)
{
    const Setting *blocks = request->settings[KEY_BLOCKS];
    int count = blocks ? blocks->low : FEWEST_PIECES;
    int cells = across.most * down.most;
    if (cells >= max_int(count, FEWEST_CELLS)) {
        return true;
    }
    int columns = square_side(max_int(count, FEWEST_CELLS));
    int rows = divide_up(max_int(count, FEWEST_CELLS), columns);
    const Setting *bound = bound_of(across) ? bound_of(across) : bound_of(down);
    const Setting *blamed = blocks ? blocks : bound;
    return log_error(
        request->log, blamed ? blamed->source : request->source,
        "blocks %d cannot fit a grid of %dx%d, which %s; grid_columns %d and grid_rows %d would "
        "hold them, in %dx%d squares",
        count, across.most, down.most,
        cells < FEWEST_CELLS ? "is too small for any dungeon"
                             : text_format(request->arena, "holds at most %d", cells),
        columns, rows, columns * PIECE_SQUARES, rows * PIECE_SQUARES);
}

static bool has_word(const ShapeRequest *request, KeyId key, const char *word)
{
    return request->settings[key] && strings_have(request->settings[key]->words, word);
}

// The line that sets `key`, or else the level's section.
static Source line_of(const ShapeRequest *request, KeyId key)
{
    return request->settings[key] ? request->settings[key]->source : request->source;
}

static void warn_of_ignored_keys(const ShapeRequest *request)
{
    const Setting *symmetry = request->settings[KEY_SYMMETRY];
    const Setting *doubling = request->settings[KEY_EXPAND2X];
    const Setting *ornaments = request->settings[KEY_ORNAMENTSTYLE];
    if (symmetry && symmetry->low > 1) {
        log_warning(request->log, symmetry->source,
                    "symmetry is ignored on superblock levels, which are never mirrored");
    }
    if (doubling && doubling->low) {
        log_warning(request->log, doubling->source,
                    "expand2x is ignored on superblock levels, whose pieces have one size");
    }
    if (ornaments && (ornaments->words.count > 1 || !has_word(request, ornaments->key, "none"))) {
        log_warning(request->log, ornaments->source,
                    "ornamentstyle gives superblock levels only its [wall1]: their pieces keep "
                    "their shape, and decorstyle gives their props");
    }
}

bool check_superblock_keys(const ShapeRequest *request)
{
    warn_of_ignored_keys(request);
    bool sound = true;
    if (request->room_is_sanctum) {
        sound = log_error(request->log, line_of(request, KEY_QUEST),
                          "the quest's last level cannot be a superblock level, which has no "
                          "place for the sanctum; give that level another layoutstyle");
    } else if (request->room) {
        sound = log_error(request->log, line_of(request, KEY_ROOM),
                          "a superblock level cannot hold the room %s; set room none for it",
                          request->room->name);
    }
    if (has_word(request, KEY_WALLSTYLE, "none")) {
        sound = log_error(request->log, line_of(request, KEY_WALLSTYLE),
                          "wallstyle cannot be none on a superblock level, which is cut in rock");
    }
    Axis across = axis_of(request, KEY_GRID_COLUMNS, KEY_XSIZE);
    Axis down = axis_of(request, KEY_GRID_ROWS, KEY_YSIZE);
    bool is_wide_enough = check_axis(request, across, "columns");
    bool is_high_enough = check_axis(request, down, "rows");
    return is_wide_enough && is_high_enough && check_count(request, across, down) && sound;
}

static int draw_between(const ShapeRequest *request, KeyId key, int low, int high)
{
    Random random = random_stream(request->seed, KEYS[key].name);
    return random_between(&random, low, high);
}

// Returns the cells, which are at least `needed`, and `liked` if no key says.
static int settle(const ShapeRequest *request, Axis axis, int needed, int liked, int *squares)
{
    int least = max_int(axis.least, needed);
    int cells = axis.cells ? draw_between(request, axis.cells->key, least, axis.most)
                           : clamp_int(liked, least, axis.most);
    if (!axis.squares) {
        *squares = cells * PIECE_SQUARES;
        return cells;
    }
    int fewest = max_int(axis.squares->low, (axis.cells ? cells : least) * PIECE_SQUARES);
    *squares = draw_between(request, axis.squares->key, fewest, axis.squares->high);
    return axis.cells ? cells : *squares / PIECE_SQUARES;
}

void choose_superblock_grid(const ShapeRequest *request, Shape *shape)
{
    Axis across = axis_of(request, KEY_GRID_COLUMNS, KEY_XSIZE);
    Axis down = axis_of(request, KEY_GRID_ROWS, KEY_YSIZE);
    const Setting *blocks = request->settings[KEY_BLOCKS];
    bool follows_grid = !blocks && bound_of(across) && bound_of(down);
    int most = min_int(blocks ? blocks->high : USUAL_MOST, across.most * down.most);
    int fewest = min_int(blocks ? blocks->low : USUAL_FEWEST, most);
    int count = draw_between(request, KEY_BLOCKS, fewest, most);
    int needed = follows_grid ? FEWEST_CELLS : max_int(count, FEWEST_CELLS);
    int liked = count * CELLS_PER_PIECE;
    int columns = settle(request, across, divide_up(needed, down.most),
                         max_int(square_side(liked), divide_up(liked, down.most)), &shape->width);
    int rows = settle(request, down, divide_up(needed, columns), divide_up(liked, columns),
                      &shape->height);
    if (follows_grid) {
        int percent = draw_between(request, KEY_BLOCKS, LEAST_FILL_PERCENT, MOST_FILL_PERCENT);
        count = max_int(FEWEST_PIECES, columns * rows * percent / 100);
    }
    shape_set(shape, KEY_BLOCKS, count);
    shape_set(shape, KEY_GRID_COLUMNS, columns);
    shape_set(shape, KEY_GRID_ROWS, rows);
}
