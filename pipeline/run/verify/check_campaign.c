// Proves again, from levels.jsonl, how the pack's chains are joined to each other.
#include "run/verify/inspection.h"

#include "stages/prove/campaign.h"

static ChainEnd end_of(const Inspection *inspection, const Table *chains, const IndexedLevel *level,
                       Way way)
{
    const Link *exit = indexed_exit(level, way);
    const IndexedLevel *beyond = exit ? find_indexed(inspection, exit->target) : NULL;
    if (!beyond) {
        return (ChainEnd){NO_CHAIN, exit ? exit->target : NULL};
    }
    return (ChainEnd){*(const int *)table_get(chains, slice_of(beyond->chain)), NULL};
}

void check_campaign(Inspection *inspection)
{
    Arena *arena = inspection->scratch;
    Campaign campaign = {0};
    Table chains = {0}; // each one's place in the campaign, by its name
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const char *name = inspection->levels.items[i].chain;
        if (!table_get(&chains, slice_of(name))) {
            table_put(arena, &chains, name,
                      arena_copy(arena, &(int){(int)campaign.count}, sizeof(int)));
            PUSH(arena, campaign, (CampaignChain){.name = NULL});
        }
    }
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const IndexedLevel *level = &inspection->levels.items[i];
        CampaignChain *chain =
            &campaign.items[*(const int *)table_get(&chains, slice_of(level->chain))];
        if (!chain->name) {
            chain->name = level->chain;
            chain->start = end_of(inspection, &chains, level, WAY_BACK);
            chain->end.chain = NO_CHAIN;
        }
        if (!*level->parent) {
            chain->end = end_of(inspection, &chains, level, WAY_ON);
            chain->has_seals = level->seals > 0;
        }
    }
    CampaignFault fault = prove_campaign(arena, campaign);
    if (fault.cause) {
        fault_in(inspection, "levels.jsonl", "%s", fault.cause);
    }
    arena_reset(arena);
}
