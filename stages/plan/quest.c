#include "stages/plan/quest.h"

#include "core/numbers.h"
#include "input/style_shelf.h"
#include "stages/quest/quest.h"

#include <inttypes.h>

// One key in this many lies in a side dungeon.
enum { KEYS_PER_SIDE_DUNGEON = 3 };

typedef struct {
    Lock lock;
    int level;
    bool in_side_dungeon;
} Seal;

typedef struct {
    Arena *arena;
    const QuestStyle *style;
    Seal seals[MOST_SEALS];
    int seal_count;
    const char *boss; // or NULL
    const char *values[BLANKS];
} Quest;

static const QuestStyle *load_style(const Choices *choices, const Setting *quest)
{
    Assets *assets = choices->plan->assets;
    const Setting *named = choices->view->of[KEY_QUESTSTYLE];
    const char *name = named ? named->text : "classic";
    StyleFile *file = shelf_find(
        assets, text_format(choices->arena, "%s/%s", style_folder(STYLE_QUEST), name), 0);
    const QuestStyle *style = file ? shelf_load_quest(assets, file) : NULL;
    if (!file || (style && (style->keys.count < (size_t)quest->low ||
                            style->bosses.count < (size_t)quest->high))) {
        log_error(choices->log, quest->source,
                  "quest %s needs a queststyle with at least %d key name%s%s, and %s is not one",
                  quest->text, quest->low, plural(quest->low), quest->high ? " and a boss" : "",
                  name);
        return NULL;
    }
    return style;
}

// The keys are spread evenly, at most one to a level.
static void draw_seals(Quest *quest, const Chain *chain, Random *random)
{
    Strings names = quest->style->keys;
    names.items = arena_copy(quest->arena, names.items, names.count * sizeof(const char *));
    int earlier_levels = chain->last - chain->first;
    int shift = random_below(random, max_int(1, earlier_levels));
    int first_aside = random_below(random, clamp_int(quest->seal_count, 2, KEYS_PER_SIDE_DUNGEON));
    for (int i = 0; i < quest->seal_count; i++) {
        Seal *seal = &quest->seals[i];
        int drawn = random_below(random, (int)names.count);
        seal->lock.key_name = names.items[drawn];
        names.items[drawn] = names.items[--names.count];
        seal->lock.code = text_format(quest->arena, "%016" PRIx64, random_next(random));
        seal->level = chain->first + (i * earlier_levels + shift) / quest->seal_count;
        seal->in_side_dungeon = i % KEYS_PER_SIDE_DUNGEON == first_aside;
    }
}

static void tell(Quest *quest, Buffer *message, QuestText text, const Seal *about)
{
    quest->values[BLANK_KEY] = about ? about->lock.key_name : "";
    quest->values[BLANK_LEVEL] = about ? text_format(quest->arena, "%d", about->level) : "";
    add_quest_text(message, quest->style->texts[text], quest->values);
}

static char *told(Quest *quest, QuestText text, const Seal *about)
{
    Buffer message = {.arena = quest->arena};
    tell(quest, &message, text, about);
    return buffer_string(&message);
}

static void tell_of_key(Quest *quest, Buffer *sign, const Seal *seal)
{
    tell(quest, sign, seal->in_side_dungeon ? TEXT_KEY_IN_SIDE_DUNGEON : TEXT_KEY_ON_LEVEL, seal);
}

// The first sign tells the quest and the last lists every key. Those between name the next one.
static const char *write_sign(Quest *quest, const Chain *chain, int number)
{
    Buffer sign = {.arena = quest->arena};
    if (quest->seal_count && number == chain->first) {
        tell(quest, &sign, TEXT_SEALS_TALE, NULL);
    }
    if (quest->boss && (number == chain->first || number == chain->last || !quest->seal_count)) {
        tell(quest, &sign, TEXT_BOSS_TALE, NULL);
    }
    int next = 0;
    while (next < quest->seal_count && quest->seals[next].level < number) {
        next++;
    }
    if (next < quest->seal_count) {
        tell_of_key(quest, &sign, &quest->seals[next]);
    } else if (quest->seal_count && number < chain->last) {
        tell(quest, &sign, TEXT_SEALS_AHEAD, NULL);
    }
    for (int i = 0; number == chain->last && i < quest->seal_count; i++) {
        tell_of_key(quest, &sign, &quest->seals[i]);
    }
    return buffer_string(&sign);
}

