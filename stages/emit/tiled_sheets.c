// A map in our own art or the game's. Its gids are its own.
#include "stages/emit/tiled_art.h"

#include "core/numbers.h"

// A tile's gid is known only once all of the level's sheets are. Until then it is coded as
// 1 + its sheet's number * TILES_PER_SHEET + its number in the sheet.
enum { TILES_PER_SHEET = 256 };

typedef struct {
    TiledMap *map;
    Artist *artist;
    const GameImages *images;
    Sheets *used;
    uint32_t *floor, *terrain, *decor, *walls;
    // If decor is named, its layer has 1 + the id in this collection until gids are known.
    TmxTileset *named_decor;
    Table decor_ids; // a DecorTile, by the name of its kind
} Drawing;

typedef struct {
    int id;
    Sprite sprite;
} DecorTile;

static uint32_t code_of(Sprite sprite)
{
    return sprite.sheet
               ? 1 + (uint32_t)sprite.sheet_number * TILES_PER_SHEET + (uint32_t)sprite.tile
               : 0;
}

static TmxPicture picture_of(Arena *arena, const Sheet *sheet)
{
    TmxImage *image = NEW(arena, TmxImage);
    *image = (TmxImage){.path = text_format(arena, "%s.png", sheet->name),
                        .width = sheet->columns * sheet->tile_width,
                        .height = sheet->rows * sheet->tile_height,
                        .transparent = TMX_NO_COLOR};
    return (TmxPicture){image, 0, 0, image->width, image->height};
}

static TmxTile *add_to_collection(Arena *arena, TmxTileset *collection, const Sheet *sheet)
{
    PUSH(arena, collection->tiles,
         (TmxTile){.id = collection->tile_count,
                   .probability = DECIMAL_UNIT,
                   .picture = picture_of(arena, sheet)});
    collection->id_limit = ++collection->tile_count;
    collection->tile_width = max_int(collection->tile_width, sheet->tile_width);
    collection->tile_height = max_int(collection->tile_height, sheet->tile_height);
    return &collection->tiles.items[collection->tiles.count - 1];
}

static const DecorTile *add_decor_tile(Drawing *drawing, const Thing *thing, Sprite sprite)
{
    Arena *arena = drawing->map->arena;
    const char *kind = thing->placed.entity->kind;
    const Sheet *sheet = sprite.sheet;
    if (sheet->kind == SHEET_ICONS) {
        sheet = sheet_new(arena, NULL, SHEET_ICON, slice_of(text_format(arena, "%d", sprite.tile)));
        PUSH(arena, *drawing->used, sheet);
    }
    TmxTile *tile = add_to_collection(arena, drawing->named_decor, sheet);
    tile->class_name = kind;
    note_text(arena, &tile->properties, "archetype", TMX_STRING, kind);
    note_text(arena, &tile->properties, "role", TMX_STRING, role_of_object(thing));
    DecorTile *known = arena_copy(arena, &(DecorTile){tile->id, sprite}, sizeof *known);
    table_put(arena, &drawing->decor_ids, kind, known);
    return known;
}

// 0 if the thing has more to say than its kind's tile does.
static uint32_t named_decor_code(Drawing *drawing, const Thing *thing, Sprite sprite)
{
    const Entity *entity = thing->placed.entity;
    const DecorTile *tile = table_get(&drawing->decor_ids, slice_of(entity->kind));
    tile = tile ? tile : add_decor_tile(drawing, thing, sprite);
    return code_of(tile->sprite) == code_of(sprite) ? 1 + (uint32_t)tile->id : 0;
}

// False if the thing is more than a tile can say, or its square has decor already.
static bool lay_as_decor(Drawing *drawing, const Thing *thing, Sprite sprite)
{
    Placed placed = thing->placed;
    uint32_t *tile = &drawing->decor[placed.at.y * drawing->map->width + placed.at.x];
    if ((thing->role != ROLE_DECOR && thing->role != ROLE_FLOOR) || *tile ||
        entity_squares(placed.entity) > 1 || placed.entity->contents.count ||
        sprite.area.width != TILE_SIDE || sprite.area.height != TILE_SIDE) {
        return false;
    }
    *tile = drawing->named_decor ? named_decor_code(drawing, thing, sprite) : code_of(sprite);
    return *tile != 0;
}

static void lay_tiles(Drawing *drawing)
{
    const TiledMap *map = drawing->map;
    int square = 0;
    for (Point at = {0, 0}; at.y < map->height; at.y++) {
        for (at.x = 0; at.x < map->width; at.x++, square++) {
            drawing->floor[square] = code_of(floor_sprite(drawing->artist, at));
            drawing->walls[square] = code_of(wall_sprite(drawing->artist, at));
            if (drawing->terrain) {
                drawing->terrain[square] = code_of(terrain_sprite(drawing->artist, at));
            }
        }
    }
}

// Its cell has only the code for now.
static TmxObject *draw_thing(Drawing *drawing, const Thing *thing)
{
    // Of what is held, only keys and traps need more than a place in the holder's `contents`.
    if (thing->holder != NO_HOLDER && thing->role != ROLE_KEY && thing->role != ROLE_TRAP) {
        return NULL;
    }
    Sprite sprite = thing_sprite(drawing->artist, thing);
    if (lay_as_decor(drawing, thing, sprite)) {
        return NULL;
    }
    Rectangle area = sprite.area;
    TmxObject *object = NEW(drawing->map->arena, TmxObject);
    *object =
        tmx_new_object(TMX_TILE, (Point){area.x, area.y + area.height}, area.width, area.height);
    object->cell.id = (int)code_of(sprite);
    return object;
}

