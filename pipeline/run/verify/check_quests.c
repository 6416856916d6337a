// Proves each chain's quest again, from what the proofs of its levels found.
#include "run/verify/inspection.h"

#include "stages/prove/chain.h"

static LevelClaim claim_of(Arena *arena, const IndexedLevel *level)
{
    const Link *on = indexed_exit(level, WAY_ON);
    LevelClaim claim = {
        level->path, (size_t)level->seals, on ? (Token){on->target, on->at} : (Token){0}, {0}};
    for (size_t i = 0; i < level->exit_count; i++) {
        if (level->exits[i].kind > WAY_SIDE) {
            PUSH(arena, claim.branches, level->exits[i].link.at);
        }
    }
    return claim;
}

void check_quests(Inspection *inspection)
{
    ChainProof proof = {.arena = arena_child(inspection->log->arena)};
    const char *folder = NULL;
    bool can_prove = true;
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const IndexedLevel *level = &inspection->levels.items[i];
        if (!text_equal(folder, path_folder(proof.arena, level->path))) {
            arena_reset(proof.arena);
            proof = (ChainProof){.arena = proof.arena};
            folder = path_folder(proof.arena, level->path);
            can_prove = true;
        }
        // A level without a proof has been reported, as a fault or as not checked.
        const Member *member = find_map(inspection, level->path);
        can_prove = can_prove && member && !member->map->fault && !member->map->lacks_quest;
        const char *fault =
            can_prove ? chain_proof_add(&proof, claim_of(proof.arena, level), &member->map->quest)
                      : NULL;
        if (fault) {
            fault_in(inspection, member->path, "%s", fault);
            can_prove = false;
        }
    }
}
