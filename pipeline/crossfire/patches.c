#include "crossfire/patches.h"

#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "crossfire/game_text.h"
#include "crossfire/landing.h"
#include "crossfire/recipes.h"
#include "manifest/typed_text.h"

struct Patch {
    const char *path;
    const MapFile *map;
    Landing landing;
    LIST(size_t) exits;         // as indexes of the map's objects
    const Junction **entrances; // by object: the chain that this exit now leads to, or NULL
    bool has_entrance;
    LIST(const Junction *) ways_back;
    const char *reset_group; // that it gains, or NULL
};

static const Point ENTRY = {-1, -1};

// NULL if the map is not at hand.
static Patch *open_patch(Assets *assets, const char *path)
{
    Arena *arena = assets->log->arena;
    Patch *patch = table_get(&crossfire_data(assets)->patches_by_path, slice_of(path));
    const MapFile *map = patch ? NULL : hand_made_map(assets, path);
    if (!map) {
        return patch;
    }
    patch = NEW(arena, Patch);
    *patch = (Patch){.path = path, .map = map, .landing = landing_survey(arena, map)};
    patch->entrances = NEW_ARRAY(arena, const Junction *, map->objects.count);
    for (size_t i = 0; i < map->objects.count; i++) {
        if (is_map_exit(map->objects.items[i].object)) {
            PUSH(arena, patch->exits, i);
        }
    }
    for (size_t i = 0; !assets->game_folder && i < map->objects.count; i++) {
        const Archetype *archetype = map->objects.items[i].object->archetype;
        if (archetype->unknown) {
            log_warning(assets->log, (Source){map->file, map->extents.items[i].line},
                        "without --game, archetypes such as '%s' are unknown, so which squares "
                        "are free is a guess",
                        archetype->name);
            break;
        }
    }
    table_put(arena, &crossfire_data(assets)->patches_by_path, path, patch);
    PUSH(arena, crossfire_data(assets)->patches, patch);
    return patch;
}

static const char *explain_exit(Arena *arena, Target target)
{
    return text_format(arena, "with 'slaying %s', 'hp %d' and 'sp %d'", target.map, target.square.x,
                       target.square.y);
}

static Junction *new_junction(const Assets *assets, const Setting *map, Point arrival)
{
    Junction *junction = NEW(assets->log->arena, Junction);
    junction->arrival = arrival;
    junction->source = map->source;
    junction->explain_exit = explain_exit;
    return junction;
}

// Pointing such an exit at a chain would cut a map off.
static bool leads_to_real_map(Assets *assets, const Patch *patch, const Object *exit)
{
    const char *target = exit->traits.slaying;
    if (!target) {
        return exit->traits.hp || exit->traits.sp; // a square of its own map
    }
    return text_starts(target, "/@") ||
           hand_made_map(assets, path_resolve(assets->log->arena, patch->path, target));
}

static void claim_entrance(Assets *assets, Patch *patch, Junction *junction, Point square)
{
    const char *problem = "has no exit";
    size_t chosen = SIZE_MAX;
    for (size_t i = 0; i < patch->exits.count; i++) {
        size_t index = patch->exits.items[i];
        PlacedObject exit = patch->map->objects.items[index];
        if (!object_covers(exit, square)) {
            continue;
        }
        bool is_random = text_equal(exit.object->traits.slaying, "/!");
        if (patch->entrances[index]) {
            problem = "has an exit that another chain starts from";
        } else if (!is_random && leads_to_real_map(assets, patch, exit.object)) {
            problem = "has an exit that leads to another map, and is left alone,";
        } else if (chosen == SIZE_MAX || is_random) {
            chosen = index;
            if (is_random) {
                break;
            }
        }
    }
    if (chosen == SIZE_MAX) {
        log_warning(assets->log, junction->source,
                    "%s %s at %d,%d, so nothing there leads into the chain", patch->path, problem,
                    square.x, square.y);
        return;
    }
    patch->entrances[chosen] = junction;
    patch->has_entrance = true;
}

Junction *join_origin(Assets *assets, const Setting *origin_map, const Point *square)
{
    Log *log = assets->log;
    Junction *junction = new_junction(assets, origin_map, square ? *square : ENTRY);
    Patch *patch = open_patch(assets, origin_map->text);
    if (!patch) {
        junction->unpatched = "is not at hand, so nothing there leads into the chain";
        return junction;
    }
    if (square && !grid_contains(&patch->landing.grid, *square)) {
        log_error(log, origin_map->source, "origin %d,%d is outside %s, which is %dx%d", square->x,
                  square->y, patch->path, patch->map->width, patch->map->height);
    } else if (!landing_near(&patch->landing, square ? *square : patch->map->entry,
                             &junction->arrival)) {
        log_error(log, origin_map->source, "%s has no square that a player can arrive on",
                  patch->path);
    } else if (square) {
        claim_entrance(assets, patch, junction, *square);
    } else {
        junction->unpatched = "is not patched without origin_x and origin_y";
    }
    return junction;
}

Junction *join_final(Assets *assets, const Setting *final_map, bool way_back)
{
    Log *log = assets->log;
    Junction *junction = new_junction(assets, final_map, ENTRY);
    Patch *patch = open_patch(assets, final_map->text);
    if (!patch) {
        junction->unpatched = way_back ? "is not at hand, so it gets no way back" : NULL;
        return junction;
    }
    if (way_back && landing_claim(&patch->landing, &junction->arrival)) {
        PUSH(log->arena, patch->ways_back, junction);
    } else if (!landing_near(&patch->landing, patch->map->entry, &junction->arrival)) {
        log_error(log, final_map->source, "%s has no square that a player can arrive on",
                  patch->path);
    } else if (way_back) {
        log_warning(log, final_map->source,
                    "%s has no free square left that can be reached from its entry, so it gets "
                    "no way back to this chain",
                    patch->path);
    }
    return junction;
}

