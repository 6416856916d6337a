#include "kit/tilings.h"

#include "core/numbers.h"
#include "kit/properties.h"

enum { EDGES = 0x55, CORNERS = 0xaa, MATERIAL = 1, SURROUNDINGS = 2 };
// A wrong edge shows more than all four corners together.
enum { EDGE_COST = 5, WEIGHT_OF_ONE = 1000, MOST_TOTAL_WEIGHT = 1000000000 };

void draft_variant(Log *log, VariantDraft *draft, const TmxTilesetUse *use, int tile,
                   uint32_t flips)
{
    const TmxTile *described = tmx_tile(use->tileset, tile);
    Decimal probability = described ? described->probability : DECIMAL_UNIT;
    Variants *variants = probability > 0 ? &draft->likely : &draft->unlikely;
    int64_t through = clamp_int(probability / (DECIMAL_UNIT / WEIGHT_OF_ONE), 1, MOST_TOTAL_WEIGHT);
    through += variants->count ? variants->items[variants->count - 1].weight_through : 0;
    if (through > MOST_TOTAL_WEIGHT) {
        log_error(log, described ? described->source : use->source,
                  "the Probability of this tile's variants adds up to more than %d; lower it",
                  MOST_TOTAL_WEIGHT / WEIGHT_OF_ONE);
        return;
    }
    PUSH(log->arena, *variants, (Variant){(use->first_gid + (uint32_t)tile) | flips, (int)through});
}

static Variants drafted(const VariantDraft *draft)
{
    return draft->likely.count ? draft->likely : draft->unlikely;
}

const Tiling *plain_tiling(Arena *arena, const VariantDraft *draft)
{
    Variants variants = drafted(draft);
    Tiling tiling = {TILING_PLAIN, arena_copy(arena, &variants, sizeof variants)};
    return arena_copy(arena, &tiling, sizeof tiling);
}

const Tiling *fixed_tiling(Arena *arena, uint32_t gid)
{
    Variant *only = arena_copy(arena, &(Variant){gid, 1}, sizeof *only);
    return plain_tiling(arena, &(VariantDraft){.likely = {only, 1, 1}});
}

const Tiling *preferring_tiling(Arena *arena, const Tiling *set, uint32_t gid)
{
    Variants *shapes = arena_copy(arena, set->shapes, SHAPES * sizeof *shapes);
    for (int shape = 0; shape < SHAPES; shape++) {
        for (size_t i = 0; i < set->shapes[shape].count; i++) {
            uint32_t flipped = set->shapes[shape].items[i].gid;
            if ((flipped & ~TMX_FLIPS) == gid) {
                shapes[shape] = *fixed_tiling(arena, flipped)->shapes;
            }
        }
    }
    return arena_copy(arena, &(Tiling){set->kind, shapes}, sizeof(Tiling));
}

// Without the neighbours that make no difference to a tile of this kind of set. In a mixed set, a
// corner shows only between two edges.
static unsigned essential_shape(TmxTerrainSetKind kind, unsigned shape)
{
    unsigned edges = shape & EDGES;
    unsigned between_edges = edges << 1 & (edges >> 1 | edges << (TMX_PLACES - 1));
    return kind == TMX_EDGE_SET     ? edges
           : kind == TMX_CORNER_SET ? shape & CORNERS
                                    : edges | (shape & between_edges);
}

bool terrain_shape(const TmxTileset *tileset, const TmxTerrainSet *set, const TmxTerrainTile *tile,
                   unsigned *shape)
{
    bool has_third_terrain = false;
    *shape = 0;
    for (int place = 0; place < TMX_PLACES; place++) {
        *shape |= (unsigned)(tile->terrain_at[place] == MATERIAL) << place;
        has_third_terrain = has_third_terrain || tile->terrain_at[place] > SURROUNDINGS;
    }
    *shape = essential_shape(set->kind, *shape);
    // With none of the material it is a lone pillar, unless it is the floor that lies round one.
    const TmxTile *described = tmx_tile(tileset, tile->tile);
    bool has_role = described && property_named(described->properties, "role");
    return !has_third_terrain && (*shape || (set->kind != TMX_CORNER_SET && !has_role));
}

static int shape_distance(unsigned one, unsigned other)
{
    return EDGE_COST * __builtin_popcount((one ^ other) & EDGES) +
           __builtin_popcount((one ^ other) & CORNERS);
}

// On a tie, the fuller shape. SHAPES if the set has none.
static unsigned nearest_shape(const VariantDraft *drafts, unsigned wanted)
{
    unsigned nearest = SHAPES;
    for (unsigned shape = 0; shape < SHAPES; shape++) {
        if (drafted(&drafts[shape]).count &&
            (nearest == SHAPES ||
             shape_distance(shape, wanted) <= shape_distance(nearest, wanted))) {
            nearest = shape;
        }
    }
    return nearest;
}

