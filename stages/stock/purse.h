// The purse: the threat that a level has left to spend, and which monsters it can be spent on.
#pragma once

#include "model/level.h"

// More is of no use to any game, and a product with a level's area must fit in 64 bits.
#define MOST_THREAT INT64_C(1000000000000)

typedef struct {
    const Style *style;
    int64_t total, left;
    int64_t tolerance;    // by which the level may miss its total
    int64_t weakest;      // the cost of the cheapest monster that may stand anywhere
    int64_t least_charge; // for any monster, so that the usual threat never becomes a swarm
    int64_t
        modest_cost;  // a mean above this leaves it too few monsters; 0 if the threat is asked for
    int64_t paid_for; // monsters
    bool all_have_purposes;
    int *unplaced; // by entry, what is left of the level's quota; NULL if any monster will do
} Purse;

// What a group is wanted for.
typedef struct {
    const Room *room;  // or NULL
    int64_t allowance; // about what it should cost
    int64_t limit;     // and at the very most
    int64_t least;     // what its leader should cost, so that few will do
    size_t squares;    // that it has to stand on
    bool is_for_boss;  // who must fight, and not only spawn others
    bool is_cramped;   // a monster of several squares has not fitted
} Wish;

// For a level that has a style of monsters. `present` is the threat that stands there already.
Purse purse_for(const Level *level, int64_t present);
// The best match that can be paid for, drawn by weight among equals. NULL if there is none.
const Entry *draw_leader(const Purse *purse, const Wish *wish, Random *random);
// Who follows this leader: an `orc` an `orc_chief`, if the style has both; or else its own kind.
const Entry *follower_of(const Purse *purse, const Entry *leader, const Room *room);
// Whether `cost` can be spent so that what is left can still be spent too.
bool can_spare(const Purse *purse, int64_t cost);
// The cost of the strongest fighter for the room that costs at most `most`, or 0.
int64_t strongest_within(const Purse *purse, const Room *room, int64_t most);

// Whether the quota, if there is one, still has this monster.
bool is_on_offer(const Purse *purse, const Entity *monster);
void pay_for(Purse *purse, const Entity *monster);

// Never nothing, or there would be no end of a harmless monster.
static inline int64_t cost_of(const Entity *monster)
{
    return monster->threat < 1 ? 1 : monster->threat < MOST_THREAT ? monster->threat : MOST_THREAT;
}
