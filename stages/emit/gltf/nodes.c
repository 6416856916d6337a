#include "stages/emit/gltf/nodes.h"

#include "core/numbers.h"
#include "stages/emit/gltf/extras.h"
#include "stages/emit/gltf/ground.h"
#include "stages/emit/literals.h"
#include "stages/emit/tiled_syntax.h"

enum { PIECE_BYTES = 1 << 20, TYPICAL_NODE_BYTES = 250, LONGEST_NAME_PART = 60 };

// Godot's importer gives a mesh whose node's name ends so a static body of the same shape.
#define COLLIDES "-col"

typedef struct {
    const Contents *contents;
    Level level; // a copy, whose arena is emptied after each node
    Buffer text;
    Sink sink;        // which is given the text whenever it grows long
    int count;        // of the nodes so far
    LIST(int) groups; // the nodes under the root
} Writer;

static bool suits_engines(const Writer *writer)
{
    return writer->contents->version->suits_engines;
}

static void open_node(Writer *writer, const char *name)
{
    buffer_add_text(&writer->text, writer->count++ ? ",{\"name\":" : "{\"name\":");
    add_json_string(&writer->text, name);
}

static void close_node(Writer *writer, TmxProperties extras)
{
    add_extras(&writer->text, extras);
    buffer_add_char(&writer->text, '}');
    arena_reset(writer->level.arena);
    if (writer->text.length > PIECE_BYTES) {
        writer->sink.take(writer->sink.context, buffer_slice(&writer->text));
        writer->text.length = 0;
    }
}

// What the Tiled formats say under the same name stands.
static void note(const Writer *writer, TmxProperties *extras, TmxProperty property)
{
    for (size_t i = 0; i < extras->count; i++) {
        if (extras->items[i].name[0] == property.name[0] &&
            text_equal(extras->items[i].name, property.name)) {
            return;
        }
    }
    PUSH(writer->level.arena, *extras, property);
}

static void add_int(const Writer *writer, TmxProperties *extras, const char *name, int number)
{
    note(writer, extras, (TmxProperty){.name = name, .type = TMX_INT, .number = number});
}

static void add_text(const Writer *writer, TmxProperties *extras, const char *name,
                     const char *text)
{
    note(writer, extras, (TmxProperty){.name = name, .type = TMX_STRING, .text = text});
}

// Engines drop or refuse other characters, and Godot reads orders in some.
static void add_name_part(Buffer *name, const char *part)
{
    for (int i = 0; part[i] && i < LONGEST_NAME_PART; i++) {
        char c = part[i];
        bool is_plain = is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        buffer_add_char(name, (char)(is_plain ? c : '_'));
    }
    buffer_add_char(name, '-');
}

// "monster-cave_bat-12", or just "monster_12". The hyphen before the number also keeps Godot from
// taking the end of a kind such as `cart_wheel` for an order.
static const char *numbered(const Writer *writer, const char *role, const char *kind, int number)
{
    Buffer name = {.arena = writer->level.arena};
    if (suits_engines(writer)) {
        add_name_part(&name, role);
        add_name_part(&name, kind);
    } else {
        buffer_add_text(&name, role);
        buffer_add_char(&name, '_');
    }
    add_number(&name, number);
    return buffer_string(&name);
}

static void open_solid_node(Writer *writer, const char *name)
{
    open_node(writer,
              suits_engines(writer) ? text_format(writer->level.arena, "%s" COLLIDES, name) : name);
}

// At the height of the floor on the square `head`.
static void add_place(Writer *writer, Point head, int x, int z)
{
    const Level *level = &writer->level;
    Position at = {
        x, level->heights ? level->heights[grid_square(&level->grid, head.x, head.y)] : 0, z};
    buffer_add_text(&writer->text, ",\"translation\":[");
    add_position(&writer->text, at);
    buffer_add_char(&writer->text, ']');
}

// On the floor, in the middle of the squares covered.
static void add_translation(Writer *writer, Point head, Box box)
{
    add_place(writer, head, (box.left + box.right + 1) * SQUARE_LENGTH / 2,
              (box.top + box.bottom + 1) * SQUARE_LENGTH / 2);
}

