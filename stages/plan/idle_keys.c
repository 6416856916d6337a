// Warns of keys that other keys leave without effect. One that stands in a wider section than the
// cause is a default, which may be meant for other levels.
#include "stages/plan/choices.h"

static void warn_if_beside(const Choices *choices, KeyId key, Scope cause, const char *reason)
{
    const Setting *setting = choices->view->of[key];
    if (setting && setting->section >= cause) {
        log_warning(choices->log, setting->source, "%s is ignored: %s", KEYS[key].name, reason);
    }
}

// An earlier [level] section may cover other levels too, so only the last one counts.
static bool is_in_last_section(const Choices *choices, KeyId key)
{
    const Setting *setting = choices->view->of[key];
    return setting && setting->source.line > choices->source.line;
}

static void check_hand_edit(const Choices *choices)
{
    for (KeyId key = 0; key < KEY_TOTAL; key++) {
        if (key != KEY_FILE && key != KEY_REQUIRE && is_in_last_section(choices, key)) {
            warn_if_beside(choices, key, SCOPE_LEVEL, "the level is a hand-edited file");
        }
    }
}

static void check_flow(const Choices *choices, Scope cause)
{
    static const struct {
        KeyId key;
        int off; // up to this value, the key asks for nothing
    } IDLE[] = {{KEY_SYMMETRY, 1}, {KEY_EXPAND2X, 0}, {KEY_SPECIAL_ROOMS, 0}};
    for (size_t i = 0; i < COUNT_OF(IDLE); i++) {
        const Setting *setting = choices->view->of[IDLE[i].key];
        if (setting && (setting->low > IDLE[i].off || setting->high > IDLE[i].off)) {
            warn_if_beside(choices, IDLE[i].key, cause, "the level is laid out from a flow");
        }
    }
}

// Where a list or a narrower layoutstyle leaves some levels without a flow, the keys serve those.
static bool is_always_a_flow(const Setting *flows, const Setting *layouts)
{
    return flows && !strings_have(flows->words, "none") &&
           (!layouts || layouts->section < flows->section ||
            (layouts->section == flows->section && flows->section != SCOPE_LEVEL));
}

void warn_of_idle_keys(const Choices *choices, const Chain *chain)
{
    const Setting *const *set = choices->view->of;
    if (!set[KEY_FINAL_MAP]) {
        warn_if_beside(choices, KEY_FINAL_EXIT_ARCHETYPE, chain->is_bare ? SCOPE_PACK : SCOPE_CHAIN,
                       "there is no final_map");
    }
    for (KeyId key = KEY_REGION; key <= KEY_RESET_TIMEOUT; key++) {
        if (!choices->plan->assets->reader->world->chain_properties) {
            warn_if_beside(choices, key, SCOPE_PACK, "a kit's maps have no such property");
        }
    }
    if (!choices->plan->assets->game->own_quota) {
        warn_if_beside(choices, KEY_GAME_BALANCE, SCOPE_PACK, "a kit has no generator of its own");
    }
    if (is_in_last_section(choices, KEY_FILE)) {
        check_hand_edit(choices);
    }
    if (set[KEY_DIFFICULTY] && set[KEY_DIFFICULTY]->low > 0) {
        warn_if_beside(choices, KEY_DIFFICULTY_INCREASE, set[KEY_DIFFICULTY]->section,
                       "difficulty is fixed");
    }
    if (set[KEY_LAYOUTSTYLE] && !strings_have(set[KEY_LAYOUTSTYLE]->words, "onion") &&
        set[KEY_LAYOUTOPTIONS2] && set[KEY_LAYOUTOPTIONS2]->low > 0) {
        warn_if_beside(choices, KEY_LAYOUTOPTIONS2, set[KEY_LAYOUTSTYLE]->section,
                       "only layoutstyle onion has layers");
    }
    if (is_always_a_flow(set[KEY_FLOW], set[KEY_LAYOUTSTYLE])) {
        check_flow(choices, set[KEY_FLOW]->section);
    }
    const Setting *terrains = set[KEY_TERRAINSTYLE];
    if (terrains && terrains->words.count == 1 && text_equal(terrains->words.items[0], "none") &&
        set[KEY_TERRAIN] && set[KEY_TERRAIN]->low > 0) {
        warn_if_beside(choices, KEY_TERRAIN, terrains->section, "terrainstyle is none");
    }
    const Setting *options = set[KEY_TREASUREOPTIONS];
    if (options && options->low == options->high && options->low & TREASURE_CONCENTRATED &&
        set[KEY_TRAP_CHANCE] && set[KEY_TRAP_CHANCE]->low > 0) {
        warn_if_beside(choices, KEY_TRAP_CHANCE, options->section,
                       "concentrated treasure is trapped by treasureoptions 16");
    }
}
