#include "run/crossfire/import/game_parameters.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "crossfire/data.h"
#include "crossfire/entities.h"
#include "crossfire/fit.h"
#include "crossfire/landing.h"
#include "input/style_shelf.h"
#include "manifest/typed_text.h"
#include "run/crossfire/game_keys.h"
#include "run/crossfire/import/side_drift.h"
#include "stages/layout/layout.h"
#include "stages/plan/style_names.h"

#include <strings.h>

enum { GAME_LEAST_SIDE = 15, GAME_LONGEST_SIDE = 39, GUIDE_LONGEST_SIDE = 70 };
enum { GUARDS = TREASURE_HIDDEN | TREASURE_KEYED | TREASURE_DOORED | TREASURE_TRAPPED };

typedef struct {
    Assets *assets;
    Arena *arena;
    const Setting *of[KEY_TOTAL];
    Strings oddities;
    bool is_as_release_1;
} Block;

PRINTF_LIKE(2, 3) static void remark(Block *block, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *oddity = text_ascii(block->arena, text_vformat(block->arena, format, arguments));
    va_end(arguments);
    PUSH(block->arena, block->oddities, oddity);
}

static int number_of(const Block *block, KeyId key)
{
    return block->of[key] ? block->of[key]->low : 0;
}

static bool word_is(const Block *block, KeyId key, const char *word)
{
    return block->of[key] && text_equal(block->of[key]->text, word);
}

static void set_range(Block *block, KeyId key, int low, int high)
{
    block->of[key] =
        arena_copy(block->arena, &(Setting){.key = key, .low = low, .high = high}, sizeof(Setting));
}

static bool names_usable_styles(Assets *assets, const Setting *setting)
{
    Log *log = assets->log;
    StyleKind kind = style_kind_of(setting->key);
    // A treasure style is never written, since the game ignores it.
    for (size_t i = 0; kind != STYLE_KINDS && kind != STYLE_TREASURE && i < setting->words.count;
         i++) {
        Log reasons = {.arena = log->arena};
        const char *name = setting->words.items[i];
        if (!is_usable_name(log->arena, assets, &reasons, kind, name, 1)) {
            return log_error(log, setting->source, "the style '%s' cannot be used", name);
        }
    }
    return true;
}

// A map that is missing will do, since the exit to it can be written all the same.
static bool names_sound_map(Assets *assets, const Setting *setting)
{
    Log *log = assets->log;
    Log trial = {.arena = arena_child(log->arena)};
    Assets fresh = *assets;
    fresh.log = &trial;
    CrossfireData unread = *crossfire_data(assets);
    unread.maps = (Table){0};
    fresh.data = &unread;
    fresh.game_files.count = fresh.game_files.capacity = 0;
    const MapFile *map = hand_made_map(&fresh, setting->text);
    Landing landing = map ? landing_survey(trial.arena, map) : (Landing){0};
    Point arrival;
    if (trial.errors) {
        log_error(log, setting->source, "%s cannot be read: %s", setting->text,
                  trial.messages.items[0].cause);
    } else if (map && !landing_near(&landing, map->entry, &arrival)) {
        log_error(log, setting->source, "%s has no square that a player can arrive on",
                  setting->text);
    }
    arena_free(trial.arena);
    return !log->errors;
}

static bool names_something(Block *block, Log *log, const Setting *setting)
{
    Assets assets = *block->assets;
    assets.log = log;
    if (setting->key == KEY_FINAL_EXIT_ARCHETYPE) {
        const Archetype *archetype = catalog_find(catalog_of(&assets), setting->text);
        return (archetype &&
                fit_exit_for_link(block->arena, entity_of(block->arena, &archetype->plain))
                    .entity) ||
               log_error(log, setting->source, "%s is not an exit's archetype", setting->text);
    }
    if (setting->key == KEY_LAYOUTSTYLE) {
        return text_equal(game_layout(&assets, setting->text), setting->text) ||
               log_error(log, setting->source, "unknown layout '%s'", setting->text);
    }
    if (setting->key == KEY_FINAL_MAP) {
        return names_sound_map(&assets, setting);
    }
    return check_style_names(&assets, setting) && names_usable_styles(&assets, setting);
}

// KEY_TOTAL if the game does not read it.
static KeyId game_key(const Block *block, const char *typed)
{
    KeyId key =
        key_named(block->is_as_release_1 ? typed : text_lower(block->arena, slice_of(typed)));
    bool is_listed = false;
    for (size_t i = 0; i < GAME_KEY_COUNT; i++) {
        is_listed = is_listed || (GAME_KEYS[i] == key && strcasecmp(KEYS[key].name, typed) == 0);
    }
    return is_listed && (block->is_as_release_1 ? key != KEY_LINK_SOURCE_MAP
                                                : game_reads(block->assets, key))
               ? key
               : KEY_TOTAL;
}

