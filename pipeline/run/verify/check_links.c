// Checks that every exit of a level, and every exit to one, sets the player down safely.
#include "run/verify/inspection.h"

typedef struct {
    Inspection *inspection;
    Table chain_folders;

    Strings not_at_hand;
} Checker;

static bool is_in_chain_folder(const Checker *checker, const char *target)
{
    const char *name = path_name(target);
    return text_starts(name, "level") &&
           table_get(&checker->chain_folders, (Slice){target, (size_t)(name - target)});
}

// A map of the team's need not be the game's map of that name.
static bool is_at_hand(Inspection *inspection, Link link)
{
    Assets *assets = &inspection->assets;
    bool is_teams = find_member(inspection, text_format(inspection->scratch, "source/maps%s",
                                                        link.target)) != NULL;
    arena_reset(inspection->scratch);
    return !is_teams &&
           assets->reader->world->arrival(assets, link.target, link.to) != ARRIVAL_UNKNOWN;
}

static LinkedLevel linked_level(const Member *member)
{
    return (LinkedLevel){member->map_path, member->map->entry, member->map->links};
}

// False if it is none of the pack's business, or cannot be checked.
static bool check_link(Checker *checker, const Member *from, Link link)
{
    Inspection *inspection = checker->inspection;
    const Member *target = find_map(inspection, link.target);
    const LinkedLevel own = linked_level(from);
    const char *objection = from->is_level ? objection_to_exit(&own, link) : NULL;
    if (objection) {
        // The exit is wrong wherever it leads.
    } else if (target && target->is_level) {
        const LinkedLevel entered = linked_level(target);
        objection = objection_to_entering(&entered, own.path, link);
    } else if (!target && is_in_chain_folder(checker, link.target)) {
        objection = "leads to a level that the pack lacks";
    } else if (!from->is_level) {
        return false;
    } else if (target) {
        bool is_open = map_may_be_open_at(target->map, arrival_square(link.to, target->map->entry));
        objection = is_open ? NULL : NOBODY_CAN_STAND;
    } else if (!from->is_tiled && is_at_hand(inspection, link)) {
        objection = objection_to_leaving(&inspection->assets, link);
    } else {
        PUSH(inspection->log->arena, checker->not_at_hand, link.target);
        return false;
    }
    if (objection) {
        fault_at_exit(inspection, from, link, objection);
    }
    return true;
}

// A map is patched for no other reason.
static void check_leads_in(Inspection *inspection, const Member *patched)
{
    for (size_t i = 0; i < patched->map->links.count; i++) {
        const Member *target = find_map(inspection, patched->map->links.items[i].target);
        if (target && target->is_level) {
            return;
        }
    }
    fault_in(inspection, patched->path, "is patched, but has no exit to any of the pack's levels");
}

void check_links(Inspection *inspection)
{
    Arena *arena = inspection->log->arena;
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
        for (size_t l = 0; member->map && !member->is_copy && l < member->map->links.count; l++) {
            inspection->links_checked += check_link(&checker, member, member->map->links.items[l]);
        }
        if (member->is_patched && member->map && !member->map->fault) {
            check_leads_in(inspection, member);
        }
    }
    strings_sort(&checker.not_at_hand);
    size_t count = checker.not_at_hand.count;
    if (count) {
        PUSH(arena, inspection->unchecked,
             text_format(arena, "the exits to %zu map%s outside the pack, such as %s%s", count,
                         plural((int64_t)count),
                         text_printable(arena, checker.not_at_hand.items[0]),
                         inspection->assets.game_folder || !has_crossfire_maps(inspection)
                             ? ""
                             : ": give --game"));
    }
}
