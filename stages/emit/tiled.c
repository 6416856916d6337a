#include "stages/emit/tiled.h"

#include "core/numbers.h"
#include "stages/emit/literals.h"
#include "stages/emit/relief_facts.h"
#include "stages/emit/tiled_art.h"

enum { ON_PROPS, ON_EXITS, ON_DOORS, ON_CHESTS, ON_KEYS, ON_TRAPS, ON_MONSTERS, OBJECT_LAYERS };

static const char *const LAYER_NAMES[OBJECT_LAYERS] = {
    [ON_PROPS] = "props", [ON_EXITS] = "exits", [ON_DOORS] = "doors",       [ON_CHESTS] = "chests",
    [ON_KEYS] = "keys",   [ON_TRAPS] = "traps", [ON_MONSTERS] = "monsters",
};

// Any other is a prop.
static const int LAYER_OF_ROLE[ROLES] = {
    [ROLE_EXIT] = ON_EXITS, [ROLE_DOOR] = ON_DOORS, [ROLE_CHEST] = ON_CHESTS,
    [ROLE_KEY] = ON_KEYS,   [ROLE_TRAP] = ON_TRAPS, [ROLE_MONSTER] = ON_MONSTERS,
    [ROLE_GATE] = ON_DOORS,
};

enum { WORLD_GAP = 2, TYPICAL_SQUARE = 3, TYPICAL_OBJECT = 700, TYPICAL_TILE = 200 };

TmxLayer *tiled_object_layer(TiledMap *map, const char *name)
{
    TmxLayer *layer = tmx_layer(map->layers, name);
    if (layer) {
        return layer->kind == TMX_OBJECT_LAYER
                   ? layer
                   : tiled_object_layer(map, text_format(map->arena, "%s objects", name));
    }
    PUSH(map->arena, map->layers, tmx_new_layer(TMX_OBJECT_LAYER, name));
    return &map->layers.items[map->layers.count - 1];
}

void tiled_add_box(TiledMap *map, TmxLayer *layer, Box box, const char *name, const char *type,
                   TmxProperties properties)
{
    TmxObject object = tmx_new_object(
        TMX_RECTANGLE, (Point){box.left * map->tile_width, box.top * map->tile_height},
        (box.right - box.left + 1) * map->tile_width,
        (box.bottom - box.top + 1) * map->tile_height);
    object.id = map->next_object_id++;
    object.name = name;
    object.class_name = type;
    object.properties = properties;
    PUSH(map->arena, layer->objects, object);
}

static void add_relief(TiledMap *map, const Level *level, const TileMap *tiles)
{
    Patches patches = level_patches(level, tiles);
    TmxLayer *layer = tiled_object_layer(map, "relief");
    layer->visible = false;
    for (const Patch *patch = patches.items; patch != LIST_END(patches); patch++) {
        TmxProperties properties = {0};
        note_number(map->arena, &properties, "height_cm", TMX_INT, patch->height);
        note_text(map->arena, &properties, "direction", TMX_STRING,
                  patch->up ? DIRECTION_NAMES[patch->up] : NULL);
        tiled_add_box(map, layer, patch->box, "", patch->kind, properties);
    }
}

static void finish_2(TiledMap *map, const Level *level, const TileMap *tiles)
{
    note_number(map->arena, &tmx_layer(map->layers, "walls")->properties, "solid", TMX_BOOL, true);
    TmxLayer *layer = tiled_object_layer(map, "rooms");
    layer->visible = false; // Tiled would draw the rectangles over the level
    RoomFactsList rooms = level_room_facts(level);
    for (size_t i = 0; i < rooms.count; i++) {
        const RoomFacts *room = &rooms.items[i];
        tiled_add_box(map, layer, room->floor, room->name, "room",
                      room_properties(map->arena, level, tiles, room));
    }
    if (level->heights) {
        add_relief(map, level, tiles);
    }
}

const TiledContent TILED_CONTENT = {.tile_map = level_tile_map,
                                    .level_properties = level_properties,
                                    .thing_properties = thing_properties};

// Excalibur warns of any Tiled before 1.10.1.
const TiledContent TILED_CONTENT_2 = {.tiled_version = "1.10.2",
                                      .tile_map = level_tile_map_2,
                                      .level_properties = level_properties_2,
                                      .thing_properties = thing_properties_2,
                                      .names_decor = true,
                                      .finish = finish_2};

struct TiledSubject {
    const TiledContent *content;
    const char *ending;
    const Level *level;
    TileMap tiles;
    Arena *latest; // for one thing's properties
};

TmxProperties tiled_object_properties(const TiledMap *map, const TmxObject *object)
{
    const TiledSubject *subject = map->subject;
    size_t index = (size_t)(object->id - tiled_object_id(0));
    if (index >= subject->tiles.things.count) {
        return object->properties;
    }
    arena_reset(subject->latest);
    return subject->content->thing_properties(subject->latest, subject->level, &subject->tiles,
                                              &subject->tiles.things.items[index], subject->ending);
}

static void add_object_layers(TiledMap *map, const TileMap *tiles, TmxObject *const *objects)
{
    size_t counts[OBJECT_LAYERS] = {0};
    for (size_t i = 0; i < tiles->things.count; i++) {
        counts[LAYER_OF_ROLE[tiles->things.items[i].role]] += objects[i] != NULL;
    }
    for (int i = 0; i < OBJECT_LAYERS; i++) {
        TmxLayer layer = tmx_new_layer(TMX_OBJECT_LAYER, LAYER_NAMES[i]);
        layer.objects.items = arena_alloc_raw(map->arena, counts[i] * sizeof(TmxObject));
        layer.objects.capacity = counts[i];
        PUSH(map->arena, map->layers, layer);
    }
}

