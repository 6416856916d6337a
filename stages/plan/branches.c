#include "stages/plan/branches.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/prove/campaign.h"

// The two ends of a chain, by their Way.
static const struct {
    KeyId key, map_key;
    Way far_way; // the port that the other chain's level gains
} ENDS[] = {
    [WAY_BACK] = {KEY_BRANCH_FROM, KEY_ORIGIN_MAP, WAY_BRANCH},
    [WAY_ON] = {KEY_REJOIN, KEY_FINAL_MAP, WAY_REJOIN},
};

static const Setting *setting_at(const Chain *chain, Way end)
{
    return chain->spans[0].view.of[ENDS[end].key];
}

void prefer_branches(Log *log, View *view)
{
    for (Way end = WAY_BACK; end <= WAY_ON; end++) {
        const Setting *branch = view->of[ENDS[end].key];
        const Setting *map = view->of[ENDS[end].map_key];
        if (!branch || !map) {
            continue;
        }
        if (branch->section == map->section) {
            log_error(log, branch->source,
                      "%s and %s, on line %d, both say where this chain %s; keep one",
                      KEYS[branch->key].name, KEYS[map->key].name, map->source.line,
                      end == WAY_BACK ? "starts" : "ends");
        }
        view->of[branch->section < map->section ? branch->key : map->key] = NULL;
    }
    if (view->of[KEY_BRANCH_FROM]) {
        view->of[KEY_ORIGIN_X] = view->of[KEY_ORIGIN_Y] = NULL;
    }
}

static Chain *chain_named(Log *log, const Plan *plan, const Setting *setting)
{
    const size_t *index =
        table_get(&plan->chain_names, slice_of(text_lower(log->arena, slice_of(setting->text))));
    if (index) {
        return &plan->chains.items[*index];
    }
    Strings names = {0};
    for (size_t i = 0; i < plan->chains.count; i++) {
        PUSH(log->arena, names, plan->chains.items[i].name);
    }
    log_error(log, setting->source, "%s names no chain: there is no '%s'%s",
              KEYS[setting->key].name, setting->text,
              text_suggestion(log->arena, setting->text, names));
    return NULL;
}

static void join_end(Log *log, const Plan *plan, Chain *chain, Way end)
{
    const Setting *setting = setting_at(chain, end);
    Chain *host = chain_named(log, plan, setting);
    if (!host) {
        return;
    }
    if (setting->low < host->first || setting->high > host->last) {
        log_error(log, setting->source, "chain %s has no level %d: its levels are %d to %d",
                  host->name, setting->low < host->first ? setting->low : setting->high,
                  host->first, host->last);
    } else if (host == chain && end == WAY_ON && setting->high == chain->last) {
        log_error(log, setting->source, "the last level of chain %s cannot lead on to itself",
                  chain->name);
    } else {
        chain->hosts[end] = host;
        PUSH(log->arena, host->branches, (Branch){chain, end});
    }
}

static ChainEnd end_of(const Chain *chain, Way end)
{
    const Setting *map = chain->spans[0].view.of[ENDS[end].map_key];
    return (ChainEnd){chain->hosts[end] ? (int)chain->hosts[end]->index : NO_CHAIN,
                      map ? map->text : NULL};
}

static void check_campaign(Log *log, Plan *plan)
{
    Campaign campaign = {0};
    for (size_t i = 0; i < plan->chains.count; i++) {
        const Chain *chain = &plan->chains.items[i];
        const Setting *quest = chain->spans[0].view.of[KEY_QUEST];
        PUSH(log->arena, campaign,
             (CampaignChain){chain->name, end_of(chain, WAY_BACK), end_of(chain, WAY_ON),
                             quest && quest->low});
    }
    CampaignFault fault = prove_campaign(log->arena, campaign);
    if (!fault.cause) {
        return;
    }
    const View *view = &plan->chains.items[fault.chain].spans[0].view;
    log_error(log, view->of[fault.is_at_end ? KEY_QUEST : KEY_BRANCH_FROM]->source, "%s",
              fault.cause);
    // The levels are still rehearsed, for their own mistakes, and must not go round a ring.
    for (size_t i = 0; i < plan->chains.count; i++) {
        plan->chains.items[i].hosts[WAY_BACK] = NULL;
    }
}

