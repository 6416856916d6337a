#include "stages/stock/locks.h"

#include "stages/style/style.h"

#include <inttypes.h>

Lock make_named_lock(Locksmith *smith, const char *noun)
{
    Arena *arena = smith->level->arena;
    uint64_t code = random_next(&smith->random);
    const char *key_name = text_format(arena, "%s of %s", noun, level_title(smith->level));
    return (Lock){text_format(arena, "%016" PRIx64, code), key_name,
                  text_format(arena, "It opens with the %s.\n", key_name)};
}

Lock make_lock(Locksmith *smith)
{
    // So that a player can tell the keys of one level apart.
    static const char *const KEYS_OF_METAL[] = {"iron key",   "brass key",  "silver key",
                                                "copper key", "bronze key", "pewter key"};
    return make_named_lock(smith,
                           KEYS_OF_METAL[(size_t)smith->locks_made++ % COUNT_OF(KEYS_OF_METAL)]);
}

const Entity *make_key(const Level *level, Lock lock)
{
    return level_make(level, (Recipe){level->plan->game->props.key, ROLE_KEY, .name = lock.key_name,
                                      .lock = lock.code});
}

Recipe locked_door(const Level *level, Lock lock, bool in_horizontal_wall)
{
    const Props *props = &level->plan->game->props;
    return (Recipe){in_horizontal_wall ? props->horizontal_lock : props->vertical_lock, ROLE_DOOR,
                    ENTITY_SOLE_WAY, .message = lock.message, .lock = lock.code};
}

Recipe key_carrier(const Level *level, const Entity *monster, const Entity *key)
{
    Recipe carrier = {.base = monster, .role = ROLE_MONSTER};
    PUSH(level->arena, carrier.contents, key);
    return carrier;
}

// To one on a square that is `inside`, or with NULL to one outside every vault.
static bool give_to_monster(Locksmith *smith, const Entity *key, const bool *inside)
{
    Level *level = smith->level;
    PlacedList *monsters = &level->layers[LAYER_MONSTER];
    uint8_t *can_carry = arena_alloc_raw(level->arena, monsters->count);
    for (size_t i = 0; i < monsters->count; i++) {
        Placed monster = monsters->items[i];
        int square = grid_square(&level->grid, monster.at.x, monster.at.y);
        bool is_there = inside ? inside[square] : level_is_free(level, square, MARK_VAULT);
        bool is_fit = entity_has(monster.entity, ENTITY_CAN_CARRY);
        can_carry[i] = is_there & is_fit;
    }
    Squares carriers = squares_flagged(level->arena, can_carry, (int)monsters->count);
    if (!carriers.count) {
        return false;
    }
    Placed *carrier = &monsters->items[squares_take(&carriers, &smith->random)];
    carrier->entity = level_make(level, key_carrier(level, carrier->entity, key));
    return true;
}

static void drop_key(Locksmith *smith, const Entity *key, Squares region)
{
    Level *level = smith->level;
    Squares vacant = {0};
    Squares usable = {0};
    for (size_t i = 0; i < region.count; i++) {
        int square = region.items[i];
        if (level_is_free(level, square, MARK_TAKEN)) {
            PUSH(level->arena, vacant, square);
        } else if (grid_is_floor(&level->grid, square) && !level_is_port(level, square)) {
            PUSH(level->arena, usable, square);
        }
    }
    int square = squares_take(vacant.count ? &vacant : &usable, &smith->random);
    level->marks[square] |= MARK_TAKEN;
    level_place(level, LAYER_KEY, key, square);
}

void hide_key_outside(Locksmith *smith, Lock lock)
{
    const Entity *key = make_key(smith->level, lock);
    if (!give_to_monster(smith, key, NULL)) {
        drop_key(smith, key, level_free_squares(smith->level, MARK_VAULT));
    }
}

static void hide_key_inside(Locksmith *smith, Lock lock, const Hoard *hoard)
{
    Level *level = smith->level;
    const Entity *key = make_key(level, lock);
    bool *inside = NEW_ARRAY(level->arena, bool, level->grid.size);
    for (size_t i = 0; i < hoard->inside.count; i++) {
        inside[hoard->inside.items[i]] = true;
    }
    if (!give_to_monster(smith, key, inside)) {
        drop_key(smith, key, hoard->inside);
    }
}

static const Entity *vault_door(const Level *level, int square, const Lock *lock)
{
    const Props *props = &level->plan->game->props;
    bool horizontal = is_in_horizontal_wall(&level->grid, square);
    Recipe door = {.base = horizontal ? props->horizontal_door : props->vertical_door,
                   .role = ROLE_DOOR};
    if (lock) {
        door = locked_door(level, *lock, horizontal);
    }
    if (level->plan->treasure_options & TREASURE_HIDDEN) {
        door.disguise = wall_piece(level, square);
    }
    return level_make(level, door);
}

void guard_vault(Locksmith *smith, const Hoard *hoard)
{
    Level *level = smith->level;
    bool locked = level->plan->treasure_options & TREASURE_DOORED;
    Lock lock = {0};
    if (locked) {
        lock = make_lock(smith);
        hide_key_outside(smith, lock);
        hide_key_inside(smith, lock, hoard);
    }
    for (size_t i = 0; i < hoard->doorway.count; i++) {
        int square = hoard->doorway.items[i];
        level_place(level, LAYER_DOOR, vault_door(level, square, locked ? &lock : NULL), square);
    }
}
