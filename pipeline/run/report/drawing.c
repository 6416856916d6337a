#include "run/report/drawing.h"

#include "core/files.h"
#include "model/relief.h"
#include "stages/emit/facts.h"
#include "stages/emit/literals.h"

#include <zlib.h>

typedef struct {
    Arena *arena;
    Atlas *atlas;
    Artist *artist;
    KitDrawing in_kit; // with a kit, whose tiles then take the artist's place
    const Chart *chart;
    const char *path;
    size_t next_mark;
} Drawing;

// Formatting each of millions of squares would take most of a report's time.
static void add_digits(Buffer *text, int number)
{
    if (number >= 10) {
        add_digits(text, number / 10);
    }
    buffer_add_char(text, (char)('0' + number % 10));
}

static void add_grid(Drawing *drawing, Buffer *text, Sprite (*sprite_at)(Artist *, Point))
{
    const TileMap *tiles = &drawing->chart->tiles;
    for (Point at = {0, 0}; at.y < tiles->height; at.y++) {
        for (at.x = 0; at.x < tiles->width; at.x++) {
            if (at.x || at.y) {
                buffer_add_char(text, ',');
            }
            add_digits(text, atlas_tile(drawing->atlas, sprite_at(drawing->artist, at)));
        }
    }
}

static void add_kit_grid(Drawing *drawing, Buffer *text, const char *layer)
{
    const Scene *scene = &drawing->chart->scene;
    const uint32_t *gids = tmx_layer(drawing->in_kit.layers, layer)->gids;
    for (int square = 0; square < scene->width * scene->height; square++) {
        Stamp stamp = {.cell = tmx_cell(scene->kit->tilesets, gids[square]), .tint = UNTINTED};
        buffer_add_text(text, square ? "," : "");
        add_digits(text, atlas_stamp(drawing->atlas, scene->kit, stamp));
    }
}

// Each one's place is counted from that of the one before, which deflates far better.
static void add_stamps(Drawing *drawing, Buffer *text)
{
    const Scene *scene = &drawing->chart->scene;
    Stamps stamps = ground_stamps(drawing->arena, scene, &drawing->in_kit);
    for (size_t i = 0; i < stamps.count; i++) {
        Rectangle area = stamps.items[i].area;
        Rectangle before = i ? stamps.items[i - 1].area : (Rectangle){0};
        int numbers[] = {atlas_stamp(drawing->atlas, scene->kit, stamps.items[i]),
                         area.x - before.x, area.y - before.y, area.width, area.height};
        buffer_add_text(text, i ? "," : "");
        add_numbers(text, numbers, COUNT_OF(numbers));
    }
}

static void add_ground(Drawing *drawing, Buffer *text)
{
    const Chart *chart = drawing->chart;
    buffer_add_text(text, "\"floors\":[");
    if (chart->scene.kit) {
        drawing->in_kit = kit_drawing(drawing->arena, &chart->scene, &chart->tiles);
        add_kit_grid(drawing, text, "floor");
        buffer_add_text(text, "],\"walls\":[");
        add_kit_grid(drawing, text, "walls");
        buffer_add_text(text, "],\"stamps\":[");
        add_stamps(drawing, text);
    } else {
        add_grid(drawing, text, floor_sprite);
        if (chart->tiles.terrains) {
            buffer_add_text(text, "],\"terrain\":[");
            add_grid(drawing, text, sprite_under_wall);
        }
        buffer_add_text(text, "],\"walls\":[");
        add_grid(drawing, text, wall_sprite);
    }
    buffer_add_char(text, ']');
}

static void add_relief(const Chart *chart, Buffer *text)
{
    const Scene *scene = &chart->scene;
    HeightRange range = height_range(scene, &chart->tiles);
    buffer_format(text, ",\"relief\":{\"lowest\":%d,\"highest\":%d,\"heights\":[", range.lowest,
                  range.highest);
    add_numbers(text, scene->heights, scene->width * scene->height);
    buffer_add_text(text, "],\"climbs\":[");
    for (int square = 0; square < scene->width * scene->height; square++) {
        buffer_add_text(text, square ? "," : "");
        add_digits(text, (int)climb_on(scene, &chart->tiles,
                                       (Point){square % scene->width, square / scene->width}));
    }
    buffer_add_text(text, "]}");
}

