// Clamps the heightfield to terraces, which are raised one after another from the lowest.
#include "stages/landscape/landscape.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/landscape/field.h"
#include "stages/landscape/rims.h"

enum {
    LARGEST_LEVEL_ROOM = 150, // in squares; a larger hall may have a cliff across it
    APRON = 3,                // the steps from a room within which its rim should find a place
    LANDING = 2,              // the level squares between one flight and the next
};

typedef struct {
    Level *level;
    uint8_t *wanted; // by square, its terrace
    bool *stays_level;
} Survey;

static void level_box(Survey *survey, Box box)
{
    const Grid *grid = &survey->level->grid;
    Box middle = box_middle(box);
    uint8_t terrace = survey->wanted[grid_square(grid, middle.left, middle.top)];
    for (Point at = {0, box.top}; at.y <= box.bottom; at.y++) {
        for (at.x = box.left; at.x <= box.right; at.x++) {
            if (grid_contains(grid, at)) {
                survey->wanted[grid_square(grid, at.x, at.y)] = terrace;
                survey->stays_level[grid_square(grid, at.x, at.y)] = true;
            }
        }
    }
}

static void level_buildings(Survey *survey)
{
    const Level *level = survey->level;
    for (size_t i = 0; i < level->motifs.count; i++) {
        Motif motif = level->motifs.items[i];
        Images images = images_of(level, motif.box);
        bool needs_floor =
            motif.situation == SITUATION_MANDALA || motif.situation == SITUATION_FOUNTAIN;
        for (int image = 0; needs_floor && image < images.count; image++) {
            level_box(survey, images.boxes[image]);
        }
    }
    for (const Room *room = level->rooms.items; room != LIST_END(level->rooms); room++) {
        // A flow's passages are too short for steps, or have locks, so its rooms take them.
        bool is_small = box_width(room->box) * box_height(room->box) <= LARGEST_LEVEL_ROOM;
        if (room->hand_made || (is_small && !level->flow_sites)) {
            level_box(survey, box_inset(room->box, room->hand_made ? -1 : 0));
        }
    }
}

// A rim lies on its upper side. So that a room keeps its terrace, that reaches a little way out.
static void spread_aprons(Survey *survey)
{
    Arena *arena = survey->level->scratch;
    const Grid *grid = &survey->level->grid;
    uint8_t *aprons = NEW_ARRAY(arena, uint8_t, grid->size);
    uint8_t *before = NEW_ARRAY(arena, uint8_t, grid->size);
    for (int square = 0; square < grid->size; square++) {
        aprons[square] =
            survey->stays_level[square] && grid_is_open(grid, square) ? survey->wanted[square] : 0;
    }
    for (int step = 0; step < APRON; step++) {
        memcpy(before, aprons, (size_t)grid->size);
        for (int square = 0; square < grid->size; square++) {
            for (int i = 0; grid_is_open(grid, square) && i < NEIGHBOURS; i++) {
                aprons[square] = (uint8_t)max_int(aprons[square], before[square + grid->steps[i]]);
            }
        }
    }
    for (int square = 0; square < grid->size; square++) {
        survey->wanted[square] = (uint8_t)max_int(survey->wanted[square], aprons[square]);
    }
}

static Survey survey_level(Level *level)
{
    const Grid *grid = &level->grid;
    Survey survey = {level, NEW_ARRAY(level->scratch, uint8_t, grid->size),
                     NEW_ARRAY(level->scratch, bool, grid->size)};
    for (int square = 0; square < grid->size; square++) {
        survey.wanted[square] = (uint8_t)(level->landscape->field[square] / TERRACE_RISE);
        survey.stays_level[square] = level->marks[square] != 0;
    }
    level_buildings(&survey);
    spread_aprons(&survey);
    return survey;
}

