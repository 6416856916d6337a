#include "run/crossfire/import/empty_exits.h"

// No player walks these: they are examples and maps that nothing leads to.
static bool is_out_of_play(const char *map_path)
{
    static const char *const FOLDERS[] = {"/editor/", "/unlinked/", "/test/", "/templates/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        if (text_starts(map_path, FOLDERS[i])) {
            return true;
        }
    }
    return false;
}

// A script is an object in the inventory. A message is the author's word on why it stays shut.
static bool is_meant_otherwise(const Object *exit)
{
    return exit->inventory.count || object_field(exit, "msg") || object_field(exit, "invisible") ||
           object_field(exit, "unique") || text_starts(exit->archetype->name, "invis") ||
           object_has(exit, TRAIT_WIRED | TRAIT_BLOCKS | TRAIT_MONSTER | TRAIT_ALIVE);
}

static bool has_destination(const Object *exit)
{
    return exit->traits.slaying || exit->traits.hp || exit->traits.sp;
}

// It is then only the picture for an exit that works, or the twin of an earlier one.
static bool shares_square(const MapFile *map, size_t index)
{
    PlacedObject exit = map->objects.items[index];
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject other = map->objects.items[i];
        if (i == index || !is_map_exit(other.object)) {
            continue;
        }
        bool overlaps = object_covers(other, exit.at) ||
                        (has_destination(other.object) && object_covers(exit, other.at));
        if (overlaps && (i < index || has_destination(other.object))) {
            return true;
        }
    }
    return false;
}

bool is_empty_way_in(const char *map_path, const MapFile *map, size_t index)
{
    const Object *exit = map->objects.items[index].object;
    return exit->traits.type == TYPE_EXIT && !has_destination(exit) && !is_out_of_play(map_path) &&
           !is_meant_otherwise(exit) && !shares_square(map, index);
}