// Puts the nodes from `first` on under a new one, if there are any.
static void group_nodes(Writer *writer, const char *name, int first)
{
    int end = writer->count;
    if (first == end) {
        return;
    }
    open_node(writer, name);
    for (int node = first; node < end; node++) {
        buffer_add_text(&writer->text, node == first ? ",\"children\":[" : ",");
        add_number(&writer->text, node);
    }
    buffer_add_text(&writer->text, "]}");
    PUSH(writer->text.arena, writer->groups, end);
}

static void add_whole_mesh(Writer *writer)
{
    PUSH(writer->text.arena, writer->groups, writer->count);
    open_solid_node(writer, "geometry");
    buffer_format(&writer->text, ",\"mesh\":%d}", writer->contents->whole_mesh);
}

// A matrix, since the quaternion of a quarter turn is not exact.
static void add_matrix(Buffer *text, const Piece *piece)
{
    Point east = piece_transform(piece, (Point){1, 0}, 0);
    Point south = piece_transform(piece, (Point){0, 1}, 0);
    const int axes[] = {east.x, 0, east.y, 0, 0, 1, 0, 0, south.x, 0, south.y, 0};
    buffer_add_text(text, ",\"matrix\":[");
    add_numbers(text, axes, COUNT_OF(axes));
    buffer_add_char(text, ',');
    add_position(text, piece_position(piece, (Position){0, 0, 0}));
    buffer_add_text(text, ",1]");
}

static void add_piece(Writer *writer, int index)
{
    const int *meshes = writer->contents->piece_meshes;
    Piece piece = writer->level.pieces.items[index];
    const char *name = numbered(writer, "piece", PIECE_ROLE_NAMES[piece.role], index + 1);
    // Physics engines cannot mirror a body, so for them the mesh itself is mirrored.
    piece.mirrored = piece.mirrored && !suits_engines(writer);
    (meshes ? open_solid_node : open_node)(writer, name);
    add_matrix(&writer->text, &piece);
    if (meshes) {
        buffer_add_text(&writer->text, ",\"mesh\":");
        add_number(&writer->text, meshes[index]);
    }
    TmxProperties extras = {0};
    add_text(writer, &extras, "role", PIECE_ROLE_NAMES[piece.role]);
    add_text(writer, &extras, "mesh", piece.mesh->name);
    add_int(writer, &extras, "grid_column", piece.cell.x);
    add_int(writer, &extras, "grid_row", piece.cell.y);
    add_int(writer, &extras, "elevation", piece.elevation);
    close_node(writer, extras);
}

static void add_pieces(Writer *writer)
{
    int first = writer->count;
    for (int i = 0; i < (int)writer->level.pieces.count; i++) {
        add_piece(writer, i);
    }
    group_nodes(writer, "pieces", first);
}

static void add_spots(Writer *writer)
{
    static const char *const NAMES[SPOT_KINDS] = {NULL, "prop", "monster", "loot", "way"};
    const Level *level = &writer->level;
    int first = writer->count;
    for (int square = 0; square < level->grid.size; square++) {
        const char *kind = NAMES[level->spots[square]];
        if (kind) {
            Point at = grid_point(&level->grid, square);
            TmxProperties extras = {0};
            add_text(writer, &extras, "spot", kind);
            open_node(writer, numbered(writer, "spot", kind, writer->count - first + 1));
            add_translation(writer, at, (Box){at.x, at.y, at.x, at.y});
            close_node(writer, extras);
        }
    }
    group_nodes(writer, "spots", first);
}

// The role, and what an engine that shows no extras most needs to know beside it.
static const char *telling_role(const Level *level, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    bool is_lock = entity->lock && (thing->role == ROLE_DOOR || thing->role == ROLE_CHEST);
    bool is_hidden = thing->role == ROLE_DOOR && entity_has(entity, ENTITY_HIDDEN);
    if (thing->role == ROLE_EXIT) {
        return text_format(level->arena, "exit_%s", way_name(port_of_exit(level, entity)));
    }
    if (!is_lock && !is_hidden && thing->holder == NO_HOLDER) {
        return role_of_object(thing);
    }
    return text_format(level->arena, "%s%s%s%s", role_of_object(thing), is_lock ? "_locked" : "",
                       is_hidden ? "_hidden" : "", thing->holder == NO_HOLDER ? "" : "_held");
}

