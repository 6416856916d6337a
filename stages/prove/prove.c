#include "stages/prove/board.h"

#include "core/numbers.h"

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

Numbers board_open_squares(const Board *board, Box box)
{
    Numbers squares = {0};
    for (int y = max_int(box.top, 0); y <= min_int(box.bottom, board->scene->height - 1); y++) {
        for (int x = max_int(box.left, 0); x <= min_int(box.right, board->scene->width - 1); x++) {
            int square = board_square(board, (Point){x, y});
            if (!(board->squares[square] & SQUARE_WALL)) {
                PUSH(board->arena, squares, square);
            }
        }
    }
    return squares;
}

// Surveys, divides and plays the scene. The board's fault says how that went.
static Board *play_with_stance(Arena *arena, const Scene *scene, Stance stance)
{
    int stride = scene->width + 2;
    Board *board = NEW(arena, Board);
    *board = (Board){
        .arena = arena,
        .scene = scene,
        .stance = stance,
        .stride = stride,
        .size = stride * (scene->height + 2),
        .steps = {-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1},
        .directions = scene->rules->moves == EDGE_DIRECTIONS ? EDGE_DIRECTIONS : DIRECTIONS,
    };
    if (board_survey(board) && board_check_codes(board) &&
        (stance == STANCE_PLAIN || board_take_stance(board)) && board_divide(board) &&
        board_check_one_ways(board) && (stance != STANCE_WARY || board_check_cautions(board))) {
        board_play(board);
    }
    return board;
}

// Fills in the proof's cause from the board's fault, and returns it with its square.
static const char *explain(Proof *proof, const Board *board)
{
    const Caution *caution = board->stance == STANCE_PLAIN ? NULL : board_blame(board);
    proof->fault_square = caution ? caution->head : board->fault_square;
    proof->cause = board->fault;
    if (caution) {
        proof->culprit = caution->entity;
        proof->culprit_reason = caution->use.reason ? caution->use.reason : caution->effect.reason;
        proof->cause = text_format(board->arena, "%s %s, and %s", caution->entity->kind,
                                   proof->culprit_reason, board->fault);
    }
    return text_format(board->arena, "at %d,%d: %s", proof->fault_square.x, proof->fault_square.y,
                       proof->cause);
}

// On a generated level, a route may cross any gate.
static bool has_more_than_gates(const Board *board)
{
    for (size_t i = 0; i < board->cautions.count; i++) {
        if (board->cautions.items[i].is_heeded && !board->cautions.items[i].effect.is_gate) {
            return true;
        }
    }
    return false;
}

Proof prove(Arena *arena, const Scene *scene)
{
    Board *plain = play_with_stance(arena, scene, STANCE_PLAIN);
    Proof proof = {.board = plain, .walkable = plain};
    if (plain->fault || !board_check_seals(plain, &proof.quest)) {
        proof.fault = explain(&proof, plain);
        return proof;
    }
    if (!plain->cautions.count) {
        return proof;
    }
    const Board *wary = play_with_stance(arena, scene, STANCE_WARY);
    if (!wary->fault) {
        proof.walkable = has_more_than_gates(wary) || wary->is_designed ? wary : plain;
        return proof;
    }
    const Board *hopeful = play_with_stance(arena, scene, STANCE_HOPEFUL);
    if (hopeful->fault) {
        proof.fault = explain(&proof, hopeful);
    } else {
        proof.doubt = explain(&proof, wary);
    }
    return proof;
}

Proof proof_for_walking(Proof proof)
{
    proof.board = proof.walkable;
    return proof;
}

Source proof_source(const Proof *proof, PlacedList entities, const HandMap *map)
{
    Source source = {map->file, 1};
    for (size_t i = 0; i < entities.count; i++) {
        if (same_point(entities.items[i].at, proof->fault_square)) {
            source.line = map->lines[i];
            if (entities.items[i].entity == proof->culprit) {
                break;
            }
        }
    }
    return source;
}