static void keep_landing(Survey *survey, int steps, int terrace)
{
    const Grid *grid = &survey->level->grid;
    Box near = box_inset(box_at(grid_point(grid, steps)), -LANDING);
    for (Point at = {0, near.top}; at.y <= near.bottom; at.y++) {
        for (at.x = near.left; at.x <= near.right; at.x++) {
            int square = grid_contains(grid, at) ? grid_square(grid, at.x, at.y) : steps;
            survey->wanted[square] = (uint8_t)min_int(survey->wanted[square], terrace);
        }
    }
}

// A cliff has the height of its top, and steps that of their middle.
static void raise_terrace(Survey *survey, Arena *scratch, int number)
{
    Level *level = survey->level;
    Grid *grid = &level->grid;
    Terrace terrace = {scratch, grid, survey->stays_level, NEW_ARRAY(scratch, bool, grid->size),
                       NEW_ARRAY(scratch, uint8_t, grid->size)};
    for (int square = 0; square < grid->size; square++) {
        terrace.is_raised[square] = grid_is_open(grid, square) &&
                                    survey->wanted[square] >= number &&
                                    level->heights[square] == (number - 1) * TERRACE_RISE;
    }
    build_rims(terrace);
    for (int square = 0; square < grid->size; square++) {
        uint8_t footing = terrace.footings[square];
        level->heights[square] += terrace.is_raised[square] ? TERRACE_RISE : 0;
        level->landscape->footings[square] |= footing;
        if (footing == FOOTING_CLIFF) {
            grid->cells[square] = CELL_WALL;
        } else if (footing) {
            grid->cells[square] = CELL_FLOOR; // steps take the place of a plain door
            level->heights[square] -= TERRACE_RISE / 2;
            level->marks[square] |= MARK_TAKEN;
            keep_landing(survey, square, number);
        }
    }
}

// A wall stands on the highest terrace beside it, and solid rock on the one that it was to have.
static void found_walls(const Survey *survey)
{
    Level *level = survey->level;
    const Grid *grid = &level->grid;
    const uint8_t *footings = level->landscape->footings;
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] != CELL_WALL || footings[square]) {
            continue;
        }
        int highest = -1;
        for (int i = 0; i < NEIGHBOURS; i++) {
            int next = square + grid->steps[i];
            int terrace = (level->heights[next] + TERRACE_RISE / 2) / TERRACE_RISE;
            highest =
                grid_is_open(grid, next) || footings[next] ? max_int(highest, terrace) : highest;
        }
        level->heights[square] = TERRACE_RISE * (highest < 0 ? survey->wanted[square] : highest);
    }
}

static void level_thresholds(Level *level)
{
    const Landscape *landscape = level->landscape;
    for (const PassEnd *end = landscape->ends; end < landscape->ends + landscape->end_count;
         end++) {
        for (int square = end->square; square != end->first_floor; square += end->inward) {
            level->heights[square] = level->heights[end->first_floor];
        }
    }
}

// A pasted room's squares are void on the grid. They are floor here, to rise with the rest.
static Squares open_pasted_rooms(Level *level)
{
    Grid *grid = &level->grid;
    Squares opened = {0};
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] == CELL_VOID && grid_contains(grid, grid_point(grid, square))) {
            grid->cells[square] = CELL_FLOOR;
            PUSH(level->arena, opened, square);
        }
    }
    return opened;
}

void sink_level(Level *level)
{
    Landscape *landscape = level->landscape;
    if (!landscape) {
        return;
    }
    level->heights = NEW_ARRAY(level->arena, int, level->grid.size);
    landscape->footings = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    Squares pasted = open_pasted_rooms(level);
    landscape->field = draw_field(level);
    Survey survey = survey_level(level);
    Arena *scratch = arena_child(level->arena);
    for (int number = 1; number < level->plan->landscape.terraces; number++) {
        raise_terrace(&survey, scratch, number);
        arena_reset(scratch);
    }
    arena_free(scratch);
    found_walls(&survey);
    level_thresholds(level);
    for (size_t i = 0; i < pasted.count; i++) {
        level->grid.cells[pasted.items[i]] = CELL_VOID;
    }
}
