#include "stages/prove/chain.h"

static void remember(ChainProof *proof, Table *table, const char *code, const char *path)
{
    table_put(proof->arena, table, text_copy(proof->arena, slice_of(code)),
              text_copy(proof->arena, slice_of(path)));
}

static bool is_among(Points squares, Point square)
{
    for (size_t i = 0; i < squares.count; i++) {
        if (same_point(squares.items[i], square)) {
            return true;
        }
    }
    return false;
}

static const char *find_way_round(ChainProof *proof, LevelClaim level, const QuestFacts *facts)
{
    for (size_t i = 0; level.seals && i < level.branches.count; i++) {
        Point at = level.branches.items[i];
        if (is_among(facts->prizes, at)) {
            return text_format(proof->arena, "at %d,%d: a branch meets the level behind its seals",
                               at.x, at.y);
        }
    }
    const char *final_map = level.seals ? level.way_on.code : NULL;
    const char *earlier = final_map ? table_get(&proof->exits, slice_of(final_map)) : NULL;
    if (earlier) {
        return text_format(proof->arena, "the seals can be skipped: %s has an exit to %s", earlier,
                           final_map);
    }
    const Token *open =
        final_map && !is_among(facts->prizes, level.way_on.at) ? &level.way_on : NULL;
    for (size_t i = 0; i < facts->exits.count; i++) {
        const Token *exit = &facts->exits.items[i];
        open =
            text_equal(exit->code, final_map) && !is_among(facts->prizes, exit->at) ? exit : open;
        remember(proof, &proof->exits, exit->code, level.path);
    }
    return open ? text_format(proof->arena,
                              "at %d,%d: the way on can be reached without opening every seal",
                              open->at.x, open->at.y)
                : NULL;
}

const char *chain_proof_add(ChainProof *proof, LevelClaim level, const QuestFacts *facts)
{
    const char *path = level.path;
    if (facts->seals.count != level.seals) {
        return text_format(proof->arena, "it has %zu seal%s, and its quest calls for %zu",
                           facts->seals.count, plural((int64_t)facts->seals.count), level.seals);
    }
    const char *way_round = find_way_round(proof, level, facts);
    if (way_round) {
        return way_round;
    }
    for (size_t i = 0; i < facts->keys.count; i++) {
        Token key = facts->keys.items[i];
        const char *seal = table_get(&proof->seals, slice_of(key.code));
        if (seal) {
            return text_format(
                proof->arena,
                "at %d,%d: this is a spare key to a seal on %s, and could be carried out", key.at.x,
                key.at.y, seal);
        }
        remember(proof, table_get(&proof->keys, slice_of(key.code)) ? &proof->spare : &proof->keys,
                 key.code, path);
        if (is_among(facts->losable_keys, key.at)) {
            remember(proof, &proof->lost, key.code, path);
        }
        PUSH(proof->arena, proof->behind, text_copy(proof->arena, slice_of(key.code)));
    }
    for (size_t i = 0; i < facts->seals.count; i++) {
        Token seal = facts->seals.items[i];
        Slice code = slice_of(seal.code);
        const char *problem = NULL;
        if (table_get(&proof->seals, code)) {
            problem = "its key is used up by another seal";
        } else if (!table_get(&proof->keys, code)) {
            problem = "no level before it has its key";
        } else if (table_get(&proof->spare, code)) {
            problem = text_format(proof->arena, "it has a spare key, on %s",
                                  (const char *)table_get(&proof->spare, code));
        } else if (table_get(&proof->lost, code)) {
            problem =
                text_format(proof->arena, "a player can lose the way to its key for good, on %s",
                            (const char *)table_get(&proof->lost, code));
        }
        if (problem) {
            return text_format(proof->arena, "at %d,%d: the seal is unsound: %s", seal.at.x,
                               seal.at.y, problem);
        }
        remember(proof, &proof->seals, seal.code, path);
    }
    while (facts->is_one_way && level.way_on.code && proof->behind.count) {
        remember(proof, &proof->lost, proof->behind.items[--proof->behind.count], path);
    }
    return NULL;
}
