#include "stages/emit/relief_facts.h"

#include "core/boxes.h"
#include "model/relief.h"

typedef struct {
    const Level *level;
    const TileMap *tiles;
    Scene scene;
    bool *is_covered;
} Patcher;

// Its kind is NULL where none is wanted.
static Patch patch_at(const Patcher *patcher, Point at)
{
    const Level *level = patcher->level;
    int square = grid_square(&level->grid, at.x, at.y);
    int place = tile_map_square(patcher->tiles, at);
    if (!grid_contains(&level->grid, at) || patcher->is_covered[place] ||
        (!level->landscape && !grid_is_open(&level->grid, square))) {
        return (Patch){.kind = NULL};
    }
    Patch patch = {{at.x, at.y, at.x, at.y},
                   "terrace",
                   patcher->scene.heights[place],
                   climb_on(&patcher->scene, patcher->tiles, at)};
    if (patch.up) {
        patch.kind = level->landscape ? "steps" : "ramp";
    } else if (level->landscape && level->landscape->footings[square] == FOOTING_CLIFF) {
        patch.kind = "cliff";
    }
    return patch;
}

// Takes the squares in, if they are all like the patch.
static bool grow(Patcher *patcher, Patch *patch, Box added)
{
    for (Point at = {0, added.top}; at.y <= added.bottom; at.y++) {
        for (at.x = added.left; at.x <= added.right; at.x++) {
            Patch own = patch_at(patcher, at);
            if (!text_equal(own.kind, patch->kind) || own.height != patch->height ||
                own.up != patch->up) {
                return false;
            }
        }
    }
    for (int y = added.top; y <= added.bottom; y++) {
        memset(&patcher->is_covered[tile_map_square(patcher->tiles, (Point){added.left, y})], true,
               (size_t)box_width(added));
    }
    patch->box.right = added.right;
    patch->box.bottom = added.bottom;
    return true;
}

// As wide and then as deep as it can be.
static Patch largest_patch(Patcher *patcher, Point at)
{
    Patch patch = patch_at(patcher, at);
    const Box *box = &patch.box;
    while (patch.kind && grow(patcher, &patch, (Box){box->right + 1, at.y, box->right + 1, at.y})) {
    }
    while (patch.kind &&
           grow(patcher, &patch, (Box){at.x, box->bottom + 1, box->right, box->bottom + 1})) {
    }
    return patch;
}

Patches level_patches(const Level *level, const TileMap *tiles)
{
    Patches patches = {0};
    if (!level->heights) {
        return patches;
    }
    Patcher patcher = {level, tiles, level_scene(level),
                       NEW_ARRAY(level->arena, bool, tiles->width * tiles->height)};
    for (Point at = {0, 0}; at.y < tiles->height; at.y++) {
        for (at.x = 0; at.x < tiles->width; at.x++) {
            Patch patch = largest_patch(&patcher, at);
            if (patch.kind) {
                PUSH(level->arena, patches, patch);
            }
        }
    }
    return patches;
}
