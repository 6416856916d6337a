// Levels that are laid out from flows.
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "model/rooms.h"
#include "run/picture/overlay.h"
#include "stages/layout/layout.h"
#include "stages/pack/index.h"

#include <stdlib.h>

#define ENDS "room start purpose=entrance\nroom end purpose=exit\n"

static const char CASTLE[] = ENDS "room vault purpose=treasure key=red item=lamp\n"
                                  "room cellar lever=portcullis size=5..7\n"
                                  "start -- hall -- cellar\n"
                                  "hall -- vault\n"
                                  "hall -- arena lock=red\n"
                                  "arena -- end gate=portcullis\n"
                                  "cellar -- crypt needs=lamp hidden=yes\n"
                                  "vault -> start\n";

static const char *with_flow(const char *flow, const char *keys)
{
    write_file("styles/flows/main.flow", flow);
    return FORMAT("generator 2\nstyles styles\nflow main\n%s", keys);
}

static const char *with_kit(const char *manifest)
{
    if (!is_folder("kit")) {
        must_shell("cp -r '%s' kit", project_file("manifests/starter/kit"));
    }
    return FORMAT("kit kit\n%s", manifest);
}

// NULL if the level has none.
static const Room *room_named(const Level *level, const char *name)
{
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (text_equal(level->rooms.items[i].name, name)) {
            return &level->rooms.items[i];
        }
    }
    return NULL;
}

static PlacedList with_role(const Level *level, Role role)
{
    PlacedList found = {0};
    for (int layer = 0; layer < LAYERS; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            if (level->layers[layer].items[i].entity->role == role) {
                PUSH(test_arena, found, level->layers[layer].items[i]);
            }
        }
    }
    return found;
}

static int count_within(PlacedList placed, const Room *room)
{
    int count = 0;
    for (size_t i = 0; i < placed.count; i++) {
        count += box_contains(room->box, placed.items[i].at);
    }
    return count;
}

// "arena-end arena-hall ...", as the squares join them and whatever the layout claims.
static const char *links_on_grid(const Level *level)
{
    Level copy = *level;
    copy.connections.count = copy.connections.capacity = 0;
    connect_rooms(&copy);
    Strings links = {0};
    for (size_t i = 0; i < copy.connections.count; i++) {
        const char *one = level->rooms.items[copy.connections.items[i].one].name;
        const char *other = level->rooms.items[copy.connections.items[i].other].name;
        PUSH(test_arena, links,
             strcmp(one, other) < 0 ? FORMAT("%s-%s", one, other) : FORMAT("%s-%s", other, one));
    }
    strings_sort(&links);
    return text_join(test_arena, links, " ");
}

static void check_castle(const Level *level)
{
    assert_int_equal(level->rooms.count, 7);
    assert_string_equal(links_on_grid(level), "arena-end arena-hall cellar-crypt cellar-hall "
                                              "hall-start hall-vault start-vault");
    CHECK(box_contains(room_named(level, "start")->box, port_point(level, WAY_BACK)));
    CHECK(box_contains(room_named(level, "end")->box, port_point(level, WAY_ON)));
    CHECK(count_within(with_role(level, ROLE_KEY), room_named(level, "vault")) >= 2);
    assert_int_equal(count_within(with_role(level, ROLE_LEVER), room_named(level, "cellar")), 1);
    assert_int_equal(with_role(level, ROLE_GATE).count, 1);
    assert_int_equal(with_role(level, ROLE_ONEWAY).count, 1);
    int locks = 0;
    int hidden_and_kept = 0;
    PlacedList doors = with_role(level, ROLE_DOOR);
    for (size_t i = 0; i < doors.count; i++) {
        const Entity *door = doors.items[i].entity;
        locks += door->lock && !box_contains(room_named(level, "end")->box, doors.items[i].at);
        hidden_and_kept += entity_has(door, ENTITY_HIDDEN) && entity_has(door, ENTITY_KEEPS_KEY);
    }
    assert_int_equal(locks, 2);
    assert_int_equal(hidden_and_kept, 1);
}

