// Monsters in groups, until the level has its threat.
//
// The far end is manned first, and each stretch leaves what the pacing keeps for those before it.
// Within a stretch, groups go to the posts, and then to the roomiest places that are left.
#include "stages/stock/stock.h"

#include "core/numbers.h"
#include "stages/stock/posts.h"
#include "stages/stock/purposes.h"
#include "stages/stock/purse.h"

#include <stdlib.h>

enum {
    USUAL_SMALLEST_GROUP = 2,
    USUAL_LARGEST_GROUP = 5,
    BOSS_PERCENT = 40,
    NEAR_BOSS_PERCENT = 10
};
enum { GROUND_SQUARES = 30, WIDE_GROUND_SQUARES = 150, GUARDED_SQUARES = 20, GAP_ODDS = 4 };
enum { SQUARES_COMPARED = 6, MOST_MISSES = 12, SQUARES_PER_MONSTER = 8 };
enum { NOT_FOR_MONSTER = MARK_TAKEN | MARK_CALM | MARK_MONSTER };

typedef struct {
    Level *level;
    Random random;
    Purse purse;
    Pacer pacer;
    Posts posts;
    Squares ground; // that the group in hand may stand on, the nearest to its post first
    bool *is_held;  // by square: a group stands near
    size_t guards_left;
} Muster;

static bool is_free_for_monster(const Level *level, int square)
{
    return level_is_free(level, square, NOT_FOR_MONSTER) &&
           course_allows(level->course, square, FOR_MONSTER);
}

// A group keeps to the room that it is posted in, and one outside keeps out of a flow's rooms.
static void take_ground(Muster *muster, int post, size_t most)
{
    const Level *level = muster->level;
    const Room *room = room_of(level, post);
    Squares round = squares_round(level, post, most, muster->ground);
    size_t kept = 0;
    for (size_t i = 0; i < round.count; i++) {
        int square = round.items[kept] = round.items[i];
        const Room *there = room_of(level, square);
        kept +=
            is_free_for_monster(level, square) && (room ? there == room : !there || !there->name);
    }
    muster->ground = (Squares){round.items, kept, round.capacity};
}

// On the first square of the ground that will do, from `skipped` on and then before it.
static bool place_member(Muster *muster, const Entity *monster, size_t skipped)
{
    Level *level = muster->level;
    if (!is_on_offer(&muster->purse, monster)) {
        return false;
    }
    for (size_t i = 0; i < muster->ground.count; i++) {
        int square = muster->ground.items[(i + skipped) % muster->ground.count];
        if (level_has_room(level, monster, square, NOT_FOR_MONSTER) &&
            cost_of(monster) <= pacer_limit(&muster->pacer, square)) {
            level_mark_under(level, monster, square, MARK_MONSTER);
            level_place(level, LAYER_MONSTER, monster, square);
            pacer_count(&muster->pacer, square, cost_of(monster));
            pay_for(&muster->purse, monster);
            return true;
        }
    }
    return false;
}

static const Entry *place_leader(Muster *muster, Wish wish)
{
    for (int tries = 0; tries < 2; tries++) {
        const Entry *leader = draw_leader(&muster->purse, &wish, &muster->random);
        if (!leader || place_member(muster, leader->entity, 0)) {
            return leader;
        }
        wish.is_cramped = true;
    }
    return NULL;
}

// The group grows to its smallest size whatever its allowance, and past that only within it.
static void place_followers(Muster *muster, const Entry *leader, const Wish *wish)
{
    const Entry *follower = follower_of(&muster->purse, leader, wish->room);
    follower = cost_of(follower->entity) < wish->least ? leader : follower;
    const Placement *said = &follower->placement;
    int64_t cost = cost_of(follower->entity);
    int64_t spent = cost_of(leader->entity);
    bool is_loner = entity_has(follower->entity, ENTITY_SPAWNS) || spent > wish->allowance;
    int fewest = said->smallest_group ? said->smallest_group : is_loner ? 1 : USUAL_SMALLEST_GROUP;
    int most = said->largest_group ? said->largest_group : is_loner ? 1 : USUAL_LARGEST_GROUP;
    int size = random_between(&muster->random, fewest, most);
    for (int count = follower == leader; count < size; count++) {
        int64_t owed = cost * max_int(1, fewest - count);
        size_t skipped = random_one_in(&muster->random, GAP_ODDS) ? (size_t)count + 2 : 0;
        if ((count >= fewest && spent + cost / 2 > wish->allowance) ||
            !can_spare(&muster->purse, owed) || !place_member(muster, follower->entity, skipped)) {
            return;
        }
        spent += cost;
    }
}

// What a leader must cost for the level's threat to fit on its floor.
static int64_t least_to_fit(const Muster *muster, const Room *room)
{
    const Level *level = muster->level;
    int64_t places = (int64_t)(level->course->order.count / SQUARES_PER_MONSTER) -
                     (int64_t)level->layers[LAYER_MONSTER].count;
    int64_t needed = muster->purse.left / max_int64(1, places);
    return min_int64(needed, strongest_within(&muster->purse, room, muster->purse.left));
}

