// The map command: the first level of a parameter file, as a loose Crossfire map.
#include "core/safe_output.h"
#include "crossfire/recipes.h"
#include "crossfire/write_map.h"
#include "run/build_level.h"
#include "run/crossfire/exit_message.h"
#include "run/project.h"
#include "stages/link/link.h"
#include "stages/pack/index.h"

// The way on is left to the server, which generates the next level when a player takes it.
static void link_alone(const Plan *plan, const Chain *chain, Level *level)
{
    link_level(level, NEW_ARRAY(level->arena, Point, level->ports.count));
    if (level->plan->number < chain->last) {
        const char *parameters = translate_to_game(level->arena, plan, chain, level->plan);
        level_replace_exit(level, WAY_ON,
                           random_map_exit(level->arena, port_exit(level, WAY_ON), parameters));
    }
}

static bool print_result(Command *command, const Built *built, const char *destination)
{
    const LevelPlan *level = built->level.plan;
    bool is_proven = !built->proof.doubt;
    if (command_option(command, OPTION_JSON)) {
        json_t *path = json_of_text(command->arena, destination);
        json_t *result = json_with(level_identity(level), "in_doubt", json_integer(!is_proven));
        return command_print_json(command, json_with(result, "path", path));
    }
    return command_print(
        command, slice_of(text_format(command->arena, "%s: one %dx%d level of difficulty %d, %s\n",
                                      destination, level->shape.width, level->shape.height,
                                      level->difficulty, is_proven ? "proven" : "in doubt")));
}

static dp_status write_map(Command *command)
{
    Log *log = command->log;
    const Project *project = project_load(command, command->arguments[0]);
    if (!project) {
        return DP_ERROR;
    }
    const Plan *plan = &project->plan;
    const Chain *chain = &plan->chains.items[0];
    LevelPlan level;
    plan_level(plan, chain, chain->first, command->arena, &level);
    if (plan->chains.count > 1) {
        return status_of(
            log_error(log, level.source,
                      "map takes the parameters of one chain, and this manifest has %zu; use bake",
                      plan->chains.count));
    }
    const Setting *quest = chain->spans[0].view.of[KEY_QUEST];
    if (quest && (quest->low || quest->high) && chain->last > chain->first) {
        return status_of(log_error(log, quest->source,
                                   "the server, which makes the later levels, knows no quests; "
                                   "use bake"));
    }
    if (level.side) {
        log_note(log, level.source,
                 "the side dungeon is left out, since it would be a second file");
        level.side = NULL;
    }
    level.ports.count = FIRST_SIDE_PORT;
    Built built;
    if (!build_level(log, &level, &built)) {
        return DP_ERROR;
    }
    link_alone(plan, chain, &built.level);
    return status_of(replace_editable_file(log, command->arguments[1], map_text(&built.level)) &&
                     print_result(command, &built, command->arguments[1]));
}

dp_status dp_map(dp_session *session, const char *parameters, const char *map_file)
{
    return run_command(session, write_map, NEEDS_BOTH, parameters, map_file);
}
