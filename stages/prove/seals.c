// What a single level must get right about a quest's seals, and what it leaves to the chain.
#include "stages/prove/board.h"

void board_find_seals(Board *board)
{
    board->is_sealed_off = NEW_ARRAY(board->arena, bool, board->places.count);
    bool *shut = NEW_ARRAY(board->arena, bool, board->places.count);
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        int place = board->place_at[door->square];
        if (entity_has(door->entity, ENTITY_SEAL) && !shut[place]) {
            shut[place] = true;
            board->codes.items[board->places.items[place].code].is_carried = true;
            PUSH(board->arena, board->seals, place);
        }
    }
    if (!board->seals.count) {
        return;
    }
    // A seal whose key is on this very level must be opened with that one.
    for (size_t i = 0; i < board->keys.count; i++) {
        board->codes.items[board->keys.items[i].code].is_carried = false;
    }
    board_explore(board, board->place_at[board->arrivals.items[0]], shut, board->is_sealed_off);
    for (size_t i = 0; i < board->places.count; i++) {
        board->is_sealed_off[i] = !board->is_sealed_off[i];
    }
}

// The chests and exits that every seal, by itself, cuts off from the entry.
static Points find_prizes(const Board *board)
{
    bool *shut = NEW_ARRAY(board->arena, bool, board->places.count);
    bool *reached = NEW_ARRAY(board->arena, bool, board->places.count);
    bool *skippable = NEW_ARRAY(board->arena, bool, board->goals.count);
    for (size_t seal = 0; seal < board->seals.count; seal++) {
        shut[board->seals.items[seal]] = true;
        board_explore(board, board->place_at[board->arrivals.items[0]], shut, reached);
        shut[board->seals.items[seal]] = false;
        for (size_t i = 0; i < board->goals.count; i++) {
            skippable[i] |= reached[board->place_at[board->goals.items[i].square]];
        }
    }
    Points prizes = {0};
    for (size_t i = 0; i < board->goals.count; i++) {
        if (!skippable[i] && !entity_has(board->goals.items[i].entity, ENTITY_NO_RETURN)) {
            PUSH(board->arena, prizes, board_point(board, board->goals.items[i].square));
        }
    }
    return prizes;
}

bool board_check_seals(Board *board, QuestFacts *facts)
{
    facts->is_one_way = !board_is_retraceable(board);
    bool *stays_here = NEW_ARRAY(board->arena, bool, board->codes.count);
    for (size_t i = 0; i < board->places.count; i++) {
        if (board->places.items[i].kind == PLACE_LOCK) {
            stays_here[board->places.items[i].code] = true;
        }
    }
    for (size_t i = 0; i < board->seals.count; i++) {
        const Place *seal = &board->places.items[board->seals.items[i]];
        const char *code = board->codes.items[seal->code].name;
        stays_here[seal->code] = false;
        PUSH(board->arena, facts->seals,
             (Token){code ? code : "", board_point(board, seal->square)});
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        if (entity_has(goal->entity, ENTITY_LEADS_AWAY) && goal->entity->target.map &&
            goal->square != board->arrivals.items[0]) {
            PUSH(board->arena, facts->exits,
                 (Token){goal->entity->target.map, board_point(board, goal->square)});
        }
        for (size_t c = 0; c < board->goals.items[i].codes.count; c++) {
            stays_here[board->goals.items[i].codes.items[c]] = true;
        }
    }
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        const char *code = board->codes.items[key->code].name;
        if (!key->is_usable || board->codes.items[key->code].is_wire) {
            continue;
        }
        if (!stays_here[key->code] && (facts->is_one_way || !board_keeps_in_reach(board, (int)i))) {
            PUSH(board->arena, facts->losable_keys, board_point(board, key->square));
        }
        // Two of a pile are enough to show that one is spare.
        for (int copy = 0; !stays_here[key->code] && copy < key->count && copy < 2; copy++) {
            PUSH(board->arena, facts->keys,
                 (Token){code ? code : "", board_point(board, key->square)});
        }
    }
    if (board->seals.count) {
        facts->prizes = find_prizes(board);
    }
    return !board->seals.count || facts->prizes.count ||
           board_fail(board, board->places.items[board->seals.items[0]].square,
                      "a seal can be skipped: no exit or chest lies behind them all");
}
