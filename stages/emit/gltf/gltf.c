// One binary glTF file for each level: its geometry, and a node for all that is in it.
#include "stages/emit/format.h"

#include "stages/emit/facts.h"
#include "stages/emit/gltf/glb.h"
#include "stages/emit/literals.h"
#include "stages/emit/tiled_properties.h"
#include "stages/emit/tiled_syntax.h"
#include "stages/layout/layout.h"

enum { TYPICAL_NODE_BYTES = 200 };

typedef struct {
    const Level *level;
    TileMap tiles;
    Glb glb;
    LIST(int) groups; // the nodes under the root
} Stage;

// The extras are the properties of the Tiled formats, so the two cannot disagree.
static void close_node(Buffer *text, TmxProperties extras)
{
    for (size_t i = 0; i < extras.count; i++) {
        const TmxProperty *property = &extras.items[i];
        buffer_add_text(text, i ? ",\"" : ",\"extras\":{\"");
        buffer_add_text(text, property->name);
        buffer_add_text(text, "\":");
        add_json_value(text, property);
    }
    buffer_add_text(text, extras.count ? "}}" : "}");
}

static void open_numbered(Stage *stage, const char *kind, int number)
{
    Buffer name = {.arena = stage->level->arena};
    buffer_add_text(&name, kind);
    buffer_add_char(&name, '_');
    add_number(&name, number);
    glb_open_node(&stage->glb, buffer_string(&name));
}

// On the floor, in the middle of the squares covered.
static void add_translation(Stage *stage, Point head, Box box)
{
    const Level *level = stage->level;
    Position at = {(box.left + box.right + 1) * SQUARE_LENGTH / 2,
                   level->heights ? level->heights[grid_square(&level->grid, head.x, head.y)] : 0,
                   (box.top + box.bottom + 1) * SQUARE_LENGTH / 2};
    buffer_add_text(&stage->glb.nodes, ",\"translation\":[");
    add_position(&stage->glb.nodes, at);
    buffer_add_char(&stage->glb.nodes, ']');
}

// Puts the nodes from `first` on under a new one, if there are any.
static void group_nodes(Stage *stage, const char *name, int first)
{
    int end = stage->glb.node_count;
    if (first == end) {
        return;
    }
    glb_open_node(&stage->glb, name);
    for (int node = first; node < end; node++) {
        buffer_add_text(&stage->glb.nodes, node == first ? ",\"children\":[" : ",");
        add_number(&stage->glb.nodes, node);
    }
    buffer_add_text(&stage->glb.nodes, "]}");
    PUSH(stage->level->arena, stage->groups, end);
}