static void add_things(TiledMap *map, const TiledSubject *subject, TmxObject **objects)
{
    const size_t first_layer = map->layers.count;
    add_object_layers(map, &subject->tiles, objects);
    for (size_t i = 0; i < subject->tiles.things.count; i++) {
        const Thing *thing = &subject->tiles.things.items[i];
        const Entity *entity = thing->placed.entity;
        TmxObject *object = objects[i];
        if (!object) {
            continue;
        }
        object->id = tiled_object_id((int)i);
        object->name = entity_name(entity);
        object->class_name = subject->level->plan->game->kit ? entity->kind : role_of_object(thing);
        object->visible = object->visible && thing->holder == NO_HOLDER;
        PUSH(map->arena,
             map->layers.items[first_layer + (size_t)LAYER_OF_ROLE[thing->role]].objects, *object);
    }
    map->next_object_id = tiled_object_id((int)subject->tiles.things.count);
}

static TiledMap compose(const TiledSubject *subject, const GameImages *images, Sheets *sheets)
{
    const TiledContent *content = subject->content;
    const Level *level = subject->level;
    const Scene scene = level_scene(level);
    const char *images_folder = scene.kit ? KIT_FILES_FOLDER : SHEETS_FOLDER;
    TiledMap map = {.arena = level->arena,
                    .tiled_version = content->tiled_version,
                    .width = scene.width,
                    .height = scene.height,
                    .images = text_format(level->arena, "%s%s",
                                          way_to_root(level->arena, level->plan->path),
                                          images_folder + strlen("tiled/")),
                    .properties = content->level_properties(level),
                    .subject = subject};
    add_things(&map, subject,
               scene.kit
                   ? draw_with_kit(&map, &scene, &subject->tiles)
                   : draw_with_sheets(&map, images, &subject->tiles, content->names_decor, sheets));
    OwnObjects own = level_own_objects(level, &subject->tiles);
    map.next_object_id += (int)own.count;
    if (content->finish) {
        content->finish(&map, level, &subject->tiles);
    }
    if (scene.kit) {
        add_kit_objects(&map, scene.kit, own);
    }
    return map;
}

// As text.
static size_t likely_size(const TiledMap *map)
{
    size_t size = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        const TmxLayer *layer = &map->layers.items[i];
        size += layer->gids ? (size_t)map->width * (size_t)map->height * TYPICAL_SQUARE
                            : layer->objects.count * TYPICAL_OBJECT;
    }
    for (size_t i = 0; i < map->tilesets.count; i++) {
        size += (1 + map->tilesets.items[i].tileset->tiles.count) * TYPICAL_TILE;
    }
    return size;
}

void write_tiled_level(const TiledContent *content, const TiledSyntax *syntax,
                       const GameImages *images, const Level *level, Output *output)
{
    Arena *arena = level->arena;
    Level passing = level_in_arena(level, arena_child(arena));
    TiledSubject subject = {content, syntax->ending, &passing, content->tile_map(&passing),
                            arena_child(passing.arena)};
    Sheets sheets = {0};
    TiledMap map = compose(&subject, images, &sheets);
    Buffer text = {.arena = arena};
    buffer_reserve(&text, likely_size(&map));
    syntax->spell(&text, &map);
    for (size_t i = 0; i < sheets.count; i++) {
        const Sheet *used = sheets.items[i];
        PUSH(arena, output->sheets, sheet_new(arena, images, used->kind, slice_of(used->subject)));
    }
    arena_free(passing.arena);
    PUSH(arena, output->files,
         (File){text_format(arena, "tiled%s%s", level->plan->path, syntax->ending),
                buffer_slice(&text)});
}

void write_tiled_world(Arena *arena, const ChainOutline *chain, const char *ending, Files *files)
{
    Buffer text = {.arena = arena};
    buffer_add_text(&text, "{\"type\":\"world\",\"onlyShowAdjacentMaps\":false,\"maps\":[");
    int wide = chain->kit ? chain->kit->tile_width : TILE_SIDE;
    int high = chain->kit ? chain->kit->tile_height : TILE_SIDE;
    Point at = {0, 0};
    int next_row = 0;
    for (size_t i = 0; i < chain->levels.count; i++) {
        LevelOutline level = chain->levels.items[i];
        at = level.is_side ? at : (Point){0, next_row};
        buffer_add_text(&text, i ? ",\n{\"fileName\":" : "\n{\"fileName\":");
        add_json_string(&text, text_format(arena, "%s%s", path_name(level.path), ending));
        buffer_format(&text, ",\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d}", at.x * wide,
                      at.y * high, level.width * wide, level.height * high);
        at.x += level.width + WORLD_GAP;
        next_row = max_int(next_row, at.y + level.height + WORLD_GAP);
    }
    buffer_add_text(&text, "]}\n");
    const char *folder = path_folder(arena, chain->levels.items[0].path);
    PUSH(arena, *files,
         (File){text_format(arena, "tiled%s/%s%s.world", folder, chain->name, ending),
                buffer_slice(&text)});
}