TEST(a_level_has_exactly_its_flow_whatever_else_is_asked_for)
{
    static const char *const KEYS_TRIED[] = {
        "",
        "corridor_width 2..3\nmoves 4\n",
        "side_dungeons 100\nfountains 100\nspecial_rooms 100\n",
        "quest seals 3 boss\n",
        "ornamentstyle crypt\ntreasureoptions 0\nsymmetry 4\n",
        "room shrine\n",
        "xsize 70\nysize 60\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(KEYS_TRIED); i++) {
        const char *manifest = with_flow(CASTLE, FORMAT("dungeon_depth 8\n%s", KEYS_TRIED[i / 2]));
        if (i % 2) {
            manifest = with_kit(strstr(manifest, "shrine") ? replaced(manifest, "shrine", "library")
                                                           : manifest);
        }
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            if (!sweep.plan.parent) {
                check_castle(sweep.level);
            }
        }
    }
}

TEST(a_link_has_a_door_for_each_of_its_fields_in_one_order)
{
    const char *flow = ENDS "room a key=red item=lamp lever=bars\nstart -- a\n"
                            "start -> end lock=red gate=bars needs=lamp hidden=yes\n";
    for (int has_kit = 0; has_kit < 2; has_kit++) {
        const char *manifest = with_flow(flow, "dungeon_depth 6\ncorridor_width 1..3\n");
        bake_text(has_kit ? with_kit(manifest) : manifest, "pack/");
        assert_string_equal(must_run("verify pack").messages, "");
        const char *shown = must_run("show pack main:1").output;
        CHECK(strstr(shown, "Take the lamp") && strstr(shown, "Take the red key") &&
              strstr(shown, "Pull the bars lever"));
        for (Sweep sweep = sweep_of(read_file("test.manifest")); next_level(&sweep);) {
            Point gate = with_role(sweep.level, ROLE_GATE).items[0].at;
            Strings met = {0};
            PlacedList doors = sweep.level->layers[LAYER_DOOR];
            for (const Placed *door = doors.items; door != LIST_END(doors); door++) {
                const Entity *entity = door->entity;
                int steps = abs(door->at.x - gate.x) + abs(door->at.y - gate.y);
                if (entity->role == ROLE_ONEWAY || entity_has(entity, ENTITY_HIDDEN)) {
                    PUSH(test_arena, met,
                         FORMAT("%d%s", steps,
                                entity_has(entity, ENTITY_KEEPS_KEY) ? " item"
                                : entity->lock                       ? " key"
                                                                     : ""));
                }
            }
            assert_string_equal(text_join(test_arena, met, ", "), "0, 1 item, 2 key, 3");
        }
    }
}

TEST(chance_via_and_through_are_drawn_for_each_level)
{
    int shops = 0;
    int by_rooms[12] = {0};
    const char *flow = ENDS "room shop chance=30\nstart -- shop\nstart -- mid via=1..3\n"
                            "mid -> end through=respite\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "dungeon_depth 150\n")); next_level(&sweep);) {
        bool has_shop = room_named(sweep.level, "shop");
        shops += has_shop;
        by_rooms[sweep.level->rooms.count - has_shop]++;
        assert_int_equal(with_role(sweep.level, ROLE_ONEWAY).count, 1);
    }
    assert_in_range(shops, 30, 60);
    CHECK(by_rooms[6] && by_rooms[9] &&
          by_rooms[6] + by_rooms[7] + by_rooms[8] + by_rooms[9] == 150);
}

TEST(a_generated_room_has_its_size)
{
    const char *manifest =
        with_flow(ENDS "room hall size=12..13\nstart -- hall -- end\n", "dungeon_depth 20\n");
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_in_range(box_width(room_named(sweep.level, "hall")->box), 12, 13);
        assert_in_range(box_height(room_named(sweep.level, "hall")->box), 12, 13);
    }
}

