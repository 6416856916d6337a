#include "crossfire/patches.h"

#include "crossfire/game_text.h"
#include "crossfire/landing.h"
#include "manifest/typed_text.h"

struct Patch {
    const char *path;
    const MapFile *map;
    Landing landing;
    LIST(size_t) exits;         // as indexes of the map's objects
    const Junction **entrances; // by object: the chain that this exit now leads to, or NULL
    bool has_entrance;
    LIST(const Junction *) ways_back;
};

static const Point ENTRY = {-1, -1};

// NULL if the map is not at hand.
static Patch *open_patch(Patches *patches, const char *path)
{
    Arena *arena = patches->assets->log->arena;
    Patch *patch = table_get(&patches->by_path, slice_of(path));
    const MapFile *map = patch ? NULL : assets_map(patches->assets, path);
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
    for (size_t i = 0; !patches->assets->game && i < map->objects.count; i++) {
        const Archetype *archetype = map->objects.items[i].object->archetype;
        if (archetype->unknown) {
            log_warning(patches->assets->log, (Source){map->file, map->extents.items[i].line},
                        "without --game, archetypes such as '%s' are unknown, so which squares "
                        "are free is a guess",
                        archetype->name);
            break;
        }
    }
    table_put(arena, &patches->by_path, path, patch);
    PUSH(arena, patches->maps, patch);
    return patch;
}

static Junction *new_junction(const Patches *patches, const Setting *map, Point arrival)
{
    Junction *junction = NEW(patches->assets->log->arena, Junction);
    junction->arrival = arrival;
    junction->source = map->source;
    return junction;
}

// Pointing such an exit at a chain would cut a map off.
static bool leads_to_real_map(Patches *patches, const Patch *patch, const Object *exit)
{
    const char *target = exit->traits.slaying;
    if (!target) {
        return exit->traits.hp || exit->traits.sp; // a square of its own map
    }
    return text_starts(target, "/@") ||
           assets_map(patches->assets,
                      path_resolve(patches->assets->log->arena, patch->path, target));
}

static void claim_entrance(Patches *patches, Patch *patch, Junction *junction, Point square)
{
    const char *problem = "has no exit";
    size_t chosen = SIZE_MAX;
    for (size_t i = 0; i < patch->exits.count; i++) {
        size_t index = patch->exits.items[i];
        Placed exit = patch->map->objects.items[index];
        if (!placed_covers(exit, square)) {
            continue;
        }
        bool is_random = text_equal(exit.object->traits.slaying, "/!");
        if (patch->entrances[index]) {
            problem = "has an exit that another chain starts from";
        } else if (!is_random && leads_to_real_map(patches, patch, exit.object)) {
            problem = "has an exit that leads to another map, and is left alone,";
        } else if (chosen == SIZE_MAX || is_random) {
            chosen = index;
            if (is_random) {
                break;
            }
        }
    }
    if (chosen == SIZE_MAX) {
        log_warning(patches->assets->log, junction->source,
                    "%s %s at %d,%d, so nothing there leads into the chain", patch->path, problem,
                    square.x, square.y);
        return;
    }
    patch->entrances[chosen] = junction;
    patch->has_entrance = true;
}

Junction *join_origin(Patches *patches, const Setting *origin_map, const Point *square)
{
    Log *log = patches->assets->log;
    Junction *junction = new_junction(patches, origin_map, square ? *square : ENTRY);
    Patch *patch = open_patch(patches, origin_map->text);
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
        claim_entrance(patches, patch, junction, *square);
    } else {
        junction->unpatched = "is not patched without origin_x and origin_y";
    }
    return junction;
}

Junction *join_final(Patches *patches, const Setting *final_map, bool way_back)
{
    Log *log = patches->assets->log;
    Junction *junction = new_junction(patches, final_map, ENTRY);
    Patch *patch = open_patch(patches, final_map->text);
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

const char *patch_path(const Patch *patch)
{
    return patch->path;
}

const MapFile *patch_original(const Patch *patch)
{
    return patch->map;
}

bool patch_changes_map(const Patch *patch)
{
    return patch->has_entrance || patch->ways_back.count;
}

bool patch_redirects(const Patch *patch, size_t index)
{
    return patch->entrances[index] != NULL;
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
        bool is_destination = is_game_word(line.key, "slaying") || is_game_word(line.key, "hp") ||
                              is_game_word(line.key, "sp");
        bool drops =
            depth == 1 && (is_destination || (drops_message && is_game_word(line.key, "msg")));
        depth -= is_game_word(line.key, "end");
        if (!drops && depth > 0) {
            continue;
        }
        buffer_add(out, (Slice){copied, (size_t)(line.whole.bytes - copied)});
        copied = line.whole.bytes + (drops ? line.whole.length : 0);
        if (!written && (is_destination || depth == 0)) {
            buffer_format(out, "slaying %s\nhp %d\nsp %d\n", junction->level_path,
                          junction->level_square.x, junction->level_square.y);
            written = true;
        }
    }
    buffer_add(out, (Slice){copied, (size_t)(text.bytes + text.length - copied)});
}

static void add_way_back(Buffer *out, const Junction *junction)
{
    Object *exit = object_derive(out->arena, junction->look);
    // It stands where players must pass, so it waits to be used.
    if (object_has(exit, TRAIT_FIRES)) {
        object_set(out->arena, exit, "move_on", "0");
    }
    point_exit(out->arena, exit, junction->level_path, junction->level_square);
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

Slice patch_apply(Arena *arena, const Patch *patch)
{
    const MapFile *map = patch->map;
    Buffer out = {.arena = arena};
    const char *copied = map->text.bytes;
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