// Returns its first gid.
static uint32_t add_tileset(TiledMap *map, const TmxTileset *tileset)
{
    uint32_t first_gid = 1;
    if (map->tilesets.count) {
        TmxTilesetUse last = map->tilesets.items[map->tilesets.count - 1];
        first_gid = last.first_gid + (uint32_t)last.tileset->tile_count;
    }
    if (tileset->tile_count) {
        PUSH(map->arena, map->tilesets,
             (TmxTilesetUse){.first_gid = first_gid, .tileset = tileset});
    }
    return first_gid;
}

static const TmxTileset *tileset_of_sheet(Arena *arena, const Sheet *sheet)
{
    TmxTileset *tileset = NEW(arena, TmxTileset);
    *tileset = (TmxTileset){.name = sheet->name,
                            .tile_width = TILE_SIDE,
                            .tile_height = TILE_SIDE,
                            .columns = sheet->columns,
                            .tile_count = sheet->columns * sheet->rows,
                            .id_limit = sheet->columns * sheet->rows,
                            .image = picture_of(arena, sheet).image};
    return tileset;
}

// Our sheets are a tileset each, and the game's images share a collection that comes after them.
// Returns the gid of each sheet's first tile.
static const uint32_t *gather_tilesets(Drawing *drawing)
{
    TiledMap *map = drawing->map;
    Sheets sheets = artist_sheets(drawing->artist);
    uint32_t *first_gids = NEW_ARRAY(map->arena, uint32_t, sheets.count);
    TmxTileset *collection = NEW(map->arena, TmxTileset);
    collection->name = drawing->images ? drawing->images->game : NULL;
    for (size_t i = 0; i < sheets.count; i++) {
        const Sheet *sheet = sheets.items[i];
        first_gids[i] = sheet->kind == SHEET_GAME
                            ? (uint32_t)add_to_collection(map->arena, collection, sheet)->id
                            : add_tileset(map, tileset_of_sheet(map->arena, sheet));
        PUSH(map->arena, *drawing->used, sheet);
    }
    uint32_t first_of_game = add_tileset(map, collection);
    for (size_t i = 0; i < sheets.count; i++) {
        first_gids[i] += sheets.items[i]->kind == SHEET_GAME ? first_of_game : 0;
    }
    return first_gids;
}

static uint32_t gid_of(const uint32_t *first_gids, uint32_t code)
{
    return code ? first_gids[(code - 1) / TILES_PER_SHEET] + (code - 1) % TILES_PER_SHEET : 0;
}

static void add_layer(TiledMap *map, const char *name, uint32_t *codes, const uint32_t *first_gids)
{
    for (int square = 0; first_gids && square < map->width * map->height; square++) {
        codes[square] = gid_of(first_gids, codes[square]);
    }
    TmxLayer layer = tmx_new_layer(TMX_TILE_LAYER, name);
    layer.gids = codes;
    PUSH(map->arena, map->layers, layer);
}

static void add_layers(Drawing *drawing, const uint32_t *first_gids)
{
    TiledMap *map = drawing->map;
    add_layer(map, "floor", drawing->floor, first_gids);
    if (drawing->terrain) {
        add_layer(map, "terrain", drawing->terrain, first_gids);
    }
    if (drawing->named_decor) {
        uint32_t before = add_tileset(map, drawing->named_decor) - 1;
        for (int square = 0; square < map->width * map->height; square++) {
            drawing->decor[square] += drawing->decor[square] ? before : 0;
        }
    }
    add_layer(map, "decor", drawing->decor, drawing->named_decor ? NULL : first_gids);
    add_layer(map, "walls", drawing->walls, first_gids);
}

TmxObject **draw_with_sheets(TiledMap *map, const GameImages *images, const TileMap *tiles,
                             bool names_decor, Sheets *sheets)
{
    Arena *arena = map->arena;
    int size = map->width * map->height;
    Drawing drawing = {.map = map,
                       .artist = artist_new(arena, images, tiles),
                       .images = images,
                       .used = sheets,
                       .floor = NEW_ARRAY(arena, uint32_t, size),
                       .terrain = tiles->terrains ? NEW_ARRAY(arena, uint32_t, size) : NULL,
                       .decor = NEW_ARRAY(arena, uint32_t, size),
                       .walls = NEW_ARRAY(arena, uint32_t, size)};
    if (names_decor) {
        drawing.named_decor = NEW(arena, TmxTileset);
        drawing.named_decor->name = "decor";
    }
    map->tile_width = map->tile_height = TILE_SIDE;
    lay_tiles(&drawing);
    TmxObject **objects = NEW_ARRAY(arena, TmxObject *, tiles->things.count);
    for (size_t i = 0; i < tiles->things.count; i++) {
        objects[i] = draw_thing(&drawing, &tiles->things.items[i]);
    }
    const uint32_t *first_gids = gather_tilesets(&drawing);
    add_layers(&drawing, first_gids);
    for (size_t i = 0; i < tiles->things.count; i++) {
        if (objects[i]) {
            objects[i]->cell =
                tmx_cell(map->tilesets, gid_of(first_gids, (uint32_t)objects[i]->cell.id));
        }
    }
    return objects;
}