TEST(a_size_that_is_too_small_names_one_that_fits)
{
    write_file("m", with_flow(CASTLE, "xsize 15\nysize 15\ndungeon_depth 5\n"));
    const char *messages = must_end_in(DP_ERROR, "bake m -o pack/").messages;
    const char *named = strstr(messages, "m:4: xsize 15 is too small for flow main: ");
    CHECK(named);
    Slice size = slice_of(strstr(named, "main: ") + strlen("main: "));
    int width = (int)slice_leading_int(slice_word(&size, "x"));
    int height = (int)slice_leading_int(slice_word(&size, "x"));
    for (Sweep sweep = sweep_of(
             with_flow(CASTLE, FORMAT("xsize %d\nysize %d\ndungeon_depth 5\n", width, height)));
         next_level(&sweep);) {
        CHECK(sweep.grid->width == width && sweep.grid->height == height);
    }
}

TEST(a_room_takes_a_template_of_its_purpose_and_none_twice_while_another_is_unused)
{
    const char *flow = ENDS "room a template=library,ossuary,treasury\n"
                            "room b template=library,ossuary,treasury\n"
                            "room c template=library,ossuary\n"
                            "room boss purpose=boss\n"
                            "start -- c -- boss -- end\nc -- a\nc -- b\n";
    for (Sweep sweep = sweep_of(with_kit(with_flow(flow, "dungeon_depth 20\n")));
         next_level(&sweep);) {
        Strings used = {0};
        for (char name[] = "a"; name[0] <= 'c'; name[0]++) {
            PUSH(test_arena, used, room_named(sweep.level, name)->hand_made->name);
        }
        strings_sort(&used);
        assert_int_equal(used.count, 3);
        assert_string_equal(room_named(sweep.level, "boss")->hand_made->name, "arena");
    }
}

TEST(a_plain_room_of_a_flow_is_never_made_a_treasury)
{
    const char *flow = ENDS "start -- end\nstart -- a -- b -- c\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "dungeon_depth 10\n")); next_level(&sweep);) {
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            assert_string_not_equal(sweep.level->rooms.items[i].purpose, "treasure");
        }
    }
}

TEST(keys_that_a_flow_leaves_without_effect_are_pointed_out)
{
    const char *flow = ENDS "start -- end\n";
    write_file("m", with_flow(flow, "symmetry 2\nexpand2x yes\nspecial_rooms 50\n"));
    assert_int_equal(count_in(must_run("plan m").messages, "is laid out from a flow"), 3);
    write_file("m", with_flow(flow, "symmetry 1\nexpand2x no\nspecial_rooms 0\n"));
    assert_string_equal(must_run("plan m").messages, "");
    write_file("m", with_flow(flow, "[level 1]\nlayoutstyle maze\nsymmetry 2\n"));
    assert_lacks(must_run("plan m").messages, "is laid out from a flow");
}

TEST(a_template_with_too_few_doorways_is_refused)
{
    const char *hub = ENDS "room a template=library,treasury\nstart -- a -- end\nb -- a -- c\n";
    assert_contains(refusal_of(with_kit(with_flow(hub, ""))),
                    "main.flow:3: template treasury has too few doorways for room a: it has 3, and "
                    "the room can have 4 links");
    hub = ENDS "room a purpose=treasure\nstart -- a -- end\na -- b through=passage,two_ways\n";
    assert_contains(refusal_of(with_kit(with_flow(hub, ""))), "too few doorways for room a");
    Sweep sweep =
        sweep_of(with_kit(with_flow(replaced(hub, "treasure", "treasure template=none"), "")));
    CHECK(next_level(&sweep) && !room_named(sweep.level, "a")->hand_made);
}

static bool is_on_spot(const Room *room, Point at, SpotUse use)
{
    for (size_t i = 0; i < room->hand_made->spots.count; i++) {
        RoomSpot spot = room->hand_made->spots.items[i];
        if (spot.use == use &&
            same_point(spot.at, (Point){at.x - room->box.left, at.y - room->box.top})) {
            return true;
        }
    }
    return false;
}

