// Turns a Tiled map into a room: its entities, its outline, its marks and its art.
#include "kit/drawing.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "kit/properties.h"
#include "kit/tilings.h"

enum { HEAVIEST_ROOM = 1000, MOST_ENTITIES = 100000, MOST_MARKS = 1000 };

static bool is_within_limits(const Drawing *drawing)
{
    const HandMadeRoom *room = drawing->room;
    return (drawing->floors.count + drawing->others.count <= MOST_ENTITIES &&
            room->spots.count + room->doorways.count <= MOST_MARKS) ||
           log_error(drawing->log, drawing->map->source,
                     "the room has more than the limit of %d entities, or of %d doorways and "
                     "spots; split it",
                     MOST_ENTITIES, MOST_MARKS);
}

static bool may_read_on(const Drawing *drawing)
{
    return !log_is_full(drawing->log) && is_within_limits(drawing);
}

static int floor_divide(Decimal pixels, int side)
{
    Decimal unit = side * DECIMAL_UNIT;
    return clamp_int(pixels / unit - (pixels % unit < 0), -MAX_SIDE, 2 * TMX_MAX_SIDE);
}

static Point square_at(const Drawing *drawing, Decimal x, Decimal y)
{
    return (Point){floor_divide(x, drawing->map->tile_width),
                   floor_divide(y, drawing->map->tile_height)};
}

static bool lies_on_map(const Drawing *drawing, Box box, Source source, const char *what)
{
    return (box.left >= 0 && box.top >= 0 && box.right < drawing->map->width &&
            box.bottom < drawing->map->height) ||
           log_error(drawing->log, source,
                     "%s reaches outside the map; move it, or use Map > Resize Map", what);
}

static void claim_square(const Drawing *drawing, Point at, Cell cell)
{
    uint8_t *own = &drawing->room->outline[at.y * drawing->room->width + at.x];
    *own = *own == CELL_WALL ? CELL_WALL : (uint8_t)cell;
}

// A terrain set's tiles are fitted afresh, since a level gives them new neighbours. A wall keeps
// the variant that was drawn, such as one with a torch, wherever that still fits.
static Entity *as_drawn(const Drawing *drawing, uint32_t gid)
{
    Arena *arena = drawing->log->arena;
    TileUse *use = &drawing->kit->uses[gid & ~TMX_FLIPS];
    Entity *entity = arena_copy(arena, &use->entity->entity, sizeof *entity);
    bool is_plain = entity->tiling->kind == TILING_PLAIN;
    if (!use->as_drawn) {
        use->as_drawn = is_plain ? fixed_tiling(arena, gid & ~TMX_FLIPS)
                        : entity->role == ROLE_WALL
                            ? preferring_tiling(arena, entity->tiling, gid & ~TMX_FLIPS)
                            : entity->tiling;
    }
    entity->tiling = use->as_drawn;
    entity->flips = is_plain ? gid & TMX_FLIPS : 0;
    entity->entry = NULL;
    return entity;
}

static bool is_styled(const Drawing *drawing, Role role)
{
    return !drawing->keeps_tiles && (role == ROLE_FLOOR || role == ROLE_WALL);
}

static void add_spot(Drawing *drawing, RoomSpot spot, Source source)
{
    PUSH(drawing->log->arena, drawing->room->spots, spot);
    PUSH(drawing->log->arena, drawing->spot_sources, source);
}

static void place(Drawing *drawing, Placed placed, Source source)
{
    Arena *arena = drawing->log->arena;
    Role role = placed.entity->role;
    if (!lies_on_map(drawing, placed_box(placed), source, placed.entity->kind)) {
        return;
    }
    for (size_t part = 0; part < entity_squares(placed.entity); part++) {
        claim_square(drawing, placed_square(placed, part),
                     role == ROLE_WALL ? CELL_WALL : CELL_FLOOR);
    }
    drawing->has_floor |= role == ROLE_FLOOR;
    drawing->has_wall |= role == ROLE_WALL;
    if (is_styled(drawing, role)) {
        return;
    }
    if (role == ROLE_EXIT) {
        add_spot(drawing, (RoomSpot){placed.at, FOR_EXIT}, source); // only a level knows its ways
    } else if (role == ROLE_FLOOR) {
        PUSH(arena, drawing->floors, placed);
        PUSH(arena, drawing->floor_lines, source.line);
    } else {
        PUSH(arena, drawing->others, placed);
        PUSH(arena, drawing->other_lines, source.line);
    }
}

