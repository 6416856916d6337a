// Chooses a level's materials, shares its terrain out among the forms, and places the entities.
#include "stages/terrain/terrain.h"

#include "core/numbers.h"
#include "model/rooms.h"
#include "stages/terrain/land.h"

// More would leave no floor for what is still to be placed.
enum { MOST_BLOCKING_PERCENT = 50 };
// Of the terrain: the waters' part where there is grass or a shore too.
enum { WATERS_SHARE = 64 };
enum { RIVER_PERCENT = 75, SIDES_PER_RIVER = 130, SMALLEST_POOL = 6, LARGEST_POOL = 220 };
enum { RADIUS_OF_GREAT_HALL = 6, WIDEST_SHORE = 2 };
enum { ROUNDS = 4, TOLERANCE_PERCENT = 8, MOST_IDLE_POOLS = 8 };

static const char *const FORM_PURPOSES[FORMS] = {[FORM_RIVER] = "river",
                                                 [FORM_CHASM] = "chasm",
                                                 [FORM_LAKE] = "lake",
                                                 [FORM_SHORE] = "shore",
                                                 [FORM_PATCH] = "patch"};

enum { WATERS = 1 << FORM_RIVER | 1 << FORM_CHASM | 1 << FORM_LAKE, AS_BRIDGE = 1 << FORMS };

// A bit for each form that the entry can take.
static unsigned forms_of(const Entry *entry)
{
    if (entry->entity->role == ROLE_BRIDGE) {
        return AS_BRIDGE;
    }
    unsigned named = 0;
    for (int form = FORM_RIVER; form < FORMS; form++) {
        if (strings_have(entry->placement.purposes, FORM_PURPOSES[form])) {
            named |= 1U << form;
        }
    }
    // Shores and patches are laid when the ways are settled, and so must not bar one.
    if (entity_has(entry->entity, ENTITY_BLOCKS)) {
        return named & WATERS ? named & WATERS : 1 << FORM_RIVER | 1 << FORM_LAKE;
    }
    return named ? named : 1 << FORM_PATCH;
}

// By weight, among the entries that can take one of these forms. NULL if none can.
static const Entry *draw_entry(Land *land, unsigned forms)
{
    const Style *style = land->level->plan->styles.terrain;
    const Entry *drawn = NULL;
    int total = 0;
    for (size_t i = 0; i < style->entries.count; i++) {
        const Entry *entry = &style->entries.items[i];
        if (forms_of(entry) & forms) {
            total += entry->weight;
            drawn = random_below(&land->random, total) < entry->weight ? entry : drawn;
        }
    }
    return drawn;
}

// A level does not mix water with lava: its main material takes every form that it can.
static void choose_materials(Land *land)
{
    const Entry *chief = draw_entry(land, WATERS);
    for (int form = FORM_RIVER; form < FORMS; form++) {
        land->materials[form] =
            chief && forms_of(chief) & 1U << form ? chief : draw_entry(land, 1U << form);
    }
    if (land->materials[FORM_CHASM] && land->materials[FORM_RIVER]) {
        land->materials[chief == land->materials[FORM_CHASM] ? FORM_RIVER : FORM_CHASM] = NULL;
    }
    land->bridge = draw_entry(land, AS_BRIDGE);
}

static bool is_met(const Land *land, int percent)
{
    return land_shortfall(land, percent) <= land->covered * TOLERANCE_PERCENT / 100;
}

static int draw_pool_size(Land *land, int shortfall)
{
    int largest = clamp_int(land->open / 7, 3 * SMALLEST_POOL, LARGEST_POOL);
    int size = random_between(&land->random, largest / 4, largest);
    return shortfall - size < largest / 4 ? max_int(shortfall, SMALLEST_POOL) : size;
}

static void spread_pools(Land *land, Form form, int percent)
{
    bool is_pressed = false;
    for (int idle = 0; idle < MOST_IDLE_POOLS && !is_met(land, percent);) {
        int before = land_shortfall(land, percent);
        is_pressed = is_pressed || idle >= MOST_IDLE_POOLS / 2;
        site_pool(land, form, draw_pool_size(land, before), is_pressed);
        idle = land_shortfall(land, percent) < before ? 0 : idle + 1;
    }
}

// About half of a river is rock, which adds to the squares that the percent is taken of.
static int river_size(const Land *land, int percent)
{
    return max_int(0, land_shortfall(land, percent) * 100 / (100 - percent / 2));
}

