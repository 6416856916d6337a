#include "run/diff/differences.h"

// One side's chains, levels, files or lines, each with what tells whether it has changed.
typedef struct {
    const char *key;
    const char *name;
    Fingerprint print;
} Item;

typedef struct {
    LIST(Item *) in_order;
    Table by_key;
} Items;

typedef struct {
    Arena *arena;
    Items parts[PARTS];
} Side;

static Item *add_item(Side *side, DiffPart part, const char *key, const char *name)
{
    Item *item = table_get(&side->parts[part].by_key, slice_of(key));
    if (!item) {
        item = NEW(side->arena, Item);
        item->key = text_copy(side->arena, slice_of(key));
        item->name = text_printable(side->arena, name);
        table_put(side->arena, &side->parts[part].by_key, item->key, item);
        PUSH(side->arena, side->parts[part].in_order, item);
    }
    return item;
}

// A level is known by its chain and its name there, so that renaming the pack is not a new world.
static bool take_level(void *context, const SourcedLevel *level)
{
    Side *side = context;
    const char *chain = json_text(level->line, "chain");
    const char *path = json_text(level->line, "path");
    Item *item =
        add_item(side, IN_LEVELS, text_format(level->arena, "%s/%s", chain, path_name(path)), path);
    item->print = fingerprint_level(level->arena, level->scene, level->properties);
    Seed *all_levels = &add_item(side, IN_CHAINS, chain, chain)->print.whole;
    *all_levels = seed_with_number(*all_levels, item->print.whole);
    return true;
}

static void take_files(Side *side, DiffPart part, HashedFiles files)
{
    for (size_t i = 0; i < files.count; i++) {
        add_item(side, part, files.items[i].path, files.items[i].path)->print.whole =
            seed_with_text(0, slice_of(files.items[i].hash.hex));
    }
}

// Each line is given the headers that it stands under, which makes it mean something alone.
static void take_manifest(Side *side, Slice manifest)
{
    const char *chain = "";
    const char *section = "";
    for (Slice line; slice_line(&manifest, &line);) {
        const char *text = text_copy(side->arena, line);
        if (text_starts(text, "[chain")) {
            section = chain = text_format(side->arena, "%s ", text);
        } else if (text_starts(text, "[")) {
            section = text_format(side->arena, "%s%s ", chain, text);
        } else if (line.length) {
            text = text_format(side->arena, "%s%s", section, text);
            add_item(side, IN_MANIFEST, text, text);
        }
    }
}

static bool read_side(Command *command, const char *path, Side *side)
{
    LevelSource source = {.path = path,
                          .takes_unknown_kinds = true,
                          .reads_maps_back = true,
                          .visit = take_level,
                          .context = side};
    if (!visit_levels(command, &source)) {
        return false;
    }
    take_files(side, IN_PATCHED, source.overview.patched);
    take_files(side, IN_INPUTS, source.overview.inputs);
    take_manifest(side, source.overview.manifest);
    return true;
}

static Difference describe_change(Arena *arena, const Item *earlier, const Item *later,
                                  Comparison *comparison)
{
    Difference difference = {later->name, WAS_CHANGED, {0}, false};
    bool is_guess = earlier->print.is_guess || later->print.is_guess;
    for (int aspect = 0; aspect < ASPECTS; aspect++) {
        bool can_tell = !is_guess || aspect == ASPECT_LINKS || aspect == ASPECT_COORDINATES;
        if (earlier->print.of[aspect] == later->print.of[aspect]) {
            continue;
        }
        if (can_tell) {
            PUSH(arena, difference.aspects, ASPECT_NAMES[aspect]);
            difference.walls_moved = difference.walls_moved || aspect == ASPECT_WALLS;
        } else if (!strings_have(difference.aspects, "contents")) {
            PUSH(arena, difference.aspects, "contents");
            comparison->lacked_game = true;
        }
    }
    return difference;
}

// Which of the game's files a bake reads follows from the rest, so only their changes are news.
static bool is_news(DiffPart part, const Item *item)
{
    return part != IN_INPUTS || !text_starts(item->key, "game/");
}

static void compare_part(Arena *arena, DiffPart part, const Items *earlier, const Items *later,
                         Comparison *comparison)
{
    Differences *differences = &comparison->in[part];
    for (size_t i = 0; i < earlier->in_order.count; i++) {
        const Item *item = earlier->in_order.items[i];
        if (!table_get(&later->by_key, slice_of(item->key)) && is_news(part, item)) {
            PUSH(arena, *differences, (Difference){item->name, WAS_REMOVED, {0}, false});
        }
    }
    for (size_t i = 0; i < later->in_order.count; i++) {
        const Item *item = later->in_order.items[i];
        const Item *before = table_get(&earlier->by_key, slice_of(item->key));
        if (!before && is_news(part, item)) {
            PUSH(arena, *differences, (Difference){item->name, WAS_ADDED, {0}, false});
        } else if (before && before->print.whole != item->print.whole) {
            Difference change = describe_change(arena, before, item, comparison);
            PUSH(arena, *differences, change);
        } else {
            comparison->unchanged_levels += part == IN_LEVELS;
        }
    }
}

bool compare_sources(Command *command, const char *old_path, const char *new_path,
                     Comparison *comparison)
{
    Side earlier = {.arena = command->arena};
    Side later = {.arena = command->arena};
    *comparison = (Comparison){0};
    if (!read_side(command, old_path, &earlier) || !read_side(command, new_path, &later)) {
        return false;
    }
    for (int part = 0; part < PARTS; part++) {
        compare_part(command->arena, (DiffPart)part, &earlier.parts[part], &later.parts[part],
                     comparison);
    }
    return true;
}
