#include "stages/stock/purse.h"

#include "core/numbers.h"
#include "stages/stock/course.h"
#include "stages/stock/purposes.h"
#include "stages/stock/stock.h"

// Bounds on the usual threat, in monsters for each 1,000 squares of floor.
enum { FEWEST_MONSTERS = 15, MOST_MONSTERS = 40, MORE_PER_DIFFICULTY = 2, LAST_INCREASE = 12 };
enum { FEWEST_ON_A_LEVEL = 3 };

static bool may_stand_in(const Purse *purse, const Entry *entry, const Room *room)
{
    return !entry->placement.purposes.count || purse->unplaced || purse->all_have_purposes ||
           is_meant_for(entry, room);
}

// Of the monsters that may stand anywhere, by their weights.
static int64_t mean_cost(const Purse *purse)
{
    int64_t sum = 0;
    int64_t weights = 0;
    for (size_t i = 0; i < purse->style->entries.count; i++) {
        const Entry *entry = &purse->style->entries.items[i];
        if (may_stand_in(purse, entry, NULL)) {
            sum += min_int64(cost_of(entry->entity), INT32_MAX) * entry->weight;
            weights += entry->weight;
        }
    }
    return weights ? (sum + weights - 1) / weights : 1;
}

static int64_t usual_crowd(const Level *level, int difficulty)
{
    int64_t crowd = MOST_MONSTERS + MORE_PER_DIFFICULTY * min_int(difficulty, LAST_INCREASE);
    return max_int64(FEWEST_ON_A_LEVEL, crowd * (int64_t)level->course->order.count / 1000);
}

// The game's figure is for 1,000 squares of map, of which about half are floor. The bounds keep a
// style that is weak or strong for the difficulty from filling a level or leaving it empty.
static int64_t usual_threat(const Level *level, const Purse *purse, int difficulty)
{
    int64_t floor = (int64_t)level->course->order.count;
    int64_t by_game = level->plan->game->threat_for(difficulty) * floor / 500;
    int64_t most = mean_cost(purse) * usual_crowd(level, difficulty);
    int64_t least = purse->weakest * max_int64(FEWEST_ON_A_LEVEL, floor * FEWEST_MONSTERS / 1000);
    return max_int64(least, min_int64(by_game, most));
}

static int64_t total_threat(const Level *level, const Purse *purse)
{
    const LevelPlan *plan = level->plan;
    const Stocking *stocking = &plan->stocking;
    if (!is_threat_asked(stocking)) {
        return usual_threat(level, purse, plan->difficulty);
    }
    int64_t first = stocking->threat == UNSET ? usual_threat(level, purse, 1) : stocking->threat;
    return first + (int64_t)max_int(0, stocking->threat_increase) * (plan->difficulty - 1);
}

void draw_quota(Level *level)
{
    if (level->plan->stocking.has_game_balance) {
        Quota quota = level->plan->game->own_quota(level);
        level->quota = arena_copy(level->arena, &quota, sizeof quota);
    }
}

static Purse purse_of_quota(const Level *level)
{
    const Style *style = level->plan->styles.monsters;
    Purse purse = {style, .weakest = MOST_THREAT,
                   .unplaced = arena_copy(level->arena, level->quota->monsters,
                                          style->entries.count * sizeof(int))};
    for (size_t i = 0; i < style->entries.count; i++) {
        purse.total += purse.unplaced[i] * cost_of(style->entries.items[i].entity);
        purse.weakest = min_int64(purse.weakest, cost_of(style->entries.items[i].entity));
    }
    purse.left = purse.total;
    return purse;
}

// NULL if none of this monster is left.
static int *unplaced_of(const Purse *purse, const Entity *monster)
{
    for (size_t i = 0; i < purse->style->entries.count; i++) {
        if (purse->style->entries.items[i].entity == monster && purse->unplaced[i]) {
            return &purse->unplaced[i];
        }
    }
    return NULL;
}

bool is_on_offer(const Purse *purse, const Entity *monster)
{
    return !purse->unplaced || unplaced_of(purse, monster);
}

Purse purse_for(const Level *level, int64_t present)
{
    if (level->quota && !is_threat_asked(&level->plan->stocking)) {
        return purse_of_quota(level);
    }
    Purse purse = {level->plan->styles.monsters, .weakest = MOST_THREAT, .all_have_purposes = true};
    for (size_t i = 0; i < purse.style->entries.count; i++) {
        purse.all_have_purposes &= purse.style->entries.items[i].placement.purposes.count > 0;
    }
    for (size_t i = 0; i < purse.style->entries.count; i++) {
        const Entry *entry = &purse.style->entries.items[i];
        if (may_stand_in(&purse, entry, NULL)) {
            purse.weakest = min_int64(purse.weakest, cost_of(entry->entity));
        }
    }
    purse.total = min_int64(total_threat(level, &purse), MOST_THREAT);
    // A boss or a hand-made room comes on top of the usual threat, but not of what is asked for.
    purse.left = purse.total - (level->plan->stocking.threat == UNSET ? 0 : present);
    purse.tolerance = purse.total / 10;
    if (!is_threat_asked(&level->plan->stocking)) {
        purse.least_charge = purse.total * 2 / (3 * usual_crowd(level, level->plan->difficulty));
        purse.modest_cost = purse.total * 3 / (2 * usual_crowd(level, level->plan->difficulty));
    }
    return purse;
}

