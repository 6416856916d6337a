#include "kit/read_level.h"

#include "core/bounds.h"
#include "core/flood.h"
#include "core/numbers.h"
#include "kit/baked_map.h"
#include "kit/properties.h"
#include "kit/tilings.h"

#include <limits.h>

enum { RECENT_TILES = 127 };

void baked_place(BakedMap *baked, const Entity *entity, Point at, Source source)
{
    PUSH(baked->log->arena, baked->level->entities, (Placed){entity, at});
    PUSH(baked->log->arena, baked->lines, source.line);
}

uint32_t baked_gid(BakedMap *baked, TmxCell cell, Source source)
{
    uint32_t gid = kit_gid(baked->kit, cell);
    if (cell.tileset && !gid) {
        log_error(baked->log, source,
                  "the kit has no tile %d in a tileset named '%.*s'; draw with the kit's tilesets",
                  cell.id, QUOTED(slice_of(cell.tileset->name)));
    }
    return gid;
}

// A picture keeps the tilings of levels whose own memory is gone, so they are the kit's.
void baked_give_tile(BakedMap *baked, Entity *entity, uint32_t gid)
{
    Kit *kit = baked->kit;
    Arena *arena = kit->assets->log->arena;
    uint32_t tile = gid & ~TMX_FLIPS;
    kit->fixed_tilings =
        kit->fixed_tilings ? kit->fixed_tilings : NEW_ARRAY(arena, const Tiling *, kit->gid_limit);
    if (tile && !kit->fixed_tilings[tile]) {
        kit->fixed_tilings[tile] = fixed_tiling(arena, tile);
    }
    entity->tiling = kit->fixed_tilings[tile];
    entity->flips = gid & TMX_FLIPS;
}

bool baked_point(Log *log, TmxProperties properties, const char *name, Point *point)
{
    const TmxProperty *x = property_named(properties, text_format(log->arena, "%s_x", name));
    const TmxProperty *y = property_named(properties, text_format(log->arena, "%s_y", name));
    if (x && y) {
        point->x = property_number(log, x, INT_MIN / 2, INT_MAX / 2);
        point->y = property_number(log, y, INT_MIN / 2, INT_MAX / 2);
    }
    return x && y;
}

// ROLES for a layer that is none of the three whose every tile is of one role.
static Role role_of_layer(const BakedMap *baked, const TmxLayer *layer)
{
    static const struct {
        const char *name;
        Role role;
    } GROUNDS[] = {{"floor", ROLE_FLOOR}, {"terrain", ROLE_TERRAIN}, {"walls", ROLE_WALL}};
    for (size_t i = 0; i < COUNT_OF(GROUNDS); i++) {
        if (tmx_layer(baked->map->layers, GROUNDS[i].name) == layer) {
            return GROUNDS[i].role;
        }
    }
    return ROLES;
}

static Entity *plain_entity(Arena *arena, Role role)
{
    Entity entity = {
        .role = role, .flags = flags_of_role(role, false), .kind = ROLE_NAMES[role], .quantity = 1};
    entity.family = slice_of(entity.kind);
    return arena_copy(arena, &entity, sizeof entity);
}

// On any layer but the baker's own, these are only seen.
static bool is_scenery(const Entity *entity)
{
    return entity_has(entity, ENTITY_INERT) &&
           !(entity->role == ROLE_DECOR && entity_has(entity, ENTITY_BLOCKS));
}