// What the game makes of a value, where a manifest would make something else of it.
static Slice as_the_game_reads(const Block *block, KeyId key, Slice value)
{
    if (key == KEY_EXIT_ON_FINAL_MAP) {
        return slice_of(slice_is(value, "no") ? "no" : "yes");
    }
    const char *layout =
        key == KEY_LAYOUTSTYLE ? game_layout(block->assets, text_lower(block->arena, value)) : NULL;
    return layout ? slice_of(layout) : value;
}

static void read_line(Block *block, Slice line)
{
    const char *name = text_copy(block->arena, slice_word(&line, " \t\r"));
    Slice value = slice_trim(line);
    KeyId key = game_key(block, name);
    if (key == KEY_TOTAL) {
        remark(block, "'%s %.*s' is left out: the game does not know or use that key", name,
               QUOTED(value));
        return;
    }
    // To the game a size or seed of 0 is none, and a word ends at the first blank.
    if ((key == KEY_XSIZE || key == KEY_YSIZE || key == KEY_RANDOM_SEED) && slice_is(value, "0")) {
        return;
    }
    value = KEYS[key].kind == VALUE_TEXT ? value : slice_word(&value, " \t");
    value = block->is_as_release_1 ? value : as_the_game_reads(block, key, value);
    Log log = {.arena = block->arena};
    Lines unused;
    const Setting *setting = lines_open(&log, NULL, value, &unused)
                                 ? setting_parse(&log, (Source){0}, key, value)
                                 : NULL;
    if (!setting || !names_something(block, &log, setting)) {
        remark(block, "%s is left unset: %s", name, log.messages.items[0].cause);
        return;
    }
    if (block->of[key]) {
        remark(block, "%s is given twice; the later counts", name);
    }
    block->of[key] = setting;
}

// With a first level given, the game stops one short of the depth.
static int translate_depth(Block *block)
{
    int level = number_of(block, KEY_DUNGEON_LEVEL);
    int depth = number_of(block, KEY_DUNGEON_DEPTH);
    if (depth && level > depth) {
        remark(block, "dungeon_level %d is above dungeon_depth %d, so there is one level", level,
               depth);
    }
    int first = max_int(1, level);
    int levels = max_int(1, level ? depth - level : depth);
    if (levels > MAX_CHAIN_LEVELS) {
        remark(block, "its %d levels are cut to the limit of %d", levels, MAX_CHAIN_LEVELS);
        levels = MAX_CHAIN_LEVELS;
    }
    block->of[KEY_DUNGEON_LEVEL] = level ? block->of[KEY_DUNGEON_LEVEL] : NULL;
    set_range(block, KEY_DUNGEON_DEPTH, first + levels - 1, first + levels - 1);
    return levels;
}

static void translate_layout(Block *block)
{
    const Layout *layout =
        block->of[KEY_LAYOUTSTYLE] ? layout_named(block->of[KEY_LAYOUTSTYLE]->text) : NULL;
    int options = number_of(block, KEY_LAYOUTOPTIONS1);
    if (layout == &MAZE) {
        set_range(block, KEY_LAYOUTOPTIONS1, 0, 1); // the game tosses a coin
    } else if (layout && options > layout->most_options1) {
        remark(block, "layoutoptions1 %d is left out: %s has no such option", options,
               layout->name);
        block->of[KEY_LAYOUTOPTIONS1] = NULL;
    } else if (options) {
        set_range(block, KEY_LAYOUTOPTIONS1, swap_onion_bits(options), swap_onion_bits(options));
    }
    if (layout == &ROGUE) {
        // The game neither mirrors these nor adds anything to them.
        set_range(block, KEY_SYMMETRY, 1, 1);
        set_range(block, KEY_SPECIAL_ROOMS, 0, 0);
        set_range(block, KEY_FOUNTAINS, 0, 0);
        set_range(block, KEY_SIDE_DUNGEONS, 0, 0);
    }
}

// In how many of two levels this side is mirrored.
static int mirrored_halves(const Block *block, KeyId key)
{
    int symmetry = number_of(block, KEY_SYMMETRY);
    return !symmetry                                                                     ? 1
           : (symmetry - 1) & (key == KEY_XSIZE ? MIRROR_LEFT_RIGHT : MIRROR_TOP_BOTTOM) ? 2
                                                                                         : 0;
}

static void translate_side(Block *block, KeyId key, int least, int levels)
{
    if (!block->of[key]) {
        set_range(block, key, GAME_LEAST_SIDE, GAME_LONGEST_SIDE);
    }
    if (!block->is_as_release_1) {
        SideDrift drift = {number_of(block, KEY_EXPAND2X), mirrored_halves(block, key), levels};
        Sides sides = typical_sides(drift, (Sides){block->of[key]->low, block->of[key]->high});
        set_range(block, key, sides.low, sides.high);
    }
    int side = block->of[key]->high;
    if (side < least) {
        remark(block, "%s is raised from %d to %d, the least that fits", KEYS[key].name, side,
               least);
        set_range(block, key, least, least);
    } else if (side > GUIDE_LONGEST_SIDE) {
        remark(block, "%s %d is kept, though the guide's sizes end at %d", KEYS[key].name, side,
               GUIDE_LONGEST_SIDE);
    }
}

