// Changes a surveyed board to suit its stance towards the entities that act on a player.
#include "stages/prove/board.h"

#include "core/table.h"

typedef struct {
    int code;
    bool is_tripped, has_open_gate;
} Wire;

static Wire *wire_named(Board *board, Table *wires, const char *name)
{
    Wire *wire = table_get(wires, slice_of(name));
    if (!wire) {
        wire = NEW(board->arena, Wire);
        wire->code = (int)board->codes.count;
        PUSH(board->arena, board->codes, (Code){.name = name, .is_wire = true, .is_kept = true});
        table_put(board->arena, wires, name, wire);
    }
    return wire;
}

// What a gate comes to, given all that is on its wire.
static EffectKind settle_gate(const Board *board, EffectKind gate, const Wire *wire)
{
    if (gate == EFFECT_OPEN_GATE) {
        return wire->is_tripped ? EFFECT_HAZARD : EFFECT_NONE;
    }
    // A lever that opens one gate and shuts another is not counted on.
    bool is_unsure = wire->is_tripped || (wire->has_open_gate && board->stance == STANCE_WARY);
    return is_unsure ? EFFECT_HAZARD : EFFECT_SHUT_GATE;
}

static bool mark_caution(Board *board, Caution *caution)
{
    uint8_t *square = &board->squares[caution->square];
    EffectKind kind = caution->effect.kind;
    bool is_wary = board->stance == STANCE_WARY;
    bool is_certain =
        kind == EFFECT_BARRIER || kind == EFFECT_SHUT_GATE ||
        (kind == EFFECT_CARRIER && board_open_squares(board, caution->effect.landing).count);
    if (kind == EFFECT_NONE || kind == EFFECT_LEVER || *square & SQUARE_WALL) {
        return true;
    }
    if (is_wary && *square & SQUARE_LOCKED) {
        caution->is_heeded = true;
        return board_fail(board, caution->square, "the locked door may not let a player by");
    }
    if (is_wary || (is_certain && !(*square & (SQUARE_LOCKED | SQUARE_MAT)))) {
        caution->is_heeded = true;
        *square = (uint8_t)((*square & ~SQUARE_MAT) | SQUARE_FIRES);
    }
    return true;
}

// A gate is one only if nothing else on its square stops a player.
static bool mark_cautions(Board *board)
{
    Caution **gate_at = NEW_ARRAY(board->arena, Caution *, board->size);
    for (size_t i = 0; i < board->cautions.count; i++) {
        Caution *caution = &board->cautions.items[i];
        if (caution->effect.kind != EFFECT_SHUT_GATE && !mark_caution(board, caution)) {
            return false;
        }
    }
    for (size_t i = 0; i < board->cautions.count; i++) {
        Caution *gate = &board->cautions.items[i];
        if (gate->effect.kind != EFFECT_SHUT_GATE) {
            continue;
        }
        Caution *first = gate_at[gate->square];
        if (board->squares[gate->square] & (SQUARE_FIRES | SQUARE_MAT)) {
            gate->effect.kind = EFFECT_HAZARD;
        }
        if (first && board->stance == STANCE_WARY) {
            first->effect.kind = EFFECT_HAZARD;
        }
        gate_at[gate->square] = gate;
        if (!mark_caution(board, gate)) {
            return false;
        }
    }
    return true;
}

bool board_take_stance(Board *board)
{
    Table wires = {0};
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Effect *effect = &board->cautions.items[i].effect;
        Wire *wire = wire_named(board, &wires, effect->wire ? effect->wire : "");
        wire->is_tripped |= effect->trips_wire;
        wire->has_open_gate |= effect->kind == EFFECT_OPEN_GATE;
    }
    for (size_t i = 0; i < board->cautions.count; i++) {
        Caution *caution = &board->cautions.items[i];
        Effect *effect = &caution->effect;
        const Wire *wire = wire_named(board, &wires, effect->wire ? effect->wire : "");
        caution->wire = wire->code;
        if (effect->kind == EFFECT_LEVER && !(board->squares[caution->square] & SQUARE_WALL)) {
            DoorKey lever = {caution->entity, caution->square, wire->code, 1, .is_usable = true};
            PUSH(board->arena, board->keys, lever);
        }
        if (effect->kind == EFFECT_OPEN_GATE || effect->kind == EFFECT_SHUT_GATE) {
            effect->kind = settle_gate(board, effect->kind, wire);
        }
    }
    return mark_cautions(board);
}

// A player who does fall must come down on the same side of every lock.
static bool lands_nearby(const Board *board, const Caution *caution)
{
    Numbers landing = board_open_squares(board, caution->effect.landing);
    const Numbers beside = board->places.items[board->place_at[caution->square]].neighbours;
    for (size_t i = 0; i < landing.count; i++) {
        int place = board->place_at[landing.items[i]];
        bool is_near = board->places.items[place].kind != PLACE_FLOOR;
        for (size_t n = 0; !is_near && n < beside.count; n++) {
            is_near = beside.items[n] == place;
        }
        if (!is_near) {
            return false;
        }
    }
    return true;
}

bool board_check_cautions(Board *board)
{
    bool *is_hazard = NEW_ARRAY(board->arena, bool, board->size);
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Caution *caution = &board->cautions.items[i];
        is_hazard[caution->square] |= caution->is_heeded && caution->use.kind == USE_CERTAIN &&
                                      caution->effect.kind != EFFECT_SHUT_GATE;
        if (caution->is_heeded && caution->effect.has_landing && !lands_nearby(board, caution)) {
            return board_fail(board, caution->square, "a player can land in a closed-off place");
        }
    }
    for (size_t i = 0; i < board->arrivals.count; i++) {
        if (is_hazard[board->arrivals.items[i]]) {
            return board_fail(board, board->arrivals.items[i], "a player arrives on that square");
        }
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        if (is_hazard[goal->square] || !goal->is_usable) {
            return board_fail(board, goal->square, "%s may be of no use to a player",
                              goal->entity->kind);
        }
    }
    return true;
}

// Whether the square lies between where the last game got to and where it did not.
static bool is_on_frontier(const Board *board, int square)
{
    bool touches[2] = {false, false};
    for (int i = 0; board->reached && i < board->directions; i++) {
        int place = board->place_at[square + board->steps[i]];
        if (place != NO_PLACE) {
            touches[board->reached[place]] = true;
        }
    }
    return touches[false] && touches[true];
}

static int guilt_of(const Board *board, const Caution *caution)
{
    if (!caution->is_heeded) {
        return 0;
    }
    if (caution->square == board_square(board, board->fault_square)) {
        return 4;
    }
    if (caution->use.kind != USE_CERTAIN) {
        return 2;
    }
    return is_on_frontier(board, caution->square) ? 3 : 1;
}

const Caution *board_blame(const Board *board)
{
    const Caution *culprit = &board->cautions.items[0];
    for (size_t i = 1; i < board->cautions.count; i++) {
        const Caution *caution = &board->cautions.items[i];
        culprit = guilt_of(board, caution) > guilt_of(board, culprit) ? caution : culprit;
    }
    return culprit->is_heeded ? culprit : NULL;
}
