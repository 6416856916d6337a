#include "stages/emit/gltf/glb.h"

#include "core/numbers.h"
#include "stages/emit/literals.h"

#include <float.h>
#include <stdlib.h>

_Static_assert(sizeof(float) == sizeof(uint32_t) && FLT_MANT_DIG == 24, "floats must be IEEE 754");

// So that an index has 16 bits, and is never 65,535, which glTF reserves.
enum { MOST_QUADS = 16383 };
enum { ACCESSORS_PER_PRIMITIVE = 3 };
enum { POSITION_BYTES = 12, UV_BYTES = 8, INDICES_PER_QUAD = 6, INDEX_BYTES = 2 };
enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

static const struct {
    const char *name, *colour;
} LOOKS[FACE_KINDS] = {
    [FACE_FLOOR] = {"floor", "0.13,0.12,0.1"},
    [FACE_WALL] = {"wall", "0.55,0.47,0.36"},
    [FACE_TOP] = {"top", "0.68,0.62,0.5"},
    [FACE_CEILING] = {"ceiling", "0.3,0.28,0.25"},
};

Glb glb_start(Arena *arena)
{
    Buffer empty = {.arena = arena};
    return (Glb){.arena = arena,
                 .nodes = empty,
                 .meshes = empty,
                 .accessors = empty,
                 .materials = {.arena = arena}};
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

static char *put_metres(char *out, int length)
{
    float metres = (float)length / METRE;
    uint32_t bits;
    memcpy(&bits, &metres, sizeof bits);
    return put_word(out, bits);
}

static void add_positions(Buffer *file, Primitive primitive)
{
    char *out = buffer_reserve(file, primitive.count * CORNERS * POSITION_BYTES);
    file->length += primitive.count * CORNERS * POSITION_BYTES;
    for (size_t i = 0; i < primitive.count * CORNERS; i++) {
        Position at = primitive.quads[i / CORNERS].corners[i % CORNERS].at;
        out = put_metres(put_metres(put_metres(out, at.x), fit_float(at.y)), at.z);
    }
}

// The least and the greatest of each coordinate.
static void find_bounds(const Quad *quads, size_t count, Position bounds[2])
{
    Position low = quads[0].corners[0].at;
    Position high = low;
    for (size_t i = 0; i < count * CORNERS; i++) {
        Position at = quads[i / CORNERS].corners[i % CORNERS].at;
        low = (Position){min_int(low.x, at.x), min_int(low.y, at.y), min_int(low.z, at.z)};
        high = (Position){max_int(high.x, at.x), max_int(high.y, at.y), max_int(high.z, at.z)};
    }
    bounds[0] = (Position){low.x, fit_float(low.y), low.z};
    bounds[1] = (Position){high.x, fit_float(high.y), high.z};
}

// Each face is moved toward 0 by whole squares. Engines that keep texture coordinates in 16 bits
// then lose little, and faces of one size have the same bytes.
static void add_uvs(Buffer *file, Primitive primitive)
{
    char *out = buffer_reserve(file, primitive.count * CORNERS * UV_BYTES);
    file->length += primitive.count * CORNERS * UV_BYTES;
    for (size_t i = 0; i < primitive.count; i++) {
        const Vertex *corners = primitive.quads[i].corners;
        int left = corners[0].u / SQUARE_LENGTH * SQUARE_LENGTH;
        int top = corners[0].v / SQUARE_LENGTH * SQUARE_LENGTH;
        for (int corner = 0; corner < CORNERS; corner++) {
            out = put_metres(put_metres(out, corners[corner].u - left), corners[corner].v - top);
        }
    }
}

static int material_of(Glb *glb, const Surface *surface)
{
    const Surface *shared = model_surface_named(&glb->materials, surface->kind, surface->source);
    int number = 0;
    while (glb->materials.surfaces.items[number] != shared) {
        number++;
    }
    return number;
}

// All primitives share one run of indices, since each is a list of quads.
static void add_primitive(Glb *glb, const Quad *quads, size_t count, int material)
{
    Buffer *text = &glb->accessors;
    size_t first_vertex = glb->vertex_count;
    Position bounds[2];
    find_bounds(quads, count, bounds);
    glb->vertex_count += count * CORNERS;
    glb->most_quads = count > glb->most_quads ? count : glb->most_quads;
    buffer_format(text,
                  "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                  "\"type\":\"VEC3\",\"min\":[",
                  text->length ? "," : "", first_vertex * POSITION_BYTES, count * CORNERS);
    add_position(text, bounds[0]);
    buffer_add_text(text, "],\"max\":[");
    add_position(text, bounds[1]);
    buffer_format(text,
                  "]},{\"bufferView\":1,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                  "\"type\":\"VEC2\"},"
                  "{\"bufferView\":2,\"componentType\":5123,\"count\":%zu,\"type\":\"SCALAR\"}",
                  first_vertex * UV_BYTES, count * CORNERS, count * INDICES_PER_QUAD);
    int first = (int)glb->primitives.count * ACCESSORS_PER_PRIMITIVE;
    PUSH(glb->arena, glb->primitives, (Primitive){quads, count});
    buffer_format(&glb->meshes,
                  "{\"attributes\":{\"POSITION\":%d,\"TEXCOORD_0\":%d},\"indices\":%d,"
                  "\"material\":%d}",
                  first, first + 1, first + 2, material);
}

int glb_add_mesh(Glb *glb, const Model *model)
{
    buffer_add_text(&glb->meshes, glb->mesh_count ? ",{\"name\":" : "{\"name\":");
    add_json_string(&glb->meshes, model->name);
    const char *separator = ",\"primitives\":[";
    for (size_t i = 0; i < model->surfaces.count; i++) {
        const Surface *surface = model->surfaces.items[i];
        for (size_t done = 0; done < surface->quads.count; done += MOST_QUADS) {
            size_t left = surface->quads.count - done;
            buffer_add_text(&glb->meshes, separator);
            separator = ",";
            add_primitive(glb, surface->quads.items + done, left < MOST_QUADS ? left : MOST_QUADS,
                          material_of(glb, surface));
        }
    }
    buffer_add_text(&glb->meshes, "]}");
    return glb->mesh_count++;
}

void glb_open_node(Glb *glb, const char *name)
{
    buffer_add_text(&glb->nodes, glb->node_count++ ? ",{\"name\":" : "{\"name\":");
    add_json_string(&glb->nodes, name);
}

static void add_materials(Buffer *json, const Model *materials)
{
    for (size_t i = 0; i < materials->surfaces.count; i++) {
        const Surface *surface = materials->surfaces.items[i];
        buffer_add_text(json, i ? ",{\"name\":" : "{\"name\":");
        add_json_string(json,
                        text_format(json->arena, "%s%s%.*s", LOOKS[surface->kind].name,
                                    surface->source.length ? "_" : "", QUOTED(surface->source)));
        buffer_format(
            json, ",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%s,1],\"metallicFactor\":0}}",
            LOOKS[surface->kind].colour);
    }
}

static void add_json(Buffer *json, const Glb *glb, size_t index_bytes)
{
    buffer_format(json,
                  "{\"asset\":{\"version\":\"2.0\",\"generator\":\"dungeonpack\"},\"scene\":0,"
                  "\"scenes\":[{\"nodes\":[%d]}],\"nodes\":[",
                  glb->node_count - 1);
    buffer_add(json, buffer_slice(&glb->nodes));
    buffer_add_text(json, "],\"meshes\":[");
    buffer_add(json, buffer_slice(&glb->meshes));
    buffer_add_text(json, "],\"materials\":[");
    add_materials(json, &glb->materials);
    buffer_add_text(json, "],\"accessors\":[");
    buffer_add(json, buffer_slice(&glb->accessors));
    size_t position_bytes = glb->vertex_count * POSITION_BYTES;
    size_t uv_bytes = glb->vertex_count * UV_BYTES;
    size_t vertex_bytes = position_bytes + uv_bytes;
    buffer_format(json,
                  "],\"bufferViews\":["
                  "{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%d,\"target\":34962},"
                  "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"byteStride\":%d,"
                  "\"target\":34962},"
                  "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu,\"target\":34963}],"
                  "\"buffers\":[{\"byteLength\":%zu}]}",
                  position_bytes, POSITION_BYTES, position_bytes, uv_bytes, UV_BYTES, vertex_bytes,
                  index_bytes, vertex_bytes + index_bytes);
    while (json->length % sizeof(uint32_t)) {
        buffer_add_char(json, ' ');
    }
}

// Two indices to a word: 0 1, 2 0, 2 3.
static void add_indices(Buffer *file, size_t quads)
{
    for (size_t first = 0; first < quads * CORNERS; first += CORNERS) {
        add_word(file, first | (first + 1) << 16);
        add_word(file, (first + 2) | first << 16);
        add_word(file, (first + 2) | (first + 3) << 16);
    }
}

Slice glb_finish(Glb *glb)
{
    enum { JSON_START = FILE_HEADER_BYTES + CHUNK_HEADER_BYTES, TYPICAL_REST = 4000 };
    size_t index_bytes = glb->most_quads * INDICES_PER_QUAD * INDEX_BYTES;
    size_t binary_bytes = glb->vertex_count * (POSITION_BYTES + UV_BYTES) + index_bytes;
    Buffer file = {.arena = glb->arena};
    buffer_reserve(&file, glb->nodes.length + glb->meshes.length + glb->accessors.length +
                              binary_bytes + TYPICAL_REST);
    buffer_add_text(&file, "glTF............JSON"); // the numbers are filled in below
    add_json(&file, glb, index_bytes);
    size_t json_bytes = file.length - JSON_START;
    add_word(&file, binary_bytes);
    buffer_add(&file, (Slice){"BIN", sizeof "BIN"});
    // Apart, they deflate faster than interleaved.
    for (size_t i = 0; i < glb->primitives.count; i++) {
        add_positions(&file, glb->primitives.items[i]);
    }
    for (size_t i = 0; i < glb->primitives.count; i++) {
        add_uvs(&file, glb->primitives.items[i]);
    }
    add_indices(&file, glb->most_quads);
    char *numbers = put_word(file.bytes + strlen("glTF"), 2);
    put_word(put_word(numbers, (uint32_t)file.length), (uint32_t)json_bytes);
    return buffer_slice(&file);
}
