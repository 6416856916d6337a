#include "model/level.h"

#include "model/rooms.h"

Images images_of(const Level *level, Box box)
{
    int mirrors = level->plan->shape.mirrors;
    int right = level->grid.width - 1;
    int bottom = level->grid.height - 1;
    Images images = {{box}, 1};
    if (mirrors & MIRROR_LEFT_RIGHT && box.left + box.right != right) {
        images.boxes[images.count++] =
            (Box){right - box.right, box.top, right - box.left, box.bottom};
    }
    if (mirrors & MIRROR_TOP_BOTTOM && box.top + box.bottom != bottom) {
        for (int i = images.count; i-- > 0;) {
            Box above = images.boxes[i];
            images.boxes[images.count++] =
                (Box){above.left, bottom - box.bottom, above.right, bottom - box.top};
        }
    }
    return images;
}

const char *const WAY_NAMES[WAYS] = {[WAY_BACK] = "back",
                                     [WAY_ON] = "on",
                                     [WAY_SIDE] = "side",
                                     [WAY_BRANCH] = "branch",
                                     [WAY_REJOIN] = "rejoin"};

Level level_start(Arena *arena, const LevelPlan *plan, Seed seed)
{
    size_t ports = plan->ports.count;
    return (Level){.arena = arena,
                   .scratch = arena_child(arena),
                   .plan = plan,
                   .seed = seed,
                   .ports = {NEW_ARRAY(arena, Port, ports), ports, ports}};
}

void level_place(Level *level, Layer layer, const Entity *entity, int square)
{
    PUSH(level->arena, level->layers[layer], (Placed){entity, grid_point(&level->grid, square)});
}

void level_claim_arrival(Level *level, int square)
{
    level->marks[square] |= MARK_TAKEN | MARK_CALM;
    for (int i = 0; i < NEIGHBOURS; i++) {
        level->marks[square + level->grid.steps[i]] |= MARK_CALM;
    }
}

bool level_touches(const Level *level, int square, unsigned marks)
{
    for (int side = 0; side < NEIGHBOURS; side++) {
        if (level->marks[square + level->grid.steps[side]] & marks) {
            return true;
        }
    }
    return false;
}

bool level_is_port(const Level *level, int square)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        if (level->ports.items[i].square == square) {
            return true;
        }
    }
    return false;
}

void level_place_exit(Level *level, size_t port, Layer layer, const Entity *exit)
{
    Port *own = &level->ports.items[port];
    own->layer = layer;
    own->index = level->layers[layer].count;
    level_place(level, layer, exit, own->square);
}

void level_replace_exit(Level *level, size_t port, const Entity *exit)
{
    Port own = level->ports.items[port];
    level->layers[own.layer].items[own.index].entity = exit;
}

const Entity *port_exit(const Level *level, size_t port)
{
    Port own = level->ports.items[port];
    return level->plan->ports.items[port].path ? level->layers[own.layer].items[own.index].entity
                                               : NULL;
}

Point port_point(const Level *level, size_t port)
{
    return grid_point(&level->grid, level->ports.items[port].square);
}

void level_reserve(Level *level, Layer layer, int count)
{
    level->layers[layer].items = arena_alloc_raw(level->arena, (size_t)count * sizeof(Placed));
    level->layers[layer].capacity = (size_t)count;
}

bool level_has_room(const Level *level, const Entity *entity, int square, unsigned unwanted)
{
    for (size_t part = 1; part < entity_squares(entity); part++) {
        Point at = placed_square((Placed){entity, grid_point(&level->grid, square)}, part);
        if (!grid_contains(&level->grid, at) ||
            !level_is_free(level, grid_square(&level->grid, at.x, at.y), unwanted)) {
            return false;
        }
    }
    return level_is_free(level, square, unwanted);
}

void level_mark_under(Level *level, const Entity *entity, int square, unsigned mark)
{
    for (size_t part = 0; part < entity_squares(entity); part++) {
        Point offset = placed_square((Placed){entity, {0, 0}}, part);
        level->marks[square + offset.y * level->grid.stride + offset.x] |= (uint8_t)mark;
    }
}

Squares squares_flagged(Arena *arena, const uint8_t *flags, int size)
{
    enum { BATCH = 8 };
    int *squares = arena_alloc_raw(arena, (size_t)size * sizeof(int));
    size_t count = 0;
    int square = 0;
    while (square + BATCH <= size) {
        // Loads before stores: see docs/performance.md.
        uint8_t batch[BATCH];
        memcpy(batch, flags + square, BATCH);
        for (int i = 0; i < BATCH; i++) {
            squares[count] = square++;
            count += batch[i];
        }
    }
    for (; square < size; square++) {
        squares[count] = square;
        count += flags[square];
    }
    return (Squares){squares, count, (size_t)size};
}

