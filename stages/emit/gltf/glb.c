#include "stages/emit/gltf/glb.h"

#include "core/numbers.h"
#include "stages/emit/gltf/extras.h"
#include "stages/emit/literals.h"
#include "stages/emit/tiled_properties.h"

#include <float.h>
#include <stdlib.h>

_Static_assert(sizeof(float) == sizeof(uint32_t) && FLT_MANT_DIG == 24, "floats must be IEEE 754");

// So that an index has 16 bits, and is never 65,535, which glTF reserves.
enum { MOST_QUADS = 16383 };
// Making quads again takes time, so this many are kept.
enum { KEPT_QUADS = 50000 };
enum {
    POSITION_BYTES = 12,
    UV_BYTES = 8,
    NORMAL_BYTES = 12,
    INDICES_PER_QUAD = 6,
    INDEX_BYTES = 2
};
enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static const struct {
    const char *name, *colour;
} LOOKS[FACE_KINDS] = {
    [FACE_FLOOR] = {"floor", "0.13,0.12,0.1"},     [FACE_WALL] = {"wall", "0.55,0.47,0.36"},
    [FACE_TOP] = {"top", "0.68,0.62,0.5"},         [FACE_CEILING] = {"ceiling", "0.3,0.28,0.25"},
    [FACE_BARRIER] = {"barrier", "0.03,0.12,0.3"}, [FACE_STEPS] = {"steps", "0.72,0.66,0.54"},
    [FACE_CLIFF] = {"cliff", "0.25,0.19,0.14"},    [FACE_GRASS] = {"grass", "0.13,0.24,0.06"},
    [FACE_ROCK] = {"rock", "0.2,0.19,0.19"},       [FACE_SNOW] = {"snow", "0.85,0.88,0.92"},
};

Glb *glb_start(Arena *arena, bool has_normals)
{
    Glb *glb = NEW(arena, Glb);
    *glb = (Glb){.arena = arena,
                 .has_normals = has_normals,
                 .meshes = {.arena = arena},
                 .accessors = {.arena = arena},
                 .materials = {.arena = arena}};
    return glb;
}

// A length as an exact decimal number of metres.
static void add_metres(Buffer *text, int length)
{
    if (length < 0) {
        buffer_add_char(text, '-');
    }
    add_number(text, abs(length) / METRE);
    int rest = abs(length) % METRE;
    if (rest) {
        buffer_add_char(text, '.');
    }
    for (; rest; rest = rest * 10 % METRE) {
        buffer_add_char(text, (char)('0' + rest * 10 / METRE));
    }
}

void add_position(Buffer *text, Position at)
{
    add_metres(text, at.x);
    buffer_add_char(text, ',');
    add_metres(text, at.y);
    buffer_add_char(text, ',');
    add_metres(text, at.z);
}

static char *put_word(char *out, uint32_t word)
{
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24)};
    memcpy(out, bytes, sizeof bytes);
    return out + sizeof bytes;
}

static void add_word(Buffer *bytes, size_t word)
{
    put_word(buffer_reserve(bytes, sizeof(uint32_t)), (uint32_t)word);
    bytes->length += sizeof(uint32_t);
}

// Only a height of over 16 km has more than 24 bits. It loses its last ones here, in integers, so
// that the conversion and the division by a power of two are always exact.
static int fit_float(int length)
{
    int step = 1;
    for (int excess = abs(length) >> FLT_MANT_DIG; excess; excess /= 2) {
        step *= 2;
    }
    return step == 1 ? length : length / step * step;
}

// `unit` is a power of two.
static char *put_float(char *out, int number, int unit)
{
    float quotient = (float)number / (float)unit;
    uint32_t bits;
    memcpy(&bits, &quotient, sizeof bits);
    return put_word(out, bits);
}

static char *put_metres(char *out, int length)
{
    return put_float(out, length, METRE);
}

// Writes one attribute of a face's vertices.
typedef char *PutAttribute(char *out, const Quad *quad, int corners);

static char *put_positions(char *out, const Quad *quad, int corners)
{
    for (int i = 0; i < corners; i++) {
        Position at = quad->corners[i].at;
        out = put_metres(put_metres(put_metres(out, at.x), fit_float(at.y)), at.z);
    }
    return out;
}

