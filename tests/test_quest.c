// Quests, and their proof over a whole chain.
#include "tests/support/levels.h"

#include "stages/link/link.h"
#include "stages/prove/chain.h"

TEST(a_thousand_chains_with_quests_are_proven)
{
    const char *manifest = "xsize 26..36\nysize 17..24\nlayoutstyle onion maze spiral rogue snake "
                           "squarespiral corridored warren digger patchwork wallcrawler crawl\n"
                           "treasureoptions 0..127\norientation 0..6\nexpand2x 0..1\nspecial_rooms "
                           "20\nornamentstyle none none garden\n"
                           "[chain seals]\ncount 300\ndungeon_depth 4\nquest seals 3\n"
                           "[chain boss]\ncount 300\nquest boss\n"
                           "[chain both]\ncount 400\ndungeon_depth 3\nquest seals 2 "
                           "boss\nfinal_map /town/end\nexit_on_final_map no\n";
    bake_text(manifest, "pack.tar");
    json_t *verified = parse_json(must_run("verify pack.tar --json").output);
    CHECK(json_int(verified, "levels") > 2700);
    assert_int_equal(json_int(verified, "proven"), json_int(verified, "levels"));
}

TEST(a_quest_with_nothing_else_set_always_comes_out)
{
    write_file("m", "[chain a]\nquest boss\n[chain b]\ndungeon_depth 2\nquest seals 1\n");
    assert_int_equal(
        json_int(parse_json(must_run("sweep m --seeds 1..600 --json").output), "failed_seeds"), 0);
}

static bool is_on_route(const Sweep *sweep, Point square)
{
    const Level *level = sweep->level;
    Points route = proof_route(sweep->arena, &sweep->built.proof, port_point(level, WAY_BACK),
                               port_point(level, WAY_ON));
    for (size_t i = 0; i < route.count; i++) {
        if (same_point(route.items[i], square)) {
            return true;
        }
    }
    return false;
}

TEST(keys_are_spread_off_the_route_and_some_lie_in_side_dungeons)
{
    int keys = 0;
    int aside = 0;
    for (Sweep sweep = sweep_of("count 40\ndungeon_depth 7\nquest seals 4\ntreasureoptions "
                                "32\nxsize 20..30\nysize 20..30\n");
         next_level(&sweep);) {
        const QuestFacts *facts = &sweep.built.proof.quest;
        bool has_side_key = sweep.plan.side && sweep.plan.side->quest.key.code;
        CHECK(facts->keys.count + has_side_key <= (sweep.plan.number < 7));
        CHECK(!facts->keys.count || !is_on_route(&sweep, facts->keys.items[0].at));
        assert_int_equal(facts->seals.count, sweep.plan.number == 7 ? 4 : 0);
        keys += (int)facts->keys.count + has_side_key;
        aside += has_side_key;
    }
    assert_int_equal(keys, 40 * 4);
    assert_in_range(aside, 40, 80);
}

TEST(signs_tell_the_truth)
{
    bake_text("dungeon_depth 6\nquest seals 5\ndungeon_name Pit\n", "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"),
                    "On level 6, the hoard of Pit lies behind 5 seals.");
    Strings last = lines_of(read_file("pack/maps/test/main/level6"));
    int told = 0;
    for (size_t i = 0; i < last.count; i++) {
        const char *line = last.items[i];
        const char *lies = text_starts(line, "The ") ? strstr(line, " lies ") : NULL;
        if (lies) {
            int number =
                (int)slice_leading_int(slice_of(strstr(lies, "level ") + strlen("level ")));
            const char *map = FORMAT("pack/maps/test/main/level%d%s", number,
                                     strstr(line, "side dungeon") ? "-side" : "");
            assert_contains(read_file(map),
                            FORMAT("\nname %.*s\n", (int)(lies - line - 4), line + 4));
            assert_contains(read_file(FORMAT("pack/maps/test/main/level%d", number)), line);
            told++;
        }
    }
    assert_int_equal(told, 5);
}

TEST(the_boss_is_named_stronger_and_holds_the_key)
{
    write_file("mine/monsterstyles/den.style",
               "5 kobold\n1 orc hp=10 exp=20 level=2\n1 ghost exp=9999\n");
    bake_text("styles mine\nmonsterstyle den\nquest boss\ntreasureoptions 32\n", "pack/");
    const MapFile *map = read_map("pack/maps/test/main/level1");
    int bosses = 0;
    for (size_t i = 0; i < map->objects.count; i++) {
        const Object *object = map->objects.items[i].object;
        if (object_has(object, TRAIT_MONSTER) && object->inventory.count) {
            assert_string_equal(object->archetype->name, "orc");
            CHECK(object->traits.hp == 40 && object->traits.experience == 84 &&
                  object->traits.level == 5);
            assert_string_equal(object->inventory.items[0]->traits.name,
                                FORMAT("key of %s", object->traits.name));
            bosses++;
        }
    }
    assert_int_equal(bosses, 1);
}

TEST(a_quest_that_does_not_fit_says_what_would)
{
    assert_contains(refusal_of("dungeon_depth 3\nquest seals 4\n"),
                    "test.manifest:2: 4 seals need a level for each key and one for the seals: "
                    "raise dungeon_depth to 5, or ask for seals 2");
    assert_contains(refusal_of("quest boss\nxsize 15\nsymmetry 1\n"), "is 22x16");
    assert_contains(refusal_of("quest boss\nmonsterstyle none\n"), "needs a monsterstyle");
    assert_contains(refusal_of("quest boss\nwallstyle none\n"), "needs walls");
    assert_contains(refusal_of("quest boss\ntreasurestyle none\n"), "a final_map or a chest");
    assert_contains(refusal_of("quest seals\n"), "'seals N'");
    assert_contains(refusal_of("quest boss\nqueststyle epic\n"), "epic");
}

