// The codes that join keys to locks, and levers to gates.
#include "stages/prove/board.h"

int board_code(Board *board, const char *name, bool is_wire)
{
    for (size_t i = 0; i < board->codes.count; i++) {
        const Code *code = &board->codes.items[i];
        if (code->is_wire == is_wire && text_equal(code->name, name)) {
            return (int)i;
        }
    }
    PUSH(board->arena, board->codes, (Code){.name = name, .is_wire = is_wire, .is_kept = is_wire});
    return (int)board->codes.count - 1;
}

static bool find_kept_codes(Board *board)
{
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        board->codes.items[key->code].is_kept |= entity_has(key->entity, ENTITY_KEEPS_KEY);
    }
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        board->codes.items[code_of_door(door)].is_kept |=
            entity_has(door->entity, ENTITY_KEEPS_KEY);
    }
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        const Code *code = &board->codes.items[code_of_door(door)];
        if (code->is_kept && !code->is_wire && !entity_has(door->entity, ENTITY_KEEPS_KEY)) {
            return board_fail(board, door->square,
                              "the locked door uses up a key that is meant to be kept");
        }
    }
    return true;
}

// Anything else on a wire could open its gates early, or be shut by its levers.
static bool check_wires_are_private(Board *board)
{
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Caution *caution = &board->cautions.items[i];
        for (size_t c = 0; caution->effect.wire && c < board->codes.count; c++) {
            const Code *code = &board->codes.items[c];
            if (code->is_wire && text_equal(code->name, caution->effect.wire)) {
                return board_fail(board, caution->square,
                                  "%s is on the wire of a gate that opens for good",
                                  caution->entity->kind);
            }
        }
    }
    return true;
}

bool board_check_codes(Board *board)
{
    return find_kept_codes(board) && check_wires_are_private(board);
}

void board_hand_out_keys(Board *board)
{
    // At best no key is ever wasted, which comes to the same as that none is used up.
    for (size_t i = 0; i < board->codes.count; i++) {
        board->codes.items[i].is_kept |= board->stance == STANCE_HOPEFUL;
    }
    for (size_t i = 0; i < board->places.count; i++) {
        int code = board->places.items[i].code;
        if (code != NO_CODE && !board->codes.items[code].is_kept) {
            board->codes.items[code].locks++;
        }
    }
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        Place *place = &board->places.items[board->place_at[key->square]];
        if (place->kind != PLACE_FIRING && (key->is_usable || board->stance == STANCE_PLAIN)) {
            PUSH(board->arena, place->keys, (int)i);
        }
    }
}