// Each face is moved toward 0 by whole squares. Engines that keep texture coordinates in 16 bits
// then lose little, and faces of one size have the same bytes.
static char *put_uvs(char *out, const Quad *quad, int corners)
{
    int left = quad->corners[0].u / SQUARE_LENGTH * SQUARE_LENGTH;
    int top = quad->corners[0].v / SQUARE_LENGTH * SQUARE_LENGTH;
    for (int i = 0; i < corners; i++) {
        out = put_metres(put_metres(out, quad->corners[i].u - left), quad->corners[i].v - top);
    }
    return out;
}

static char *put_normals(char *out, const Quad *quad, int corners)
{
    Position normal = quad_normal(quad);
    for (int i = 0; i < corners; i++) {
        out = put_float(out, normal.x, NORMAL_LENGTH);
        out = put_float(out, normal.y, NORMAL_LENGTH);
        out = put_float(out, normal.z, NORMAL_LENGTH);
    }
    return out;
}

static Quad make_quad(const Primitive *primitive, size_t index)
{
    const Model *model = primitive->model;
    return model->quad_of(model->builder, primitive->kind, primitive->faces[index]);
}

// The least and the greatest of each coordinate.
static void add_bounds(Buffer *text, const Primitive *primitive)
{
    Position low = make_quad(primitive, 0).corners[0].at;
    Position high = low;
    for (size_t i = 0; i < primitive->count; i++) {
        Quad quad = primitive->quads ? primitive->quads[i] : make_quad(primitive, i);
        for (int corner = 0; corner < CORNERS; corner++) {
            Position at = quad.corners[corner].at;
            low = (Position){min_int(low.x, at.x), min_int(low.y, at.y), min_int(low.z, at.z)};
            high = (Position){max_int(high.x, at.x), max_int(high.y, at.y), max_int(high.z, at.z)};
        }
    }
    buffer_add_text(text, ",\"min\":[");
    add_position(text, (Position){low.x, fit_float(low.y), low.z});
    buffer_add_text(text, "],\"max\":[");
    add_position(text, (Position){high.x, fit_float(high.y), high.z});
    buffer_add_char(text, ']');
}

static int material_of(Glb *glb, const Surface *surface)
{
    const Surface *shared = model_surface(&glb->materials, surface->kind, surface->entity);
    int number = 0;
    while (glb->materials.surfaces.items[number] != shared) {
        number++;
    }
    return number;
}

typedef enum { VIEW_POSITIONS, VIEW_UVS, VIEW_INDICES, VIEW_NORMALS } View;

// Leaves the accessor open, and returns its number.
static int open_accessor(Glb *glb, View view, size_t vertices)
{
    size_t size = view == VIEW_UVS ? UV_BYTES : POSITION_BYTES;
    buffer_format(&glb->accessors,
                  "%s{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                  "\"type\":\"VEC%zu\"",
                  glb->accessor_count ? "}," : "", (int)view, glb->vertex_count * size, vertices,
                  size / sizeof(float));
    return glb->accessor_count++;
}

// All primitives share one run of indices, since each is a list of quads.
static int open_indices(Glb *glb, size_t quads)
{
    glb->most_quads = quads > glb->most_quads ? quads : glb->most_quads;
    buffer_format(&glb->accessors,
                  "},{\"bufferView\":%d,\"componentType\":5123,\"count\":%zu,\"type\":\"SCALAR\"",
                  VIEW_INDICES, quads * INDICES_PER_QUAD);
    return glb->accessor_count++;
}

static void keep_quads(Arena *arena, Primitive *primitive)
{
    Quad *quads = arena_alloc_raw(arena, primitive->count * sizeof *quads);
    for (size_t i = 0; i < primitive->count; i++) {
        quads[i] = make_quad(primitive, i);
    }
    primitive->quads = quads;
}

