// Levels for tests: built from a manifest's text, read from a pack, or drawn by hand.
#pragma once

#include "tests/support/test.h"

#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "run/build_level.h"
#include "stages/plan/plan.h"

// Each writes the text to "test.manifest", and fails the test if it is refused. `game` may be NULL.
const Plan *plan_of(const char *manifest, const char *game);
typedef LIST(LevelPlan) LevelPlans;
LevelPlans level_plans(const char *manifest);

// for (Sweep sweep = sweep_of("dungeon_depth 50\n"); next_level(&sweep);) { ... }
typedef struct {
    const char *manifest;
    const Plan *whole;
    PlanCursor cursor;
    // These are the current level's, and last until the next. Its exits are not linked.
    Arena *arena;
    LevelPlan plan;
    Built built;
    const Level *level;
    const Grid *grid;
} Sweep;

Sweep sweep_of(const char *manifest);
Sweep sweep_of_plan(const Plan *plan);
// Builds and proves the next level, which a failure then names. False after the last.
bool next_level(Sweep *sweep);

Point way_of(const Sweep *sweep, Way kind);
// The prover's, from the way in to the way on.
Points route_of_level(const Sweep *sweep);

// A set of kinds of cell.
enum { WALLS = 1 << CELL_WALL, DOORS = 1 << CELL_DOOR, FLOORS = 1 << CELL_FLOOR };
// For each square, whether eight-way steps over these cells lead there from `start`. It shares
// nothing with the searches under test.
bool *flood(Arena *arena, const Grid *grid, Point start, unsigned cells);
int count_cells(const Grid *grid, unsigned cells);
// Whether the cells of these kinds are all joined to `start`.
bool is_one_region(Arena *arena, const Grid *grid, Point start, unsigned cells);

// The built-in data if `game` is NULL. `team_styles` is a folder, or NULL.
Assets *open_assets(const char *game, const char *team_styles);
// The built-in data of the newest generator, where the above has the first's.
Assets *newest_assets(void);
// With the built-in archetypes.
const MapFile *parse_map(const char *text);
const MapFile *read_map(const char *path);
// The exit on `map` that leads to the map at `path`, or NULL.
const PlacedObject *exit_to(const MapFile *map, const char *path);

// The text of a map, from rows that each end in a line end. Every square has a floor, and
//   # wall   . nothing   + door   < stairs up and the entry   > stairs down   @ the entry
// `legend` has a line for each further object: its character, its archetype and its lines in the
// map, as in "c chest_2; slaying gold; arch key2; end". A character may have several objects, and
// one that the legend has loses the object above.
const char *drawn_map(const char *picture, const char *legend);
const Scene *drawn_scene(const char *picture, const char *legend);