static uint32_t own_gid(const Drawing *drawing, TmxCell cell, Source source)
{
    uint32_t gid = kit_gid(drawing->kit, cell);
    if (cell.tileset && !gid) {
        log_error(drawing->log, source,
                  "the kit's tileset '%s' has no tile %d; use the tileset's own file in this map",
                  cell.tileset->name, cell.id);
    }
    return gid;
}

// On a layer that is shifted by half a square, one corner of a corner set's tile is the square's.
static bool covers_square(const Drawing *drawing, const TmxLayer *layer, uint32_t gid)
{
    TileUse use = drawing->kit->uses[gid & ~TMX_FLIPS];
    if (use.entity->entity.tiling->kind != TILING_CORNERS || !layer->offset.x) {
        return true;
    }
    return flipped_shape(use.shape, gid) >>
               (layer->offset.x < 0 ? TMX_BOTTOM_RIGHT : TMX_TOP_LEFT) &
           1;
}

// A large tile stands on its bottom left square, as Tiled shows it.
static void place_tile(Drawing *drawing, const TmxLayer *layer, uint32_t gid, Point at)
{
    const Entity *entity = &kit_entity_at(drawing->kit, gid)->entity;
    at.y -= placed_box((Placed){entity, {0, 0}}).bottom;
    if (covers_square(drawing, layer, gid)) {
        place(drawing,
              (Placed){is_styled(drawing, entity->role) ? entity : as_drawn(drawing, gid), at},
              layer->source);
    }
}

// Returns the layer's art, or NULL if it has none.
static const uint32_t *read_tiles(Drawing *drawing, const TmxLayer *layer)
{
    const TmxMap *map = drawing->map;
    uint32_t *art = NULL;
    for (int square = 0; square < map->width * map->height && may_read_on(drawing); square++) {
        uint32_t gid =
            own_gid(drawing, tmx_cell(map->tilesets, layer->gids[square]), layer->source);
        if (kit_entity_at(drawing->kit, gid)) {
            place_tile(drawing, layer, gid, (Point){square % map->width, square / map->width});
        } else if (gid) {
            art = art ? art : NEW_ARRAY(drawing->log->arena, uint32_t, map->width * map->height);
            art[square] = gid;
        }
    }
    return art;
}

static const Entity *entity_of_object(const Drawing *drawing, const TmxObject *object, uint32_t gid)
{
    Entity *entity = as_drawn(drawing, gid);
    const Entity of_tile = *entity;
    give_properties(drawing->log, entity, object->properties);
    entity->name = *object->name ? object->name : NULL;
    entity->drawn_id = object->id;
    if (is_ground(entity)) {
        entity->properties = of_tile.properties; // they speak for every square of its kind
    }
    if (entity->direction && !of_tile.direction) {
        point_entity(entity, entity->direction);
    }
    return entity;
}

// It stands where the middle of its picture's foot is.
static void place_object(Drawing *drawing, const TmxObject *object, uint32_t gid)
{
    TmxUpright upright = tmx_object_upright(object);
    const Entity *entity = entity_of_object(drawing, object, (gid & ~TMX_FLIPS) | upright.flips);
    Box box = placed_box((Placed){entity, {0, 0}});
    Decimal half_wide = drawing->map->tile_width * DECIMAL_UNIT / 2;
    Decimal half_high = drawing->map->tile_height * DECIMAL_UNIT / 2;
    Point at = square_at(drawing, upright.corner.x + upright.size.x / 2 - box.right * half_wide,
                         upright.corner.y + upright.size.y - (2 * box.bottom + 1) * half_high);
    place(drawing, (Placed){entity, at}, object->source);
}

// A floor, wall or terrain becomes a tile, which has no name or properties of its own.
static bool says_more_than_a_tile(const Entity *entity, const TmxObject *object)
{
    const TmxTile *tile = tmx_tile(object->cell.tileset, object->cell.id);
    return is_ground(entity) &&
           (*object->name || object->properties.items != (tile ? tile->properties.items : NULL));
}

