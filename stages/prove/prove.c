#include "stages/prove/board.h"

bool board_fail(Board *board, int square, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *what = text_vformat(board->arena, format, arguments);
    va_end(arguments);
    Point at = board_point(board, square);
    board->fault = text_format(board->arena, "at %d,%d: %s", at.x, at.y, what);
    return false;
}

Proof prove(Arena *arena, const Scene *scene)
{
    int stride = scene->width + 2;
    Board *board = NEW(arena, Board);
    *board = (Board){
        .arena = arena,
        .scene = scene,
        .stride = stride,
        .size = stride * (scene->height + 2),
        .steps = {-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1},
    };
    bool proven = board_survey(board) && board_divide(board) && board_play(board);
    return (Proof){proven ? NULL : board->fault, board};
}