static void add_primitive(Glb *glb, Primitive primitive, int material)
{
    Buffer *text = &glb->meshes;
    size_t vertices = primitive.count * (size_t)primitive.corners;
    if (glb->vertex_count / CORNERS < KEPT_QUADS) {
        keep_quads(glb->arena, &primitive);
    }
    buffer_format(text, "{\"attributes\":{\"POSITION\":%d",
                  open_accessor(glb, VIEW_POSITIONS, vertices));
    add_bounds(&glb->accessors, &primitive);
    buffer_format(text, ",\"TEXCOORD_0\":%d", open_accessor(glb, VIEW_UVS, vertices));
    if (glb->has_normals) {
        buffer_format(text, ",\"NORMAL\":%d", open_accessor(glb, VIEW_NORMALS, vertices));
    }
    buffer_add_char(text, '}');
    if (primitive.corners == CORNERS) {
        buffer_format(text, ",\"indices\":%d", open_indices(glb, primitive.count));
    }
    buffer_format(text, ",\"material\":%d}", material);
    glb->vertex_count += vertices;
    PUSH(glb->arena, glb->primitives, primitive);
}

static void add_faces(Glb *glb, const Model *model, const Surface *surface, Faces faces,
                      int corners)
{
    Buffer *text = &glb->meshes;
    for (size_t done = 0; done < faces.count; done += MOST_QUADS) {
        size_t left = faces.count - done;
        Primitive primitive = {
            model,   surface->kind, faces.items + done, left < MOST_QUADS ? left : MOST_QUADS,
            corners, NULL};
        buffer_add_text(text, text->bytes[text->length - 1] == '[' ? "" : ",");
        add_primitive(glb, primitive, material_of(glb, surface));
    }
}

int glb_add_mesh(Glb *glb, Model model)
{
    const Model *kept = arena_copy(glb->arena, &model, sizeof model);
    buffer_add_text(&glb->meshes, glb->mesh_count ? ",{\"name\":" : "{\"name\":");
    add_json_string(&glb->meshes, model.name);
    buffer_add_text(&glb->meshes, ",\"primitives\":[");
    for (size_t i = 0; i < model.surfaces.count; i++) {
        const Surface *surface = model.surfaces.items[i];
        add_faces(glb, kept, surface, surface->quads, CORNERS);
        add_faces(glb, kept, surface, surface->triangles, CORNERS - 1);
    }
    buffer_add_text(&glb->meshes, "]}");
    return glb->mesh_count++;
}

static void add_materials(Buffer *json, const Model *materials)
{
    for (size_t i = 0; i < materials->surfaces.count; i++) {
        const Surface *surface = materials->surfaces.items[i];
        buffer_add_text(json, i ? ",{\"name\":" : "{\"name\":");
        add_json_string(json,
                        text_format(json->arena, "%s%s%.*s", LOOKS[surface->kind].name,
                                    surface->source.length ? "_" : "", QUOTED(surface->source)));
        buffer_format(json,
                      ",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%s,1],\"metallicFactor\":0}",
                      LOOKS[surface->kind].colour);
        add_extras(json, material_properties(json->arena, surface->entity));
        buffer_add_char(json, '}');
    }
}

static size_t index_bytes(const Glb *glb)
{
    return glb->most_quads * INDICES_PER_QUAD * INDEX_BYTES;
}

// The views lie in the order of their numbers. Returns the size of them all.
static size_t add_views(Buffer *json, const Glb *glb)
{
    static const char VERTICES[] = "\"byteLength\":%zu,\"byteStride\":%d,\"target\":34962}";
    size_t end = glb->vertex_count * POSITION_BYTES;
    buffer_add_text(json, "{\"buffer\":0,");
    buffer_format(json, VERTICES, end, POSITION_BYTES);
    buffer_format(json, ",{\"buffer\":0,\"byteOffset\":%zu,", end);
    buffer_format(json, VERTICES, glb->vertex_count * UV_BYTES, UV_BYTES);
    end += glb->vertex_count * UV_BYTES;
    buffer_format(json, ",{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}",
                  end, index_bytes(glb));
    end += index_bytes(glb);
    if (glb->has_normals) {
        buffer_format(json, ",{\"buffer\":0,\"byteOffset\":%zu,", end);
        buffer_format(json, VERTICES, glb->vertex_count * NORMAL_BYTES, NORMAL_BYTES);
        end += glb->vertex_count * NORMAL_BYTES;
    }
    return end;
}