// What a tile of the kit is on this layer, or NULL if it is art.
static const Entity *entity_of_tile(BakedMap *baked, const TmxLayer *layer, uint32_t gid)
{
    Arena *arena = baked->log->arena;
    const KitEntity *known = kit_entity_at(baked->kit, gid);
    Role role = role_of_layer(baked, layer);
    Entity *entity = NULL;
    if (known && entity_has(&known->entity, ENTITY_INERT) &&
        text_equal(layer->name, WALL_TILES_LAYER)) {
        return NULL; // `walls` has it too
    }
    if (role != ROLES && (!known || entity_has(&known->entity, ENTITY_INERT))) {
        entity = plain_entity(arena, role);
        if (known) {
            entity->kind = known->entity.kind;
            entity->family = known->entity.family;
            entity->properties = known->entity.properties;
            entity->flags |= known->role == KIT_TERRAIN ? ENTITY_LIES_FLAT : 0;
        }
        // The baker hides `walls` where other layers show them.
        entity->flags |= role == ROLE_WALL && !layer->opacity ? ENTITY_HIDDEN : 0;
    } else if (known && (!is_scenery(&known->entity) ||
                         (text_equal(layer->name, "decor") && known->role != KIT_WALL))) {
        entity = arena_copy(arena, &known->entity, sizeof *entity);
        entity->flags &= ~(unsigned)(ENTITY_BRIDGES | ENTITY_COVERS);
        entity->role = entity_has(entity, ENTITY_INERT) ? ROLE_DECOR : entity->role;
        entity->entry = NULL;
    } else {
        return NULL;
    }
    baked_give_tile(baked, entity, gid);
    return entity;
}

// Returns the layer's art, or NULL if it has none.
static const uint32_t *read_kit_tiles(BakedMap *baked, const TmxLayer *layer)
{
    const TmxMap *map = baked->map;
    struct {
        uint32_t drawn, gid;
        const Entity *entity;
    } recent[RECENT_TILES] = {{0}};
    uint32_t *art = NULL;
    for (int square = 0; square < map->width * map->height && !log_is_full(baked->log); square++) {
        uint32_t drawn = layer->gids[square];
        size_t slot = drawn % RECENT_TILES;
        if (drawn && recent[slot].drawn != drawn) {
            recent[slot].drawn = drawn;
            recent[slot].gid = baked_gid(baked, tmx_cell(map->tilesets, drawn), layer->source);
            recent[slot].entity = entity_of_tile(baked, layer, recent[slot].gid);
        }
        if (drawn && recent[slot].entity) {
            // A large tile stands on its bottom left square, as Tiled shows it.
            int above = placed_box((Placed){recent[slot].entity, {0, 0}}).bottom;
            baked_place(baked, recent[slot].entity,
                        (Point){square % map->width, square / map->width - above}, layer->source);
        } else if (drawn) {
            art = art ? art : NEW_ARRAY(baked->log->arena, uint32_t, map->width * map->height);
            art[square] = recent[slot].gid;
        }
    }
    return art;
}

static void read_walls(BakedMap *baked, const TmxLayer *walls)
{
    const Entity *wall = plain_entity(baked->log->arena, ROLE_WALL);
    const uint32_t *gid = walls->gids;
    for (Point at = {0, 0}; at.y < baked->map->height; at.y++) {
        for (at.x = 0; at.x < baked->map->width; at.x++) {
            if (*gid++) {
                baked_place(baked, wall, at, walls->source);
            }
        }
    }
}

static void read_layers_of_kit(BakedMap *baked, const TmxLayer *walls)
{
    const TmxLayers layers = baked->map->layers;
    TmxLayer *art = arena_copy(baked->log->arena, layers.items, layers.count * sizeof(TmxLayer));
    for (size_t i = 0; i < layers.count; i++) {
        art[i].gids = layers.items[i].gids ? read_kit_tiles(baked, &layers.items[i]) : NULL;
        if (layers.items[i].kind == TMX_IMAGE_LAYER) {
            log_warning(baked->log, layers.items[i].source,
                        "an image layer is left out of a level; make the image a tile of the kit");
        }
    }
    const TmxLayer *teams = baked_read_objects(baked);
    for (size_t i = 0; i < layers.count; i++) {
        art[i].objects = teams[i].objects;
        if (art[i].gids || art[i].objects.count) {
            PUSH(baked->log->arena, baked->art->layers, art[i]);
            baked->art->under_walls += &layers.items[i] < walls;
        }
    }
}