void pay_for(Purse *purse, const Entity *monster)
{
    purse->left -= max_int64(cost_of(monster), purse->least_charge);
    purse->paid_for++;
    if (purse->unplaced) {
        --*unplaced_of(purse, monster);
    }
}

// It may go past the total, but only by less than it would otherwise fall short.
static bool can_pay(const Purse *purse, int64_t cost)
{
    return cost - purse->left <= min_int64(purse->tolerance, purse->left - 1);
}

// Whether some number of one kind of monster comes near enough to it.
static bool can_be_spent(const Purse *purse, int64_t left)
{
    if (purse->unplaced || left <= purse->tolerance || purse->weakest <= 2 * purse->tolerance + 1) {
        return true;
    }
    for (size_t i = 0; i < purse->style->entries.count; i++) {
        const Entry *entry = &purse->style->entries.items[i];
        if (may_stand_in(purse, entry, NULL) &&
            (left + purse->tolerance) % cost_of(entry->entity) <= 2 * purse->tolerance) {
            return true;
        }
    }
    return false;
}

bool can_spare(const Purse *purse, int64_t cost)
{
    return can_pay(purse, cost) && can_be_spent(purse, purse->left - cost);
}

// After a few strong monsters, weaker ones must make up the numbers.
static bool keeps_numbers_up(const Purse *purse, int64_t cost)
{
    return !purse->modest_cost || cost <= purse->modest_cost ||
           purse->total - purse->left <= purse->paid_for * purse->modest_cost;
}

// 0 if the entry cannot lead the group. Otherwise each test outweighs all that follow it.
static unsigned fitness_of(const Purse *purse, const Entry *entry, const Wish *wish)
{
    int64_t cost = cost_of(entry->entity);
    bool is_sold_out = purse->unplaced && !purse->unplaced[entry - purse->style->entries.items];
    if (is_sold_out || !can_pay(purse, cost) || cost > wish->limit ||
        !may_stand_in(purse, entry, wish->room) ||
        (wish->is_cramped && entity_squares(entry->entity) > 1)) {
        return 0;
    }
    int fewest = max_int(1, entry->placement.smallest_group);
    const bool tests[] = {
        can_spare(purse, cost * fewest),
        can_spare(purse, cost),
        cost * fewest <= wish->limit && (size_t)fewest <= wish->squares,
        !wish->is_for_boss || !entity_has(entry->entity, ENTITY_SPAWNS),
        cost >= wish->least,
        keeps_numbers_up(purse, cost),
        cost * fewest <= wish->allowance + wish->allowance / 2,
        is_meant_for(entry, wish->room),
    };
    unsigned fitness = 1;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        fitness = fitness << 1 | tests[i];
    }
    return fitness;
}

const Entry *draw_leader(const Purse *purse, const Wish *wish, Random *random)
{
    const Entry *drawn = NULL;
    unsigned best = 1;
    int weights = 0;
    for (size_t i = 0; i < purse->style->entries.count; i++) {
        const Entry *entry = &purse->style->entries.items[i];
        unsigned fitness = fitness_of(purse, entry, wish);
        if (fitness >= best) {
            weights = (fitness == best ? weights : 0) + entry->weight;
            drawn = random_below(random, weights) < entry->weight ? entry : drawn;
            best = fitness;
        }
    }
    return drawn;
}

int64_t strongest_within(const Purse *purse, const Room *room, int64_t most)
{
    int64_t strongest[2] = {0, 0}; // of any, and of those that are meant for the room
    for (size_t i = 0; i < purse->style->entries.count; i++) {
        const Entry *entry = &purse->style->entries.items[i];
        int64_t cost = cost_of(entry->entity);
        bool is_own = is_meant_for(entry, room);
        if (may_stand_in(purse, entry, room) && !entity_has(entry->entity, ENTITY_SPAWNS) &&
            cost <= (is_own ? purse->left : most)) {
            strongest[is_own] = max_int64(strongest[is_own], cost);
        }
    }
    return strongest[1] ? strongest[1] : strongest[0];
}

static bool has_word(const char *name, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = name; length && (at = strstr(at, word)); at++) {
        if ((at == name || strchr("_- ", at[-1])) && (!at[length] || strchr("_- ", at[length]))) {
            return true;
        }
    }
    return false;
}

const Entry *follower_of(const Purse *purse, const Entry *leader, const Room *room)
{
    for (size_t i = 0; !leader->placement.largest_group && i < purse->style->entries.count; i++) {
        const Entry *entry = &purse->style->entries.items[i];
        if (cost_of(entry->entity) < cost_of(leader->entity) && may_stand_in(purse, entry, room) &&
            has_word(leader->entity->kind, entry->entity->kind)) {
            return entry;
        }
    }
    return leader;
}
