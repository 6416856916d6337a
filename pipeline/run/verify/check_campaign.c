// Proves again, from levels.jsonl, how the pack's chains are joined to each other.
#include "run/verify/inspection.h"

#include "stages/prove/campaign.h"

// The first and last main levels of a chain.
typedef struct {
    int index;
    const IndexedLevel *first, *last;
} Ends;

static ChainEnd end_of(const Inspection *inspection, const Table *chains, const IndexedLevel *level,
                       Way way)
{
    const Link *exit = indexed_exit(level, way);
    const IndexedLevel *beyond = exit ? find_indexed(inspection, exit->target) : NULL;
    const Ends *host = beyond ? table_get(chains, slice_of(beyond->chain)) : NULL;
    return host ? (ChainEnd){host->index, NULL} : (ChainEnd){NO_CHAIN, exit ? exit->target : NULL};
}

void check_campaign(Inspection *inspection)
{
    Arena *arena = inspection->scratch;
    LIST(Ends *) chains = {0};
    Table by_name = {0};
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const IndexedLevel *level = &inspection->levels.items[i];
        Ends *ends = table_get(&by_name, slice_of(level->chain));
        if (!ends) {
            ends = arena_copy(arena, &(Ends){(int)chains.count, level, level}, sizeof *ends);
            table_put(arena, &by_name, level->chain, ends);
            PUSH(arena, chains, ends);
        }
        ends->last = *level->parent ? ends->last : level;
    }
    Campaign campaign = {0};
    for (size_t i = 0; i < chains.count; i++) {
        const Ends *ends = chains.items[i];
        PUSH(arena, campaign,
             (CampaignChain){
                 ends->first->chain, end_of(inspection, &by_name, ends->first, WAY_BACK),
                 end_of(inspection, &by_name, ends->last, WAY_ON), ends->last->seals > 0});
    }
    CampaignFault fault = prove_campaign(arena, campaign);
    if (fault.cause) {
        fault_in(inspection, "levels.jsonl", "%s", fault.cause);
    }
    arena_reset(arena);
}
