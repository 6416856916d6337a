// The plan command: each level's parameters, with every list, range and default settled.
#include "run/listing.h"
#include "run/project.h"
#include "stages/layout/layout.h"
#include "stages/pack/index.h"
#include "stages/plan/stocking.h"

static json_t *with_number(json_t *level, KeyId key, int value)
{
    return json_with(level, KEYS[key].name, json_integer(value));
}

// Only a level that has such ways gets the field.
static json_t *with_ways(Arena *arena, json_t *level, const LevelPlan *plan, const char *field,
                         Way way)
{
    Strings paths = {0};
    for (size_t i = 0; i < plan->ports.count; i++) {
        if (plan->ports.items[i].way == way) {
            PUSH(arena, paths, plan->ports.items[i].path);
        }
    }
    return paths.count ? json_with(level, field, json_of_strings(arena, paths)) : level;
}

static json_t *with_stocking(json_t *level, const LevelPlan *plan)
{
    const Stocking *stocking = &plan->stocking;
    if (plan->generator->number < key_generator(KEY_THREAT)) {
        return level;
    }
    if (stocking->threat != UNSET) {
        level = with_number(level, KEY_THREAT, stocking->threat);
    }
    if (stocking->threat_increase != UNSET) {
        level = with_number(level, KEY_THREAT_INCREASE, stocking->threat_increase);
    }
    level = json_with(level, KEYS[KEY_PACING].name, json_string(PACING_NAMES[stocking->pacing]));
    level = with_number(level, KEY_LOOT, stocking->loot);
    level = with_number(level, KEY_DECOR_DENSITY, stocking->decor_density);
    return stocking->scatters_decor && plan->decor_percent < 100
               ? with_number(level, KEY_DECOROPTIONS, 1)
               : level;
}

static json_t *describe(Arena *arena, const LevelPlan *plan)
{
    json_t *level = level_identity(plan);
    level = json_with(level, KEYS[KEY_DUNGEON_NAME].name, json_string(plan->dungeon_name));
    level = with_number(level, KEY_LAYOUTOPTIONS1, plan->shape.options1);
    level = with_number(level, KEY_LAYOUTOPTIONS2, plan->shape.options2);
    for (size_t i = 0; i < plan->shape.layout->setting_count; i++) {
        level = with_number(level, plan->shape.layout->settings[i].key, plan->shape.settings[i]);
    }
    level = with_number(level, KEY_SYMMETRY, plan->shape.mirrors + 1);
    level = with_number(level, KEY_EXPAND2X, plan->shape.doubled);
    level = with_number(level, KEY_ORIENTATION, (int)plan->orientation);
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        if (plan->styles.names[kind]) {
            level = json_with(level, KEYS[STYLE_KEYS[kind]].name,
                              json_of_text(arena, plan->styles.names[kind]));
        }
    }
    level = with_number(level, KEY_TREASUREOPTIONS, (int)plan->treasure_options);
    level = with_number(level, KEY_TRAP_CHANCE, plan->trap_chance);
    level = with_number(level, KEY_DECOROPTIONS, plan->decor_percent == 100 ? 2 : 0);
    level = with_stocking(level, plan);
    level = with_number(level, KEY_MULTIPLE_FLOORS, plan->multiple_floors);
    level = with_number(level, KEY_DARKNESS, plan->darkness);
    level = with_number(level, KEY_OUTDOOR, plan->outdoor);
    level = with_number(level, KEY_SIGN, plan->sign);
    level = json_with(level, KEYS[KEY_ROOM].name,
                      plan->shape.room ? json_of_text(arena, plan->shape.room->name) : json_null());
    level = json_with(level, "fountain", json_integer(plan->styles.fountains != NULL));
    level = json_with(level, "side", json_pack("s?", plan->side ? plan->side->path : NULL));
    level = with_ways(arena, level, plan, "branches", WAY_BRANCH);
    level = with_ways(arena, level, plan, "rejoins", WAY_REJOIN);
    if (plan->terrain_percent) {
        level = with_number(level, KEY_TERRAIN, plan->terrain_percent);
    }
    if (plan->inherited.count) {
        level = json_with(level, "inherited", json_of_strings(arena, plan->inherited));
    }
    level = json_with(level, "back", json_pack("s?", plan_way(plan, WAY_BACK)));
    return json_with(level, "on", json_pack("s?", plan_way(plan, WAY_ON)));
}

// The size of a flow's level is not known until it is built.
static const char *side_text(Arena *arena, int side)
{
    return side ? text_format(arena, "%d", side) : "?";
}

static bool print_as_text(Listing *listing, const LevelPlan *plan)
{
    json_t **level = json_holder(listing->scratch);
    *level = describe(listing->scratch, plan);
    if (!*level) {
        arena_exhausted(listing->scratch);
    }
    Buffer text = {.arena = listing->scratch};
    buffer_format(&text, "%s: %s %sx%s, difficulty %d\n", plan->path,
                  json_string_value(json_object_get(*level, "layout")),
                  side_text(text.arena, plan->shape.width),
                  side_text(text.arena, plan->shape.height), plan->difficulty);
    const char *key;
    json_t *value;
    bool in_heading = true;
    json_object_foreach(*level, key, value)
    {
        in_heading = in_heading && !text_equal(key, KEYS[KEY_DUNGEON_NAME].name);
        if (!in_heading && json_is_string(value)) {
            add_wrapped(&text, text_format(text.arena, "%s %s,", key, json_string_value(value)), 4);
        } else if (!in_heading && json_is_integer(value)) {
            add_wrapped(&text,
                        text_format(text.arena, "%s %d,", key, (int)json_integer_value(value)), 4);
        }
    }
    for (size_t i = FIRST_SIDE_PORT + (plan->side != NULL); i < plan->ports.count; i++) {
        const PortPlan *port = &plan->ports.items[i];
        add_wrapped(&text, text_format(text.arena, "%s %s,", WAY_NAMES[port->way], port->path), 4);
    }
    text.bytes[text.length - 1] = '\n';
    for (size_t i = 0; i < plan->inherited.count; i++) {
        add_wrapped(&text,
                    text_format(text.arena, "%s%s%s",
                                i ? "" : "inherited: ", plan->inherited.items[i],
                                i + 1 < plan->inherited.count ? "," : "\n"),
                    4);
    }
    return listing_add_text(listing, &text);
}

static dp_status plan(Command *command)
{
    const Project *project = project_load(command, command->arguments[0]);
    if (!project) {
        return DP_ERROR;
    }
    Listing listing = listing_start(command, "levels");
    PlanCursor cursor = {0};
    Arena *scratch = arena_child(command->arena);
    for (LevelPlan next; plan_next(&project->plan, &cursor, scratch, &next); arena_reset(scratch)) {
        for (const LevelPlan *level = &next; level; level = level->side) {
            if (!(listing.as_json ? listing_add_json(&listing, describe(listing.scratch, level))
                                  : print_as_text(&listing, level))) {
                return DP_ERROR;
            }
        }
    }
    return status_of(listing_close(&listing, true));
}

dp_status dp_plan(dp_session *session, const char *manifest)
{
    return run_command(session, plan, NEEDS_FIRST, manifest, NULL);
}
