#include "stages/prove/campaign.h"

// A passage between two chains, as one of them sees it.
typedef struct {
    int beyond;
    int owner; // the chain whose start or end it is
    bool is_at_end;
} Passage;

typedef LIST(Passage) Passages;

typedef struct {
    Arena *arena;
    Campaign campaign;
    Passages *passages; // by chain
    int *searched_for;  // by chain: one more than the last sealed chain whose search came there
    int *waiting;
} Graph;

static const char *ring_text(Arena *arena, Campaign campaign, int first)
{
    Buffer text = {.arena = arena};
    buffer_format(&text, "these branches form a ring, so no player can reach them: %s",
                  campaign.items[first].name);
    int chain = first;
    do {
        bool is_first = chain == first;
        chain = campaign.items[chain].start.chain;
        buffer_format(&text, "%s branches from %s", is_first ? "" : ", which",
                      campaign.items[chain].name);
    } while (chain != first);
    return buffer_string(&text);
}

static CampaignFault find_ring(Arena *arena, Campaign campaign)
{
    int *walked_from = NEW_ARRAY(arena, int, campaign.count); // one more than that chain
    for (int start = 0; start < (int)campaign.count; start++) {
        int chain = start;
        for (; chain != NO_CHAIN && !walked_from[chain];
             chain = campaign.items[chain].start.chain) {
            walked_from[chain] = start + 1;
        }
        if (chain != NO_CHAIN && walked_from[chain] == start + 1) {
            return (CampaignFault){ring_text(arena, campaign, chain), chain, false};
        }
    }
    return (CampaignFault){0};
}

static void add_passage(Graph *graph, int owner, bool is_at_end)
{
    const CampaignChain *chain = &graph->campaign.items[owner];
    int other = is_at_end ? chain->end.chain : chain->start.chain;
    if (other != NO_CHAIN) {
        PUSH(graph->arena, graph->passages[owner], (Passage){other, owner, is_at_end});
        PUSH(graph->arena, graph->passages[other], (Passage){owner, owner, is_at_end});
    }
}

// Whether a player in `other` is at, or one exit from, what the seals of `sealed` guard.
static bool has_prize(Campaign campaign, int sealed, int other)
{
    const CampaignChain *guard = &campaign.items[sealed];
    const CampaignChain *chain = &campaign.items[other];
    if (!guard->end.map) {
        return other == guard->end.chain;
    }
    // A quest that ends where it began guards nothing that a player has not seen.
    return other != sealed && !text_equal(guard->start.map, guard->end.map) &&
           (text_equal(chain->end.map, guard->end.map) ||
            text_equal(chain->start.map, guard->end.map));
}

// The chain by which a player gets round these seals, or NO_CHAIN.
static int find_way_round(const Graph *graph, int sealed)
{
    size_t count = 0;
    graph->waiting[count++] = sealed;
    graph->searched_for[sealed] = sealed + 1;
    for (size_t next = 0; next < count; next++) {
        int chain = graph->waiting[next];
        if (has_prize(graph->campaign, sealed, chain)) {
            return chain;
        }
        for (size_t i = 0; i < graph->passages[chain].count; i++) {
            Passage passage = graph->passages[chain].items[i];
            bool is_sealed = passage.owner == sealed && passage.is_at_end;
            if (!is_sealed && graph->searched_for[passage.beyond] != sealed + 1) {
                graph->searched_for[passage.beyond] = sealed + 1;
                graph->waiting[count++] = passage.beyond;
            }
        }
    }
    return NO_CHAIN;
}

static CampaignFault check_seals(const Graph *graph, int sealed)
{
    const CampaignChain *chains = graph->campaign.items;
    ChainEnd end = chains[sealed].end;
    int way_round = chains[sealed].has_seals && (end.map || end.chain != NO_CHAIN)
                        ? find_way_round(graph, sealed)
                        : NO_CHAIN;
    if (way_round == NO_CHAIN) {
        return (CampaignFault){0};
    }
    const char *reason = end.map ? text_format(graph->arena, "chain %s leads to %s too",
                                               chains[way_round].name, end.map)
                                 : text_format(graph->arena, "chain %s can be reached without them",
                                               chains[way_round].name);
    return (CampaignFault){text_format(graph->arena, "the seals of chain %s can be skipped: %s",
                                       chains[sealed].name, reason),
                           sealed, true};
}

CampaignFault prove_campaign(Arena *arena, Campaign campaign)
{
    Graph graph = {arena, campaign, NEW_ARRAY(arena, Passages, campaign.count),
                   NEW_ARRAY(arena, int, campaign.count), NEW_ARRAY(arena, int, campaign.count)};
    for (int chain = 0; chain < (int)campaign.count; chain++) {
        add_passage(&graph, chain, false);
        add_passage(&graph, chain, true);
    }
    CampaignFault fault = find_ring(arena, campaign);
    for (int chain = 0; !fault.cause && chain < (int)campaign.count; chain++) {
        fault = check_seals(&graph, chain);
    }
    return fault;
}
