// An entity: anything that stands on a level, in terms that hold for any game.
//
// A game's reader makes entities from its data, and its writer turns them into its files. The
// stages place them and ask for variants of them (recipe.h), but never change one.
#pragma once

#include "core/geometry.h"
#include "core/text.h"
#include "model/placement.h"
#include "model/tiling.h"

typedef enum {
    ROLE_FLOOR,
    ROLE_WALL,
    ROLE_DECOR,
    ROLE_SIGN,
    ROLE_ITEM,
    ROLE_EXIT,
    ROLE_DOOR,
    ROLE_CHEST,
    ROLE_KEY,
    ROLE_TRAP,
    ROLE_MONSTER,
    ROLE_LEVER,   // opens the gates on its wire
    ROLE_GATE,    // bars its square until then, and stays open
    ROLE_ONEWAY,  // a square that can be entered only by a step in its direction
    ROLE_TERRAIN, // water, lava or grass, which lies on the floor and may block
    ROLE_BRIDGE,
    ROLES,
} Role;

extern const char *const ROLE_NAMES[ROLES];

typedef enum {
    DIRECTION_NONE,
    DIRECTION_NORTH,
    DIRECTION_EAST,
    DIRECTION_SOUTH,
    DIRECTION_WEST,
    DIRECTION_COUNT,
} Direction;

extern const char *const DIRECTION_NAMES[DIRECTION_COUNT];

enum {
    // What it does to its square:
    ENTITY_BLOCKS = 1 << 0,
    ENTITY_BRIDGES = 1 << 1,   // lets a player over whatever else blocks the square
    ENTITY_COVERS = 1 << 2,    // hides what was put there before it
    ENTITY_INERT = 1 << 3,     // beside those three it does nothing, and it holds nothing
    ENTITY_GIVES_WAY = 1 << 4, // a player can fight, break or open it with no key
    ENTITY_ALIVE = 1 << 5,     // so nobody can arrive on it, even if it does not block
    ENTITY_MAT = 1 << 6,       // carries a player to a mat nearby, through walls
    // Things to carry:
    ENTITY_FIXED = 1 << 7,     // cannot be picked up
    ENTITY_VANISHES = 1 << 8,  // when its carrier dies
    ENTITY_SPILLS = 1 << 9,    // a chest or a heap that draws its loot several times
    ENTITY_STAND_IN = 1 << 10, // the game replaces it with a draw from its loot
    // Monsters:
    ENTITY_ROAMS = 1 << 11,
    ENTITY_SPAWNS = 1 << 12,
    ENTITY_CAN_CARRY = 1 << 13, // it stays until it is beaten, and then drops one key
    // Doors:
    ENTITY_LOCKED = 1 << 14,
    ENTITY_SOLE_WAY = 1 << 15, // a claim for the prover: this lock cannot be walked around
    ENTITY_SEAL = 1 << 16,     // a quest's lock, whose key is on another level
    ENTITY_HIDDEN = 1 << 17,   // disguised as a wall
    ENTITY_GATE = 1 << 18,     // worked by its wire
    ENTITY_WEAK_WALL = 1 << 19,
    // Exits:
    ENTITY_LEADS_AWAY = 1 << 20, // to its target
    ENTITY_FIRES = 1 << 21,      // when it is stepped on
    ENTITY_BOUNCES = 1 << 22,    // and also when a player arrives on it
    ENTITY_NO_RETURN = 1 << 23,  // nothing leads to it

    ENTITY_UNKNOWN = 1 << 24, // the game's data is not at hand, so its role is a guess

    ENTITY_KEEPS_KEY = 1 << 25, // of a locked door and of its key: the key is not used up
    ENTITY_LIES_FLAT =
        1 << 26, // a wall of an edited level that was drawn as deep water or the like
};

// A square that an entity covers beside its own.
typedef struct {
    Point offset;
    bool blocks;
} Part;

typedef LIST(Part) Parts;

