#include "stages/link/exit_rules.h"

#include "model/scene.h"

Link link_of(Arena *arena, const char *map_path, Placed exit)
{
    Target target = exit.entity->target;
    return (Link){exit.at,
                  target.map ? path_resolve(arena, map_path, target.map) : "",
                  target.square,
                  entity_has(exit.entity, ENTITY_NO_RETURN),
                  target.kind == TARGET_FIXED,
                  false};
}

Links links_among(Arena *arena, const char *map_path, PlacedList entities)
{
    Links links = {0};
    for (size_t i = 0; i < entities.count; i++) {
        if (entity_has(entities.items[i].entity, ENTITY_LEADS_AWAY)) {
            PUSH(arena, links, link_of(arena, map_path, entities.items[i]));
        }
    }
    return links;
}

const char *link_text(Arena *arena, Link link)
{
    return text_format(arena, "at %d,%d: the exit to %s %d,%d", link.at.x, link.at.y,
                       *link.target ? link.target : "nowhere", link.to.x, link.to.y);
}

const char *objection_to_exit(const LinkedLevel *from, Link link)
{
    if (link.is_one_way &&
        (!text_equal(link.target, from->path) || !same_point(link.to, from->entry))) {
        return "is one-way, so it must lead to the entry of its own level";
    }
    return !*link.target || !link.is_fixed ? "leads to no baked map" : NULL;
}

const char *objection_to_entering(const LinkedLevel *level, const char *from_path, Link link)
{
    Point arrival = arrival_square(link.to, level->entry);
    bool is_proven = same_point(arrival, level->entry);
    bool leads_back = text_equal(level->path, from_path); // the player never left
    for (size_t i = 0; i < level->links.count; i++) {
        const Link *other = &level->links.items[i];
        if (same_point(other->at, arrival)) {
            is_proven = is_proven || !other->is_one_way;
            leads_back = leads_back || text_equal(other->target, from_path);
        }
    }
    if (!is_proven) {
        return "does not arrive on the entry or an exit of that level";
    }
    return leads_back || link.is_one_way ? NULL : "does not arrive on an exit that leads back";
}

const char *objection_to_leaving(Assets *assets, Link link)
{
    return assets->reader->world->arrival(assets, link.target, link.to) == ARRIVAL_BLOCKED
               ? NOBODY_CAN_STAND
               : NULL;
}

const char *objection_to_room_exit(Assets *assets, Placed placed)
{
    if (!entity_has(placed.entity, ENTITY_LEADS_AWAY)) {
        return NULL;
    }
    Arena *arena = assets->log->arena;
    Link link = link_of(arena, "/", placed);
    // No level is at this path: a room cannot know which one it will be in.
    const char *objection = objection_to_exit(&(LinkedLevel){.path = ""}, link);
    objection = objection ? objection : objection_to_leaving(assets, link);
    return objection ? text_format(arena, "%s %s", link_text(arena, link), objection) : NULL;
}
