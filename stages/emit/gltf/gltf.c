// One binary glTF file for each level.
#include "stages/emit/format.h"

#include "stages/emit/gltf/ground.h"
#include "stages/emit/gltf/nodes.h"
#include "stages/layout/layout.h"

// A larger file is made again for each use, which takes longer but no memory.
enum { LARGEST_HELD_FILE = 8 << 20 };

// Pieces of one shape share a mesh.
static int *add_piece_meshes(Glb *glb, const Level *level, bool mirrors_meshes)
{
    const Piece *pieces = level->pieces.items;
    int *meshes = NEW_ARRAY(level->arena, int, level->pieces.count);
    for (size_t i = 0; i < level->pieces.count; i++) {
        size_t first = 0;
        while (pieces[first].mesh != pieces[i].mesh ||
               (mirrors_meshes && pieces[first].mirrored != pieces[i].mirrored)) {
            first++;
        }
        meshes[i] = first < i
                        ? meshes[first]
                        : glb_add_mesh(glb, model_of_mesh(level, pieces[i].mesh,
                                                          mirrors_meshes && pieces[i].mirrored));
    }
    return meshes;
}

static void add_geometry(Glb *glb, Contents *contents, Files *files)
{
    const Level *level = contents->level;
    if (level->landscape) {
        const Ground *ground = survey_ground(level, &contents->tiles);
        const char *path = text_format(level->arena, "gltf%s" HEIGHTMAP_ENDING, level->plan->path);
        PUSH(level->arena, *files, (File){path, ground_heightmap(ground)});
        contents->whole_mesh = glb_add_mesh(glb, model_of_ground(ground, &contents->tiles));
    } else if (!level->pieces.count) {
        contents->whole_mesh = glb_add_mesh(glb, extrude_level(level, &contents->tiles));
    } else if (shape_setting(&level->plan->shape, KEY_COLLAPSE_PIECES) ||
               contents->tiles.terrains) {
        // Pieces with terrain cannot share their meshes.
        contents->whole_mesh = glb_add_mesh(glb, collapse_pieces(level, &contents->tiles));
    } else {
        contents->piece_meshes = add_piece_meshes(glb, level, contents->version->suits_engines);
    }
}

static void add_file(Arena *arena, Output *output, StreamedFile file)
{
    Buffer content = {.arena = arena};
    if (file.size > LARGEST_HELD_FILE) {
        PUSH(arena, output->streamed, file);
    } else {
        buffer_reserve(&content, file.size);
        file.pour(file.source, arena, (Sink){add_to_buffer, &content});
    }
    PUSH(arena, output->files, (File){file.path, buffer_slice(&content)});
}

static void write_level(const GltfVersion *version, const Level *level, Output *output)
{
    Arena *arena = level->arena;
    Glb *glb = glb_start(arena, version->suits_engines);
    Contents *contents = NEW(arena, Contents);
    *contents = (Contents){version, level, version->facts->tile_map(level), NO_MESH, NULL};
    add_geometry(glb, contents, &output->files);
    const char *path = text_format(arena, "gltf%s.glb", level->plan->path);
    add_file(arena, output, glb_finish(glb, path, list_nodes(contents)));
}

static void write_level_1(const Level *level, Output *output)
{
    static const GltfVersion VERSION = {&TILED_CONTENT, false};
    write_level(&VERSION, level, output);
}

static void write_level_2(const Level *level, Output *output)
{
    static const GltfVersion VERSION = {&TILED_CONTENT_2, true};
    write_level(&VERSION, level, output);
}

const Format GLTF_FORMAT = {.name = "gltf", .write_level = write_level_1};
const Format GLTF_FORMAT_2 = {.name = "gltf", .write_level = write_level_2};
