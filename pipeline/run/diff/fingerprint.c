#include "run/diff/fingerprint.h"

#include "core/random.h"

const char *const ASPECT_NAMES[ASPECTS] = {
    [ASPECT_WALLS] = "walls",       [ASPECT_DOORS] = "doors",
    [ASPECT_LINKS] = "links",       [ASPECT_COORDINATES] = "exit coordinates",
    [ASPECT_MONSTERS] = "monsters", [ASPECT_LOOT] = "loot",
    [ASPECT_LOOKS] = "looks",
};

static Aspect aspect_of(const Object *object)
{
    int type = object->traits.type;
    if (object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR)) {
        return ASPECT_MONSTERS;
    }
    if (type == TYPE_DOOR || type == TYPE_LOCKED_DOOR ||
        (object_has(object, TRAIT_ALIVE) && object_has(object, TRAIT_BLOCKS))) {
        return ASPECT_DOORS;
    }
    bool is_loot = type == TYPE_TREASURE || type == TYPE_SPECIAL_KEY || type == TYPE_RUNE ||
                   type == TYPE_TRAP || object->inventory.count;
    return is_loot ? ASPECT_LOOT : ASPECT_LOOKS;
}

static Seed with_point(Seed seed, Point point)
{
    return seed_with_number(seed_with_number(seed, (uint64_t)point.x), (uint64_t)point.y);
}

static Seed with_fields(Seed seed, const Object *object, bool is_exit)
{
    seed = seed_with_text(seed, slice_of(object->archetype->name));
    for (size_t i = 0; i < object->fields.count; i++) {
        Field field = object->fields.items[i];
        if (!is_exit || !(text_equal(field.key, "slaying") || text_equal(field.key, "hp") ||
                          text_equal(field.key, "sp"))) {
            seed = seed_with_text(seed_with_text(seed, slice_of(field.key)), slice_of(field.value));
        }
    }
    for (size_t i = 0; i < object->inventory.count; i++) {
        seed = with_fields(seed, object->inventory.items[i], false);
    }
    return seed;
}

// Sums, so that the order of the objects does not matter.
Fingerprint fingerprint_level(Arena *arena, const MapFile *map)
{
    Fingerprint print = {.text = hash_of(map->text)};
    bool *walled = NEW_ARRAY(arena, bool, map->width * map->height);
    print.of[ASPECT_WALLS] = with_point(0, (Point){map->width, map->height});
    print.of[ASPECT_LOOKS] = with_fields(0, map->header, false);
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed placed = map->objects.items[i];
        const Object *object = placed.object;
        Seed square = with_point(0, placed.at);
        Aspect aspect = aspect_of(object);
        print.is_guess = print.is_guess || object->archetype->unknown;
        print.of[aspect] += with_fields(square, object, is_map_exit(object));
        if (is_map_exit(object)) {
            Seed target =
                seed_with_text(0, slice_of(object->traits.slaying ? object->traits.slaying : ""));
            print.of[ASPECT_LINKS] += with_point(target, placed.at);
            print.of[ASPECT_COORDINATES] +=
                with_point(0, (Point){object->traits.hp, object->traits.sp});
        }
        bool is_wall = aspect == ASPECT_LOOKS && object_has(object, TRAIT_BLOCKS) &&
                       box_contains((Box){0, 0, map->width - 1, map->height - 1}, placed.at);
        if (is_wall && !walled[placed.at.y * map->width + placed.at.x]) {
            walled[placed.at.y * map->width + placed.at.x] = true;
            print.of[ASPECT_WALLS] += square;
        }
    }
    return print;
}