static void translate_size(Block *block, int levels)
{
    Shape shape = {
        .layout =
            block->of[KEY_LAYOUTSTYLE] ? layout_named(block->of[KEY_LAYOUTSTYLE]->text) : &MAZE,
        .options1 = number_of(block, KEY_LAYOUTOPTIONS1),
        .options2 = number_of(block, KEY_LAYOUTOPTIONS2),
        .mirrors = max_int(0, number_of(block, KEY_SYMMETRY) - 1),
        .doubled = number_of(block, KEY_EXPAND2X),
    };
    Size least = shape_least_size(&shape);
    if (shape.options2 && max_int(least.width, least.height) > MAX_SIDE) {
        remark(block, "layoutoptions2 %d is left out: no map has room for so many layers",
               shape.options2);
        block->of[KEY_LAYOUTOPTIONS2] = NULL;
        shape.options2 = 0;
        least = shape_least_size(&shape);
    }
    translate_side(block, KEY_XSIZE, least.width, levels);
    translate_side(block, KEY_YSIZE, least.height, levels);
}

static void translate_treasure(Block *block)
{
    int options = number_of(block, KEY_TREASUREOPTIONS);
    if (word_is(block, KEY_TREASURESTYLE, "none")) {
        block->of[KEY_TREASUREOPTIONS] = NULL;
        return;
    }
    if (block->of[KEY_TREASURESTYLE]) {
        remark(block, "treasurestyle %s is left out: the game ignores it",
               block->of[KEY_TREASURESTYLE]->text);
        block->of[KEY_TREASURESTYLE] = NULL;
    }
    if (!options) {
        set_range(block, KEY_TRAP_CHANCE, 50, 50); // its random options trap one level in two
    } else if (!(options & TREASURE_CONCENTRATED) && options & GUARDS) {
        // The game traps scattered chests too, and its other guards do nothing to them.
        if (options & TREASURE_TRAPPED) {
            set_range(block, KEY_TRAP_CHANCE, 100, 100);
        }
        // Sparse and rich together cancel out, where 0 would ask for random options.
        options = options & ~GUARDS ? options & ~GUARDS : TREASURE_SPARSE | TREASURE_RICH;
        set_range(block, KEY_TREASUREOPTIONS, options, options);
    }
}

static bool has_exits(const Block *block, const char *direction)
{
    return shelf_find(block->assets,
                      text_format(block->arena, "exitstyles/%s/%s", direction,
                                  block->of[KEY_EXITSTYLE]->text),
                      0) != NULL;
}

static void check_styles(Block *block)
{
    if (word_is(block, KEY_WALLSTYLE, "none")) {
        remark(block, "wallstyle none leaves the levels open to their edges");
    }
    if (word_is(block, KEY_EXITSTYLE, "none")) {
        remark(block, "exitstyle none is left out: the levels need exits");
        block->of[KEY_EXITSTYLE] = NULL;
    }
    if (!block->of[KEY_EXITSTYLE]) {
        return;
    }
    int orientation = number_of(block, KEY_ORIENTATION);
    bool has_stairs = has_exits(block, "up") && has_exits(block, "down");
    bool has_generic = has_exits(block, "generic");
    if (!(orientation == 0                  ? has_stairs || has_generic
          : orientation < ORIENTATION_RIGHT ? has_stairs
                                            : has_generic)) {
        remark(block, "exitstyle %s lacks a direction that its orientation needs, and borrows it",
               block->of[KEY_EXITSTYLE]->text);
    }
}

static void spare_style_map(Block *block)
{
    const Setting *final = block->of[KEY_FINAL_MAP];
    if (final && is_style_map(final->text)) {
        remark(block, "final_map %s gets no way back: it is a style", final->text);
        set_range(block, KEY_EXIT_ON_FINAL_MAP, false, false);
    }
}

Translation translate_from_game(Assets *assets, const char *message, int generator)
{
    Block block = {
        .assets = assets, .arena = assets->log->arena, .is_as_release_1 = generator == 1};
    Slice rest = slice_of(message ? message : "");
    for (Slice line; slice_line(&rest, &line);) {
        if (slice_trim(line).length) {
            read_line(&block, line);
        }
    }
    Translation translation = {.levels = translate_depth(&block)};
    translate_layout(&block);
    translate_size(&block, translation.levels);
    translate_treasure(&block);
    check_styles(&block);
    spare_style_map(&block);
    for (int key = 0; key < KEY_TOTAL; key++) {
        if (block.of[key]) {
            PUSH(block.arena, translation.section.settings, block.of[key]);
        }
    }
    translation.oddities = block.oddities;
    return translation;
}
