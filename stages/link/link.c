#include "stages/link/link.h"

void point_exit(Arena *arena, Object *exit, const char *path, Point square)
{
    object_set(arena, exit, "slaying", path);
    object_set_number(arena, exit, "hp", square.x);
    object_set_number(arena, exit, "sp", square.y);
}

Point way_square(const Level *level, WayKind kind)
{
    return grid_point(&level->grid, level->ways[kind].square);
}

void link_level(Level *level, const Point beyond[WAYS])
{
    for (int kind = 0; kind < WAYS; kind++) {
        Destination destination = level->plan->destinations[kind];
        if (level->ways[kind].exit) {
            point_exit(level->arena, level->ways[kind].exit, destination.path,
                       destination.junction ? destination.junction->arrival : beyond[kind]);
        }
    }
}

void link_junctions(Log *log, const Level *level)
{
    const LevelPlan *plan = level->plan;
    for (int kind = 0; kind < WAYS; kind++) {
        Junction *junction = plan->destinations[kind].junction;
        if (!junction) {
            continue;
        }
        junction->level_path = text_copy(log->arena, slice_of(plan->path));
        junction->level_square = way_square(level, (WayKind)kind);
        if (kind == WAY_ON) {
            Random random = level_stream(level, "way back from the final map");
            junction->look = style_draw(plan->styles.exits[WAY_BACK], &random)->object;
        }
        if (junction->unpatched) {
            log_warning(log, junction->source,
                        "%s %s; add an exit to it by hand, with 'slaying %s', 'hp %d' and "
                        "'sp %d'",
                        plan->destinations[kind].path, junction->unpatched, plan->path,
                        junction->level_square.x, junction->level_square.y);
        }
    }
}
