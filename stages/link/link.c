#include "stages/link/link.h"

Point far_end(const PortPlan *port, const char *path, const Level *far)
{
    const PortPlan *ports = far->plan->ports.items;
    size_t i = 0;
    while (ports[i].way != port->far_way || ports[i].far_way != port->way ||
           !text_equal(ports[i].path, path)) {
        i++;
    }
    return port_point(far, i);
}

static void link_port(Level *level, size_t port, Target target)
{
    Recipe recipe = {port_exit(level, port), ROLE_EXIT, .target = &target};
    level_replace_exit(level, port, level_make(level, recipe));
}

void link_level(Level *level, const Point *beyond)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        const PortPlan *port = &level->plan->ports.items[i];
        if (port->path) {
            link_port(level, i,
                      (Target){.map = port->path,
                               .square = port->junction ? port->junction->arrival : beyond[i]});
        }
    }
}

void link_junctions(Log *log, const Level *level)
{
    const LevelPlan *plan = level->plan;
    for (size_t i = 0; i < plan->ports.count; i++) {
        const PortPlan *port = &plan->ports.items[i];
        Junction *junction = port->junction;
        if (!junction) {
            continue;
        }
        junction->way_in = (Target){.map = text_copy(log->arena, slice_of(plan->path)),
                                    .square = port_point(level, i)};
        if (port->way == WAY_ON) {
            Random random = level_stream(level, "way back from the final map");
            junction->look = style_draw(plan->ports.items[WAY_BACK].exits, &random)->entity;
        }
        if (junction->unpatched) {
            log_warning(log, junction->source, "%s %s; add an exit to it by hand, %s", port->path,
                        junction->unpatched, junction->explain_exit(log->arena, junction->way_in));
        }
    }
}