static bool read_header(BakedMap *baked)
{
    Log *log = baked->log;
    const TmxMap *map = baked->map;
    Scene *scene = &baked->level->scene;
    const TmxProperty *moves = property_named(map->properties, "moves");
    const TmxProperty *path = property_named(map->properties, "path");
    const char *choices[] = {"4", "8"};
    baked->path = path ? path->text : "";
    baked->has_roles = baked->kit || moves;
    baked->is_of_kit = baked->kit || property_switch(log, property_named(map->properties, "kit"));
    scene->rules =
        baked->kit
            ? baked->kit->assets->game->rules
            : plain_rules(moves && property_choice(log, moves, (Strings){choices, 2, 0}) == 0 ? 4
                                                                                              : 8);
    scene->has_back_door = property_switch(log, property_named(map->properties, "back_door"));
    Point goal;
    // A designer may have cut the map down.
    if (baked_point(log, map->properties, "goal", &goal) && scene_contains(scene, goal)) {
        scene->goal = arena_copy(log->arena, &goal, sizeof goal);
    }
    for (size_t i = 0; i < map->properties.count; i++) {
        const TmxProperty *own = &map->properties.items[i];
        PUSH(log->arena, baked->level->properties, (Field){own->name, own->text, own});
    }
    if (map->infinite) {
        return log_error(log, map->source,
                         "a level has a fixed size; clear Infinite in Map > Map Properties");
    }
    if (map->width > MAX_SIDE || map->height > MAX_SIDE) {
        return log_error(log, map->source, "the map is %dx%d, and the limit for a side is %d",
                         map->width, map->height, MAX_SIDE);
    }
    return baked_point(log, map->properties, "entry", &scene->entry) ||
           log_error(log, map->source,
                     "the map lacks the properties entry_x and entry_y, which give the square "
                     "where a player starts; add them in Map > Map Properties");
}

// Generator 1 does not say where its one hand-made room is. It must take in the exits that are no
// ways, and whatever floor no steps lead to.
static void guess_room(BakedMap *baked, const TmxLayer *walls)
{
    Arena *arena = baked->log->arena;
    Scene *scene = &baked->level->scene;
    Grid grid = grid_new(arena, scene->width, scene->height, CELL_FLOOR);
    for (int square = 0; square < scene->width * scene->height; square++) {
        grid_set(&grid, square % scene->width, square / scene->width,
                 walls->gids[square] ? CELL_WALL : CELL_FLOOR);
    }
    Points inside = baked->other_exits;
    const int *distances =
        grid_distances(arena, &grid, grid_square(&grid, scene->entry.x, scene->entry.y));
    for (int square = 0; square < grid.size; square++) {
        if (grid_is_floor(&grid, square) && distances[square] == UNREACHED) {
            PUSH(arena, inside, grid_point(&grid, square));
        }
    }
    if (inside.count) {
        Box room = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
        for (size_t i = 0; i < inside.count; i++) {
            room = box_including(room, inside.items[i]);
        }
        PUSH(arena, scene->hand_made, room);
    }
}

// From the rectangles of the layer `relief`, for pictures. NULL if it has none.
static const int *read_heights(Log *log, const TmxMap *map)
{
    const TmxLayer *layer = tmx_layer(map->layers, "relief");
    int *heights = NULL;
    int64_t unwritten = (int64_t)map->width * map->height; // the baker's rectangles never overlap
    for (size_t i = 0; layer && i < layer->objects.count && unwritten > 0; i++) {
        const TmxObject *patch = &layer->objects.items[i];
        const TmxProperty *height = property_named(patch->properties, "height_cm");
        if (!height || height->type != TMX_INT) {
            continue;
        }
        Point tile = {map->tile_width, map->tile_height};
        int left = clamp_int(patch->at.x / DECIMAL_UNIT / tile.x, 0, map->width);
        int right =
            clamp_int((patch->at.x + patch->width) / DECIMAL_UNIT / tile.x, left, map->width);
        int top = clamp_int(patch->at.y / DECIMAL_UNIT / tile.y, 0, map->height);
        int bottom =
            clamp_int((patch->at.y + patch->height) / DECIMAL_UNIT / tile.y, top, map->height);
        heights = heights ? heights : NEW_ARRAY(log->arena, int, map->width * map->height);
        for (int square = 0; square < (right - left) * (bottom - top); square++, unwritten--) {
            heights[(top + square / (right - left)) * map->width + left + square % (right - left)] =
                clamp_int(height->number, -HIGHEST_FLOOR, HIGHEST_FLOOR);
        }
    }
    return heights;
}

