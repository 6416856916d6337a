#include "stages/flow/furnish.h"

#include "stages/flow/sites.h"
#include "stages/stock/locks.h"
#include "stages/style/style.h"

static const Direction DIRECTION_OF_SIDE[SIDES] = {[WEST] = DIRECTION_WEST,
                                                   [EAST] = DIRECTION_EAST,
                                                   [NORTH] = DIRECTION_NORTH,
                                                   [SOUTH] = DIRECTION_SOUTH};

// One for each opener. A lever's code is its wire, which is the level's alone, and so can be a
// name.
static const Lock *make_locks(Level *level, const Flow *graph)
{
    Arena *arena = level->arena;
    Locksmith smith = {level, level_stream(level, "flow's locks"), 0};
    Lock *locks = NEW_ARRAY(arena, Lock, graph->openers.count);
    for (size_t i = 0; i < graph->openers.count; i++) {
        Opener opener = graph->openers.items[i];
        const char *noun = opener_noun(arena, opener);
        if (opener.kind != OPENER_LEVER) {
            locks[i] = make_named_lock(&smith, noun);
        } else if (opener.copy > 1) {
            locks[i] = (Lock){text_format(arena, "%s/%d", opener.name, opener.copy), noun, NULL};
        } else {
            locks[i] = (Lock){opener.name, noun, NULL};
        }
    }
    return locks;
}

static void place_pickup(Level *level, OpenerKind kind, Lock lock, int square)
{
    const Props *props = &level->plan->game->props;
    if (kind == OPENER_LEVER) {
        Recipe lever = {props->lever, ROLE_LEVER, .name = lock.key_name, .wire = lock.code};
        level_place(level, LAYER_FIXTURE, level_make(level, lever), square);
        return;
    }
    Recipe key = {props->key, ROLE_KEY, kind == OPENER_ITEM ? ENTITY_KEEPS_KEY : 0,
                  .name = lock.key_name, .lock = lock.code};
    level_place(level, LAYER_KEY, level_make(level, key), square);
}

static Recipe door_for(const Level *level, int opener, const Lock *locks, bool in_horizontal_wall)
{
    const Props *props = &level->plan->game->props;
    if (opener == NO_OPENER) {
        return (Recipe){.base = in_horizontal_wall ? props->horizontal_door : props->vertical_door,
                        .role = ROLE_DOOR};
    }
    OpenerKind kind = level->flow_sites->graph.openers.items[opener].kind;
    if (kind == OPENER_LEVER) {
        return (Recipe){in_horizontal_wall || !props->vertical_gate ? props->gate
                                                                    : props->vertical_gate,
                        ROLE_GATE, .wire = locks[opener].code};
    }
    // A flow may well have a way round its lock.
    Recipe door = locked_door(level, locks[opener], in_horizontal_wall);
    door.flags = kind == OPENER_ITEM ? ENTITY_KEEPS_KEY : 0;
    return door;
}

static void place_one_way(Level *level, int square, int side)
{
    Recipe oneway = {level->plan->game->props.oneway, ROLE_ONEWAY,
                     .direction = DIRECTION_OF_SIDE[side]};
    level_place(level, LAYER_DOOR, level_make(level, oneway), square);
}

// The doors come first, so that nobody can spend a key on one from the wrong side.
static void place_obstacles(Level *level, const FlowLink *link, const LaidLink *laid,
                            const Lock *locks)
{
    const int *neck = &laid->squares[laid->neck];
    for (int i = 0; i < count_doors(link); i++) {
        int opener = link->barriers.count ? link->barriers.items[i] : NO_OPENER;
        Recipe door = door_for(level, opener, locks, laid->direction >= NORTH);
        if (link->is_hidden) {
            door.flags |= ENTITY_HIDDEN;
            door.disguise = wall_piece(level, *neck);
        }
        level_place(level, LAYER_DOOR, level_make(level, door), *neck++);
    }
    if (link->is_one_way) {
        place_one_way(level, *neck, laid->direction);
    }
}

static void place_return_exit(Level *level, int square)
{
    const PortPlan *ports = level->plan->ports.items;
    const Style *exits = ports[WAY_BACK].exits ? ports[WAY_BACK].exits : ports[WAY_ON].exits;
    Random random = level_stream(level, "return exit");
    Recipe exit = {style_draw(exits, &random)->entity, ROLE_EXIT, ENTITY_NO_RETURN,
                   .name = "way back to the entrance",
                   .target =
                       &(Target){.map = level->plan->path, .square = port_point(level, WAY_BACK)}};
    level_place(level, LAYER_FIXTURE, level_make(level, exit), square);
}

void furnish_flow(Level *level)
{
    const FlowSites *sites = level->flow_sites;
    if (!sites) {
        return;
    }
    const Flow *graph = &sites->graph;
    const Lock *locks = make_locks(level, graph);
    for (size_t i = 0; i < graph->pickups.count; i++) {
        int opener = graph->pickups.items[i].opener;
        place_pickup(level, graph->openers.items[opener].kind, locks[opener],
                     sites->pickup_squares[i]);
    }
    for (size_t i = 0; i < graph->links.count; i++) {
        place_obstacles(level, &graph->links.items[i], &sites->layout.links[i], locks);
    }
    if (sites->has_landing) {
        place_one_way(level, sites->landing_step, SOUTH);
    }
    for (size_t i = 0; i < sites->return_squares.count; i++) {
        place_return_exit(level, sites->return_squares.items[i]);
    }
}
