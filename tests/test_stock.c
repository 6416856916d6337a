// The built-in styles and archetype facts, and the styles of the real game.
#include "tests/support/levels.h"

#include "stages/plan/rooms.h"

static size_t load_every_style(Assets *assets)
{
    size_t loaded = 0;
    for (size_t i = 0; i < assets->styles.count; i++) {
        StyleFile *file = assets->styles.items[i];
        if (style_file_kind(file) == STYLE_KINDS) {
            continue;
        }
        if (!load_any_style(assets, file)) {
            FAIL("%s does not load:\n%s", file->name, take_messages());
        }
        loaded++;
    }
    return loaded;
}

TEST(every_built_in_style_loads_without_a_word)
{
    CHECK(load_every_style(open_assets(NULL, NULL)) > 100);
    assert_string_equal(take_messages(), "");
}

TEST(there_are_enough_built_in_styles_to_ship)
{
    const size_t fewest[STYLE_KINDS] = {
        [STYLE_FLOOR] = 6, [STYLE_WALL] = 6,  [STYLE_DOOR] = 3,
        [STYLE_EXIT] = 4,  [STYLE_DECOR] = 5, [STYLE_MONSTER] = 5,
        [STYLE_CHEST] = 1, [STYLE_TRAP] = 1,  [STYLE_TREASURE] = 1,
    };
    const Assets *assets = open_assets(NULL, NULL);
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        trying("%s", style_folder((StyleKind)kind));
        CHECK(assets->style_names[kind].count >= fewest[kind]);
    }
    CHECK(shelf_find(assets, "treasurestyles/hoard", 1) !=
          shelf_find(assets, "treasurestyles/hoard", 20));
}

static int64_t mean_experience(Assets *assets, StyleFile *file)
{
    const Style *style = shelf_load(assets, STYLE_MONSTER, file);
    int64_t sum = 0;
    for (size_t i = 0; i < style->entries.count; i++) {
        sum += style->entries.items[i].weight *
               object_of(style->entries.items[i].entity)->traits.experience;
    }
    return sum / style->entries.items[style->entries.count - 1].weight_through;
}

TEST(five_monster_families_grow_harder_from_difficulty_1_to_20)
{
    Assets *assets = open_assets(NULL, NULL);
    Strings names = assets->style_names[STYLE_MONSTER];
    int graded = 0;
    for (size_t i = 0; i < names.count; i++) {
        const char *family = FORMAT("monsterstyles/%s", names.items[i]);
        graded += text_ends(shelf_find(assets, family, 1)->name, "_1") &&
                  text_ends(shelf_find(assets, family, 20)->name, "_20");
        for (int difficulty = 2; difficulty <= 20; difficulty++) {
            StyleFile *easier = shelf_find(assets, family, difficulty - 1);
            StyleFile *harder = shelf_find(assets, family, difficulty);
            trying("%s", harder->name);
            CHECK(easier == harder ||
                  mean_experience(assets, easier) < mean_experience(assets, harder));
        }
    }
    CHECK(graded >= 5);
}

static const char *facts_of(const Archetype *archetype)
{
    const Traits *traits = &archetype->plain.traits;
    Buffer text = {.arena = test_arena};
    buffer_format(&text, "%s: flags %#x type %d level %d nrof %d hp %d sp %d exp %lld",
                  archetype->name, traits->flags, traits->type, traits->level, traits->count,
                  traits->hp, traits->sp, (long long)traits->experience);
    const char *const texts[] = {traits->face, traits->slaying, traits->treasure_list};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buffer_format(&text, " '%s'", texts[i] ? texts[i] : "");
    }
    for (size_t i = 0; i < archetype->tails.count; i++) {
        Part part = archetype->tails.items[i];
        // A living thing fills its squares whether they block or not, so the facts do not say.
        bool fills = part.blocks || object_has(&archetype->plain, TRAIT_ALIVE);
        buffer_format(&text, " %d,%d%s", part.offset.x, part.offset.y, fills ? "#" : "");
    }
    return buffer_string(&text);
}