// Such as "N+NE+E".
static const char *shape_name(Arena *arena, unsigned shape)
{
    static const char *const PLACES[TMX_PLACES] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    Strings places = {0};
    for (int place = 0; place < TMX_PLACES; place++) {
        if (shape >> place & 1) {
            PUSH(arena, places, PLACES[place]);
        }
    }
    return shape ? text_join(arena, places, "+") : "none";
}

// Each flip mirrors the places round a tile, about a line through the place `axis`.
static unsigned mirrored_shape(unsigned shape, int axis)
{
    unsigned mirrored = 0;
    for (int place = 0; place < TMX_PLACES; place++) {
        mirrored |= (shape >> place & 1) << (2 * axis - place + TMX_PLACES) % TMX_PLACES;
    }
    return mirrored;
}

unsigned flipped_shape(unsigned shape, uint32_t flips)
{
    shape = flips & TMX_FLIP_DIAGONAL ? mirrored_shape(shape, TMX_BOTTOM_RIGHT) : shape;
    shape = flips & TMX_FLIP_HORIZONTAL ? mirrored_shape(shape, TMX_TOP) : shape;
    return flips & TMX_FLIP_VERTICAL ? mirrored_shape(shape, TMX_RIGHT) : shape;
}

// By the tileset's Allowed Transformations. An even number of flips makes a rotation.
static bool allows_flips(const TmxTileset *tileset, uint32_t flips)
{
    bool across = tileset->transformations.flip_horizontally;
    bool down = tileset->transformations.flip_vertically;
    if (flips & TMX_FLIP_DIAGONAL && tileset->tile_width != tileset->tile_height) {
        return false;
    }
    if (tileset->transformations.rotate) {
        return across || down || __builtin_popcount(flips) % 2 == 0;
    }
    return !(flips & ~((across ? TMX_FLIP_HORIZONTAL : 0) | (down ? TMX_FLIP_VERTICAL : 0)));
}

// A shape gets the tiles of the first flips that give it, so its own come before any that are
// flipped.
static const VariantDraft *draft_shapes(Log *log, const TmxTilesetUse *use,
                                        const TmxTerrainSet *set)
{
    static const uint32_t D = TMX_FLIP_DIAGONAL, H = TMX_FLIP_HORIZONTAL, V = TMX_FLIP_VERTICAL;
    const uint32_t order[] = {0, H, V, H | V, D | H, D | V, D, D | H | V};
    VariantDraft *drafts = NEW_ARRAY(log->arena, VariantDraft, SHAPES);
    for (const uint32_t *flips = order; flips < order + COUNT_OF(order); flips++) {
        bool is_lacking[SHAPES];
        for (unsigned shape = 0; shape < SHAPES; shape++) {
            is_lacking[shape] = !drafted(&drafts[shape]).count;
        }
        for (size_t i = 0; allows_flips(use->tileset, *flips) && i < set->tiles.count; i++) {
            unsigned shape;
            if (terrain_shape(use->tileset, set, &set->tiles.items[i], &shape) &&
                is_lacking[flipped_shape(shape, *flips)]) {
                draft_variant(log, &drafts[flipped_shape(shape, *flips)], use,
                              set->tiles.items[i].tile, *flips);
            }
        }
    }
    return drafts;
}

const Tiling *terrain_tiling(Log *log, const TmxTilesetUse *use, const TmxTerrainSet *set)
{
    const VariantDraft *drafts = draft_shapes(log, use, set);
    if (nearest_shape(drafts, 0) == SHAPES) {
        log_error(log, set->source,
                  "the terrain set '%s' has no tile of its first terrain; paint that terrain on "
                  "its tiles",
                  set->name);
        return NULL;
    }
    Variants *shapes = NEW_ARRAY(log->arena, Variants, SHAPES);
    Strings missing = {0};
    for (unsigned shape = 0; shape < SHAPES; shape++) {
        unsigned essential = essential_shape(set->kind, shape);
        if (essential < shape) {
            shapes[shape] = shapes[essential];
        } else if (shape || set->kind != TMX_CORNER_SET) {
            shapes[shape] = drafted(&drafts[nearest_shape(drafts, shape)]);
            if (!drafted(&drafts[shape]).count) {
                PUSH(log->arena, missing, shape_name(log->arena, shape));
            }
        }
    }
    if (missing.count) {
        log_warning(log, set->source,
                    "the terrain set '%s' lacks %zu shape%s, so the nearest serve%s; add tiles "
                    "that have its first terrain at: %s",
                    set->name, missing.count, plural((int64_t)missing.count),
                    missing.count == 1 ? "s" : "", text_join(log->arena, missing, ", "));
    }
    Tiling tiling = {set->kind == TMX_CORNER_SET ? TILING_CORNERS : TILING_JOINED, shapes};
    return arena_copy(log->arena, &tiling, sizeof tiling);
}
