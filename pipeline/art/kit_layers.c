#include "art/kit_layers.h"

// The three grids of a tile map.
typedef enum { FLOORS, TERRAINS, WALLS, GRIDS } GridKind;

static const char *const GRID_NAMES[GRIDS] = {"floor", "terrain", "walls"};

// In the order of a shape's bits.
static const Point STEPS[TMX_PLACES] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                        {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

// Stands for every wall, since walls of any material join.
static const Tiling ANY_WALL;

typedef struct {
    Arena *arena;
    const Scene *scene;
    const TileMap *tiles;
    // By square, with a frame round the map: squares join where these are equal. Each grid has one.
    const Tiling **materials[GRIDS];
    int stride;
    TmxLayers layers;
    LIST(uint32_t *) squares; // of each layer, to write to
} Painter;

static const Entity *entity_on(const Painter *painter, GridKind grid, Point at)
{
    const TileMap *tiles = painter->tiles;
    const Entity **const grids[GRIDS] = {tiles->floors, tiles->terrains, tiles->walls};
    return grids[grid] && tile_map_contains(tiles, at) ? grids[grid][tile_map_square(tiles, at)]
                                                       : NULL;
}

static const Tiling **material_at(const Painter *painter, GridKind grid, Point at)
{
    return &painter->materials[grid][(at.y + 1) * painter->stride + at.x + 1];
}

static bool is_hidden_door(const Thing *thing)
{
    return thing->role == ROLE_DOOR && entity_has(thing->placed.entity, ENTITY_HIDDEN);
}

static int clamped(int position, int length)
{
    return position < 0 ? 0 : position < length ? position : length - 1;
}

// Outside the map lies wall, and whatever floor or terrain is at the edge.
static const Tiling *find_material(const Painter *painter, GridKind grid, Point at)
{
    const TileMap *tiles = painter->tiles;
    if (grid == WALLS) {
        const Entity *wall = entity_on(painter, WALLS, at);
        return !tile_map_contains(tiles, at) || (wall && wall->role == ROLE_WALL) ? &ANY_WALL
                                                                                  : NULL;
    }
    const Entity *ground = entity_on(
        painter, grid, (Point){clamped(at.x, tiles->width), clamped(at.y, tiles->height)});
    return ground ? ground->tiling : NULL;
}

static void find_materials(Painter *painter, GridKind grid)
{
    const TileMap *tiles = painter->tiles;
    painter->materials[grid] =
        NEW_ARRAY(painter->arena, const Tiling *, painter->stride *(tiles->height + 2));
    for (Point at = {-1, -1}; at.y <= tiles->height; at.y++) {
        for (at.x = -1; at.x <= tiles->width; at.x++) {
            *material_at(painter, grid, at) = find_material(painter, grid, at);
        }
    }
    for (size_t i = 0; grid == WALLS && i < tiles->things.count; i++) {
        if (is_hidden_door(&tiles->things.items[i])) {
            *material_at(painter, WALLS, tiles->things.items[i].placed.at) = &ANY_WALL;
        }
    }
}

// Most floors are plain, and never ask.
static const Tiling *const *materials_round(Painter *painter, GridKind grid, Point at)
{
    if (!painter->materials[grid]) {
        find_materials(painter, grid);
    }
    return material_at(painter, grid, at);
}

static GridKind grid_of(const Entity *entity)
{
    return entity->role == ROLE_FLOOR ? FLOORS : entity->role == ROLE_TERRAIN ? TERRAINS : WALLS;
}

static unsigned joined_shape(Painter *painter, const Entity *entity, Point at)
{
    GridKind grid = grid_of(entity);
    const Tiling *const *here = materials_round(painter, grid, at);
    const Tiling *own = grid == WALLS ? &ANY_WALL : entity->tiling;
    unsigned shape = 0;
    for (int place = 0; place < TMX_PLACES; place++) {
        Point step = STEPS[place];
        shape |= (unsigned)(here[step.y * painter->stride + step.x] == own) << place;
    }
    return shape;
}

static bool has_corners(const Entity *entity)
{
    return entity && entity->tiling && entity->tiling->kind == TILING_CORNERS;
}

// The one tile that stands for the entity on this square, or 0.
static uint32_t gid_on(Painter *painter, const Entity *entity, Point at)
{
    if (!entity || !entity->tiling) {
        return 0;
    }
    unsigned shape =
        entity->tiling->kind == TILING_JOINED ? joined_shape(painter, entity, at) : SOLID_SHAPE;
    return tiling_gid(entity->tiling, shape, painter->scene->tile_seed, at) ^ entity->flips;
}

// Puts an empty layer on top, and returns its squares.
static uint32_t *add_layer(Painter *painter, TmxLayer layer)
{
    uint32_t *gids =
        NEW_ARRAY(painter->arena, uint32_t, painter->tiles->width * painter->tiles->height);
    layer.gids = gids;
    PUSH(painter->arena, painter->layers, layer);
    PUSH(painter->arena, painter->squares, gids);
    return gids;
}

static uint32_t *add_named_layer(Painter *painter, const char *name)
{
    return add_layer(painter, tmx_new_layer(TMX_TILE_LAYER, name));
}

// The tile whose middle is at the top left corner of this square.
static uint32_t corner_gid(Painter *painter, const Entity *entity, Point at)
{
    static const struct {
        Point square;
        int place;
    } MEETING[] = {{{-1, -1}, TMX_TOP_LEFT},
                   {{0, -1}, TMX_TOP_RIGHT},
                   {{0, 0}, TMX_BOTTOM_RIGHT},
                   {{-1, 0}, TMX_BOTTOM_LEFT}};
    GridKind grid = grid_of(entity);
    const Tiling *const *here = materials_round(painter, grid, at);
    unsigned shape = 0;
    bool is_there = false;
    for (size_t i = 0; i < COUNT_OF(MEETING); i++) {
        Point step = MEETING[i].square;
        const Entity *other = entity_on(painter, grid, (Point){at.x + step.x, at.y + step.y});
        const Tiling *material = here[step.y * painter->stride + step.x];
        // A wall with no entity is a hidden door, or lies outside the map.
        is_there = is_there || (other ? other->tiling == entity->tiling : material == &ANY_WALL);
        shape |= (unsigned)(material == (grid == WALLS ? &ANY_WALL : entity->tiling))
                 << MEETING[i].place;
    }
    return is_there ? tiling_gid(entity->tiling, shape, painter->scene->tile_seed, at) : 0;
}

static void add_corner_layer(Painter *painter, const Entity *entity)
{
    const KitTiles *kit = painter->scene->kit;
    TmxLayer layer =
        tmx_new_layer(TMX_TILE_LAYER, text_format(painter->arena, "%s corners", entity->kind));
    layer.offset =
        (TmxPoint){-kit->tile_width * DECIMAL_UNIT / 2, -kit->tile_height * DECIMAL_UNIT / 2};
    uint32_t *gid = add_layer(painter, layer);
    for (Point at = {0, 0}; at.y < painter->tiles->height; at.y++) {
        for (at.x = 0; at.x < painter->tiles->width; at.x++) {
            *gid++ = corner_gid(painter, entity, at);
        }
    }
}

// One for each corner set on the grid.
static void add_corner_layers(Painter *painter, GridKind grid, const Entity **entities)
{
    Entities done = {0};
    for (int square = 0; square < painter->tiles->width * painter->tiles->height; square++) {
        const Entity *entity = entities[square];
        bool is_new = has_corners(entity) && grid_of(entity) == grid;
        for (size_t i = 0; is_new && i < done.count; i++) {
            is_new = done.items[i]->tiling != entity->tiling;
        }
        if (is_new) {
            PUSH(painter->arena, done, entity);
            add_corner_layer(painter, entity);
        }
    }
}

// Whether the entity is seen on another layer or as an object, and not as a tile on this square.
// A shifted layer ends half a square short of the right and bottom edges, which a tile fills.
static bool is_drawn_elsewhere(const Painter *painter, const Entity *entity, Point at)
{
    if (has_corners(entity)) {
        return entity->role != ROLE_FLOOR &&
               (entity->role != ROLE_WALL ||
                (at.x + 1 < painter->tiles->width && at.y + 1 < painter->tiles->height));
    }
    return entity && (entity_squares(entity) > 1 ||
                      (entity->role == ROLE_WALL && entity_has(entity, ENTITY_HIDDEN)));
}

// Returns whether some of the grid's entities are drawn elsewhere, and leaves those out if asked.
static bool add_grid_layer(Painter *painter, const char *name, const Entity **entities,
                           bool wants_all)
{
    uint32_t *gid = add_named_layer(painter, name);
    bool has_others = false;
    for (Point at = {0, 0}; at.y < painter->tiles->height; at.y++) {
        for (at.x = 0; at.x < painter->tiles->width; at.x++, entities++) {
            bool is_other = is_drawn_elsewhere(painter, *entities, at);
            has_others = has_others || is_other;
            *gid++ = is_other && !wants_all ? 0 : gid_on(painter, *entities, at);
        }
    }
    return has_others;
}

static void drop_layer_if_empty(Painter *painter)
{
    const uint32_t *gids = painter->layers.items[painter->layers.count - 1].gids;
    int size = painter->tiles->width * painter->tiles->height;
    int square = 0;
    while (square < size && !gids[square]) {
        square++;
    }
    painter->squares.count = painter->layers.count -= square == size;
}

static void add_ground(Painter *painter, GridKind grid, const Entity **entities)
{
    if (entities) {
        add_grid_layer(painter, GRID_NAMES[grid], entities, false);
        add_corner_layers(painter, grid, entities);
    }
}

// `walls` has a tile on every barred square. Where that would show, another layer is seen instead.
static void add_walls(Painter *painter)
{
    const Entity **walls = painter->tiles->walls;
    if (add_grid_layer(painter, GRID_NAMES[WALLS], walls, true)) {
        painter->layers.items[painter->layers.count - 1].opacity = 0;
        add_grid_layer(painter, WALL_TILES_LAYER, walls, false);
        drop_layer_if_empty(painter);
        add_corner_layers(painter, WALLS, walls);
    }
}

static bool look_alike(const TmxLayer *a, const TmxLayer *b)
{
    return a->visible == b->visible && a->opacity == b->opacity && a->tint == b->tint &&
           a->offset.x == b->offset.x && a->offset.y == b->offset.y;
}

static bool is_bakers(const Painter *painter, const char *name, size_t first_of_art)
{
    static const char *const RESERVED[] = {"decor",  "walls",   "props", "exits",    "doors",
                                           "chests", "keys",    "traps", "monsters", "rooms",
                                           "relief", "terrain", NULL};
    // An edited level brings its own, above the walls.
    bool may_come = text_equal(name, WALL_TILES_LAYER) && !tmx_layer(painter->layers, "walls");
    return may_come || strings_have(strings_until_null(painter->arena, RESERVED), name) ||
           tmx_layer((TmxLayers){painter->layers.items, first_of_art, 0}, name);
}

// The squares of the layer that takes this one's tiles. Rooms share those from `first` on.
static uint32_t *art_layer(Painter *painter, TmxLayer like, size_t first)
{
    TmxLayer *same = tmx_layer(painter->layers, like.name);
    if (is_bakers(painter, like.name, first) || (same && !look_alike(same, &like))) {
        like.name = text_format(painter->arena, "%s art", like.name);
        return art_layer(painter, like, first);
    }
    return same ? painter->squares.items[same - painter->layers.items] : add_layer(painter, like);
}

static void paste_art(Painter *painter, PlacedArt placed, const TmxLayer *layer, size_t first)
{
    uint32_t *gids = art_layer(painter, *layer, first);
    const uint32_t *gid = layer->gids;
    for (int y = 0; y < placed.art->height; y++) {
        for (int x = 0; x < placed.art->width; x++, gid++) {
            Point at = {placed.at.x + x, placed.at.y + y};
            if (*gid && tile_map_contains(painter->tiles, at)) {
                gids[tile_map_square(painter->tiles, at)] = *gid;
            }
        }
    }
}

static void add_art(Painter *painter, bool under_walls)
{
    const size_t first = painter->layers.count;
    for (size_t i = 0; i < painter->scene->art.count; i++) {
        PlacedArt placed = painter->scene->art.items[i];
        for (size_t n = 0; n < placed.art->layers.count; n++) {
            const TmxLayer *layer = &placed.art->layers.items[n];
            if (layer->kind == TMX_TILE_LAYER && (n < placed.art->under_walls) == under_walls) {
                paste_art(painter, placed, layer, first);
            }
        }
    }
}

// Whether the tile's Class and properties are all that there is to say of the entity.
static bool tile_says_all(const Entity *entity, TmxCell cell)
{
    const TmxTile *tile = cell.tileset ? tmx_tile(cell.tileset, cell.id) : NULL;
    bool is_same = tile && text_equal(tile->class_name, entity->kind) && !entity->contents.count &&
                   text_equal(entity_name(entity), entity->kind);
    for (size_t i = 0; is_same && i < entity->properties.count; i++) {
        const Field *field = &entity->properties.items[i];
        const TmxProperty *own = tmx_property(tile->properties, field->key);
        is_same = own && (own == field->typed ||
                          (!own->members.count && text_equal(own->text, field->value)));
    }
    return is_same;
}

static bool is_only_decor(const Thing *thing, TmxCell cell)
{
    const Entity *entity = thing->placed.entity;
    bool lies_flat =
        thing->role == ROLE_DECOR || thing->role == ROLE_FLOOR || thing->role == ROLE_BRIDGE;
    return lies_flat && thing->holder == NO_HOLDER && entity_squares(entity) == 1 &&
           !entity_has(entity, ENTITY_BLOCKS) && !entity->drawn_id && tile_says_all(entity, cell);
}

// An object cannot be flipped diagonally, but it can be turned.
static void place_object(TmxObject *object, TmxPoint bottom_left)
{
    uint32_t flips = object->cell.flips;
    object->at = (TmxPoint){0, 0};
    TmxPoint corner = tmx_object_corner(object);
    if (!(flips & TMX_FLIP_DIAGONAL)) {
        object->at =
            (TmxPoint){bottom_left.x - corner.x, bottom_left.y - object->height - corner.y};
        return;
    }
    object->rotation = 90 * DECIMAL_UNIT;
    object->cell.flips = (flips & TMX_FLIP_VERTICAL ? TMX_FLIP_HORIZONTAL : 0) |
                         (flips & TMX_FLIP_HORIZONTAL ? 0 : TMX_FLIP_VERTICAL);
    object->at = (TmxPoint){bottom_left.x + object->height + corner.y,
                            bottom_left.y - object->width - corner.x};
}

// As on a layer, a tile stands on the bottom left corner of its squares.
static TmxObject *object_of_thing(const Painter *painter, const Thing *thing, TmxCell cell)
{
    const KitTiles *kit = painter->scene->kit;
    Box box = placed_box(thing->placed);
    TmxPicture picture = cell.tileset
                             ? tmx_picture(cell.tileset, cell.id)
                             : (TmxPicture){.width = kit->tile_width, .height = kit->tile_height};
    TmxObject *object = NEW(painter->arena, TmxObject);
    *object = tmx_new_object(cell.tileset ? TMX_TILE : TMX_RECTANGLE, (Point){0, 0}, picture.width,
                             picture.height);
    object->cell = cell;
    object->visible =
        !has_corners(thing->placed.entity); // a hidden door, which its wall's layer shows
    place_object(object, (TmxPoint){(Decimal)box.left * kit->tile_width * DECIMAL_UNIT,
                                    (Decimal)(box.bottom + 1) * kit->tile_height * DECIMAL_UNIT});
    return object;
}

static TmxObject **add_decor(Painter *painter)
{
    const TileMap *tiles = painter->tiles;
    uint32_t *decor = add_named_layer(painter, "decor");
    TmxObject **objects = NEW_ARRAY(painter->arena, TmxObject *, tiles->things.count);
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        uint32_t gid = gid_on(painter, thing->placed.entity, thing->placed.at);
        TmxCell cell = tmx_cell(painter->scene->kit->tilesets, gid);
        uint32_t *square = &decor[tile_map_square(tiles, thing->placed.at)];
        if (!*square && is_only_decor(thing, cell)) {
            *square = gid;
        } else {
            objects[i] = object_of_thing(painter, thing, cell);
        }
    }
    return objects;
}

KitDrawing kit_drawing(Arena *arena, const Scene *scene, const TileMap *tiles)
{
    Painter painter = {.arena = arena, .scene = scene, .tiles = tiles, .stride = tiles->width + 2};
    add_ground(&painter, FLOORS, tiles->floors);
    add_ground(&painter, TERRAINS, tiles->terrains);
    add_art(&painter, true);
    TmxObject **objects = add_decor(&painter);
    add_walls(&painter);
    add_art(&painter, false);
    return (KitDrawing){painter.layers, objects};
}

TmxObject placed_art_object(const Scene *scene, PlacedArt placed, const TmxLayer *layer,
                            TmxObject object)
{
    object.at.x += layer->offset.x + (Decimal)placed.at.x * scene->kit->tile_width * DECIMAL_UNIT;
    object.at.y += layer->offset.y + (Decimal)placed.at.y * scene->kit->tile_height * DECIMAL_UNIT;
    object.visible = object.visible && layer->visible;
    return object;
}
