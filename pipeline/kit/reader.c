#include "kit/reader.h"

#include "core/numbers.h"
#include "kit/read_level.h"
#include "kit/styles.h"

enum { LEAST_THREAT = 20, THREAT_PER_DIFFICULTY = 5 };

static int64_t threat_for(int difficulty)
{
    return LEAST_THREAT + (int64_t)THREAT_PER_DIFFICULTY * difficulty;
}

static const Entity *make(Arena *arena, const Recipe *recipe)
{
    Entity *entity = arena_copy(arena, recipe->base, sizeof *entity);
    entity->flags |= recipe->flags;
    entity->name = recipe->name ? recipe->name : entity->name;
    entity->message = recipe->message ? recipe->message : entity->message;
    entity->lock = recipe->lock ? recipe->lock : entity->lock;
    entity->wire = recipe->wire ? recipe->wire : entity->wire;
    if (recipe->wire_set && entity->wire) {
        // No name in a flow has this sign.
        entity->wire = text_format(arena, "%s@%d", entity->wire, recipe->wire_set);
    }
    if (recipe->direction) {
        point_entity(entity, recipe->direction);
    }
    entity->target = recipe->target ? *recipe->target : entity->target;
    entity->level = recipe->level ? recipe->level : entity->level;
    entity->threat = recipe->threat ? recipe->threat : entity->threat;
    if (recipe->disguise) {
        entity->tiling = recipe->disguise->tiling;
        entity->flags |= entity->role == ROLE_DOOR ? ENTITY_HIDDEN : ENTITY_FIXED;
    }
    entity->contents.capacity = entity->contents.count; // the base's list must stay as it is
    for (size_t i = 0; i < recipe->contents.count; i++) {
        PUSH(arena, entity->contents, recipe->contents.items[i]);
    }
    return entity;
}

static Fields describe(const Level *level)
{
    Fields fields = {0};
    PUSH(level->arena, fields, (Field){.key = "name", .value = level_title(level)});
    return fields;
}

static const Entity *first_of(const Kit *kit, KitRole role)
{
    return kit->by_role[role].count ? &kit->by_role[role].items[0]->entity : NULL;
}

// The entity with this Class, if it is decor or wall of one square that blocks as it should.
static const Entity *prop_named(const Kit *kit, const char *name, bool blocks)
{
    const KitEntity *own = table_get(&kit->by_name, slice_of(name));
    bool serves = own && (own->role == KIT_DECOR || own->role == KIT_WALL) &&
                  !own->entity.parts.count && entity_has(&own->entity, ENTITY_BLOCKS) == blocks;
    return serves ? &own->entity : NULL;
}

static Props find_props(const Kit *kit)
{
    return (Props){
        .sign = first_of(kit, KIT_SIGN),
        .key = first_of(kit, KIT_KEY),
        .fountain = prop_named(kit, "fountain", false),
        .horizontal_lock = first_of(kit, KIT_LOCKED_DOOR),
        .vertical_lock = first_of(kit, KIT_LOCKED_DOOR),
        .horizontal_door = first_of(kit, KIT_DOOR),
        .vertical_door = first_of(kit, KIT_DOOR),
        .lever = first_of(kit, KIT_LEVER),
        .gate = first_of(kit, KIT_GATE),
        .oneway = first_of(kit, KIT_ONEWAY),
        .steps = prop_named(kit, "steps", false),
        .cliff = prop_named(kit, "cliff", true),
    };
}

static bool open_kit(Assets *assets)
{
    Kit *kit = assets->data = NEW(assets->log->arena, Kit);
    kit->assets = assets;
    if (!kit_read_files(kit) || !kit_make_entities(kit)) {
        return false;
    }
    Game game = {.rules = plain_rules(4),
                 .props = find_props(kit),
                 .kit = &kit->tiles,
                 .threat_for = threat_for,
                 .make = make,
                 .describe = describe};
    assets->game = arena_copy(assets->log->arena, &game, sizeof game);
    return true;
}

// Its walls are fitted to each other as they are drawn, so one piece serves for all.
static const Entity **wall_pieces(Assets *assets, const Candidate *candidate, const Entity *wall)
{
    (void)candidate;
    const Entity **pieces = NEW_ARRAY(assets->log->arena, const Entity *, WALL_PIECES);
    for (int i = 0; i < WALL_PIECES; i++) {
        pieces[i] = wall;
    }
    // A bridge's tile runs from south to north, and is turned like a one-way square's.
    if (wall->role == ROLE_BRIDGE) {
        Entity *turned = arena_copy(assets->log->arena, wall, sizeof *wall);
        point_entity(turned, DIRECTION_EAST);
        turned->direction = DIRECTION_NONE;
        pieces[1 << WEST | 1 << EAST] = turned;
    }
    return pieces;
}

static const Entity *entity_named(Assets *assets, Source source, const char *kind)
{
    const KitEntity *found = kit_entity_named(kit_of(assets), source, slice_of(kind));
    return found ? &found->entity : NULL;
}

static Fitted fit_exit(Arena *arena, const Entity *exit)
{
    (void)arena;
    return (Fitted){exit->role == ROLE_EXIT ? exit : NULL,
                    .objection = "its role is neither stairs_up nor stairs_down"};
}

// Every room's map was read when the kit was opened, since it may bring a tileset.
static const HandMap *read_room(Assets *assets, const char *file, Slice text, Message *objection)
{
    (void)text;
    (void)objection;
    const KitRoom *room = kit_of(assets)->rooms.items;
    while (!text_equal(room->map->source.file, file)) {
        room++;
    }
    return kit_room(kit_of(assets), room->map);
}

static const HandMap *read_level(Assets *assets, const char *file, Slice text)
{
    return read_kit_level(assets->log, kit_of(assets), (File){file, text});
}

// The maps that a chain leads to are the engine's business, so they are neither read nor patched.
static Junction *join_origin(Assets *assets, const Setting *origin_map, const Point *square)
{
    Junction junction = {square ? *square : (Point){-1, -1}, .source = origin_map->source};
    return arena_copy(assets->log->arena, &junction, sizeof junction);
}

static Junction *join_final(Assets *assets, const Setting *final_map, bool way_back)
{
    (void)way_back;
    return join_origin(assets, final_map, NULL);
}

static const char *objection_to_root(const char *map_root)
{
    (void)map_root;
    return NULL;
}

static bool find_entrance(Assets *assets, const Setting *origin_map, Point square,
                          Entrance *entrance)
{
    (void)square;
    (void)entrance;
    log_warning(assets->log, origin_map->source,
                "inherit is ignored: a kit's origin map is not read");
    return false;
}

static Arrival arrival(Assets *assets, const char *path, Point square)
{
    (void)assets;
    (void)path;
    (void)square;
    return ARRIVAL_UNKNOWN;
}

static const World KIT_WORLD = {
    .objection_to_root = objection_to_root,
    .join_origin = join_origin,
    .join_final = join_final,
    .find_entrance = find_entrance,
    .arrival = arrival,
};

const Reader KIT_READER = {
    .open = open_kit,
    .stock = stock_kit_styles,
    .usual_format = "tmx",
    .map_noun = "a room in the kit's rooms/",
    .typed_entry = kit_typed_entry,
    .fit = fit_kit_entity,
    .wall_pieces = wall_pieces,
    .entity_named = entity_named,
    .fit_exit = fit_exit,
    .read_room = read_room,
    .read_level = read_level,
    .world = &KIT_WORLD,
};