// The JSON that follows the nodes. Returns the size of the binary chunk.
static size_t add_rest_of_json(Buffer *json, const Glb *glb)
{
    buffer_add_text(json, "],\"meshes\":[");
    buffer_add(json, buffer_slice(&glb->meshes));
    buffer_add_text(json, "],\"materials\":[");
    add_materials(json, &glb->materials);
    buffer_add_text(json, "],\"accessors\":[");
    buffer_add(json, buffer_slice(&glb->accessors));
    buffer_add_text(json, "}],\"bufferViews\":[");
    size_t binary_bytes = add_views(json, glb);
    buffer_format(json, "],\"buffers\":[{\"byteLength\":%zu}]}", binary_bytes);
    return binary_bytes;
}

// A whole file, in its order.
typedef struct {
    Buffer start;
    StreamedFile nodes;
    Buffer middle;
    const Glb *glb; // for the binary chunk
} Outline;

static void pour_attribute(const Glb *glb, PutAttribute *put, Buffer *piece, Sink sink)
{
    for (size_t i = 0; i < glb->primitives.count; i++) {
        const Primitive *primitive = &glb->primitives.items[i];
        char *start = buffer_reserve(piece, primitive->count * CORNERS * POSITION_BYTES);
        char *out = start;
        for (size_t face = 0; face < primitive->count; face++) {
            Quad quad = primitive->quads ? primitive->quads[face] : make_quad(primitive, face);
            out = put(out, &quad, primitive->corners);
        }
        sink.take(sink.context, (Slice){start, (size_t)(out - start)});
    }
}

// Two indices to a word: 0 1, 2 0, 2 3.
static void pour_indices(const Glb *glb, Buffer piece, Sink sink)
{
    for (size_t first = 0; first < glb->most_quads * CORNERS; first += CORNERS) {
        add_word(&piece, first | (first + 1) << 16);
        add_word(&piece, (first + 2) | first << 16);
        add_word(&piece, (first + 2) | (first + 3) << 16);
    }
    sink.take(sink.context, buffer_slice(&piece));
}

static void pour(const void *source, Arena *scratch, Sink sink)
{
    const Outline *outline = source;
    Buffer piece = {.arena = scratch};
    sink.take(sink.context, buffer_slice(&outline->start));
    outline->nodes.pour(outline->nodes.source, scratch, sink);
    sink.take(sink.context, buffer_slice(&outline->middle));
    // Apart, they deflate faster than interleaved.
    pour_attribute(outline->glb, put_positions, &piece, sink);
    pour_attribute(outline->glb, put_uvs, &piece, sink);
    pour_indices(outline->glb, piece, sink);
    if (outline->glb->has_normals) {
        pour_attribute(outline->glb, put_normals, &piece, sink);
    }
}

StreamedFile glb_finish(const Glb *glb, const char *path, Nodes nodes)
{
    enum { JSON_START = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES };
    Outline *outline = NEW(glb->arena, Outline);
    *outline = (Outline){{.arena = glb->arena}, nodes.text, {.arena = glb->arena}, glb};
    Buffer *middle = &outline->middle;
    // The numbers between its tags are filled in below.
    buffer_format(&outline->start,
                  "glTF............JSON"
                  "{\"asset\":{\"version\":\"2.0\",\"generator\":\"dungeonpack\"},\"scene\":0,"
                  "\"scenes\":[{\"nodes\":[%d]}],\"nodes\":[",
                  nodes.count - 1);
    size_t before_middle = outline->start.length + nodes.text.size;
    size_t binary_bytes = add_rest_of_json(middle, glb);
    while ((before_middle + middle->length) % sizeof(uint32_t)) {
        buffer_add_char(middle, ' ');
    }
    size_t json_bytes = before_middle + middle->length - JSON_START;
    add_word(middle, binary_bytes);
    buffer_add(middle, (Slice){"BIN", sizeof "BIN"});
    size_t size = before_middle + middle->length + binary_bytes;
    char *numbers = put_word(outline->start.bytes + strlen("glTF"), 2);
    put_word(put_word(numbers, (uint32_t)size), (uint32_t)json_bytes);
    return (StreamedFile){path, size, pour, outline};
}