// What a group at the post is to be like. It has no squares if there is no ground for it.
static Wish wish_at(Muster *muster, int post, int64_t allowance)
{
    const Room *room = room_of(muster->level, post);
    bool has_few_spots = muster->level->spots || (room && room->hand_made);
    take_ground(muster, post, has_few_spots ? WIDE_GROUND_SQUARES : GROUND_SQUARES);
    int64_t limit = muster->ground.count ? pacer_limit(&muster->pacer, muster->ground.items[0]) : 0;
    return (Wish){room, allowance, limit, least_to_fit(muster, room),
                  .squares = muster->ground.count};
}

static bool place_wished(Muster *muster, const Wish *wish)
{
    const Entry *leader = wish->squares ? place_leader(muster, *wish) : NULL;
    if (!leader) {
        return false;
    }
    place_followers(muster, leader, wish);
    for (size_t i = 0; i < muster->ground.count; i++) {
        muster->is_held[muster->ground.items[i]] = true;
    }
    return true;
}

static bool place_group(Muster *muster, int post, int64_t allowance)
{
    Wish wish = wish_at(muster, post, allowance);
    return place_wished(muster, &wish);
}

// One strong monster, and common ones round it for the rest of the allowance.
static void place_boss(Muster *muster, int post, int64_t allowance)
{
    Wish escort = wish_at(muster, post, allowance);
    Wish wish = escort;
    wish.is_for_boss = true;
    wish.least = strongest_within(&muster->purse, wish.room, allowance);
    const Entry *boss = wish.squares ? place_leader(muster, wish) : NULL;
    escort.room = NULL;
    escort.limit = escort.allowance = allowance - (boss ? cost_of(boss->entity) : 0);
    place_wished(muster, &escort);
}

// By a monster near it, and in its room if it is in one.
static bool is_guarded(Muster *muster, int post)
{
    const Room *room = room_of(muster->level, post);
    muster->ground = squares_round(muster->level, post, GUARDED_SQUARES, muster->ground);
    for (size_t i = 0; i < muster->ground.count; i++) {
        int square = muster->ground.items[i];
        if (muster->level->marks[square] & MARK_MONSTER &&
            (!room || room_of(muster->level, square) == room)) {
            return true;
        }
    }
    return false;
}

// The best of a few: away from other groups, and in the open. NO_SQUARE if none of them is free.
static int draw_clearing(Muster *muster, Squares stretch)
{
    int best = NO_SQUARE;
    int best_score = 0;
    for (int i = 0; i < SQUARES_COMPARED && stretch.count; i++) {
        int square = stretch.items[random_below(&muster->random, (int)stretch.count)];
        int score = open_neighbours(&muster->level->grid, square) +
                    (muster->is_held[square] ? 0 : NEIGHBOURS);
        bool is_usable = muster->level->spots || is_free_for_monster(muster->level, square);
        if (is_usable && score > best_score) {
            best = square;
            best_score = score;
        }
    }
    return best;
}

// What may still be spent before only `kept` is left, or 0 if that is too little for a monster.
static int64_t left_above(const Muster *muster, int64_t kept)
{
    int64_t above = muster->purse.left - kept;
    return 2 * above >= muster->purse.weakest ? above : 0;
}

static void fill_clearings(Muster *muster, Squares stretch, int64_t kept)
{
    for (int misses = 0; misses < MOST_MISSES && left_above(muster, kept);) {
        int square = draw_clearing(muster, stretch);
        bool is_placed =
            square != NO_SQUARE && place_group(muster, square, left_above(muster, kept));
        misses = is_placed ? 0 : misses + 1;
    }
}

// Where a flow asks for a fight, one weak monster stands whatever the pacing says.
static void keep_promise_of_fight(Muster *muster, int post)
{
    const Room *room = room_of(muster->level, post);
    if (purpose_of(room) != PURPOSE_FIGHT || !room->name) {
        return;
    }
    const Pacing pacing = muster->pacer.pacing;
    muster->pacer.pacing = PACING_EVEN;
    take_ground(muster, post, WIDE_GROUND_SQUARES);
    place_leader(muster, (Wish){room, muster->purse.weakest - 1, MOST_THREAT,
                                .squares = muster->ground.count});
    muster->pacer.pacing = pacing;
}

// Each guard post gets a monster at least, even from what is kept for the stretches before. One
// that the pacing allows none yet waits for the next stretch, when more stand farther off.
static void man_guard_posts(Muster *muster, int stretch, int64_t kept)
{
    Squares *posts = &muster->posts.at[stretch][POST_GUARD];
    while (posts->count) {
        int64_t allowance = left_above(muster, kept) / (int64_t)posts->count;
        int post = squares_take(posts, &muster->random);
        bool is_manned = is_guarded(muster, post) ||
                         place_group(muster, post, max_int64(allowance, muster->purse.weakest - 1));
        if (!is_manned && stretch && muster->ground.count) {
            PUSH(muster->level->arena, muster->posts.at[stretch - 1][POST_GUARD], post);
            continue;
        }
        muster->guards_left--;
        if (!is_manned) {
            keep_promise_of_fight(muster, post);
        }
    }
}

