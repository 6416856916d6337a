// What Tiled's files hold, whichever syntax and version they were saved in. reader.h makes these.
//
// The names follow TMX, Tiled's own format. What a file leaves out has Tiled's default, and a
// string is "" rather than NULL unless its comment says otherwise. Lengths are in pixels, and paths
// are relative to the root. Tilesets, images and lists are shared, so change none of this.
#pragma once

#include "core/geometry.h"
#include "core/log.h"
#include "tiled/decimal.h"

typedef struct TmxProperty TmxProperty;
typedef struct TmxLayer TmxLayer;
typedef struct TmxTileset TmxTileset;

// 0xAARRGGBB, or TMX_NO_COLOR.
typedef int64_t TmxColor;

enum { TMX_NO_COLOR = -1, TMX_NO_TILE = -1 };

typedef struct {
    Decimal x, y;
} TmxPoint;

// Properties

typedef enum {
    TMX_STRING,
    TMX_INT,
    TMX_FLOAT,
    TMX_BOOL,
    TMX_COLOR,
    TMX_FILE,
    TMX_OBJECT,
    TMX_CLASS,
    TMX_LIST,
} TmxType;

// Sorted by name, with no name twice. The items of a list have no names, and keep their order.
typedef LIST(TmxProperty) TmxProperties;

struct TmxProperty {
    Source source;
    const char *name;
    TmxType type;            // an enum is a string or an int
    const char *custom_type; // the name of its class or enum: Tiled's `propertytype`
    // The value as TMX spells it, which for a number or a bool is valid JSON too.
    const char *text;
    int64_t number; // an int; an object's id; 0 or 1 for a bool; a Decimal for a float
    // Where a file property leads. NULL if it is empty or leads outside the root.
    const char *path;
    // A class's members, or a list's items. JSON does not save the types of members, so there a
    // colour or a file is a string, an object or a whole float is an int, and none has a
    // custom type.
    TmxProperties members;
};

// Objects

// The top bits of a gid. The diagonal flip is done first.
#define TMX_FLIP_HORIZONTAL UINT32_C(0x80000000)
#define TMX_FLIP_VERTICAL UINT32_C(0x40000000)
#define TMX_FLIP_DIAGONAL UINT32_C(0x20000000)
#define TMX_FLIPS (TMX_FLIP_HORIZONTAL | TMX_FLIP_VERTICAL | TMX_FLIP_DIAGONAL)

// A tile as it is placed.
typedef struct {
    const TmxTileset *tileset; // NULL for no tile
    int id;
    uint32_t flips;
} TmxCell;

typedef enum {
    TMX_RECTANGLE,
    TMX_POINT,
    TMX_ELLIPSE,
    TMX_CAPSULE,
    TMX_POLYGON,
    TMX_POLYLINE,
    TMX_TEXT,
    TMX_TILE,
} TmxShape;

typedef struct {
    const char *text, *font_family;
    const char *horizontal_alignment, *vertical_alignment;
    int pixel_size;
    TmxColor color;
    bool wrap, bold, italic, underline, strikeout, kerning;
} TmxText;

// All that it inherits is filled in: first from its template, then from its tile.
typedef struct {
    Source source;
    int id;
    const char *name, *class_name;
    TmxShape shape;
    TmxPoint at; // without its layer's offset; see tmx_object_corner()
    Decimal width, height;
    Decimal rotation; // in degrees, clockwise round `at`
    Decimal opacity;
    bool visible;
    TmxCell cell;          // of a tile object; a template's tileset may be none of the map's
    LIST(TmxPoint) points; // of a polygon or polyline, relative to `at`
    const TmxText *text;   // NULL but for a text
    TmxProperties properties;
} TmxObject;

// Layers

typedef struct {
    Source source;
    const char *path;
    Slice content; // empty if the reader skips images
    int width, height;
    TmxColor transparent;
} TmxImage;

typedef enum { TMX_TILE_LAYER, TMX_OBJECT_LAYER, TMX_IMAGE_LAYER, TMX_GROUP_LAYER } TmxLayerKind;

struct TmxLayer {
    Source source;
    TmxLayerKind kind;
    int id;
    const char *name, *class_name, *blend_mode;
    TmxProperties properties; // its own alone
    const TmxLayer *group;    // that it was in, or NULL

    // These are combined with those of its groups.
    bool visible, locked;
    Decimal opacity;
    TmxPoint offset, parallax;
    TmxColor tint;

    // A tile layer: the map's width times its height, by rows. Each is 0 or leads to a tile.
    const uint32_t *gids;

    // An object layer
    LIST(TmxObject) objects;
    const char *draw_order;
    TmxColor color;

    // An image layer
    const TmxImage *image; // NULL if none was chosen
    bool repeat_x, repeat_y;
};

typedef LIST(TmxLayer) TmxLayers;

// Tilesets

// A part of an image.
typedef struct {
    const TmxImage *image;
    int x, y, width, height;
} TmxPicture;

typedef struct {
    int tile, milliseconds;
} TmxFrame;

typedef struct {
    Source source;
    int id;
    const char *class_name;
    Decimal probability;
    TmxPicture picture;
    LIST(TmxFrame) animation;
    const TmxLayer *collision; // an object layer, or NULL
    TmxProperties properties;
} TmxTile;

