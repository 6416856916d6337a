#include "stages/plan/inherit.h"

#include "input/style_shelf.h"
#include "stages/plan/style_names.h"

static bool find_entrance(Assets *assets, const View *view, Entrance *entrance)
{
    if (!view->of[KEY_ORIGIN_MAP]) {
        log_warning(assets->log, view->of[KEY_INHERIT]->source,
                    "nothing is inherited: the chain has no origin_map");
        return false;
    }
    Point square = {view->of[KEY_ORIGIN_X] ? view->of[KEY_ORIGIN_X]->low : 0,
                    view->of[KEY_ORIGIN_Y] ? view->of[KEY_ORIGIN_Y]->low : 0};
    return assets->reader->world->find_entrance(assets, view->of[KEY_ORIGIN_MAP], square, entrance);
}

// One table serves the built-in styles and the game's, so a list keeps the names that are at hand.
// NULL if none is, which is an error in a table of the team's.
static const Setting *with_known_names(Assets *assets, const Setting *setting, Provenance table)
{
    Log *log = assets->log;
    if (setting->key == KEY_LAYOUTSTYLE) {
        return check_layout_names(log, setting, assets->generator) ? setting : NULL;
    }
    if (style_kind_of(setting->key) == STYLE_KINDS) {
        return setting;
    }
    Log quiet = {.arena = log->arena};
    Assets trial = *assets;
    trial.log = &quiet;
    Setting *known = arena_copy(log->arena, setting, sizeof *setting);
    known->words = (Strings){0};
    for (size_t i = 0; i < setting->words.count; i++) {
        Setting one = *setting;
        one.words = (Strings){&setting->words.items[i], 1, 1};
        if (check_style_names(&trial, &one)) {
            PUSH(log->arena, known->words, setting->words.items[i]);
        }
    }
    if (!known->words.count && table == FROM_TEAM) {
        check_style_names(assets, setting);
    } else if (!known->words.count) {
        log_warning(log, setting->source,
                    "%s is not inherited: the game has none of the styles that are named here",
                    KEYS[setting->key].name);
    }
    return known->words.count ? known : NULL;
}

// What the chain has set itself may leave a key unset and still decide it.
static bool is_decided(const View *own, KeyId key)
{
    if (key == KEY_DIFFICULTY) {
        return own->of[KEY_DUNGEON_LEVEL] || own->of[KEY_DIFFICULTY_INCREASE];
    }
    bool has_own_size = own->of[KEY_XSIZE] || own->of[KEY_YSIZE];
    return (key == KEY_ROOM || key == KEY_SYMMETRY) && has_own_size;
}

Strings inherit_settings(Assets *assets, View *view)
{
    Strings inherited = {0};
    Entrance entrance;
    if (!view->of[KEY_INHERIT] || !view->of[KEY_INHERIT]->low ||
        !find_entrance(assets, view, &entrance)) {
        return inherited;
    }
    StyleFile *file = shelf_find(assets, "inheritance/default", 0);
    const Inheritance *table = shelf_load_inheritance(assets, file);
    const View own = *view;
    for (size_t r = 0; table && r < table->count; r++) {
        const Section *section = &table->items[r].section;
        for (size_t i = 0; i < section->settings.count && rule_matches(&table->items[r], &entrance);
             i++) {
            KeyId key = section->settings.items[i]->key;
            if (!view->of[key] && !is_decided(&own, key) &&
                (view->of[key] =
                     with_known_names(assets, section->settings.items[i], file->provenance))) {
                PUSH(assets->log->arena, inherited, KEYS[key].name);
            }
        }
    }
    return inherited;
}
