// docs/reproducibility.md says what may change in a released row: nothing that moves a digest.
#include "run/generators.h"

#include "core/bounds.h"
#include "crossfire/write_map.h"
#include "input/leftovers.h"
#include "model/rooms.h"
#include "stages/emit/format.h"
#include "stages/flow/furnish.h"
#include "stages/flow/progress.h"
#include "stages/landscape/landscape.h"
#include "stages/layout/layout.h"
#include "stages/ornament/ornament.h"
#include "stages/prove/figures.h"
#include "stages/quest/quest.h"
#include "stages/stock/stock.h"
#include "stages/style/style.h"
#include "stages/terrain/terrain.h"

// clang-format off
static const Step STEPS_1[] = {
    {.try_to = draw_layout},
    {.run = ornament_layout},
    {.try_to = site_hand_made_rooms},
    {.try_to = site_ways},
    {.try_to = raise_sanctum},
    {.try_to = site_hoards},
    {.try_to = site_side_ports},
    {.run = measure_walls},
    {.run = place_floors},
    {.run = place_walls_and_doors},
    {.run = place_room},
    {.run = place_exits},
    {.run = place_sign},
    {.run = place_quest},
    {.run = place_monsters},
    {.run = place_treasure},
    {.run = place_fountain},
    {.run = place_ornaments},
    {.run = place_decor},
    {0},
};

static const Step STEPS_2[] = {
    {.try_to = draw_layout},
    {.run = ornament_layout},
    {.try_to = site_hand_made_rooms},
    {.try_to = straighten_steps},
    {.try_to = site_ways},
    {.try_to = raise_sanctum},
    {.run = open_pass},
    {.run = draw_quota},
    {.try_to = site_hoards_that_suit},
    {.try_to = site_side_ports},
    {.run = sink_level},
    {.run = lay_terrain},
    {.run = connect_rooms},
    {.run = measure_walls},
    {.run = place_floors},
    {.run = place_walls_and_doors},
    {.run = place_room},
    {.run = place_exits},
    {.run = furnish_flow},
    {.run = place_sign},
    {.run = place_quest},
    {.run = survey_course},
    {.run = trace_progress},
    {.run = give_purposes},
    {.run = site_prizes},
    {.run = place_encounters},
    {.run = place_loot},
    {.run = place_floor_traps},
    {.run = place_fountain},
    {.run = place_ornaments},
    {.run = place_furnishings},
    {.run = place_relief},
    {0},
};
// clang-format on

// Those of Crossfire's random-map guide.
static const char *const GUIDE_LAYOUTS[] = {"onion", "maze",         "spiral", "rogue",
                                            "snake", "squarespiral", NULL};

// A layout that is named several times is drawn that much more often. Cycles and caves take the
// longest to draw, so more of them would raise the cost of a default level: see
// docs/performance.md.
static const char *const LAYOUTS_2[] = {"cyclic",     "cyclic",     "cyclic", "digger",
                                        "digger",     "digger",     "digger", "cave",
                                        "corridored", "corridored", NULL};
static const char *const CAVE_LAYOUTS_2[] = {"cave",   "cave",   "cave",   "cave",
                                             "cyclic", "cyclic", "digger", "digger",
                                             "digger", "warren", NULL};
// Those that leave both ways free to lie at the ends of the pass.
static const char *const LANDSCAPE_LAYOUTS_2[] = {"cave", "digger", "rogue", "wallcrawler", NULL};
static const char *const SIDE_LAYOUTS_2[] = {"digger", "digger", "cave", NULL};

// Of two names, the first is built in and the second is the game's own.
// clang-format off
#define STYLES(floors, walls, monsters, decor, terrain)                                            \
    {[STYLE_FLOOR] = (floors), [STYLE_WALL] = (walls), [STYLE_MONSTER] = (monsters),               \
     [STYLE_DECOR] = (decor), [STYLE_DOOR] = "door", [STYLE_EXIT] = "sstair",                      \
     [STYLE_CHEST] = "standard", [STYLE_TERRAIN] = (terrain)}

static const Look LOOKS_2[] = {
    {STYLES("cobbles",        "castle",  "humanoid", "keep furniture",   "water"), NULL},
    {STYLES("slate cobbles",  "dungeon", "undead",   "catacombs creepy", "chasm"), NULL},
    {STYLES("marble cobbles", "castle",  "demon",    "temple monuments", "lava"),  NULL},
    {STYLES("lightdirt",      "cave",    "humanoid", "lair goblinjunk",  "water"), CAVE_LAYOUTS_2},
    {STYLES("lightdirt",      "cave2",   "insect",   "grotto creepy",    "marsh"), CAVE_LAYOUTS_2},
    {{0}, NULL},
};
// clang-format on

static const char *const STYLES_1[] = {"styles/generator1", NULL};
static const char *const STYLES_2[] = {"styles/generator1", "styles/generator2", NULL};

static const Format *const FORMATS_1[] = {&CROSSFIRE_FORMAT, &TMX_FORMAT, &TMJ_FORMAT,
                                          &GLTF_FORMAT,      &SQL_FORMAT, NULL};

static const Format *const FORMATS_2[] = {&CROSSFIRE_FORMAT, &TMX_FORMAT_2, &TMJ_FORMAT_2,
                                          &GLTF_FORMAT_2,    &SQL_FORMAT_2, NULL};

static const Generator GENERATORS[NEWEST_GENERATOR] = {
    {1,
     STEPS_1,
     {GUIDE_LAYOUTS, .longest_side = 70, .decor_percent = 10, .random_room_percent = 100,
      .shortest_side = MIN_SIDE},
     STYLES_1,
     FORMATS_1,
     is_plain_leftover,
     .figure_count = FIGURE_THREAT},
    {2,
     STEPS_2,
     {LAYOUTS_2, .longest_side = 58, .decor_percent = 10, .random_room_percent = 35,
      .insists_on_named_rooms = true, .has_steady_treasure = true, .shortest_side = 34,
      .mirrored_percent = 10, .looks = LOOKS_2, .landscape_layouts = LANDSCAPE_LAYOUTS_2,
      .side_layouts = SIDE_LAYOUTS_2, .terrain_chance = 40, .takes_after_origin = true},
     STYLES_2,
     FORMATS_2,
     is_leftover,
     .figure_count = FIGURES,
     .reads_placement = true},
};

const Generator *generator_numbered(int number)
{
    return &GENERATORS[number - 1];
}

const Generator *generator_of(const Manifest *manifest)
{
    const Setting *pinned = section_get(&manifest->top, KEY_GENERATOR);
    return generator_numbered(pinned ? (int)pinned->low : 1);
}