typedef struct {
    Source source;
    const char *name, *class_name;
    TmxColor color;
    int icon; // a tile's id, or TMX_NO_TILE
    Decimal probability;
    TmxProperties properties;
} TmxTerrain;

// The places on a tile that a terrain can have, in the order of a `wangid`.
enum {
    TMX_TOP,
    TMX_TOP_RIGHT,
    TMX_RIGHT,
    TMX_BOTTOM_RIGHT,
    TMX_BOTTOM,
    TMX_BOTTOM_LEFT,
    TMX_LEFT,
    TMX_TOP_LEFT,
    TMX_PLACES,
};

typedef struct {
    Source source;
    int tile;
    uint8_t terrain_at[TMX_PLACES]; // 1 is the set's first terrain, and 0 is none
} TmxTerrainTile;

typedef enum { TMX_MIXED_SET, TMX_CORNER_SET, TMX_EDGE_SET } TmxTerrainSetKind;

// A `wangset`. The terrains of Tiled 1.4 and earlier make one corner set, named "Terrains".
typedef struct {
    Source source;
    const char *name, *class_name;
    TmxTerrainSetKind kind;
    int icon;
    LIST(TmxTerrain) terrains;
    LIST(TmxTerrainTile) tiles;
    TmxProperties properties;
} TmxTerrainSet;

// Which point of a tile object its position is. Unspecified means the bottom left.
typedef enum {
    TMX_ALIGN_UNSPECIFIED,
    TMX_ALIGN_TOP_LEFT,
    TMX_ALIGN_TOP,
    TMX_ALIGN_TOP_RIGHT,
    TMX_ALIGN_LEFT,
    TMX_ALIGN_CENTER,
    TMX_ALIGN_RIGHT,
    TMX_ALIGN_BOTTOM_LEFT,
    TMX_ALIGN_BOTTOM,
    TMX_ALIGN_BOTTOM_RIGHT,
} TmxAlignment;

struct TmxTileset {
    Source source;
    const char *path; // NULL if it is embedded
    const char *name, *class_name;
    int tile_width, tile_height, spacing, margin, columns, tile_count;
    int id_limit;          // above every id; a collection's ids may have gaps
    const TmxImage *image; // NULL for a collection of images
    // By id. A collection has all its tiles here, and one image those that the file describes.
    LIST(TmxTile) tiles;
    LIST(TmxTerrainSet) terrain_sets;
    TmxProperties properties;

    Point tile_offset;
    TmxAlignment object_alignment;
    const char *tile_render_size, *fill_mode;
    TmxColor background;
    struct {
        const char *orientation; // NULL if the file has no grid
        int width, height;
    } grid;
    struct {
        bool flip_horizontally, flip_vertically, rotate, prefer_untransformed;
    } transformations;
};

// Maps

typedef struct {
    Source source;
    uint32_t first_gid;
    const TmxTileset *tileset;
} TmxTilesetUse;

typedef LIST(TmxTilesetUse) TmxTilesetUses; // by first gid

typedef struct {
    Source source;
    const char *path, *class_name, *render_order;
    int width, height; // in squares
    int tile_width, tile_height;
    // An infinite map is cut to the smallest rectangle that holds all its tiles, and its objects
    // and images move along. `origin` is where Tiled shows the square that is 0,0 here.
    bool infinite;
    Point origin;
    TmxColor background;
    TmxTilesetUses tilesets;
    TmxLayers layers; // from the bottom up; a group's layers stand in its place
    TmxProperties properties;
} TmxMap;

// Tiled's words for the enums' values. Each list ends with NULL.
extern const char *const TMX_TYPE_NAMES[];
extern const char *const TMX_TERRAIN_SET_KIND_NAMES[];
extern const char *const TMX_ALIGNMENT_NAMES[];

// NULL if there is none.
const TmxProperty *tmx_property(TmxProperties properties, const char *name);
// NULL if the file says nothing of that tile.
const TmxTile *tmx_tile(const TmxTileset *tileset, int id);
bool tmx_has_tile(const TmxTileset *tileset, int id);
// The tileset must have the tile.
TmxPicture tmx_picture(const TmxTileset *tileset, int id);
// Its tileset is NULL if `gid` is 0, or leads to no tile.
TmxCell tmx_cell(TmxTilesetUses tilesets, uint32_t gid);
// The top left corner of the object before it is rotated, whatever its tileset's alignment.
TmxPoint tmx_object_corner(const TmxObject *object);

// How an object looks if its rotation is taken for the nearest quarter turn.
typedef struct {
    TmxPoint corner, size; // of the box round it
    uint32_t flips;        // that give its tile the same look with no rotation
} TmxUpright;

TmxUpright tmx_object_upright(const TmxObject *object);

// The first of this name, or NULL.
TmxLayer *tmx_layer(TmxLayers layers, const char *name);

// For a map that is to be written. Each has Tiled's defaults, but for drawing objects in their
// order.
TmxLayer tmx_new_layer(TmxLayerKind kind, const char *name);
TmxObject tmx_new_object(TmxShape shape, Point at, int width, int height);

// Whether the path ends in .tmx or .tmj, in any letter case.
bool is_named_as_tiled_map(Arena *arena, const char *path);
