// A level may be in a pack as a Crossfire map, as TMX and as Tiled's JSON. The first of these is
// checked against the rest of the pack. Each other is proven too, and must agree with it.
#include "run/verify/inspection.h"

static bool leaves_map(const Member *member, Link link)
{
    return !text_equal(link.target, member->map_path);
}

// The first exit to another map that `one` has and `other` lacks, or NULL.
static const Link *find_extra_exit(const Member *one, const Member *other)
{
    for (size_t i = 0; i < one->map->links.count; i++) {
        const Link *link = &one->map->links.items[i];
        if (leaves_map(one, *link) && !has_link(other->map->links, *link)) {
            return link;
        }
    }
    return NULL;
}

static void check_exits(Inspection *inspection, const Member *copy, const Member *first)
{
    const Link *extra = find_extra_exit(copy, first);
    const Link *lacking = find_extra_exit(first, copy);
    Arena *arena = inspection->log->arena;
    if (extra) {
        fault_at_exit(inspection, copy, *extra, text_format(arena, "is not in %s", first->path));
    } else if (lacking) {
        fault_at_exit(inspection, copy, *lacking,
                      text_format(arena, "is missing, though %s has it", first->path));
    }
}

static void check_agreement(Inspection *inspection, const Member *copy, const Member *first)
{
    const MapRecord *own = copy->map;
    const MapRecord *other = first->map;
    // Without the game's data, there is no telling what its objects are.
    bool knows_objects = first->is_tiled || (inspection->has_same_game && !other->lacks_facts);
    const char *difference = NULL;
    if (own->width != other->width || own->height != other->height) {
        difference = "size is";
    } else if (!same_point(own->entry, other->entry)) {
        difference = "entry is";
    } else if (own->moves != other->moves) {
        difference = "moves are";
    } else if (knows_objects && own->walls != other->walls) {
        difference = "walls are";
    } else if (knows_objects && own->things != other->things) {
        difference = "doors, keys, chests or monsters are";
    } else if (knows_objects) {
        check_exits(inspection, copy, first);
    }
    if (difference) {
        fault_in(inspection, copy->path, "its %s not the same as in %s", difference, first->path);
    }
}

static void check_copy(Inspection *inspection, const IndexedLevel *level, Member *copy)
{
    const Member *first = find_map(inspection, level->path);
    const char *fault = fault_of_level(level, copy->map);
    copy->is_copy = true;
    if (fault) {
        fault_in(inspection, copy->path, "%s", fault);
    } else if (first && first->map->generated) {
        check_agreement(inspection, copy, first);
    }
    if (!fault && copy->map->doubt && first && !first->map->doubt) {
        Arena *arena = inspection->log->arena;
        PUSH(arena, inspection->unchecked,
             text_format(arena, "the proof of %s, which is in doubt: %s", copy->path,
                         copy->map->doubt));
    }
}

void check_copies(Inspection *inspection)
{
    Strings formats = inspection->map_formats;
    for (size_t i = 0; i < inspection->levels.count; i++) {
        const IndexedLevel *level = &inspection->levels.items[i];
        for (size_t format = 1; format < formats.count; format++) {
            Member *copy = find_map_in(inspection, formats.items[format], level->path);
            if (copy) {
                check_copy(inspection, level, copy);
            } else {
                fault_in(inspection, "levels.jsonl", "lists %s, which the pack lacks as %s",
                         level->path, formats.items[format]);
            }
        }
    }
}