static json_t *with_number(json_t *item, const char *key, int64_t number)
{
    return number ? json_with(item, key, json_integer(number)) : item;
}

static json_t *with_text(Arena *arena, json_t *item, const char *key, const char *text)
{
    return text ? json_with(item, key, json_of_text(arena, text)) : item;
}

// NO_TILE for what is among the stamps.
static int tile_in_kit(Drawing *drawing, const Thing *thing, Rectangle *area)
{
    const KitTiles *kit = drawing->chart->scene.kit;
    const TmxObject *object = drawing->in_kit.objects[thing - drawing->chart->tiles.things.items];
    Stamp stamp = object && object->visible ? object_stamp(kit, object) : (Stamp){0};
    *area = stamp.area;
    return atlas_stamp(drawing->atlas, kit, stamp);
}

static int tile_by_artist(Drawing *drawing, const Thing *thing, Rectangle *area)
{
    Sprite sprite = thing_sprite(drawing->artist, thing);
    SheetKind kind = sprite.sheet->kind;
    if (kind == SHEET_SECRET || kind == SHEET_SECRET_LOCK) {
        // The page marks a hidden door itself, so that it can also leave it hidden.
        sprite.sheet = sheet_new(drawing->arena, NULL, SHEET_WALL, slice_of(sprite.sheet->subject));
    }
    *area = sprite.area;
    return atlas_tile(drawing->atlas, sprite);
}

static json_t *with_look(Drawing *drawing, json_t *item, const Thing *thing)
{
    Rectangle area;
    int tile = (drawing->chart->scene.kit ? tile_in_kit : tile_by_artist)(drawing, thing, &area);
    Point at = thing->placed.at;
    Box box = placed_box(thing->placed);
    item = json_with(item, "tile", json_integer(tile));
    item = json_with(item, "area",
                     json_pack("[iiii]", area.x - at.x * TILE_SIDE, area.y - at.y * TILE_SIDE,
                               area.width, area.height));
    item = json_with(
        item, "box",
        json_pack("[iiii]", box.left - at.x, box.top - at.y, box.right - at.x, box.bottom - at.y));
    return json_with(json_with(item, "x", json_integer(at.x)), "y", json_integer(at.y));
}

// The things must come here in their order, which is that of the marks.
static json_t *with_tie(Drawing *drawing, json_t *item, const Thing *thing)
{
    const Chart *chart = drawing->chart;
    if (drawing->next_mark == chart->marks.count ||
        chart->marks.items[drawing->next_mark].thing != thing) {
        return item;
    }
    const TieMark *mark = &chart->marks.items[drawing->next_mark++];
    return json_with(item, "tie",
                     json_pack("{ss sb si sb sb sb}", "label", mark->tie->label, "wire",
                               mark->tie->is_wire, "color", mark->tie->color, "key", mark->is_key,
                               "parted", is_parted(mark->tie), "repeats", mark->repeats));
}

static json_t *with_facts(Drawing *drawing, json_t *item, const Thing *thing)
{
    Arena *arena = drawing->arena;
    const Entity *entity = thing->placed.entity;
    if (thing->role == ROLE_EXIT && entity->target.map) {
        item = with_text(arena, item, "to", path_resolve(arena, drawing->path, entity->target.map));
        item = json_with(item, "arrival",
                         json_pack("[ii]", entity->target.square.x, entity->target.square.y));
    }
    if (thing->role == ROLE_MONSTER) {
        item = with_number(item, "level", entity->level);
        item = with_number(item, "experience", entity->threat);
    } else {
        item = with_text(arena, item, "list", entity->loot.list);
        item = with_number(item, "draws", entity->loot.rolls);
    }
    item = with_number(item, "count", entity->quantity > 1 ? entity->quantity : 0);
    item = with_text(arena, item, "direction",
                     thing->role == ROLE_ONEWAY ? DIRECTION_NAMES[entity->direction] : NULL);
    item = with_number(item, "hidden", entity_has(entity, ENTITY_HIDDEN));
    return with_text(arena, item, "message", entity->message);
}

