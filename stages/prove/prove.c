#include "stages/prove/board.h"

bool board_fail(Board *board, int square, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    board->fault = text_vformat(board->arena, format, arguments);
    va_end(arguments);
    board->fault_square = board_point(board, square);
    return false;
}

uint8_t *board_flag_without(const Board *board, uint8_t bits)
{
    const uint8_t *squares = board->squares;
    const int size = board->size;
    uint8_t *flags = arena_alloc_raw(board->arena, (size_t)size);
    for (int square = 0; square < size; square++) {
        flags[square] = !(squares[square] & bits);
    }
    return flags;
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
    QuestFacts quest = {0};
    if (board_survey(board) && board_divide(board) && board_play(board) &&
        board_check_seals(board, &quest)) {
        return (Proof){.board = board, .quest = quest};
    }
    Point at = board->fault_square;
    return (Proof){text_format(arena, "at %d,%d: %s", at.x, at.y, board->fault), at, board->fault,
                   board, quest};
}