TEST(keys_levers_and_exits_lie_on_their_spots)
{
    const char *flow =
        ENDS "room a template=ossuary key=red\nroom b template=guardroom lever=bars\n"
             "start -- a -- b\nb -- c lock=red\nc -- end gate=bars\n";
    for (Sweep sweep = sweep_of(with_kit(with_flow(flow, "dungeon_depth 12\n")));
         next_level(&sweep);) {
        const Level *level = sweep.level;
        CHECK(is_on_spot(room_named(level, "a"), level->layers[LAYER_KEY].items[0].at, FOR_KEY));
        CHECK(is_on_spot(room_named(level, "b"), with_role(level, ROLE_LEVER).items[0].at,
                         FOR_LEVER));
        CHECK(is_on_spot(room_named(level, "end"), port_point(level, WAY_ON), FOR_EXIT));
    }
}

TEST(a_role_that_a_kit_lacks_is_an_error_in_a_flow_and_off_in_cyclic_levels)
{
    const char *manifest = with_kit(with_flow(CASTLE, ""));
    const char *tiles = read_file("kit/fixtures.tsx");
    write_file("kit/fixtures.tsx", replaced(tiles, "value=\"lever\"", "value=\"sign\""));
    assert_contains(refusal_of(manifest), "main.flow:4: this needs the role lever");
    size_t one_ways = 0;
    for (Sweep sweep = sweep_of(with_kit("generator 2\nlayoutstyle cyclic\ndungeon_depth 20\n"));
         next_level(&sweep);) {
        assert_int_equal(with_role(sweep.level, ROLE_GATE).count, 0);
        one_ways += with_role(sweep.level, ROLE_ONEWAY).count;
    }
    CHECK(one_ways > 0);
}

static int count_return_exits(const Level *level)
{
    PlacedList exits = with_role(level, ROLE_EXIT);
    int count = 0;
    for (size_t i = 0; i < exits.count; i++) {
        count += entity_has(exits.items[i].entity, ENTITY_NO_RETURN);
    }
    return count;
}

TEST(an_exit_leads_back_to_the_entrance_only_where_a_player_could_need_it)
{
    static const char DROP[] = ENDS "start -- a -> end\n";
    // From the exit of a fresh map, a player can drop into the pit before its gate is open.
    static const char PITFALL[] = "room start purpose=entrance lever=bars\nroom end purpose=exit\n"
                                  "start -- pit gate=bars\nstart -- end gate=bars\nend -> pit\n";
    const struct {
        const char *manifest, *flow;
        int exits;
    } cases[] = {{"", CASTLE, 1},         {"", DROP, 1},
                 {"", PITFALL, 2},        {"", ENDS "start -- end hidden=yes\n", 0},
                 {with_kit(""), DROP, 0}, {with_kit("quest seals 1\n"), DROP, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sweep sweep =
            sweep_of(with_flow(cases[i].flow, FORMAT("dungeon_depth 2\n%s", cases[i].manifest)));
        CHECK(next_level(&sweep));
        assert_int_equal(count_return_exits(sweep.level), cases[i].exits);
    }
}

TEST(a_quest_key_is_never_behind_a_door_that_a_wasted_key_keeps_shut)
{
    const char *flow = "room start purpose=entrance key=small\nroom end purpose=exit\n"
                       "start -- hall -- end\nhall -- left lock=small\nhall -- right lock=small\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "count 15\ndungeon_depth 2\nquest seals 1\n"));
         next_level(&sweep);) {
        if (sweep.plan.quest.key.code && !sweep.plan.parent) {
            assert_int_equal(
                count_within(with_role(sweep.level, ROLE_KEY), room_named(sweep.level, "hall")), 1);
        }
    }
}

TEST(the_narrower_of_flow_and_layoutstyle_wins)
{
    LevelPlans plans =
        level_plans("generator 2\ndungeon_depth 4\nlayoutstyle maze\n[chain a]\nflow gambit\n"
                    "[level 2..3]\nlayoutstyle onion\n[level 3]\nflow two_ways\n"
                    "[level 4]\nflow none\n");
    static const char *const EXPECTED[] = {"flow", "onion", "flow", "maze"};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        assert_string_equal(plans.items[i].shape.layout->name, EXPECTED[i]);
    }
}

