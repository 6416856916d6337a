// Proves each chain's quest again, from what the proofs of its levels found.
#include "run/verify/inspection.h"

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
        const char *fault = can_prove ? chain_proof_add(&proof, indexed_claim(proof.arena, level),
                                                        &member->map->quest)
                                      : NULL;
        if (fault) {
            fault_in(inspection, member->path, "%s", fault);
            can_prove = false;
        }
    }
}