static void add_whole_model(Stage *stage, Model model)
{
    PUSH(stage->level->arena, stage->groups, stage->glb.node_count);
    glb_open_node(&stage->glb, "geometry");
    buffer_format(&stage->glb.nodes, ",\"mesh\":%d}", glb_add_mesh(&stage->glb, &model));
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

static void add_pieces(Stage *stage, bool with_meshes)
{
    const Level *level = stage->level;
    LIST(const Mesh *) written = {0};
    int first = stage->glb.node_count;
    for (size_t i = 0; i < level->pieces.count; i++) {
        const Piece *piece = &level->pieces.items[i];
        size_t mesh = 0;
        while (mesh < written.count && written.items[mesh] != piece->mesh) {
            mesh++;
        }
        if (with_meshes && mesh == written.count) {
            Model model = model_of_mesh(level, piece->mesh);
            glb_add_mesh(&stage->glb, &model);
            PUSH(level->arena, written, piece->mesh);
        }
        open_numbered(stage, "piece", (int)i + 1);
        add_matrix(&stage->glb.nodes, piece);
        if (with_meshes) {
            buffer_add_text(&stage->glb.nodes, ",\"mesh\":");
            add_number(&stage->glb.nodes, (int64_t)mesh);
        }
        TmxProperties extras = {0};
        note_text(stage->level->arena, &extras, "role", TMX_STRING, PIECE_ROLE_NAMES[piece->role]);
        note_text(stage->level->arena, &extras, "mesh", TMX_STRING, piece->mesh->name);
        note_number(stage->level->arena, &extras, "grid_column", TMX_INT, piece->cell.x);
        note_number(stage->level->arena, &extras, "grid_row", TMX_INT, piece->cell.y);
        note_number(stage->level->arena, &extras, "elevation", TMX_INT, piece->elevation);
        close_node(&stage->glb.nodes, extras);
    }
    group_nodes(stage, "pieces", first);
}

static void add_spots(Stage *stage)
{
    static const char *const NAMES[SPOT_KINDS] = {NULL, "prop", "monster", "loot", "way"};
    const Level *level = stage->level;
    int first = stage->glb.node_count;
    for (int square = 0; square < level->grid.size; square++) {
        if (level->spots[square] != SPOT_NONE) {
            Point at = grid_point(&level->grid, square);
            TmxProperties extras = {0};
            note_text(stage->level->arena, &extras, "spot", TMX_STRING,
                      NAMES[level->spots[square]]);
            open_numbered(stage, "spot", stage->glb.node_count - first + 1);
            add_translation(stage, at, (Box){at.x, at.y, at.x, at.y});
            close_node(&stage->glb.nodes, extras);
        }
    }
    group_nodes(stage, "spots", first);
}

static void add_thing(Stage *stage, int index)
{
    const Level *level = stage->level;
    const Thing *thing = &stage->tiles.things.items[index];
    TmxProperties extras = thing_properties(level->arena, level, &stage->tiles, thing, ".glb");
    note_text(stage->level->arena, &extras, "role", TMX_STRING, ROLE_NAMES[thing->role]);
    note_text(stage->level->arena, &extras, "name", TMX_STRING, entity_name(thing->placed.entity));
    if (thing->role == ROLE_DOOR) {
        int height =
            stage->level->pieces.count ? HEADROOM : extruded_height(level, thing->placed.at);
        note_number(stage->level->arena, &extras, "height_cm", TMX_INT, height * 100 / METRE);
    }
    open_numbered(stage, ROLE_NAMES[thing->role], tiled_object_id(index));
    add_translation(stage, thing->placed.at, placed_box(thing->placed));
    close_node(&stage->glb.nodes, extras);
}

// Of what is held, only keys and traps need more than a place in the holder's `contents`.
static void add_things(Stage *stage)
{
    int first = stage->glb.node_count;
    Point entry = stage->tiles.entry;
    glb_open_node(&stage->glb, "entry");
    add_translation(stage, entry, (Box){entry.x, entry.y, entry.x, entry.y});
    close_node(&stage->glb.nodes, (TmxProperties){0});
    for (int i = 0; i < (int)stage->tiles.things.count; i++) {
        const Thing *thing = &stage->tiles.things.items[i];
        if (thing->holder == NO_HOLDER || thing->role == ROLE_KEY || thing->role == ROLE_TRAP) {
            add_thing(stage, i);
        }
    }
    group_nodes(stage, "objects", first);
}

static void add_root(Stage *stage)
{
    TmxProperties extras = level_properties(stage->level);
    note_number(stage->level->arena, &extras, "width", TMX_INT, stage->tiles.width);
    note_number(stage->level->arena, &extras, "height", TMX_INT, stage->tiles.height);
    glb_open_node(&stage->glb, level_title(stage->level));
    buffer_add_text(&stage->glb.nodes, ",\"children\":[");
    add_numbers(&stage->glb.nodes, stage->groups.items, (int)stage->groups.count);
    buffer_add_char(&stage->glb.nodes, ']');
    close_node(&stage->glb.nodes, extras);
}

static void write_level(const Level *level, Files *files)
{
    Stage stage = {.level = level, .tiles = level_tile_map(level), .glb = glb_start(level->arena)};
    buffer_reserve(&stage.glb.nodes, stage.tiles.things.count * TYPICAL_NODE_BYTES);
    if (level->pieces.count) {
        bool collapses = shape_setting(&level->plan->shape, KEY_COLLAPSE_PIECES);
        if (collapses) {
            add_whole_model(&stage, collapse_pieces(level));
        }
        add_pieces(&stage, !collapses);
        add_spots(&stage);
    } else {
        add_whole_model(&stage, extrude_level(level, &stage.tiles));
    }
    add_things(&stage);
    add_root(&stage);
    const char *path = text_format(level->arena, "gltf%s.glb", level->plan->path);
    PUSH(level->arena, *files, (File){path, glb_finish(&stage.glb)});
}

const Format GLTF_FORMAT = {.name = "gltf", .write_level = write_level};