void join_branches(Log *log, Plan *plan)
{
    int joined = 0;
    for (size_t i = 0; i < plan->chains.count && joined <= MAX_BRANCHES; i++) {
        Chain *chain = &plan->chains.items[i];
        for (Way end = WAY_BACK; end <= WAY_ON; end++) {
            if (setting_at(chain, end) && ++joined > MAX_BRANCHES) {
                log_error(log, setting_at(chain, end)->source,
                          "the pack would have more than the limit of %d branches and rejoins",
                          MAX_BRANCHES);
            } else if (setting_at(chain, end) && !log_is_full(log)) {
                join_end(log, plan, chain, end);
            }
        }
    }
    if (joined) {
        check_campaign(log, plan);
    }
}

// The number of the other chain's level at this end. A sweep changes the pack's seed.
static int host_level(const Chain *chain, Way end, Seed pack_seed)
{
    const Setting *setting = setting_at(chain, end);
    if (setting->low == setting->high) {
        return setting->low;
    }
    Chain seeded = *chain;
    chain_set_pack_seed(&seeded, pack_seed);
    Random random = random_stream(seeded.seed, KEYS[setting->key].name);
    return random_between(&random, setting->low, setting->high);
}

int depth_of(const Chain *chain, int number)
{
    Seed pack_seed = chain->pack_seed;
    int64_t depth = number;
    for (; chain->hosts[WAY_BACK] && !chain->spans[0].view.of[KEY_DUNGEON_LEVEL];
         chain = chain->hosts[WAY_BACK]) {
        depth += host_level(chain, WAY_BACK, pack_seed);
    }
    return clamp_int(depth, 0, KEYS[KEY_DUNGEON_DEPTH].high);
}

static PortPlan port_to(const Choices *choices, Way way, const Chain *chain, int number,
                        Way far_way)
{
    return (PortPlan){way, level_path(choices->arena, choices->plan, chain, number),
                      .level = {chain->index, number, false}, .far_way = far_way};
}

static PortPlan port_at_end(const Choices *choices, const Chain *chain, Way end)
{
    if (!chain->hosts[end]) {
        return end == WAY_BACK ? chain->origin : chain->final;
    }
    return port_to(choices, end, chain->hosts[end], host_level(chain, end, chain->pack_seed),
                   ENDS[end].far_way);
}

static void add_branch_ports(const Choices *choices, const Chain *chain, LevelPlan *level)
{
    for (size_t i = 0; i < chain->branches.count; i++) {
        Branch branch = chain->branches.items[i];
        if (host_level(branch.chain, branch.end, chain->pack_seed) != level->number) {
            continue;
        }
        if (level->ports.count == FIRST_SIDE_PORT + MAX_LEVEL_BRANCHES) {
            log_error(choices->log, setting_at(branch.chain, branch.end)->source,
                      "%s would have more than the limit of %d branches and rejoins", level->path,
                      MAX_LEVEL_BRANCHES);
            return;
        }
        int number = branch.end == WAY_BACK ? branch.chain->first : branch.chain->last;
        PUSH(choices->arena, level->ports,
             port_to(choices, ENDS[branch.end].far_way, branch.chain, number, branch.end));
    }
}

// Whether another chain meets this one on that level or below it.
static bool is_met_from(const Chain *chain, int number)
{
    bool is_met = chain->hosts[WAY_ON] != NULL;
    for (size_t i = 0; !is_met && i < chain->branches.count; i++) {
        Branch branch = chain->branches.items[i];
        is_met = host_level(branch.chain, branch.end, chain->pack_seed) >= number;
    }
    return is_met;
}

void choose_ports(const Choices *choices, const Chain *chain, LevelPlan *level)
{
    int number = level->number;
    PUSH(choices->arena, level->ports,
         number > chain->first ? port_to(choices, WAY_BACK, chain, number - 1, WAY_ON)
                               : port_at_end(choices, chain, WAY_BACK));
    PUSH(choices->arena, level->ports,
         number < chain->last ? port_to(choices, WAY_ON, chain, number + 1, WAY_BACK)
                              : port_at_end(choices, chain, WAY_ON));
    add_branch_ports(choices, chain, level);
    level->has_back_door = is_met_from(chain, number) && !level->game->rules->resets;
}