TEST(a_pack_ships_its_flow_and_depends_on_it)
{
    bake_text(with_flow(CASTLE, "dungeon_depth 3\nformat crossfire tmj\nrequire locks >= 1\n"),
              "pack/ --depfile d");
    assert_string_equal(read_file("pack/source/styles/flows/main.flow"), CASTLE);
    assert_contains(read_file("d"), "styles/flows/main.flow");
    assert_string_equal(must_run("verify pack --rebuild").messages, "");
    write_file("styles/flows/main.flow", replaced(CASTLE, "vault -> start\n", ""));
    assert_contains(run("diff pack test.manifest").output, "styles/flows/main.flow");
}

TEST(a_pack_of_several_hand_made_rooms_verifies)
{
    bake_text(with_flow(ENDS "room a template=shop\nroom b template=shrine,tomb key=red\n"
                             "start -- a -- b\na -- end lock=red\n",
                        "dungeon_depth 4\n"),
              "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
}

TEST(cyclic_levels_have_their_room_count)
{
    static const int COUNTS[] = {8, 15, 40, 200};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        const char *manifest =
            FORMAT("generator 2\nlayoutstyle cyclic\nroom_count %d\ndungeon_depth %d\n", COUNTS[i],
                   400 / COUNTS[i]);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            assert_in_range(sweep.level->rooms.count, COUNTS[i] - 1, COUNTS[i]);
            CHECK(sweep.level->connections.count >= sweep.level->rooms.count);
        }
    }
    assert_contains(refusal_of("generator 2\nlayoutstyle cyclic\nroom_count 201\n"),
                    "limit is 200 rooms");
}

// The fewest passages from the entrance to each room, by none that is barred.
static const int *open_distances(const Level *level)
{
    int *distances = NEW_ARRAY(test_arena, int, level->rooms.count);
    distances[room_named(level, "start") - level->rooms.items] = 1;
    for (size_t round = 0; round < level->rooms.count * level->connections.count; round++) {
        Connection way = level->connections.items[round % level->connections.count];
        for (int back = 0; !way.is_barred && back <= !way.is_one_way; back++) {
            int from = distances[back ? way.other : way.one];
            int *to = &distances[back ? way.one : way.other];
            *to = from && (!*to || from + 1 < *to) ? from + 1 : *to;
        }
    }
    return distances;
}

TEST(most_cyclic_levels_need_a_key_or_a_lever_and_show_the_lock_first)
{
    int locked = 0;
    int lock_first = 0;
    for (Sweep sweep = sweep_of("generator 2\nlayoutstyle cyclic\ndungeon_depth 200\n");
         next_level(&sweep);) {
        const Level *level = sweep.level;
        const int *distances = open_distances(level);
        int to_lock = INT32_MAX;
        int to_key = INT32_MAX;
        for (size_t i = 0; i < level->connections.count; i++) {
            Connection way = level->connections.items[i];
            for (int back = 0; way.is_barred && back < 2; back++) {
                int distance = distances[back ? way.other : way.one];
                to_lock = distance ? min_int(to_lock, distance) : to_lock;
            }
        }
        PlacedList keys = level->layers[LAYER_KEY];
        PlacedList levers = with_role(level, ROLE_LEVER);
        for (size_t i = 0; i < level->rooms.count; i++) {
            bool has_one = count_within(keys, &level->rooms.items[i]) ||
                           count_within(levers, &level->rooms.items[i]);
            to_key = has_one && distances[i] ? min_int(to_key, distances[i]) : to_key;
        }
        if (!distances[room_named(level, "end") - level->rooms.items]) {
            locked++;
            lock_first += to_lock < to_key;
        }
    }
    assert_in_range(locked, 120, 195);
    CHECK(10 * lock_first > 9 * locked);
}

