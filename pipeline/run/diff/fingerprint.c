#include "run/diff/fingerprint.h"

const char *const ASPECT_NAMES[ASPECTS] = {
    [ASPECT_WALLS] = "walls",       [ASPECT_DOORS] = "doors",
    [ASPECT_LINKS] = "links",       [ASPECT_COORDINATES] = "exit coordinates",
    [ASPECT_MONSTERS] = "monsters", [ASPECT_LOOT] = "loot",
    [ASPECT_LOOKS] = "looks",
};

static Aspect aspect_of(const Entity *entity)
{
    Role role = entity->role;
    if (role == ROLE_MONSTER) {
        return ASPECT_MONSTERS;
    }
    if (role == ROLE_DOOR) {
        return ASPECT_DOORS;
    }
    bool is_loot = role == ROLE_CHEST || role == ROLE_KEY || role == ROLE_TRAP ||
                   entity_has(entity, ENTITY_SPILLS) || entity->contents.count;
    return is_loot ? ASPECT_LOOT : ASPECT_LOOKS;
}

static Seed with_point(Seed seed, Point point)
{
    return seed_with_number(seed_with_number(seed, (uint64_t)point.x), (uint64_t)point.y);
}

static Seed with_text(Seed seed, const char *text)
{
    return seed_with_text(seed, slice_of(text ? text : ""));
}

static Seed with_fields(Seed seed, Fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        seed = with_text(with_text(seed, fields.items[i].key), fields.items[i].value);
    }
    return seed;
}

// All but its own target, which is an aspect by itself.
static Seed with_entity(Seed seed, const Entity *entity)
{
    seed = with_fields(with_text(seed, entity->kind), entity->properties);
    for (size_t i = 0; i < entity->contents.count; i++) {
        const Entity *item = entity->contents.items[i];
        seed =
            with_entity(with_point(with_text(seed, item->target.map), item->target.square), item);
    }
    return seed;
}

// The aspects are sums, so that the order of the entities does not matter to them.
static void add_entity(Fingerprint *print, const Scene *scene, Placed placed, bool *walled)
{
    const Entity *entity = placed.entity;
    Seed square = with_point(0, placed.at);
    Seed own = with_entity(square, entity);
    if (entity->tiling) {
        own = seed_with_number(
            own,
            tiling_gid(entity->tiling, SOLID_SHAPE, scene->tile_seed, placed.at) ^ entity->flips);
    }
    Aspect aspect = aspect_of(entity);
    print->is_guess = print->is_guess || entity_has(entity, ENTITY_UNKNOWN);
    print->of[aspect] += own;
    print->whole = with_point(with_text(seed_with_number(print->whole, own), entity->target.map),
                              entity->target.square);
    if (entity_has(entity, ENTITY_LEADS_AWAY)) {
        print->of[ASPECT_LINKS] += with_point(with_text(0, entity->target.map), placed.at);
        print->of[ASPECT_COORDINATES] += with_point(0, entity->target.square);
    }
    if (aspect == ASPECT_LOOKS && entity_has(entity, ENTITY_BLOCKS) &&
        scene_contains(scene, placed.at)) {
        bool *is_walled = &walled[placed.at.y * scene->width + placed.at.x];
        print->of[ASPECT_WALLS] += *is_walled ? 0 : square;
        *is_walled = true;
    }
}

static Seed with_object(Seed seed, const TmxObject *object)
{
    seed = seed_with_number(seed_with_number(seed, (uint64_t)object->at.x), (uint64_t)object->at.y);
    seed = with_text(with_text(seed, object->name), object->class_name);
    for (size_t i = 0; i < object->properties.count; i++) {
        seed = with_text(with_text(seed, object->properties.items[i].name),
                         object->properties.items[i].text);
    }
    return seed;
}

static Seed with_art(Seed seed, const Art *art)
{
    for (const TmxLayer *layer = art->layers.items; layer != LIST_END(art->layers); layer++) {
        seed = with_text(seed, layer->name);
        for (int square = 0; layer->gids && square < art->width * art->height; square++) {
            seed = seed_with_number(seed, layer->gids[square]);
        }
        for (size_t i = 0; i < layer->objects.count; i++) {
            seed = with_object(seed, &layer->objects.items[i]);
        }
    }
    return seed;
}

Fingerprint fingerprint_level(Arena *arena, const Scene *scene, Fields properties)
{
    Fingerprint print = {.whole = with_fields(0, properties)};
    for (size_t i = 0; i < scene->art.count; i++) {
        print.whole = with_art(print.whole, scene->art.items[i].art);
    }
    bool *walled = NEW_ARRAY(arena, bool, scene->width * scene->height);
    print.of[ASPECT_WALLS] = with_point(0, (Point){scene->width, scene->height});
    print.of[ASPECT_LOOKS] = print.whole;
    for (size_t list = 0; list < scene->list_count; list++) {
        for (size_t i = 0; i < scene->lists[list].count; i++) {
            add_entity(&print, scene, scene->lists[list].items[i], walled);
        }
    }
    return print;
}