TEST(a_team_has_its_own_names_and_they_stay_text)
{
    const char *classic = read_file(project_file("styles/generator1/queststyles/classic.style"));
    write_file("mine/queststyles/own.style",
               replaced(classic, "\nboss_tale On level {last}, {boss} holds the key to {prize}.",
                        "\nboss_tale {dungeon}"));
    bake_text("styles mine\nqueststyle own\nquest boss\ndungeon_name endmsg\n", "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"), "\nmsg\n endmsg\nendmsg\n");
    must_run("verify pack --rebuild");
    write_file("mine/queststyles/own.style", replaced(classic, "\nlair {boss}", "\nlair {key}"));
    assert_contains(refusal_of("styles mine\nqueststyle own\nquest boss\n"),
                    "lair cannot hold '{key}'");
}

static const char *const LEGEND =
    "a key2; slaying a\nb key2; slaying b\n"
    "A locked_door1; slaying a; quest_seal 1\nB locked_door1; slaying b; quest_seal 1\n"
    "^ stair_up; one_way 1\n$ chest\n"
    "o locked_door1; quest_seal 1; move_block 0\nx stair_down; slaying /end\nt teleporter; hp 5\n";

// The first fault of a chain whose levels are drawn one after another, or "". A '>' is a way on.
static const char *chain_fault(const char *first, const char *second)
{
    ChainProof chain = {.arena = test_arena};
    const char *const pictures[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        const Scene *scene = drawn_scene(pictures[i], LEGEND);
        const char *way_on = strchr(pictures[i], '>');
        int at = way_on ? (int)(way_on - pictures[i]) : 0;
        Proof proof = prove(test_arena, scene);
        LevelClaim claim = {
            "level",
            (size_t)(count_in(pictures[i], "A") + count_in(pictures[i], "B") +
                     count_in(pictures[i], "o")),
            {way_on ? "/end" : NULL, {at % (scene->width + 1), at / (scene->width + 1)}},
            {0}};
        const char *fault =
            proof.fault ? proof.fault : chain_proof_add(&chain, claim, &proof.quest);
        if (fault) {
            return fault;
        }
    }
    return "";
}

TEST(the_chain_prover_accepts_a_sound_quest_and_rejects_broken_ones)
{
    assert_string_equal(chain_fault("<ab>\n", "<.AB.^>\n"), "");
    assert_string_equal(chain_fault("<a.>\n", "<bAB.^$\n"), "");
    assert_contains(chain_fault("<a.>\n", "<.AB.^>\n"),
                    "at 3,0: the seal is unsound: no level before it has its key");
    assert_contains(chain_fault("<a.>\n", "<.ABb^>\n"), "out of reach");
    assert_contains(chain_fault("<ab>\n", "<.AB.^>\n#....##\n"), "can be walked around");
    assert_contains(chain_fault("<ab>\n", "<.AB..>\n"), "is shut in");
    assert_contains(chain_fault("<ab>\n", "<aAB.^>\n"), "spare key");
    assert_contains(chain_fault("<ab>\n", "$A<B.^>\n"), "a seal can be skipped");
    assert_contains(chain_fault("<ab>\n", "<>AB.^$\n"), "without opening every seal");
    assert_contains(chain_fault("<ab>\n", "<.Ao.^>\n"), "it has 1 seal, and its quest calls for 2");
    assert_contains(chain_fault("<abx\n", "<.AB.^>\n"), "the seals can be skipped");
    assert_contains(chain_fault("<ab>\n", "<xAB.^>\n"), "at 1,0: the way on can be reached");
    assert_contains(chain_fault("<ab>\n", "<tAB.^>\n"), "teleporter");
    assert_contains(chain_fault("<a.A^>\n", "<.A.^>\n"), "used up by another seal");
    assert_contains(chain_fault("<a.A^>\n", "<a..\n"), "could be carried out");
}

// Level 1 or its side dungeon has the only key.
static const char *bake_one_seal(void)
{
    bake_text("dungeon_depth 2\nquest seals 1\ntreasureoptions 32\n", "pack/");
    return is_file("pack/maps/test/main/level1-side") ? "pack/maps/test/main/level1-side"
                                                      : "pack/maps/test/main/level1";
}

TEST(verify_proves_the_quest_again_from_the_maps)
{
    const char *with_key = bake_one_seal();
    write_file(with_key, replaced(read_file(with_key), "arch key2\n", "arch ruby\n"));
    repair_hashes("pack");
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify pack").messages,
                    "no level before it has its key");
    must_shell("rm -r pack");
    bake_one_seal();
    const char *last = "pack/maps/test/main/level2";
    write_file(last, replaced(read_file(last), "one_way 1\nslaying /test/main/level2",
                              "one_way 1\nslaying /test/main/level1"));
    repair_hashes("pack");
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify pack").messages, "is one-way");
}

TEST(a_hand_edit_may_not_lose_a_key)
{
    bake_one_seal();
    const char *manifest = "dungeon_depth 2\nquest seals 1\ntreasureoptions 32\n[level 1]\nfile "
                           "one\n[level 2]\nfile two\n";
    write_file("one", read_file("pack/maps/test/main/level1"));
    write_file("two", read_file("pack/maps/test/main/level2"));
    bake_text(manifest, "edited/");
    write_file("one", drawn_map("@.>\n", ""));
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o edited/").messages,
                    "no level before it has its key");
}