static void man_stretch(Muster *muster, int stretch, int64_t kept)
{
    Squares *posts = muster->posts.at[stretch];
    man_guard_posts(muster, stretch, kept);
    kept = max_int64(kept, (int64_t)muster->guards_left * muster->purse.weakest);
    for (PostKind kind = POST_CHOKEPOINT; kind < POST_KINDS; kind++) {
        while (posts[kind].count && left_above(muster, kept)) {
            int post = squares_take(&posts[kind], &muster->random);
            if (!muster->is_held[post] && !is_guarded(muster, post)) {
                place_group(muster, post, left_above(muster, kept));
            }
        }
    }
    fill_clearings(muster, stretch_squares(muster->level->course, stretch), kept);
}

static void man_boss_posts(Muster *muster)
{
    int64_t bosses = 0;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        bosses += (int64_t)muster->posts.at[stretch][POST_BOSS].count;
    }
    const int64_t each = muster->purse.left / max_int64(1, bosses);
    const Pacing pacing = muster->pacer.pacing;
    for (int stretch = STRETCHES; stretch-- > 0;) {
        Squares posts = muster->posts.at[stretch][POST_BOSS];
        for (size_t i = 0; i < posts.count; i++) {
            // A boss stands where the designer says. The pacing can only keep a near one modest.
            bool is_near = is_early_in_rise(&muster->pacer, posts.items[i]);
            muster->pacer.pacing = PACING_EVEN;
            place_boss(muster, posts.items[i],
                       each * (is_near ? NEAR_BOSS_PERCENT : BOSS_PERCENT) / 100);
            muster->pacer.pacing = pacing;
        }
    }
}

// A quota is met in full, so what no group has taken stands alone, in the far half if it can.
static void place_stragglers(Muster *muster)
{
    const Level *level = muster->level;
    const Style *style = muster->purse.style;
    muster->pacer.pacing = PACING_EVEN;
    muster->ground.count = 0;
    for (size_t i = level->course->order.count; i-- > 0;) {
        if (is_free_for_monster(level, level->course->order.items[i])) {
            PUSH(level->arena, muster->ground, level->course->order.items[i]);
        }
    }
    for (size_t i = 0; muster->ground.count && i < style->entries.count; i++) {
        for (bool is_placed = true; is_placed;) {
            size_t skipped =
                (size_t)random_below(&muster->random, (int)(muster->ground.count + 1) / 2);
            is_placed = place_member(muster, style->entries.items[i].entity, skipped);
        }
    }
}

static void man_level(Muster *muster)
{
    const Course *course = muster->level->course;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        muster->guards_left += muster->posts.at[stretch][POST_GUARD].count;
    }
    man_boss_posts(muster);
    int64_t shared = muster->purse.left;
    for (int stretch = STRETCHES; stretch-- > 0;) {
        man_stretch(muster, stretch, shared * percent_before(&muster->pacer, stretch) / 100);
    }
    // What the near end could not take goes farther on.
    Squares order = course->pace.order;
    if (muster->pacer.pacing != PACING_EVEN) {
        fill_clearings(muster, (Squares){order.items + order.count / 2, order.count / 2, 0}, 0);
    }
    fill_clearings(muster, order, 0);
    if (muster->purse.unplaced) {
        place_stragglers(muster);
    }
}

// The threat of a quest's boss and of the monsters of hand-made rooms.
static int64_t count_present(const Level *level, Pacer *pacer)
{
    static const Layer LAYERS_OF_MONSTERS[] = {LAYER_ROOM, LAYER_MONSTER};
    int64_t present = 0;
    for (size_t l = 0; l < COUNT_OF(LAYERS_OF_MONSTERS); l++) {
        PlacedList list = level->layers[LAYERS_OF_MONSTERS[l]];
        for (size_t i = 0; i < list.count; i++) {
            Placed placed = list.items[i];
            if (placed.entity->role == ROLE_MONSTER) {
                present += cost_of(placed.entity);
                pacer_count(pacer, grid_square(&level->grid, placed.at.x, placed.at.y),
                            cost_of(placed.entity));
            }
        }
    }
    return present;
}

static const char *why_unmet(const Purse *purse, int64_t left_at_first)
{
    if (llabs(purse->left) <= purse->tolerance) {
        return NULL;
    }
    if (left_at_first < 0) {
        return "their bosses and hand-made rooms have more by themselves";
    }
    return purse->left < 2 * purse->weakest || purse->left == left_at_first
               ? "their monsters are too strong to add up to it"
               : "there is no room for so many monsters";
}

void place_encounters(Level *level)
{
    if (!level->plan->styles.monsters) {
        return;
    }
    keep_calm(level);
    Muster muster = {level, level_stream(level, "encounters"), .pacer = pacer_start(level),
                     .posts = find_posts(level),
                     .is_held = NEW_ARRAY(level->arena, bool, level->grid.size)};
    muster.purse = purse_for(level, count_present(level, &muster.pacer));
    int64_t left_at_first = muster.purse.left;
    man_level(&muster);
    level->threat_unmet = why_unmet(&muster.purse, left_at_first);
}