typedef enum {
    TARGET_FIXED,
    // The game makes these maps when a player takes the exit:
    TARGET_NEXT_LEVEL, // of its own generator, which a baked level can stand in for
    TARGET_TEMPLATE,
    TARGET_GENERATED, // in any other way
} TargetKind;

typedef struct {
    const char *map; // a path, which may be relative; NULL for the exit's own map, or for none yet
    Point square;    // see arrival_square()
    TargetKind kind;
} Target;

// What the game adds to an entity's contents as it is played.
typedef struct {
    const char *list; // or NULL
    int rolls;
} Loot;

typedef struct {
    const char *key, *value;
    const TmxProperty *typed; // its type and members, or NULL for a plain string
} Field;

typedef LIST(Field) Fields;

typedef struct Entity Entity;
typedef LIST(const Entity *) Entities;

struct Entity {
    Role role;
    unsigned flags;
    Parts parts;
    const void *native; // the game's own form of it, for that game's writer and rules alone
    const char *kind;
    Slice family;               // what the pieces of one wall have in common
    const char *name, *message; // or NULL
    const char *look;           // the name of the game's image, or NULL
    const char *lock;           // the code that it is locked with or, as a key, opens; or NULL
    const char *wire;           // the name of what joins it to levers and gates, or NULL
    Direction direction;        // of a one-way square
    Target target;
    Entities contents;
    Loot loot;
    int quantity; // at least 1
    int level, hit_points;
    int64_t threat;
    int64_t excess_threat; // what the game counts beyond 32 bits, which `threat` leaves out
    Placement placement;   // a style's Entry has the one that counts

    const Tiling *tiling; // its tiles in a kit, or NULL
    uint32_t flips;       // for the top bits of its tile's gid
    int drawn_id;         // of the object that it was in a Tiled map, or 0
    Fields properties;    // the game's own, which the stages carry and never read
    const Entity *entry;  // the style's entry that it is, or is a variant of; or NULL
};

// An entity on a level.
typedef struct {
    const Entity *entity;
    Point at;
} Placed;

typedef LIST(Placed) PlacedList;

// The value of the last field with this key, or NULL.
const char *field_value(Fields fields, const char *key);
// Gives a oneway its direction. A kit's tile points north, and is turned to match.
void point_entity(Entity *entity, Direction direction);

// The squares that an entity covers lie in this box.
Box placed_box(Placed placed);

// A target of -1,-1 stands for its map's entry.
static inline Point arrival_square(Point target, Point entry)
{
    return target.x == -1 && target.y == -1 ? entry : target;
}

static inline Point direction_step(Direction direction)
{
    return (Point){(direction == DIRECTION_EAST) - (direction == DIRECTION_WEST),
                   (direction == DIRECTION_SOUTH) - (direction == DIRECTION_NORTH)};
}

static inline bool entity_has(const Entity *entity, unsigned any_of_flags)
{
    return (entity->flags & any_of_flags) != 0;
}

// A level with such an entity is a designed one, which docs/proof.md has other claims about.
static inline bool entity_shows_design(const Entity *entity)
{
    return entity->role == ROLE_GATE || entity->role == ROLE_ONEWAY ||
           (entity_has(entity, ENTITY_LOCKED) &&
            (entity->flags & (ENTITY_SOLE_WAY | ENTITY_KEEPS_KEY)) != ENTITY_SOLE_WAY);
}

static inline const char *entity_name(const Entity *entity)
{
    return entity->name ? entity->name : entity->kind;
}

static inline size_t entity_squares(const Entity *entity)
{
    return 1 + entity->parts.count;
}

// The entity's own square is part 0.
static inline Point part_square(Parts parts, Point at, size_t part)
{
    Point offset = part ? parts.items[part - 1].offset : (Point){0, 0};
    return (Point){at.x + offset.x, at.y + offset.y};
}

static inline Point placed_square(Placed placed, size_t part)
{
    return part_square(placed.entity->parts, placed.at, part);
}

static inline bool part_blocks(const Entity *entity, size_t part)
{
    return part ? entity->parts.items[part - 1].blocks : entity_has(entity, ENTITY_BLOCKS);
}