TEST(the_built_in_facts_are_those_of_the_game)
{
    const Catalog *game = catalog_of(open_assets(need_game(), NULL));
    const Catalog *facts = catalog_of(newest_assets());
    CHECK(facts->names.count > 500);
    for (size_t i = 0; i < facts->names.count; i++) {
        trying("%s", facts->names.items[i]);
        const Archetype *ours = catalog_find(facts, facts->names.items[i]);
        const Archetype *theirs = catalog_find(game, facts->names.items[i]);
        CHECK(theirs);
        assert_string_equal(facts_of(ours), facts_of(theirs));
        // Only wall pieces keep their names, for the hidden doors that pass for them.
        CHECK(!ours->plain.traits.name ||
              text_equal(ours->plain.traits.name, theirs->plain.traits.name));
    }
}

TEST(the_built_in_styles_use_only_what_the_game_has)
{
    Assets *assets = open_assets(NULL, NULL);
    crossfire_data(assets)->catalog = *catalog_of(open_assets(need_game(), NULL));
    CHECK(load_every_style(assets) > 100);
    assert_string_equal(take_messages(), "");
}

TEST(every_style_of_the_game_loads)
{
    CHECK(load_every_style(open_assets(need_game(), NULL)) > 300);
    assert_int_equal(test_log->errors, 0);
    assert_contains(take_messages(), "warning: an entry is left out: unknown archetype 'book'");
}

// One chain for each style, at difficulties from 1 to 25, which reach most of a family's grades.
static void build_with_every_style(const char *game)
{
    const Assets *assets = open_assets(game, NULL);
    Buffer manifest = {.arena = test_arena};
    buffer_add_text(&manifest, "xsize 18..28\nysize 18..28\n");
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        Strings names = assets->style_names[kind];
        for (size_t i = 0; kind != STYLE_ROOM && STYLE_KEYS[kind] != KEY_TOTAL && i < names.count;
             i++) {
            buffer_format(&manifest, "[chain c%d-%zu]\n%s %s\ndungeon_depth %d\n", kind, i,
                          KEYS[STYLE_KEYS[kind]].name, names.items[i],
                          kind == STYLE_MONSTER ? 25 : 3);
        }
    }
    const Plan *plan = plan_of(buffer_string(&manifest), game);
    CHECK(plan->chains.count > 50);
    for (Sweep sweep = sweep_of_plan(plan); next_level(&sweep);) {
        CHECK(sweep.built.figures.of[FIGURE_ROUTE] > 0);
        CHECK(sweep.built.figures.of[FIGURE_CHESTS] > 0);
    }
}

TEST(every_built_in_style_makes_proven_levels)
{
    build_with_every_style(NULL);
}

TEST(every_style_of_the_game_makes_proven_levels)
{
    build_with_every_style(need_game());
}

TEST(a_folder_that_is_not_the_games_is_refused)
{
    write_file("m", "xsize 12\n");
    assert_contains(must_end_in(DP_ERROR, "plan m --game .").messages,
                    ".: is not a Crossfire data folder");
}

TEST(a_treasure_list_that_the_game_lacks_never_reaches_it)
{
    write_file("own/monsterstyles/odd.style", "orc\n+ chest randomitems=nonesuch\n");
    Assets *assets = open_assets(need_game(), "own");
    CHECK(!shelf_load(assets, STYLE_MONSTER, shelf_find(assets, "monsterstyles/odd", 0)));
    assert_contains(take_messages(), "odd.style:1: the game has no treasure list 'nonesuch'");
    const Style *stock =
        shelf_load(assets, STYLE_MONSTER, shelf_find(assets, "monsterstyles/nethack", 18));
    assert_contains(take_messages(), "warning: the game has no treasure list 'green_dragon'");
    for (size_t i = 0; i < stock->entries.count; i++) {
        CHECK(!text_equal(object_of(stock->entries.items[i].entity)->traits.treasure_list,
                          "green_dragon"));
    }
}

TEST(every_building_is_known_without_the_game)
{
    const Catalog *game = catalog_of(open_assets(need_game(), NULL));
    const Catalog *facts = catalog_of(open_assets(NULL, NULL));
    for (size_t i = 0; i < game->names.count; i++) {
        const Archetype *archetype = catalog_find(game, game->names.items[i]);
        trying("%s", archetype->name);
        CHECK(archetype->plain.traits.type != TYPE_EXIT || !archetype->tails.count ||
              strchr(archetype->name, ' ') || catalog_find(facts, archetype->name));
    }
    CHECK(catalog_find(facts, "hut"));
}