// The squares whose middles it covers or, if it is too small for that, the one under its own.
static void add_doorway(Drawing *drawing, const TmxObject *object)
{
    Decimal half_wide = drawing->map->tile_width * DECIMAL_UNIT / 2;
    Decimal half_high = drawing->map->tile_height * DECIMAL_UNIT / 2;
    TmxPoint corner = tmx_object_corner(object);
    Point first = square_at(drawing, corner.x + half_wide, corner.y + half_high);
    Point last = square_at(drawing, corner.x + object->width - half_wide,
                           corner.y + object->height - half_high);
    Point middle = square_at(drawing, corner.x + object->width / 2, corner.y + object->height / 2);
    Box box = {min_int(first.x, middle.x), min_int(first.y, middle.y), max_int(last.x, middle.x),
               max_int(last.y, middle.y)};
    if (object->rotation || object->points.count) {
        log_error(drawing->log, object->source,
                  "a doorway is a rectangle that is not rotated; draw it with Insert Rectangle");
    } else if (lies_on_map(drawing, box, object->source, "this doorway")) {
        PUSH(drawing->log->arena, drawing->room->doorways, box);
        PUSH(drawing->log->arena, drawing->doorway_sources, object->source);
    }
}

static void read_spot(Drawing *drawing, const TmxObject *object)
{
    Log *log = drawing->log;
    const TmxProperty *property = property_named(object->properties, "for");
    Strings uses = {arena_copy(log->arena, SPOT_USE_NAMES, sizeof SPOT_USE_NAMES), SPOT_USES,
                    SPOT_USES};
    if (!property) {
        log_error(log, object->source, "a spot needs the custom property 'for', which is one of %s",
                  text_join(log->arena, uses, ", "));
        return;
    }
    int use = property_choice(log, property, uses);
    TmxPoint corner = tmx_object_corner(object);
    Point at = square_at(drawing, corner.x + object->width / 2, corner.y + object->height / 2);
    if (use >= 0) {
        add_spot(drawing, (RoomSpot){at, (SpotUse)use}, object->source);
    }
}

// Leaves the team's own objects in `layer`, with its offset folded into them.
static void read_objects(Drawing *drawing, TmxLayer *layer)
{
    Arena *arena = drawing->log->arena;
    const TmxLayer whole = *layer;
    layer->objects.count = layer->objects.capacity = 0;
    layer->offset = (TmxPoint){0, 0};
    for (size_t i = 0; i < whole.objects.count && may_read_on(drawing); i++) {
        TmxObject object = whole.objects.items[i];
        object.at = (TmxPoint){object.at.x + whole.offset.x, object.at.y + whole.offset.y};
        const char *class_name = text_lower(arena, slice_trim(slice_of(object.class_name)));
        uint32_t gid = own_gid(drawing, object.cell, object.source);
        const KitEntity *known = kit_entity_at(drawing->kit, gid);
        bool is_teams = false;
        if (text_equal(class_name, "doorway")) {
            add_doorway(drawing, &object);
        } else if (text_equal(class_name, "spot")) {
            read_spot(drawing, &object);
        } else if (known) {
            place_object(drawing, &object, gid);
            is_teams = says_more_than_a_tile(&known->entity, &object);
        } else {
            is_teams = true;
        }
        if (is_teams) {
            object.cell = tmx_cell(drawing->kit->tiles.tilesets, gid);
            PUSH(arena, layer->objects, object);
        }
    }
}

static void read_layer(Drawing *drawing, TmxLayer layer)
{
    bool is_under_walls = !drawing->has_wall;
    if (layer.kind == TMX_TILE_LAYER) {
        layer.gids = read_tiles(drawing, &layer);
    } else if (layer.kind == TMX_OBJECT_LAYER) {
        read_objects(drawing, &layer);
    } else {
        log_warning(drawing->log, layer.source,
                    "an image layer is left out of a room; make the image a tile of a collection");
    }
    if (layer.gids || layer.objects.count) {
        PUSH(drawing->log->arena, drawing->art->layers, layer);
        drawing->art->under_walls += is_under_walls;
    }
}