TEST(a_team_can_replace_the_patterns_of_cyclic_levels)
{
    assert_contains(must_run("styles flow").output,
                    "flow gambit (built-in)\n    # A second reward");
    write_file("styles/flows/cyclic.flow", ENDS "start -- end through=cycle\n");
    write_file("styles/flows/cycle.flow",
               ENDS "start -- mine -- end\nstart -- a\na -- end through=arc\n");
    for (Sweep sweep =
             sweep_of("generator 2\nstyles styles\nlayoutstyle cyclic\ndungeon_depth 5\n");
         next_level(&sweep);) {
        CHECK(room_named(sweep.level, "mine/1") && room_named(sweep.level, "a/1"));
    }
}

TEST(show_names_the_rooms_and_tells_the_solution_of_a_manifest_and_of_its_pack)
{
    bake_text(with_flow(CASTLE, "dungeon_depth 2\nquest boss\n"), "pack/");
    const char *shown = must_run("show test.manifest main:2").output;
    assert_string_equal(must_run("show pack main:2").output, shown);
    assert_contains(shown, "vault (treasure) at ");
    assert_contains(shown, "! lever");
    assert_contains(shown, "G gate");
    assert_contains(shown, " one way, ");
    const char *key = strstr(shown, "Take the red key of test level 2 at ");
    const char *door = strstr(shown, "Open the locked door at ");
    const char *lever = strstr(shown, "Pull the portcullis lever at ");
    const char *boss = strstr(shown, "Defeat ");
    CHECK(key && lever && key < door && door < boss && lever < boss);
    assert_contains(key, ", in vault.\n");
    assert_int_equal(count_in(shown, "Open the locked door"), 1); // the quest tells of the boss's
    assert_lacks(shown, "lamp");
    assert_contains(must_run("show pack main:2 --json").output, "\"solution\"");
}

static bool has_color(const Image *picture, Color color)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (memcmp(&picture->pixels[i], &color, sizeof color) == 0) {
            return true;
        }
    }
    return false;
}

TEST(a_chart_ties_levers_to_gates_and_draws_one_way_steps)
{
    Sweep sweep = sweep_of(with_flow(CASTLE, ""));
    CHECK(next_level(&sweep));
    Buffer line = {.arena = test_arena};
    add_index_line(&line, &sweep.built);
    Scene scene = level_scene(sweep.level);
    SourcedLevel level = {
        .arena = test_arena, .line = parse_json(buffer_string(&line)), .scene = &scene};
    Chart chart = chart_of(&level, &(Lettering){.arena = arena_child(test_arena)}, (Walk){0});
    assert_int_equal(chart.rooms.count, 7);
    int wired = 0;
    for (size_t i = 0; i < chart.marks.count; i++) {
        wired += chart.marks.items[i].tie->is_wire;
        CHECK(!is_parted(chart.marks.items[i].tie));
    }
    assert_int_equal(wired, 2);
    Image picture = image_new(test_arena, 8 * scene.width, 8 * scene.height);
    unsigned drawn = draw_overlay(test_arena, &picture, &chart, 8);
    CHECK(drawn & 1U << LEGEND_WIRE && drawn & 1U << LEGEND_ONE_WAY);
    CHECK(has_color(&picture, color_of(0x3dffb0)) && has_color(&picture, color_of(0xe8e4d8)));
}

TEST(the_tutorial_works_as_written)
{
    const char *page = read_file(project_file("docs/designing-a-flow.md"));
    Result result = follow_page("docs/designing-a-flow.md", "");
    assert_int_equal(count_in(result.messages, "\n"), 1);
    assert_contains(page, result.messages);
    assert_contains(result.output, "Take the small key of manor level 1 at ");
    assert_contains(result.output, "all proven");
    CHECK(is_file("game/manor.png"));
}

TEST(the_example_of_the_manual_bakes_with_and_without_a_kit)
{
    const char *example = strstr(read_file(project_file("docs/flows.md")), "room start");
    const char *manifest = with_flow(FORMAT("%.*s", (int)strcspn(example, "`"), example), "");
    assert_string_equal(bake_text(manifest, "plain.tar").messages, "");
    assert_string_equal(bake_text(with_kit(manifest), "kit.tar").messages, "");
    assert_string_equal(bake_text(with_kit("generator 2\nflow keep\n"), "keep.tar").messages, "");
}
