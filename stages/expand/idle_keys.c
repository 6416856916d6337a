// Warns of keys that other keys leave without effect. One that stands in a wider section than the
// cause is a default, which may be meant for other levels.
#include "stages/expand/choices.h"

static void warn_if_beside(const Choices *choices, KeyId key, const Setting *cause,
                           const char *reason)
{
    const Setting *setting = choices->view->of[key];
    if (setting && setting->section >= cause->section) {
        report_warning(choices->report, setting->source, "%s is ignored: %s", KEYS[key].name,
                       reason);
    }
}

static void check_hand_edit(const Choices *choices, const Setting *file)
{
    for (int key = 0; key < KEY_TOTAL; key++) {
        const Setting *setting = choices->view->of[key];
        // An earlier [level] section may cover other levels too. The file's own is the last one.
        if (setting && setting->source.line > choices->source.line && key != KEY_FILE &&
            key != KEY_REQUIRE && file->source.line > choices->source.line) {
            warn_if_beside(choices, (KeyId)key, file, "the level is a hand-edited file");
        }
    }
}

static void check_final_map(const Choices *choices, const Chain *chain)
{
    const Setting own = {.section = chain->is_bare ? SCOPE_PACK : SCOPE_CHAIN};
    if (!choices->view->of[KEY_FINAL_MAP]) {
        warn_if_beside(choices, KEY_FINAL_EXIT_ARCHETYPE, &own, "there is no final_map");
    }
}

void warn_of_idle_keys(const Choices *choices, const Chain *chain)
{
    const Setting *const *set = choices->view->of;
    check_final_map(choices, chain);
    if (set[KEY_FILE]) {
        check_hand_edit(choices, set[KEY_FILE]);
    }
    if (set[KEY_DIFFICULTY] && set[KEY_DIFFICULTY]->low > 0) {
        warn_if_beside(choices, KEY_DIFFICULTY_INCREASE, set[KEY_DIFFICULTY],
                       "difficulty is fixed");
    }
    if (set[KEY_LAYOUTSTYLE] && !strings_have(set[KEY_LAYOUTSTYLE]->words, "onion") &&
        set[KEY_LAYOUTOPTIONS2] && set[KEY_LAYOUTOPTIONS2]->low > 0) {
        warn_if_beside(choices, KEY_LAYOUTOPTIONS2, set[KEY_LAYOUTSTYLE],
                       "only layoutstyle onion has layers");
    }
    const Setting *options = set[KEY_TREASUREOPTIONS];
    if (options && options->low == options->high && options->low & TREASURE_CONCENTRATED &&
        set[KEY_TRAP_CHANCE] && set[KEY_TRAP_CHANCE]->low > 0) {
        warn_if_beside(choices, KEY_TRAP_CHANCE, options,
                       "concentrated treasure is trapped by treasureoptions 16");
    }
}
