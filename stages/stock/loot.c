// Treasure where a player has earned it: in rooms for treasure, and at the tips of dead ends.
#include "stages/stock/stock.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/stock/chests.h"
#include "stages/stock/course.h"
#include "stages/stock/purposes.h"

// Each kind of place's share of the level's treasure.
enum { PLAIN_SHARE = 1, GUARDED_SHARE = 2, HOARD_SHARE = 4 };
enum { SQUARES_PER_PRIZE = 350, SQUARES_SEARCHED = 120, TREASURY_SQUARES_PER_CHEST = 20 };
enum { MOST_TREASURY_CHESTS = 3, QUOTA_DRAWS_PER_CHEST = 10 };

bool takes_prizes(const LevelPlan *plan)
{
    return plan_has_treasure(plan) &&
           !(plan->stocking.has_treasure_options && plan->treasure_options & TREASURE_CONCENTRATED);
}

static int loot_percent(const LevelPlan *plan)
{
    unsigned options = plan->treasure_options;
    int percent = plan->stocking.loot * (options & TREASURE_RICH ? 2 : 1);
    return options & TREASURE_SPARSE ? (percent + 1) / 2 : percent;
}

static bool is_free_for_chest(const Level *level, int square)
{
    return level_is_free(level, square, MARK_TAKEN | MARK_MONSTER) &&
           course_allows(level->course, square, FOR_TREASURE);
}

static void add_prize_near(Level *level, int square, bool is_guarded, Squares *round)
{
    *round = squares_round(level, square, is_free_for_chest(level, square) ? 1 : SQUARES_SEARCHED,
                           *round);
    for (size_t i = 0; i < round->count; i++) {
        if (is_free_for_chest(level, round->items[i])) {
            level->marks[round->items[i]] |= MARK_TAKEN;
            PUSH(level->arena, level->course->prizes, (Prize){round->items[i], is_guarded});
            return;
        }
    }
}

static bool has_hoard(const Level *level, const Room *room)
{
    for (size_t i = 0; i < level->hoards.count; i++) {
        if (room_of(level, level->hoards.items[i].square) == room) {
            return true;
        }
    }
    return false;
}

// A row of chests across the middle.
static void site_treasury(Level *level, const Room *room, Squares *round)
{
    int area = box_width(room->box) * box_height(room->box);
    int chests = clamp_int(area / TREASURY_SQUARES_PER_CHEST, 1, MOST_TREASURY_CHESTS);
    int middle = room_middle(level, room);
    int along = box_width(room->box) >= box_height(room->box) ? 1 : level->grid.stride;
    for (int i = 0; i < chests; i++) {
        int square = middle + (2 * i - (chests - 1)) * along;
        bool is_inside = grid_is_floor(&level->grid, square) && room_of(level, square) == room;
        add_prize_near(level, is_inside ? square : middle, true, round);
    }
}

// False if the room has none.
static bool site_on_spots(Level *level, const Room *room, Squares *round)
{
    bool has_spots = false;
    for (size_t i = 0; room->hand_made && i < room->hand_made->spots.count; i++) {
        RoomSpot spot = room->hand_made->spots.items[i];
        int square = spot_square(level, room, spot);
        has_spots = has_spots || spot.use == FOR_TREASURE;
        if (spot.use == FOR_TREASURE && is_free_for_chest(level, square)) {
            add_prize_near(level, square, purpose_of(room) == PURPOSE_TREASURE, round);
        }
    }
    return has_spots;
}

// With a key, an exit, a vault, a shop or a room for treasure.
static bool pays_already(const Level *level, int tip)
{
    bool is_bare_end = tip == level->ports.items[WAY_ON].square && !plan_way(level->plan, WAY_ON);
    const Room *room = room_of(level, tip);
    return purpose_of(room) == PURPOSE_TREASURE || purpose_of(room) == PURPOSE_SHOP ||
           (room && level->marks[tip] & MARK_VAULT) ||
           (level->marks[tip] & MARK_TAKEN && !is_bare_end);
}