static void add_thing(Writer *writer, int index)
{
    const Level *level = &writer->level;
    const TileMap *tiles = &writer->contents->tiles;
    const Thing *thing = &tiles->things.items[index];
    const Entity *entity = thing->placed.entity;
    TmxProperties extras = writer->contents->version->facts->thing_properties(level->arena, level,
                                                                              tiles, thing, ".glb");
    add_text(writer, &extras, "role", ROLE_NAMES[thing->role]);
    add_text(writer, &extras, "name", entity_name(entity));
    if (thing->role == ROLE_DOOR) {
        int height = level->pieces.count ? HEADROOM : extruded_height(level, thing->placed.at);
        add_int(writer, &extras, "height_cm", centimetres(height));
    }
    const char *role = suits_engines(writer) ? telling_role(level, thing) : ROLE_NAMES[thing->role];
    open_node(writer, numbered(writer, role, entity->kind, tiled_object_id(index)));
    add_translation(writer, thing->placed.at, placed_box(thing->placed));
    close_node(writer, extras);
}

static void add_things(Writer *writer)
{
    const TileMap *tiles = &writer->contents->tiles;
    int first = writer->count;
    Point entry = tiles->entry;
    open_node(writer, "entry");
    add_translation(writer, entry, (Box){entry.x, entry.y, entry.x, entry.y});
    close_node(writer, (TmxProperties){0});
    for (int i = 0; i < (int)tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        bool is_only_in_contents =
            thing->holder != NO_HOLDER && thing->role != ROLE_KEY && thing->role != ROLE_TRAP;
        if (!is_only_in_contents || suits_engines(writer)) {
            add_thing(writer, i);
        }
    }
    group_nodes(writer, "objects", first);
}

static void add_float(const Writer *writer, TmxProperties *extras, const char *name, Decimal value)
{
    const char *text = decimal_text(writer->level.arena, value);
    note(writer, extras, (TmxProperty){.name = name, .type = TMX_FLOAT, .text = text});
}

// All that Tiled says of the object beside its properties, whose names these could clash with.
static TmxProperty drawing_of(const Writer *writer, const OwnObject *own)
{
    const Level *level = &writer->level;
    const TmxObject *object = &own->object;
    TmxPoint size = in_squares(level, (TmxPoint){object->width, object->height});
    TmxProperties members = {0};
    add_text(writer, &members, "layer", own->layer->name);
    add_text(writer, &members, "class", object->class_name);
    add_text(writer, &members, "name", object->name);
    add_text(writer, &members, "shape", own_shape_name(object));
    add_float(writer, &members, "width", size.x);
    add_float(writer, &members, "height", size.y);
    add_float(writer, &members, "rotation", object->rotation);
    note_text(level->arena, &members, "points", TMX_STRING,
              own_points(level->arena, level, object));
    note_text(level->arena, &members, "message", TMX_STRING,
              object->text ? object->text->text : NULL);
    return (TmxProperty){.name = "tiled_object", .type = TMX_CLASS, .members = members};
}

static int length_of_squares(Decimal squares)
{
    return clamp_int(squares / (DECIMAL_UNIT / 1000) * SQUARE_LENGTH / 1000, -INT32_MAX, INT32_MAX);
}

static void add_own_object(Writer *writer, const OwnObject *own)
{
    const TmxObject *object = &own->object;
    const Grid *grid = &writer->level.grid;
    TmxProperties extras = object->properties;
    COPY_ITEMS(writer->level.arena, extras);
    note(writer, &extras, drawing_of(writer, own));
    const char *kind = *object->class_name ? object->class_name : own_shape_name(object);
    open_node(writer, numbered(writer, "own", kind, object->id));
    TmxPoint at = in_squares(&writer->level, object->at);
    Point nearest = {clamp_int(at.x / DECIMAL_UNIT, 0, grid->width - 1),
                     clamp_int(at.y / DECIMAL_UNIT, 0, grid->height - 1)};
    add_place(writer, nearest, length_of_squares(at.x), length_of_squares(at.y));
    close_node(writer, extras);
}