void join_reset_group(Assets *assets, const char *path, const char *group, bool insists)
{
    Patch *patch = table_get(&crossfire_data(assets)->patches_by_path, slice_of(path));
    if (patch && !object_field(patch->map->header, "reset_group") &&
        (insists || !patch->reset_group)) {
        patch->reset_group = group;
    }
}

static PatchedMap describe_patch(Arena *arena, const Patch *patch)
{
    const MapFile *map = patch->map;
    PatchedMap patched = {.path = patch->path, .original = map->text, .patch = patch};
    for (size_t i = 0; i < patch->exits.count; i++) {
        size_t index = patch->exits.items[i];
        PlacedObject exit = map->objects.items[index];
        if (!patch->entrances[index]) {
            PUSH(arena, patched.kept_exits,
                 (MapExit){{entity_of(arena, exit.object), exit.at},
                           {map->file, map->extents.items[index].line}});
        }
    }
    return patched;
}

PatchedMaps patched_maps(const Assets *assets)
{
    Arena *arena = assets->log->arena;
    const CrossfireData *data = crossfire_data(assets);
    PatchedMaps maps = {0};
    for (size_t i = 0; i < data->patches.count; i++) {
        const Patch *patch = data->patches.items[i];
        if (patch->has_entrance || patch->ways_back.count) {
            PUSH(arena, maps, describe_patch(arena, patch));
        }
    }
    return maps;
}

// Copies an exit's text with a new destination. Its inventory is copied as it is.
static void add_redirected(Buffer *out, const Object *exit, Slice text, const Junction *junction)
{
    // The message of a random exit holds its parameters, which a plain exit would show the player.
    bool drops_message = text_equal(exit->traits.slaying, "/!");
    Log unused = {.arena = out->arena}; // the text has been parsed once, so nothing can fail
    GameText lines = game_text_open(NULL, text);
    const char *copied = text.bytes;
    bool written = false;
    int depth = 0;
    for (GameLine line; game_text_next(&unused, &lines, &line);) {
        depth += is_game_word(line.key, "arch");
        bool is_destination = is_destination_field(line.key);
        bool drops =
            depth == 1 && (is_destination || (drops_message && is_game_word(line.key, "msg")));
        depth -= is_game_word(line.key, "end");
        if (!drops && depth > 0) {
            continue;
        }
        buffer_add(out, (Slice){copied, (size_t)(line.whole.bytes - copied)});
        copied = line.whole.bytes + (drops ? line.whole.length : 0);
        if (!written && (is_destination || depth == 0)) {
            buffer_format(out, "slaying %s\nhp %d\nsp %d\n", junction->way_in.map,
                          junction->way_in.square.x, junction->way_in.square.y);
            written = true;
        }
    }
    buffer_add(out, (Slice){copied, (size_t)(text.bytes + text.length - copied)});
}

static void add_way_back(Buffer *out, const Junction *junction)
{
    Object *exit = object_derive(out->arena, object_of(junction->look));
    // It stands where players must pass, so it waits to be used.
    if (object_has(exit, TRAIT_FIRES)) {
        object_set(out->arena, exit, "move_on", "0");
    }
    point_exit(out->arena, exit, junction->way_in);
    object_write_open(out, exit);
    buffer_format(out, "x %d\ny %d\nend\n", junction->arrival.x, junction->arrival.y);
}

// The server cannot load a map that was saved with CRLF or a byte-order mark.
static Slice loadable(Buffer *text)
{
    Slice from = without_byte_order_mark(buffer_slice(text));
    size_t length = 0;
    for (size_t i = 0; i < from.length; i++) {
        if (from.bytes[i] != '\r' || i + 1 == from.length || from.bytes[i + 1] != '\n') {
            text->bytes[length++] = from.bytes[i];
        }
    }
    return (Slice){text->bytes, length};
}

// Copies the line `arch map`, and adds what the header gains. Returns where the copying stopped.
static const char *add_header_start(Buffer *out, const Patch *patch)
{
    Slice text = patch->map->text;
    GameText lines = game_text_open(NULL, text);
    game_text_next(&(Log){.arena = out->arena}, &lines, &(GameLine){0});
    buffer_add(out, (Slice){text.bytes, (size_t)(lines.rest.bytes - text.bytes)});
    if (patch->reset_group) {
        buffer_format(out, "reset_group %s\n", patch->reset_group);
    }
    return lines.rest.bytes;
}

Slice patched_text(Arena *arena, const PatchedMap *patched)
{
    const Patch *patch = patched->patch;
    const MapFile *map = patch->map;
    Buffer out = {.arena = arena};
    const char *copied = add_header_start(&out, patch);
    for (size_t i = 0; i < map->objects.count; i++) {
        Slice text = map->extents.items[i].text;
        if (patch->entrances[i]) {
            buffer_add(&out, (Slice){copied, (size_t)(text.bytes - copied)});
            add_redirected(&out, map->objects.items[i].object, text, patch->entrances[i]);
            copied = text.bytes + text.length;
        }
    }
    buffer_add(&out, (Slice){copied, (size_t)(map->text.bytes + map->text.length - copied)});
    if (patch->ways_back.count && out.bytes[out.length - 1] != '\n') {
        buffer_add_char(&out, '\n');
    }
    for (size_t i = 0; i < patch->ways_back.count; i++) {
        add_way_back(&out, patch->ways_back.items[i]);
    }
    return loadable(&out);
}
