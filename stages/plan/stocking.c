#include "stages/plan/stocking.h"

enum { SIDE_THREAT_DIVISOR = 4, SIDE_LOOT_FACTOR = 2 };

const char *const PACING_NAMES[PACINGS + 1] = {
    [PACING_RISING] = "rising", [PACING_WAVES] = "waves", [PACING_EVEN] = "even"};

bool check_pacing(Log *log, const Setting *setting)
{
    Strings names = strings_until_null(log->arena, PACING_NAMES);
    bool known = true;
    for (size_t i = 0; i < setting->words.count; i++) {
        const char *word = setting->words.items[i];
        if (!strings_have(names, word)) {
            known = log_error(log, setting->source, "unknown pacing '%.*s'%s",
                              QUOTED(slice_of(word)), text_suggestion(log->arena, word, names));
        }
    }
    return known;
}

static Pacing choose_pacing(const Choices *choices)
{
    const char *word = choose_word(choices, KEY_PACING);
    int pacing = PACINGS - 1;
    while (pacing != PACING_RISING && !text_equal(word, PACING_NAMES[pacing])) {
        pacing--;
    }
    return (Pacing)pacing;
}

bool has_game_balance(const Choices *choices)
{
    return choices->plan->assets->game->own_quota &&
           choose_number(choices, KEY_GAME_BALANCE, false);
}

Stocking choose_stocking(const Choices *choices)
{
    const Setting *const *set = choices->view->of;
    return (Stocking){
        .threat = choose_number(choices, KEY_THREAT, UNSET),
        .threat_increase = choose_number(choices, KEY_THREAT_INCREASE, UNSET),
        .threat_source = source_of(choices, set[KEY_THREAT] ? KEY_THREAT : KEY_THREAT_INCREASE),
        .pacing = choose_pacing(choices),
        .loot = choose_number(choices, KEY_LOOT, 100),
        .decor_density = choose_number(choices, KEY_DECOR_DENSITY, 100),
        .has_treasure_options = set[KEY_TREASUREOPTIONS],
        .scatters_decor = choose_number(choices, KEY_DECOROPTIONS, 0) > 0,
        .has_game_balance = has_game_balance(choices),
    };
}

static int side_threat(int threat)
{
    return threat == UNSET ? UNSET : threat / SIDE_THREAT_DIVISOR;
}

Stocking side_stocking(Stocking parent)
{
    Stocking side = parent;
    side.threat = side_threat(parent.threat);
    side.threat_increase = side_threat(parent.threat_increase);
    side.loot = parent.loot * SIDE_LOOT_FACTOR;
    side.has_treasure_options = false;
    side.has_game_balance = false; // or many would hold nothing worth the detour
    return side;
}