static bool read_map_properties(Drawing *drawing)
{
    Log *log = drawing->log;
    const TmxMap *map = drawing->map;
    const KitTiles *tiles = &drawing->kit->tiles;
    HandMadeRoom *room = drawing->room;
    const TmxProperty *weight = property_named(map->properties, "weight");
    const TmxProperty *turn = property_named(map->properties, "turn");
    room->purpose = property_word(log->arena, property_named(map->properties, "purpose"));
    room->weight = weight ? property_number(log, weight, 0, HEAVIEST_ROOM) : 1;
    room->may_turn = property_switch(log, turn);
    room->may_mirror = property_switch(log, property_named(map->properties, "mirror"));
    drawing->keeps_tiles = property_switch(log, property_named(map->properties, "keep_tiles"));
    if (room->may_turn && tiles->tile_width != tiles->tile_height) {
        return log_error(log, turn->source,
                         "a room cannot be turned where tiles are not square; clear this property");
    }
    return (map->tile_width == tiles->tile_width && map->tile_height == tiles->tile_height) ||
           log_error(log, map->source,
                     "the map's squares are %dx%d pixels, but the kit's floor is %dx%d; set the "
                     "Tile Width and Height in Map > Map Properties",
                     map->tile_width, map->tile_height, tiles->tile_width, tiles->tile_height);
}

// Those that do not merely say how the room is to be placed.
static Fields own_properties(Arena *arena, TmxProperties properties)
{
    static const char *const READ[] = {"keep_tiles", "mirror", "purpose", "turn", "weight", NULL};
    Strings read = strings_until_null(arena, READ);
    Fields fields = {0};
    for (const TmxProperty *own = properties.items; own != LIST_END(properties); own++) {
        if (!strings_have(read, text_lower(arena, slice_trim(slice_of(own->name))))) {
            PUSH(arena, fields, (Field){own->name, own->text, own});
        }
    }
    return fields;
}

// Floors go first, whichever layer they were on.
static const HandMap *finish(Drawing *drawing)
{
    Arena *arena = drawing->log->arena;
    for (size_t i = 0; i < drawing->others.count; i++) {
        PUSH(arena, drawing->floors, drawing->others.items[i]);
        PUSH(arena, drawing->floor_lines, drawing->other_lines.items[i]);
    }
    drawing->room->entities = drawing->floors;
    drawing->room->art = drawing->art->layers.count ? drawing->art : NULL;
    HandMap *map = NEW(arena, HandMap);
    *map = (HandMap){.file = drawing->map->source.file,
                     .entities = drawing->floors,
                     .lines = drawing->floor_lines.items,
                     .properties = own_properties(arena, drawing->map->properties),
                     .room = drawing->room};
    map->scene = (Scene){.rules = drawing->kit->assets->game->rules,
                         .width = drawing->map->width,
                         .height = drawing->map->height,
                         .lists = &map->entities,
                         .list_count = 1,
                         .kit = &drawing->kit->tiles};
    return map;
}

const HandMap *kit_room(const Kit *kit, const TmxMap *map)
{
    Log *log = kit->assets->log;
    size_t errors = log->errors;
    if (max_int(map->width, map->height) > MAX_SIDE / 2) {
        log_error(log, map->source, "a room's side has at most %d squares; use Map > Resize Map",
                  MAX_SIDE / 2);
        return NULL;
    }
    Drawing drawing = {kit, log, map, new_hand_made_room(log->arena, "", map->width, map->height),
                       .art = NEW(log->arena, Art)};
    *drawing.art = (Art){.width = map->width,
                         .height = map->height,
                         .tile_width = map->tile_width,
                         .tile_height = map->tile_height};
    if (!read_map_properties(&drawing)) {
        return NULL;
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        read_layer(&drawing, map->layers.items[i]);
    }
    if (log->errors > errors || !is_within_limits(&drawing)) {
        return NULL;
    }
    finish_outline(&drawing);
    const HandMap *room = finish(&drawing);
    check_drawing(&drawing);
    return log->errors == errors ? room : NULL;
}