static void plan_sanctum(Quest *quest, QuestPart *part)
{
    for (int i = 0; i < quest->seal_count; i++) {
        Lock lock = quest->seals[i].lock;
        lock.message = told(quest, TEXT_SEAL, &quest->seals[i]);
        PUSH(quest->arena, part->seals, lock);
    }
    part->boss = quest->boss;
    part->lair_message = quest->boss ? told(quest, TEXT_LAIR, NULL) : NULL;
    part->sanctum = sanctum_room(quest->arena, part);
}

void choose_quest(const Choices *choices, const Chain *chain, LevelPlan *level)
{
    Arena *arena = choices->arena;
    const Setting *setting = choices->view->of[KEY_QUEST];
    if (!setting || !(setting->low || setting->high)) {
        return;
    }
    if (!has_role(choices, "locked_door", KEY_QUEST, true) ||
        !has_role(choices, "key", KEY_QUEST, true) ||
        (setting->high && !has_role(choices, "monster", KEY_QUEST, true)) ||
        (!chain->final.path && !(has_role(choices, "chest", KEY_QUEST, true) &&
                                 has_role(choices, "item", KEY_QUEST, true)))) {
        return;
    }
    if (setting->low > chain->last - chain->first) {
        log_error(choices->log, setting->source,
                  "%d seal%s need%s a level for each key and one for the seals: raise "
                  "dungeon_depth to %d%s",
                  setting->low, plural(setting->low), setting->low == 1 ? "s" : "",
                  chain->first + setting->low,
                  chain->last > chain->first
                      ? text_format(arena, ", or ask for seals %d", chain->last - chain->first)
                      : "");
        return;
    }
    Quest quest = {
        .arena = arena, .style = load_style(choices, setting), .seal_count = setting->low};
    if (!quest.style) {
        return;
    }
    Random seals = random_stream(chain->seed, "quest seals");
    Random boss = random_stream(chain->seed, "quest boss");
    draw_seals(&quest, chain, &seals);
    quest.boss =
        setting->high
            ? quest.style->bosses.items[random_below(&boss, (int)quest.style->bosses.count)]
            : NULL;
    quest.values[BLANK_DUNGEON] = level->dungeon_name;
    quest.values[BLANK_LAST] = text_format(arena, "%d", chain->last);
    quest.values[BLANK_SEALS] =
        text_format(arena, "%d seal%s", quest.seal_count, plural(quest.seal_count));
    quest.values[BLANK_BOSS] = quest.boss;
    bool leads_on = chain->final.path || chain->hosts[WAY_ON];
    Slice prize = slice_of(told(&quest, leads_on ? TEXT_WAY_ON : TEXT_HOARD, NULL));
    quest.values[BLANK_PRIZE] = text_copy(arena, slice_trim(slice_word(&prize, "\n")));
    level->quest.has_seals = quest.seal_count > 0;
    level->quest.sign = level->game->props.sign ? write_sign(&quest, chain, level->number) : NULL;
    for (int i = 0; i < quest.seal_count; i++) {
        if (quest.seals[i].level == level->number) {
            *(quest.seals[i].in_side_dungeon ? &level->quest.side_key : &level->quest.key) =
                quest.seals[i].lock;
        }
    }
    if (level->number == chain->last) {
        plan_sanctum(&quest, &level->quest);
    }
}

void check_quest(const Choices *choices, const LevelPlan *level)
{
    if (!level->quest.sanctum || level->edit || choices->log->errors) {
        return;
    }
    const Styles *styles = &level->styles;
    const Setting *room = choices->view->of[KEY_ROOM];
    const char *lack = NULL;
    if (!styles->wall) {
        lack = "walls, but its wallstyle is none";
    } else if (room && !text_equal(room->text, "none")) {
        lack = "the place of its hand-made room: set 'room none' there";
    } else if (!level->ports.items[WAY_ON].path && !(plan_has_treasure(level) && styles->chests)) {
        lack = "a final_map or a chest of treasure to guard";
    } else if (level->quest.boss && !(styles->monsters && boss_candidate(styles->monsters))) {
        lack = "a monsterstyle with a one-square monster that can carry a key";
    }
    if (lack) {
        log_error(choices->log, source_of(choices, KEY_QUEST),
                  "the quest's last level, %s, needs %s", level->path, lack);
    }
}