static const HandMap *read_level(Log *log, Kit *kit, const TmxMap *map)
{
    size_t errors = log->errors;
    HandMap *level = NEW(log->arena, HandMap);
    BakedMap baked = {
        .log = log, .map = map, .kit = kit, .level = level, .art = NEW(log->arena, Art)};
    level->file = map->source.file;
    level->scene = (Scene){
        .width = map->width, .height = map->height, .lists = &level->entities, .list_count = 1};
    const TmxLayer *walls = tmx_layer(map->layers, "walls");
    if (!walls || !walls->gids) {
        log_error(log, map->source,
                  "the map has no tile layer named 'walls', which says where nobody can walk");
        return NULL;
    }
    if (!read_header(&baked)) {
        return NULL;
    }
    if (kit) {
        *baked.art = (Art){.width = map->width,
                           .height = map->height,
                           .tile_width = map->tile_width,
                           .tile_height = map->tile_height};
        read_layers_of_kit(&baked, walls);
        level->scene.kit = &kit->tiles;
        if (baked.art->layers.count) {
            PUSH(log->arena, level->scene.art, (PlacedArt){baked.art, {0, 0}});
        }
    } else {
        read_walls(&baked, walls);
        baked_read_objects(&baked);
    }
    if (!baked.has_roles && scene_contains(&level->scene, level->scene.entry)) {
        guess_room(&baked, walls);
    }
    level->scene.heights = read_heights(log, map);
    level->lines = baked.lines.items;
    return log->errors == errors ? level : NULL;
}

typedef struct {
    File file;
    Kit *kit; // or NULL
} Sources;

// A designer's map may lie anywhere, so a file of the kit is known by how its path ends. NULL if
// it is none.
static const char *path_in_kit(const Kit *kit, const char *path)
{
    for (const char *end = path; kit && end; end = strchr(end, '/')) {
        end += *end == '/';
        if (strings_have(kit->paths, end)) {
            return end;
        }
    }
    return NULL;
}

static bool fetch(void *context, Arena *arena, const char *path, Slice *content)
{
    (void)arena;
    const Sources *sources = context;
    if (text_equal(path, path_name(sources->file.path))) {
        *content = sources->file.content;
        return true;
    }
    const char *found = path_in_kit(sources->kit, path);
    return found && kit_file(sources->kit, found, content);
}

static const char *follow_property(void *context, const TmxProperty *property)
{
    Kit *kit = ((const Sources *)context)->kit;
    const char *found =
        is_bakers_property(property->name) ? NULL : path_in_kit(kit, property->path);
    if (found) {
        kit_ship_file(kit, found);
    }
    return found;
}

static const TmxMap *parse(Log *log, Kit *kit, File file)
{
    const char *name = path_name(file.path);
    TmxReader reader = {.log = log,
                        .fetch = fetch,
                        .context = &(Sources){file, kit},
                        .folder = name > file.path ? path_folder(log->arena, file.path) : NULL,
                        .skip_images = true,
                        .stops_at_root = true,
                        .follow_property = follow_property};
    return tmx_read_map(&reader, name);
}

const HandMap *read_shipped_level(Log *log, File file)
{
    const TmxMap *map = parse(log, NULL, file);
    return map ? read_level(log, NULL, map) : NULL;
}

const HandMap *read_kit_level(Log *log, Kit *kit, File file)
{
    const TmxMap *map = parse(log, kit, file);
    if (map &&
        (map->tile_width != kit->tiles.tile_width || map->tile_height != kit->tiles.tile_height)) {
        log_error(log, map->source, "the map's squares are %dx%d pixels, but the kit's are %dx%d",
                  map->tile_width, map->tile_height, kit->tiles.tile_width, kit->tiles.tile_height);
        return NULL;
    }
    return map ? read_level(log, kit, map) : NULL;
}
