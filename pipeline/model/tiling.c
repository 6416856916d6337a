#include "model/tiling.h"

uint32_t tiling_gid(const Tiling *tiling, unsigned shape, Seed seed, Point at)
{
    const Variants *variants = &tiling->shapes[tiling->kind == TILING_PLAIN ? 0 : shape];
    if (variants->count <= 1) {
        return variants->count ? variants->items[0].gid : 0;
    }
    uint64_t square = (uint64_t)(uint32_t)at.y << 32 | (uint32_t)at.x;
    Random random = {seed ^ random_scramble(square)};
    int drawn = random_below(&random, variants->items[variants->count - 1].weight_through);
    const Variant *variant = variants->items;
    while (variant->weight_through <= drawn) {
        variant++;
    }
    return variant->gid;
}

uint32_t gid_of_cell(TmxTilesetUses tilesets, TmxCell cell)
{
    for (size_t i = 0; i < tilesets.count; i++) {
        if (tilesets.items[i].tileset == cell.tileset) {
            return (tilesets.items[i].first_gid + (uint32_t)cell.id) | cell.flips;
        }
    }
    return 0;
}
