// Gives a purpose to each room that has none from a flow.
#include "stages/stock/purposes.h"

#include "core/boxes.h"
#include "stages/stock/course.h"
#include "stages/stock/stock.h"

#include <limits.h>
#include <stdlib.h>

enum { ROOMS_PER_TREASURY = 9, FEWEST_ROOMS_FOR_REST = 8, FIGHT_PERCENT = 25 };

static const char *const NAMES[] = {
    [PURPOSE_ENTRANCE] = "entrance", [PURPOSE_EXIT] = "exit",         [PURPOSE_FIGHT] = "fight",
    [PURPOSE_BOSS] = "boss",         [PURPOSE_TREASURE] = "treasure", [PURPOSE_SHOP] = "shop",
    [PURPOSE_REST] = "rest",         [PURPOSE_TRAPS] = "traps",       [PURPOSE_OTHER] = "hall",
};

static Purpose purpose_named(const char *name)
{
    int purpose = name ? 0 : PURPOSE_OTHER;
    while (purpose < PURPOSE_OTHER &&
           (*NAMES[purpose] != *name || !text_equal(NAMES[purpose], name))) {
        purpose++;
    }
    return (Purpose)purpose;
}

Purpose purpose_of(const Room *room)
{
    return room ? purpose_named(room->purpose) : PURPOSE_OTHER;
}

bool is_meant_for(const Entry *entry, const Room *room)
{
    return room && room->purpose && strings_have(entry->placement.purposes, room->purpose);
}

static bool is_plain(const Room *room)
{
    return room && !room->purpose && !room->hand_made;
}

static bool offer(Room *room, Purpose purpose)
{
    bool is_taken_up = is_plain(room);
    if (is_taken_up) {
        room->purpose = NAMES[purpose];
    }
    return is_taken_up;
}

static size_t count_rooms_for(const Level *level, Purpose purpose)
{
    size_t count = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        count += purpose_of(&level->rooms.items[i]) == purpose;
    }
    return count;
}

// A flow says itself which of its rooms are treasuries.
static bool offer_treasure(Room *room)
{
    return room && !room->name && offer(room, PURPOSE_TREASURE);
}

// The rooms with a hoard, and then those at the ends of the longest detours.
static void choose_treasuries(Level *level)
{
    for (size_t i = 0; i < level->hoards.count; i++) {
        offer_treasure(room_of(level, level->hoards.items[i].square));
    }
    const Course *course = level->course;
    size_t count = count_rooms_for(level, PURPOSE_TREASURE);
    size_t wanted = takes_prizes(level->plan) ? 1 + level->rooms.count / ROOMS_PER_TREASURY : 0;
    for (size_t i = 0; i < course->dead_ends.count && count < wanted; i++) {
        DeadEnd end = course->dead_ends.items[i];
        count += end.length >= LONG_DEAD_END && offer_treasure(room_of(level, end.tip));
    }
}

// A small, plain room near half way.
static void choose_rest(Level *level)
{
    const Course *course = level->course;
    int half_way = course->distances[course->order.items[course->order.count / 2]];
    Room *best = NULL;
    int nearest = INT_MAX;
    for (size_t i = 0; i < level->rooms.count; i++) {
        Room *room = &level->rooms.items[i];
        int away = abs(course->distances[room_middle(level, room)] - half_way) +
                   box_width(room->box) + box_height(room->box);
        if (is_plain(room) && !room->name && away < nearest) {
            best = room;
            nearest = away;
        }
    }
    offer(best, PURPOSE_REST);
}

static void add_themes(Arena *arena, const Style *style, Strings *themes)
{
    for (size_t i = 0; style && i < style->entries.count; i++) {
        Strings purposes = style->entries.items[i].placement.purposes;
        for (size_t p = 0; p < purposes.count; p++) {
            if (purpose_named(purposes.items[p]) == PURPOSE_OTHER) {
                PUSH(arena, *themes, purposes.items[p]);
            }
        }
    }
}

// The other purposes that the level's styles name are dealt like cards, so that few rooms are
// alike. Fights have a stream of their own, so that the decor's style moves no monster.
static void deal_the_rest(Level *level)
{
    Strings themes = {0};
    add_themes(level->arena, level->plan->styles.decor, &themes);
    add_themes(level->arena, level->plan->styles.monsters, &themes);
    strings_sort(&themes);
    Random fights = level_stream(level, "fights");
    Random dealing = level_stream(level, "purposes");
    size_t undealt = 0;
    for (size_t i = 0; i < level->rooms.count; i++) {
        Room *room = &level->rooms.items[i];
        if (random_percent(&fights, FIGHT_PERCENT) && !room->name) {
            offer(room, PURPOSE_FIGHT);
        }
        if (is_plain(room) && themes.count) {
            undealt = undealt ? undealt : themes.count;
            int drawn = random_below(&dealing, (int)undealt--);
            room->purpose = themes.items[drawn];
            themes.items[drawn] = themes.items[undealt];
            themes.items[undealt] = room->purpose;
        }
        offer(room, PURPOSE_OTHER);
    }
}

void give_purposes(Level *level)
{
    for (size_t i = 0; i < level->rooms.count; i++) {
        Room *room = &level->rooms.items[i];
        if (!room->purpose && room->hand_made) {
            room->purpose = room->hand_made->purpose;
        }
    }
    offer(room_of(level, level->ports.items[WAY_BACK].square), PURPOSE_ENTRANCE);
    if (plan_way(level->plan, WAY_ON)) {
        offer(room_of(level, level->ports.items[WAY_ON].square), PURPOSE_EXIT);
    }
    choose_treasuries(level);
    if (level->rooms.count >= FEWEST_ROOMS_FOR_REST && !count_rooms_for(level, PURPOSE_REST)) {
        choose_rest(level);
    }
    deal_the_rest(level);
}