static json_t *json_of_thing(Drawing *drawing, int index)
{
    const Thing *things = drawing->chart->tiles.things.items;
    const Thing *thing = &things[index];
    json_t *item = json_pack("{ss so}", "role", ROLE_NAMES[thing->role], "name",
                             json_of_text(drawing->arena, entity_name(thing->placed.entity)));
    if (thing->holder == NO_HOLDER) {
        item = with_look(drawing, item, thing);
    }
    item = with_tie(drawing, with_facts(drawing, item, thing), thing);
    if (thing->end == index + 1) {
        return item;
    }
    json_t *held = json_array();
    for (int i = index + 1; i < thing->end; i = things[i].end) {
        held = json_appended(held, json_of_thing(drawing, i));
    }
    return json_with(item, "holds", held);
}

static void add_rooms(Buffer *text, NamedRooms rooms)
{
    for (size_t i = 0; i < rooms.count; i++) {
        NamedRoom room = rooms.items[i];
        buffer_add_text(text, i ? "," : "");
        buffer_add_json(
            text,
            json_pack("{so so si si si si}", "name", json_of_text(text->arena, room.name),
                      "purpose", json_of_text(text->arena, room.purpose), "left", room.box.left,
                      "top", room.box.top, "right", room.box.right, "bottom", room.box.bottom),
            JSON_COMPACT);
    }
}

static Slice deflated(Arena *arena, Slice text)
{
    uLongf length = compressBound(text.length);
    Bytef *bytes = arena_alloc_raw(arena, length);
    if (compress(bytes, &length, (const Bytef *)text.bytes, text.length) != Z_OK) {
        arena_exhausted(arena); // there is room for the worst case, so nothing else can fail
    }
    return (Slice){(const char *)bytes, length};
}

Slice level_drawing(Atlas *atlas, const SourcedLevel *level, const Chart *chart)
{
    const TileMap *tiles = &chart->tiles;
    Drawing drawing = {.arena = level->arena,
                       .atlas = atlas,
                       .artist = artist_new(level->arena, atlas->game, tiles),
                       .chart = chart,
                       .path = json_text(level->line, "path")};
    Buffer text = {.arena = level->arena};
    buffer_add_char(&text, '{');
    add_ground(&drawing, &text);
    if (chart->scene.heights) {
        add_relief(chart, &text);
    }
    buffer_add_text(&text, ",\"things\":[");
    for (int i = 0; i < (int)tiles->things.count; i = tiles->things.items[i].end) {
        buffer_add_text(&text, i ? "," : "");
        buffer_add_json(&text, json_of_thing(&drawing, i), JSON_COMPACT);
    }
    buffer_add_text(&text, "],\"route\":[");
    for (size_t i = 0; i < chart->walk.route.count; i++) {
        Point at = chart->walk.route.items[i];
        buffer_format(&text, "%s[%d,%d]", i ? "," : "", at.x, at.y);
    }
    buffer_add_text(&text, "],\"rooms\":[");
    add_rooms(&text, chart->rooms);
    buffer_add_text(&text, "],\"ways\":[");
    for (size_t i = 0; i < chart->ways.count; i++) {
        WayMark way = chart->ways.items[i];
        buffer_format(&text, "%s{\"label\":\"%s\",\"x\":%d,\"y\":%d}", i ? "," : "", way.label,
                      way.at.x, way.at.y);
    }
    buffer_add_text(&text, "]}");
    return deflated(level->arena, buffer_slice(&text));
}