Squares level_free_squares(const Level *level, unsigned unwanted)
{
    const uint8_t *cells = level->grid.cells;
    const uint8_t *marks = level->marks;
    const int size = level->grid.size;
    uint8_t *is_free = arena_alloc_raw(level->arena, (size_t)size);
    for (int square = 0; square < size; square++) {
        is_free[square] = (cells[square] >= CELL_FLOOR) & !(marks[square] & (uint8_t)unwanted);
    }
    return squares_flagged(level->arena, is_free, size);
}

Squares level_keep_spots(const Level *level, Squares squares, SpotKind kind)
{
    if (!level->spots) {
        return squares;
    }
    size_t kept = 0;
    for (size_t i = 0; i < squares.count; i++) {
        squares.items[kept] = squares.items[i];
        kept += level_has_spot(level, squares.items[i], kind);
    }
    squares.count = kept;
    return squares;
}

int level_nearest_free(const Level *level, int square, unsigned unwanted)
{
    return level_nearest_spot(level, square, SPOT_NONE, unwanted);
}

int level_nearest_spot(const Level *level, int square, SpotKind kind, unsigned unwanted)
{
    const Grid *grid = &level->grid;
    bool *seen = NEW_ARRAY(level->arena, bool, grid->size);
    Squares queue = {0};
    PUSH(level->arena, queue, square);
    seen[square] = true;
    for (size_t i = 0; i < queue.count; i++) {
        int here = queue.items[i];
        if (level_is_free(level, here, unwanted) && level_has_spot(level, here, kind)) {
            return here;
        }
        for (int side = 0; side < NEIGHBOURS; side++) {
            int next = here + grid->steps[side];
            if (grid_is_open(grid, next) && !seen[next] && !(level->marks[next] & MARK_BARRIER)) {
                seen[next] = true;
                PUSH(level->arena, queue, next);
            }
        }
    }
    return NO_SQUARE;
}

const char *level_title(const Level *level)
{
    const LevelPlan *plan = level->plan;
    return text_format(level->arena, "%s level %d%s", plan->dungeon_name, plan->number,
                       plan->parent ? ", side dungeon" : "");
}

static const int *heights_in_centimetres(const Level *level)
{
    const Grid *grid = &level->grid;
    int *heights = NEW_ARRAY(level->arena, int, grid->width * grid->height);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            heights[y * grid->width + x] = centimetres(level->heights[grid_square(grid, x, y)]);
        }
    }
    return heights;
}

Scene level_scene(const Level *level)
{
    Scene scene = {
        .rules = level->plan->game->rules,
        .width = level->grid.width,
        .height = level->grid.height,
        .entry = port_point(level, WAY_BACK),
        .lists = level->layers,
        .list_count = LAYERS,
        .has_back_door = level->plan->has_back_door,
        .heights = level->heights ? heights_in_centimetres(level) : NULL,
        .kit = level->plan->game->kit,
        .tile_seed = level->seed,
    };
    if (level->plan->edit) {
        scene.hand_made = level->plan->edit->scene.hand_made;
        scene.art = level->plan->edit->scene.art;
    }
    Rooms rooms = pasted_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        PUSH(level->arena, scene.hand_made, rooms.items[i].box);
    }
    rooms = hand_made_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        const Room *room = &rooms.items[i];
        if (room->hand_made->art) {
            PUSH(level->arena, scene.art,
                 (PlacedArt){room->hand_made->art, {room->box.left, room->box.top}});
        }
    }
    return scene;
}

const char *outcome_name(Outcome outcome)
{
    static const char *const NAMES[OUTCOMES] = {
        [ACCEPTED] = "accepted",       [RETRY_NO_SEAM] = "no_seam",   [RETRY_NO_WAYS] = "no_ways",
        [RETRY_TOO_DULL] = "too_dull", [RETRY_NO_VAULT] = "no_vault", [RETRY_NO_SITE] = "no_site",
        [RETRY_NO_SPACE] = "no_space", [RETRY_UNMET] = "require",
    };
    return NAMES[outcome];
}

int squares_take(Squares *squares, Random *random)
{
    size_t at = (size_t)random_below(random, (int)squares->count);
    int square = squares->items[at];
    squares->items[at] = squares->items[--squares->count];
    return square;
}
