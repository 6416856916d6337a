// Puts the style's objects on the motifs.
#include "stages/ornament/ornament.h"

#include "model/rooms.h"
#include "stages/ornament/mason.h"

typedef struct {
    Level *level;
    const Rule *rules;
    Random random;
    const Entity *column; // a level's columns are all alike
    bool *dressed;
} Dresser;

// Floors and walls were laid row by row, so the one on a square can be found by halving.
static void replace(Level *level, Layer layer, Point at, const Entity *entity)
{
    PlacedList *list = &level->layers[layer];
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = (low + high) / 2;
        Point there = list->items[middle].at;
        if (there.y < at.y || (there.y == at.y && there.x < at.x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < list->count && same_point(list->items[low].at, at)) {
        list->items[low].entity = entity;
    }
}

// Whether any image of the box has one of these marks. A motif is dressed in all or in none.
static bool is_marked(const Level *level, Box box, unsigned marks)
{
    Images images = images_of(level, box);
    for (int i = 0; i < images.count; i++) {
        Box image = images.boxes[i];
        for (int y = image.top; y <= image.bottom; y++) {
            for (int x = image.left; x <= image.right; x++) {
                if (level->marks[grid_square(&level->grid, x, y)] & marks) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void stand(Dresser *dresser, Point at, const Entity *entity)
{
    Level *level = dresser->level;
    int square = grid_square(&level->grid, at.x, at.y);
    // Only decor that a level has lent to the ornaments can be unfit.
    bool is_fit = !level->plan->styles.ornaments->lacks_entities ||
                  (!entity->parts.count && !entity_has(entity, ENTITY_BLOCKS));
    if (is_fit && !dresser->dressed[square]) {
        dresser->dressed[square] = true;
        level->marks[square] |= MARK_ORNAMENT;
        level_place(level, LAYER_ORNAMENT, entity, square);
    }
}

// A pyramid's rings are square, and a mandala's nearly round.
static int ring_of(Box box, Point at, bool round)
{
    Box centre = box_middle(box);
    int dx = max_int(0, max_int(centre.left - at.x, at.x - centre.right));
    int dy = max_int(0, max_int(centre.top - at.y, at.y - centre.bottom));
    return max_int(dx, dy) + (round ? min_int(dx, dy) / 2 : 0);
}

// What goes on a motif's walls and what on its floor. Either may be NULL.
typedef struct {
    const Entity *on_wall, *on_floor;
} Outfit;

static void dress_square(Dresser *dresser, Motif motif, Outfit outfit, Point at)
{
    Level *level = dresser->level;
    const Style *style = dresser->rules[motif.situation].style;
    size_t ring = (size_t)ring_of(motif.box, at, motif.situation == SITUATION_MANDALA);
    bool is_wall = grid_get(&level->grid, at.x, at.y) == CELL_WALL;
    switch (motif.situation) {
    case SITUATION_MANDALA:
        if ((int)ring <= (box_width(motif.box) - 1) / 2 &&
            !meets_hand_made_room(level, box_at(at))) {
            replace(level, LAYER_FLOOR, at,
                    style->entries.items[ring % style->entries.count].entity);
            level->marks[grid_square(&level->grid, at.x, at.y)] |= MARK_ORNAMENT;
        }
        break;
    case SITUATION_PYRAMID:
        if (ring < style->entries.count) {
            stand(dresser, at, style->entries.items[ring].entity);
        }
        break;
    case SITUATION_COLUMN:
    case SITUATION_FOUNTAIN:
        replace(level, LAYER_WALL, at, outfit.on_wall);
        break;
    default:
        if (is_wall ? outfit.on_wall : outfit.on_floor) {
            stand(dresser, at, is_wall ? outfit.on_wall : outfit.on_floor);
        }
    }
}

static const Entity *draw(Dresser *dresser, Situation situation)
{
    const Style *style = dresser->rules[situation].style;
    return style ? style_draw(style, &dresser->random)->entity : NULL;
}

static Outfit choose_outfit(Dresser *dresser, Motif motif)
{
    const Level *level = dresser->level;
    Outfit outfit = {0};
    if (motif.situation == SITUATION_COLUMN) {
        return (Outfit){dresser->column, NULL};
    }
    if (motif.situation == SITUATION_FOUNTAIN) {
        return (Outfit){draw(dresser, SITUATION_FOUNTAIN), NULL};
    }
    if (motif.situation == SITUATION_PORTAL) {
        outfit.on_wall = draw(dresser, SITUATION_OPENING);
    }
    if (motif.situation == SITUATION_PORTAL || motif.situation == SITUATION_INNER_CORNER) {
        outfit.on_floor = draw(dresser, motif.situation);
    } else {
        outfit.on_wall = draw(dresser, motif.situation);
    }
    if (is_marked(level, motif.box, MARK_TAKEN | MARK_BARRIER)) {
        outfit.on_floor = NULL;
    }
    // A pair of statues would give a hidden door away.
    if (level->plan->treasure_options & TREASURE_HIDDEN &&
        is_marked(level, box_inset(motif.box, -1), MARK_BARRIER)) {
        outfit.on_wall = NULL;
    }
    return outfit;
}

static void dress(Dresser *dresser, Motif motif)
{
    Outfit outfit = choose_outfit(dresser, motif);
    Images images = images_of(dresser->level, motif.box);
    for (int i = 0; i < images.count; i++) {
        motif.box = images.boxes[i];
        if (motif.situation != SITUATION_MANDALA &&
            meets_hand_made_room(dresser->level, motif.box)) {
            continue;
        }
        for (int y = motif.box.top; y <= motif.box.bottom; y++) {
            for (int x = motif.box.left; x <= motif.box.right; x++) {
                dress_square(dresser, motif, outfit, (Point){x, y});
            }
        }
    }
}

void place_ornaments(Level *level)
{
    if (!level->motifs.count) {
        return;
    }
    Dresser dresser = {
        .level = level,
        .rules = level->plan->styles.ornaments->rules,
        .random = level_stream(level, "ornaments"),
        .dressed = NEW_ARRAY(level->arena, bool, level->grid.size),
    };
    dresser.column = draw(&dresser, SITUATION_COLUMN);
    for (size_t i = 0; i < level->motifs.count; i++) {
        dress(&dresser, level->motifs.items[i]);
    }
}