static void add_own_objects(Writer *writer)
{
    Level lasting = level_in_arena(&writer->level, writer->text.arena);
    OwnObjects own = level_own_objects(&lasting, &writer->contents->tiles);
    int first = writer->count;
    for (size_t i = 0; i < own.count; i++) {
        add_own_object(writer, &own.items[i]);
    }
    group_nodes(writer, "own_objects", first);
}

static void add_rooms(Writer *writer)
{
    Level lasting = level_in_arena(&writer->level, writer->text.arena);
    RoomFactsList rooms = level_room_facts(&lasting);
    int first = writer->count;
    for (size_t i = 0; i < rooms.count; i++) {
        const RoomFacts *room = &rooms.items[i];
        Box box = room->floor;
        TmxProperties extras =
            room_properties(writer->level.arena, &writer->level, &writer->contents->tiles, room);
        add_int(writer, &extras, "square_x", box.left);
        add_int(writer, &extras, "square_y", box.top);
        add_int(writer, &extras, "squares_wide", box.right - box.left + 1);
        add_int(writer, &extras, "squares_high", box.bottom - box.top + 1);
        open_node(writer,
                  numbered(writer, "room", *room->purpose ? room->purpose : "plain", (int)i + 1));
        add_translation(writer, (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2},
                        box);
        close_node(writer, extras);
    }
    group_nodes(writer, "rooms", first);
}

static void add_root(Writer *writer)
{
    const Level *level = &writer->level;
    TmxProperties extras = writer->contents->version->facts->level_properties(level);
    add_int(writer, &extras, "width", level->grid.width);
    add_int(writer, &extras, "height", level->grid.height);
    if (level->landscape) {
        add_text(writer, &extras, "heightmap",
                 text_format(level->arena, "%s" HEIGHTMAP_ENDING, path_name(level->plan->path)));
    }
    open_node(writer, suits_engines(writer)
                          ? numbered(writer, level->plan->parent ? "side_level" : "level",
                                     level->plan->chain, level->plan->number)
                          : level_title(level));
    buffer_add_text(&writer->text, ",\"children\":[");
    add_numbers(&writer->text, writer->groups.items, (int)writer->groups.count);
    buffer_add_char(&writer->text, ']');
    close_node(writer, extras);
}

// The end of the text is left in the writer.
static Writer write_nodes(const Contents *contents, Arena *arena, Sink sink)
{
    Writer writer = {contents, *contents->level, {.arena = arena}, sink, 0, {0}};
    size_t likely = contents->tiles.things.count * TYPICAL_NODE_BYTES;
    buffer_reserve(&writer.text, likely < PIECE_BYTES ? likely : PIECE_BYTES);
    writer.level.arena = arena_child(arena);
    if (contents->whole_mesh != NO_MESH) {
        add_whole_mesh(&writer);
    }
    if (writer.level.pieces.count) {
        add_pieces(&writer);
        add_spots(&writer);
    }
    add_things(&writer);
    if (suits_engines(&writer)) {
        add_own_objects(&writer);
        add_rooms(&writer);
    }
    add_root(&writer);
    arena_free(writer.level.arena);
    return writer;
}

static void pour_anew(const void *contents, Arena *scratch, Sink sink)
{
    Writer writer = write_nodes(contents, scratch, sink);
    sink.take(sink.context, buffer_slice(&writer.text));
}

static void pour_kept(const void *text, Arena *scratch, Sink sink)
{
    (void)scratch;
    sink.take(sink.context, buffer_slice(text));
}

// The file starts with their length, so they are written once to measure them.
Nodes list_nodes(const Contents *contents)
{
    Arena *arena = contents->level->arena;
    size_t dropped = 0;
    Writer writer = write_nodes(contents, arena, (Sink){count_bytes, &dropped});
    StreamedFile text = {NULL, dropped + writer.text.length, pour_anew, contents};
    if (!dropped) {
        text.pour = pour_kept;
        text.source = arena_copy(arena, &writer.text, sizeof writer.text);
    }
    return (Nodes){writer.count, text};
}