// All the long ones, and shorter ones on a level that has few.
static void site_dead_ends(Level *level, Squares *round)
{
    const Course *course = level->course;
    size_t fewest = 1 + course->order.count / SQUARES_PER_PRIZE;
    for (size_t i = 0; i < course->dead_ends.count; i++) {
        DeadEnd end = course->dead_ends.items[i];
        size_t count = course->prizes.count + level->hoards.count;
        if ((end.length >= LONG_DEAD_END || count < fewest) && !pays_already(level, end.tip)) {
            add_prize_near(level, end.tip, !count, round);
        }
    }
    for (size_t i = course->order.count;
         i-- > 0 && !course->prizes.count && !level->hoards.count;) {
        if (is_free_for_chest(level, course->order.items[i])) {
            add_prize_near(level, course->order.items[i], true, round);
        }
    }
}

static int share_of(Prize prize)
{
    return prize.is_guarded ? GUARDED_SHARE : PLAIN_SHARE;
}

static int all_shares(const Level *level)
{
    int shares = (int)level->hoards.count * HOARD_SHARE;
    for (size_t i = 0; i < level->course->prizes.count; i++) {
        shares += share_of(level->course->prizes.items[i]);
    }
    return shares;
}

// Less loot is fewer chests, since none may be empty. The last ones were the least earned.
static void thin_out(Level *level, int percent)
{
    Course *course = level->course;
    int kept = (course->usual_draws * percent + 99) / 100;
    for (int shares = course->usual_draws; course->prizes.count;) {
        Prize last = course->prizes.items[course->prizes.count - 1];
        shares -= share_of(last);
        if (shares < kept) {
            return;
        }
        level->marks[last.square] &= (uint8_t)~MARK_TAKEN;
        course->prizes.count--;
    }
}

static int64_t quota_draws(const Level *level)
{
    return ((int64_t)level->quota->draws * level->plan->stocking.loot + 50) / 100;
}

// No chest may be empty, or hold more than it can. The last ones were the least earned.
static void fit_to_quota(Level *level, Squares *round)
{
    Course *course = level->course;
    int64_t chests = quota_draws(level) - (int64_t)level->hoards.count;
    while (course->prizes.count && (int64_t)course->prizes.count > chests) {
        level->marks[course->prizes.items[--course->prizes.count].square] &= (uint8_t)~MARK_TAKEN;
    }
    Random random = level_stream(level, "more prizes");
    int64_t lacking = quota_draws(level) / QUOTA_DRAWS_PER_CHEST -
                      (int64_t)(course->prizes.count + level->hoards.count);
    for (int64_t i = 0; i < min_int64(lacking, (int64_t)course->order.count / SQUARES_SEARCHED);
         i++) {
        add_prize_near(level, course->order.items[random_below(&random, (int)course->order.count)],
                       false, round);
    }
}

void site_prizes(Level *level)
{
    if (!plan_has_treasure(level->plan)) {
        return;
    }
    Squares round = {0};
    for (size_t i = 0; i < level->rooms.count; i++) {
        const Room *room = &level->rooms.items[i];
        if (!site_on_spots(level, room, &round) && purpose_of(room) == PURPOSE_TREASURE &&
            !has_hoard(level, room)) {
            site_treasury(level, room, &round);
        }
    }
    if (takes_prizes(level->plan) || !level->hoards.count) {
        site_dead_ends(level, &round);
    }
    level->course->usual_draws = all_shares(level);
    if (level->quota) {
        fit_to_quota(level, &round);
    } else {
        thin_out(level, loot_percent(level->plan));
    }
}

void place_loot(Level *level)
{
    const LevelPlan *plan = level->plan;
    int shares = all_shares(level);
    if (!plan_has_treasure(plan) || !shares) {
        return;
    }
    int64_t usual = level->course->usual_draws + treasure_earned(level) / 2;
    int64_t draws = level->quota ? quota_draws(level) : (usual * loot_percent(plan) + 50) / 100;
    Treasurer treasurer = treasurer_start(level);
    int dealt = (int)level->hoards.count * HOARD_SHARE;
    treasurer.is_choosy = true;
    stock_hoards(&treasurer, clamp_int(draws * dealt / shares, 1, INT32_MAX));
    for (size_t i = 0; i < level->course->prizes.count; i++) {
        Prize prize = level->course->prizes.items[i];
        int64_t own = draws * (dealt + share_of(prize)) / shares - draws * dealt / shares;
        dealt += share_of(prize);
        treasurer.is_choosy = prize.is_guarded;
        bool is_trapped = random_percent(&treasurer.trap_random, plan->trap_chance);
        place_chest(&treasurer, prize.square, clamp_int(own, 1, INT32_MAX), is_trapped, NULL);
    }
}