// One that stops short of the level's edge ends in a lake.
static void run_rivers(Land *land, Form form, int percent, int most_percent)
{
    bool has_lakes = land->materials[FORM_LAKE] != NULL;
    int most = 1 + (land->grid->width + land->grid->height) / SIDES_PER_RIVER;
    for (int left = has_lakes ? most : 2 * most; left > 0 && !is_met(land, percent); left--) {
        int end = run_river(land, form, river_size(land, percent), river_size(land, most_percent));
        if (has_lakes && end != NO_SQUARE && form == FORM_RIVER) {
            int shortfall = land_shortfall(land, percent);
            spread_pool(land, FORM_LAKE, end, draw_pool_size(land, shortfall));
        }
    }
}

// A square by itself is what is left where dry ground was put back.
static void drain_puddles(Land *land)
{
    for (int square = 0; square < land->grid->size; square++) {
        bool is_lone = is_deep(land, square);
        for (int side = 0; is_lone && side < SIDES; side++) {
            int next = square + land->grid->steps[side];
            is_lone = !is_deep(land, next) && !land->bridges[next];
        }
        if (is_lone) {
            uncover(land, square);
        }
    }
}

// Joining the level again gives some floor back, so it may take another round.
static void lay_waters(Land *land, int percent, int most_for_rivers)
{
    Form line = land->materials[FORM_CHASM] ? FORM_CHASM : FORM_RIVER;
    bool has_lakes = land->materials[FORM_LAKE] != NULL;
    // Lakes alone would make a puddle of every small room.
    bool wants_line = random_percent(&land->random, RIVER_PERCENT) || line == FORM_CHASM ||
                      land->widest_hall < RADIUS_OF_GREAT_HALL;
    for (int round = 0; round < ROUNDS && !is_met(land, percent); round++) {
        if (land->materials[line] && (!has_lakes || (wants_line && !round))) {
            run_rivers(land, line, percent, most_for_rivers);
        }
        if (has_lakes) {
            spread_pools(land, FORM_LAKE, percent);
        }
        make_crossings(land);
    }
    drain_puddles(land);
}

static void place_entities(const Land *land)
{
    Level *level = land->level;
    level_reserve(level, LAYER_TERRAIN, land->covered);
    for (int square = 0; square < land->grid->size; square++) {
        if (land->forms[square]) {
            level_place(level, LAYER_TERRAIN, land->materials[land->forms[square]]->entity, square);
        }
        int side = land->bridges[square];
        if (side) {
            int sides = side == EAST ? 1 << WEST | 1 << EAST : 1 << NORTH | 1 << SOUTH;
            level_place(level, LAYER_TERRAIN, land->bridge->pieces[sides], square);
            level->marks[square] |= MARK_TAKEN;
        }
    }
}

static bool is_under_water(const Land *land, Box box)
{
    Images images = images_of(land->level, box);
    for (const Box *image = images.boxes; image < images.boxes + images.count; image++) {
        for (int y = image->top; y <= image->bottom; y++) {
            for (int x = image->left; x <= image->right; x++) {
                if (form_blocks(land, land->forms[grid_square(land->grid, x, y)])) {
                    return true;
                }
            }
        }
    }
    return false;
}

// Ornaments need their walls and floor, and a room needs some floor to be one.
static void drop_what_is_sunk(const Land *land)
{
    Level *level = land->level;
    size_t kept = 0;
    for (size_t i = 0; i < level->motifs.count; i++) {
        level->motifs.items[kept] = level->motifs.items[i];
        kept += !is_under_water(land, level->motifs.items[i].box);
    }
    level->motifs.count = kept;
    if (!land->rooms) {
        trim_rooms(level);
    }
}

void lay_terrain(Level *level)
{
    int percent = level->plan->terrain_percent;
    if (!level->plan->styles.terrain || !percent) {
        return;
    }
    Land land = survey_land(level);
    choose_materials(&land);
    bool has_dry_forms = land.materials[FORM_SHORE] || land.materials[FORM_PATCH];
    if (land.materials[FORM_RIVER] || land.materials[FORM_CHASM] || land.materials[FORM_LAKE]) {
        int share = has_dry_forms ? percent * WATERS_SHARE / 100 : percent;
        lay_waters(&land, min_int(share, MOST_BLOCKING_PERCENT),
                   min_int(percent, MOST_BLOCKING_PERCENT));
    }
    // With no patches to take what is left, a shore grows wider.
    int widest_shore = land.materials[FORM_PATCH] ? 1 : WIDEST_SHORE;
    for (int i = 0; land.materials[FORM_SHORE] && i < widest_shore && !is_met(&land, percent);
         i++) {
        line_shores(&land, land_shortfall(&land, percent));
    }
    if (land.materials[FORM_PATCH]) {
        spread_pools(&land, FORM_PATCH, percent);
    }
    place_entities(&land);
    drop_what_is_sunk(&land);
}
