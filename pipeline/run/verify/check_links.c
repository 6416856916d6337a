// Checks that every exit of a level, and every exit to one, sets the player down safely.
#include "run/verify/inspection.h"

#include "stages/link/landing.h"

typedef struct {
    Inspection *inspection;
    Table chain_folders;
    Table outside; // a Landing for each of the game's maps that a level leads to
    Strings not_at_hand;
} Checker;

static void fault_at(Inspection *inspection, const Member *from, Link link, const char *problem)
{
    fault_in(inspection, from->path, "at %d,%d: the exit to %s %d,%d %s", link.at.x, link.at.y,
             *link.target ? link.target : "nowhere", link.to.x, link.to.y, problem);
}

static bool leads_to_entry(Link link)
{
    return link.to.x == -1 && link.to.y == -1;
}

// The proof of a level holds for a player who arrives on its entry or on one of its exits.
static void check_into_level(Inspection *inspection, const Member *from, Link link,
                             const MapRecord *level)
{
    Point arrival = leads_to_entry(link) ? level->entry : link.to;
    bool proven = same_point(arrival, level->entry);
    bool leads_back = false;
    for (size_t i = 0; i < level->links.count; i++) {
        const Link *other = &level->links.items[i];
        proven = proven || (same_point(other->at, arrival) && !other->is_one_way);
        leads_back = leads_back || (same_point(other->at, arrival) &&
                                    text_equal(other->target, from->path + strlen("maps")));
    }
    if (!proven) {
        fault_at(inspection, from, link, "does not arrive on the entry or an exit of that level");
    } else if (!leads_back && !link.is_one_way) {
        fault_at(inspection, from, link, "does not arrive on an exit that leads back");
    }
}

static void check_into_patched(Inspection *inspection, const Member *from, Link link,
                               const MapRecord *map)
{
    Point arrival = leads_to_entry(link) ? map->entry : link.to;
    bool inside =
        arrival.x >= 0 && arrival.y >= 0 && arrival.x < map->width && arrival.y < map->height;
    if (!inside || (map->can_arrive && !map->can_arrive[arrival.y * map->width + arrival.x])) {
        fault_at(inspection, from, link, "arrives on a square where nobody can stand");
    }
}

// False if the map is not at hand. It may be one of the team's, which the game need not have.
static bool check_into_game(Checker *checker, const Member *from, Link link)
{
    Inspection *inspection = checker->inspection;
    Arena *arena = inspection->report->arena;
    const MapFile *map =
        path_stays_inside(link.target + 1) ? assets_map(&inspection->assets, link.target) : NULL;
    bool is_teams =
        find_member(inspection, text_format(arena, "source/maps%s", link.target)) != NULL;
    if (!map || is_teams) {
        PUSH(arena, checker->not_at_hand, link.target);
        return false;
    }
    Landing *landing = table_get(&checker->outside, slice_of(link.target));
    if (!landing) {
        landing = NEW(arena, Landing);
        *landing = landing_survey(arena, map);
        table_put(arena, &checker->outside, link.target, landing);
    }
    if (!landing_can_arrive(landing, leads_to_entry(link) ? map->entry : link.to)) {
        fault_at(inspection, from, link, "arrives on a square where nobody can stand");
    }
    return true;
}

static bool is_in_chain_folder(const Checker *checker, const char *target)
{
    const char *name = path_name(target);
    return text_starts(name, "level") &&
           table_get(&checker->chain_folders, (Slice){target, (size_t)(name - target)});
}

// False if it is none of the pack's business, or cannot be checked.
static bool check_link(Checker *checker, const Member *from, Link link)
{
    Inspection *inspection = checker->inspection;
    const Member *target = find_map(inspection, link.target);
    if (link.is_one_way && from->is_level &&
        (target != from || !same_point(link.to, from->map->entry))) {
        fault_at(inspection, from, link,
                 "is one-way, so it must lead to the entry of its own level");
    } else if (target && target->is_level) {
        check_into_level(inspection, from, link, target->map);
    } else if (!target && is_in_chain_folder(checker, link.target)) {
        fault_at(inspection, from, link, "leads to a level that the pack lacks");
    } else if (!from->is_level) {
        return false;
    } else if (target) {
        check_into_patched(inspection, from, link, target->map);
    } else if (!*link.target || text_starts(link.target, "/!") || text_starts(link.target, "/@")) {
        fault_at(inspection, from, link, "leads to no baked map");
    } else {
        return check_into_game(checker, from, link);
    }
    return true;
}

void check_links(Inspection *inspection)
{
    Arena *arena = inspection->report->arena;
    Checker checker = {.inspection = inspection};
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const char *path = inspection->levels.items[i].path;
        Slice folder = {path, (size_t)(path_name(path) - path)};
        if (!table_get(&checker.chain_folders, folder)) {
            table_add(arena, &checker.chain_folders, text_copy(arena, folder));
        }
    }
    for (size_t i = 0; i < inspection->members.count; i++) {
        const Member *member = inspection->members.items[i];
        for (size_t l = 0; member->map && l < member->map->links.count; l++) {
            inspection->links_checked += check_link(&checker, member, member->map->links.items[l]);
        }
    }
    strings_sort(&checker.not_at_hand);
    size_t count = checker.not_at_hand.count;
    if (count) {
        PUSH(arena, inspection->unchecked,
             text_format(arena, "the exits to %zu map%s outside the pack, such as %s%s", count,
                         plural((int64_t)count),
                         text_printable(arena, checker.not_at_hand.items[0]),
                         inspection->assets.game ? "" : ": give --game"));
    }
}
