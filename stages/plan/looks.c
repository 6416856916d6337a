#include "stages/plan/looks.h"

#include "stages/plan/landscape.h"
#include "stages/plan/style_names.h"

static bool names_in(const char *names, const char *name)
{
    Slice rest = slice_of(names ? names : "");
    for (Slice word; (word = slice_word(&rest, " ")).length;) {
        if (slice_is(word, name)) {
            return true;
        }
    }
    return false;
}

// How many of the styles that are set for the whole chain are the look's own. Decor has no say,
// since another decor style must change nothing else.
static int agreement(const Choices *choices, const Look *look)
{
    int count = 0;
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        const Setting *setting =
            look->names[kind] && kind != STYLE_DECOR ? choices->view->of[STYLE_KEYS[kind]] : NULL;
        count += setting && setting->section != SCOPE_LEVEL &&
                 names_in(look->names[kind], setting->words.items[0]);
    }
    return count;
}

static const Look *chain_look(const Choices *choices, bool heeds_styles)
{
    Random random = random_stream(choices->chain_seed, "look");
    const Look *best = NULL;
    uint64_t best_score = 0;
    for (const Look *look = choices->plan->generator->defaults.looks; look->names[STYLE_WALL];
         look++) {
        uint64_t score = (uint64_t)(heeds_styles ? agreement(choices, look) : 0) << 32 |
                         random_next(&random) >> 32;
        if (!best || score > best_score) {
            best = look;
            best_score = score;
        }
    }
    return best;
}

const char *const *layouts_in_look(const Choices *choices)
{
    const Defaults *defaults = &choices->plan->generator->defaults;
    if (wants_landscape(choices)) {
        return defaults->landscape_layouts;
    }
    bool has_look = defaults->looks && !choices->plan->assets->game->kit;
    const char *const *own = has_look ? chain_look(choices, false)->layouts : NULL;
    return own ? own : defaults->layouts;
}

// "crypt" of "crypt_wall".
static Slice first_word(const char *kind)
{
    return (Slice){kind, strcspn(kind, "_- ")};
}

static const char *name_at_hand(const Choices *choices, StyleKind kind, Slice wanted)
{
    Strings names = choices->plan->assets->style_names[kind];
    for (size_t i = 0; i < names.count; i++) {
        if (slice_is(wanted, names.items[i])) {
            return names.items[i];
        }
    }
    return NULL;
}

const char *name_in_look(const Choices *choices, const LevelPlan *level, StyleKind kind)
{
    if (!choices->plan->generator->defaults.looks) {
        return NULL;
    }
    if (level->game->kit) {
        const Style *wall = level->styles.wall;
        return wall ? name_at_hand(choices, kind, first_word(wall->entries.items[0].entity->kind))
                    : NULL;
    }
    const char *names = chain_look(choices, true)->names[kind];
    const char *name = NULL;
    Slice rest = slice_of(names ? names : "");
    for (Slice word; !name && (word = slice_word(&rest, " ")).length;) {
        name = name_at_hand(choices, kind, word);
    }
    return name && suits_as_default(choices, kind, name) ? name : NULL;
}

static bool is_left_to_chain(const Choices *choices, const Style *style, KeyId key)
{
    return style && choices->plan->generator->defaults.looks && !choices->view->of[key];
}

static const Entry *chain_entry(const Choices *choices, const Style *style, KeyId key)
{
    Random random = random_stream(choices->chain_seed, KEYS[key].name);
    return style_draw(style, &random);
}

static void keep_chain_entry(const Choices *choices, const Style **style, KeyId key)
{
    if (is_left_to_chain(choices, *style, key)) {
        *style = style_of_one(choices->arena, *style, chain_entry(choices, *style, key));
    }
}

// `crypt_floor` goes with `crypt_wall`.
static const Entry *floor_for_wall(const Style *floors, const Style *walls)
{
    Slice word = first_word(walls ? walls->entries.items[0].entity->kind : "");
    for (size_t i = 0; word.length && i < floors->entries.count; i++) {
        Slice own = first_word(floors->entries.items[i].entity->kind);
        if (own.length == word.length && !memcmp(own.bytes, word.bytes, word.length)) {
            return &floors->entries.items[i];
        }
    }
    return NULL;
}

void keep_one_floor_and_wall(const Choices *choices, Styles *styles)
{
    keep_chain_entry(choices, &styles->wall, KEY_WALLSTYLE);
    if (is_left_to_chain(choices, styles->floor, KEY_FLOORSTYLE) &&
        !choose_number(choices, KEY_MULTIPLE_FLOORS, false)) {
        const Entry *floor =
            choices->plan->assets->game->kit ? floor_for_wall(styles->floor, styles->wall) : NULL;
        floor = floor ? floor : chain_entry(choices, styles->floor, KEY_FLOORSTYLE);
        styles->floor = style_of_one(choices->arena, styles->floor, floor);
    }
}

void keep_one_door(const Choices *choices, Styles *styles)
{
    keep_chain_entry(choices, &styles->horizontal_doors, KEY_DOORSTYLE);
    keep_chain_entry(choices, &styles->vertical_doors, KEY_DOORSTYLE);
}
