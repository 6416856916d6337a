// Kits: their entities and styles, and baking from them.
#include "tests/support/kits.h"

#include "kit/kit.h"
#include "stages/layout/layout.h"

#include <unistd.h>

static const char LAYOUTS[] = "layoutstyle onion maze spiral rogue snake squarespiral corridored "
                              "warren digger patchwork wallcrawler crawl\n";

static const Entity *entity_named(const char *name)
{
    const KitEntity *found =
        kit_entity_named(kit_of(plan_of(WITH_KIT, NULL)->assets), (Source){0}, slice_of(name));
    CHECK(found);
    return &found->entity;
}

static int count_role(const Level *level, Role role)
{
    int count = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            count += level->layers[layer].items[i].entity->role == role;
        }
    }
    return count;
}

TEST(the_four_required_roles_bake_with_no_style_file)
{
    write_kit("");
    Result bake = bake_text(
        FORMAT(WITH_KIT "dungeon_depth 30\nxsize 20..30\nysize 20..30\nside_dungeons 20\n%s",
               LAYOUTS),
        "pack/");
    assert_string_equal(bake.messages, "");
    const char *map = read_file("pack/tiled/test/main/level2.tmx");
    assert_contains(map, "tilewidth=\"16\"");
    assert_contains(map, "type=\"up\"");
    assert_contains(map, "type=\"down\"");
    CHECK(!exists("pack/maps"));
    CHECK(same_files("kit/tiles.png", "pack/source/kit/tiles.png"));
}

TEST(a_pack_is_rebuilt_shown_and_compared_without_its_kit)
{
    write_full_kit("");
    write_room("cell", "#####\n#.m.#\n#...#\n#####\n", "", "");
    write_file("kit/monsterstyles/few.style", "monster\n");
    const char *manifest = WITH_KIT "dungeon_depth 2\nroom cell\nxsize 20\nysize 20\n";
    const char *digest = bake_text(manifest, "pack.tar").digest;
    bake_text(manifest, "other.tar --seed 5");
    CHECK(remove_tree("kit"));
    must_run("verify pack.tar --rebuild --expect %s", digest);
    assert_contains(must_run("show pack.tar main:2").output, "/test/main/level2");
    assert_contains(run("diff pack.tar other.tar").output, "level1");
    must_run("report pack.tar -o report.html");
}

// The search shares nothing with the baker's, and takes exits to be squares that nobody can cross.
static int count_unreached(const Sweep *sweep)
{
    const Grid *grid = sweep->grid;
    bool *seen = NEW_ARRAY(sweep->arena, bool, grid->size);
    Squares waiting = {0};
    PUSH(sweep->arena, waiting, sweep->level->ports.items[WAY_BACK].square);
    seen[waiting.items[0]] = true;
    for (size_t i = 0; i < waiting.count; i++) {
        for (int side = 0; side < SIDES && (!i || !level_is_port(sweep->level, waiting.items[i]));
             side++) {
            int next = waiting.items[i] + grid->steps[side];
            if (grid_is_open(grid, next) && !seen[next]) {
                seen[next] = true;
                PUSH(sweep->arena, waiting, next);
            }
        }
    }
    return grid_count_open(grid) - (int)waiting.count;
}

TEST(every_layout_can_be_walked_without_diagonal_steps)
{
    write_full_kit("");
    const char *manifest =
        FORMAT(WITH_KIT "dungeon_depth 300\nxsize 20..34\nysize 20..34\norientation "
                        "0..6\nornamentstyle none aztec garden\n%s",
               LAYOUTS);
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_int_equal(level_scene(sweep.level).rules->moves, 4);
        assert_int_equal(count_unreached(&sweep), 0);
    }
}

TEST(parts_that_meet_only_at_a_corner_are_joined_by_one_square)
{
    write_kit("");
    LevelPlan plan = level_plans(WITH_KIT).items[0];
    Level level = level_start(test_arena, &plan, 0);
    level.grid = grid_new(test_arena, 6, 6, CELL_WALL);
    grid_fill(&level.grid, (Box){1, 1, 2, 2}, CELL_FLOOR);
    grid_fill(&level.grid, (Box){3, 3, 4, 4}, CELL_FLOOR);
    assert_int_equal(straighten_steps(&level), ACCEPTED);
    assert_int_equal(grid_count_open(&level.grid), 9);
    assert_int_equal(grid_get(&level.grid, 2, 3), CELL_FLOOR);
}

TEST(moves_is_4_or_8_with_any_game)
{
    write_kit("");
    assert_int_equal(plan_of(WITH_KIT "moves 8\n", NULL)->assets->game->rules->moves, 8);
    assert_int_equal(plan_of("generator 2\nmoves 4\n", NULL)->assets->game->rules->moves, 4);
    assert_int_equal(plan_of("generator 2\n", NULL)->assets->game->rules->moves, 8);
    assert_contains(refusal_of(WITH_KIT "moves 6\n"),
                    "test.manifest:3: moves cannot be '6': it takes 4 or 8");
}

TEST(what_a_kit_cannot_go_with_is_refused)
{
    write_kit("");
    assert_contains(refusal_of("kit kit\n"),
                    "test.manifest:1: kit is no key of generator 1: add 'generator 2'");
    assert_contains(refusal_of("generator 2\nkit nowhere\n"),
                    "test.manifest:2: there is no folder");
    assert_contains(refusal_of(WITH_KIT "format crossfire\n"),
                    "test.manifest:3: format crossfire cannot be written from a kit");
    assert_contains(refusal_of(WITH_KIT "game required\n"), "whose place the kit takes");
    assert_contains(refusal_of(WITH_KIT "wallstyle brik\n"), "'brick'");
}

TEST(asking_for_what_the_kit_lacks_names_the_role)
{
    static const char *const CASES[][2] = {
        {"monsterstyle orc", "monster"},
        {"decorstyle all", "decor"},
        {"doorstyle oak", "door"},
        {"sign yes", "sign"},
        {"trap_chance 10", "trap"},
        {"trapstyle all", "trap"},
        {"treasureoptions concentrated keyed", "key"},
        {"treasureoptions concentrated doored", "locked_door"},
        {"treasureoptions concentrated hidden", "door"},
        {"treasureoptions concentrated trapped", "trap"},
        {"quest boss", "locked_door"},
    };
    write_kit(FORMAT("%s%s", kit_tile(5, "coin", "role=item"), kit_tile(6, "box", "role=chest")));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        trying("%s", CASES[i][0]);
        const char *refusal = refusal_of(FORMAT(WITH_KIT "%s\n", CASES[i][0]));
        assert_contains(refusal, "test.manifest:3: ");
        assert_contains(refusal, FORMAT("needs the role %s,", CASES[i][1]));
    }
    assert_string_equal(
        bake_text(WITH_KIT "dungeon_depth 20\nxsize 20\nysize 20\n", "pack.tar").messages, "");
}

TEST(quests_vaults_fountains_and_ornaments_use_the_kits_roles)
{
    write_full_kit(kit_tile(30, "fountain", "role=decor"));
    const char *manifest =
        WITH_KIT "dungeon_depth 4\nxsize 36\nysize 30\nquest seals 2 boss\nfountains "
                 "100\nornamentstyle crypt\n"
                 "layoutstyle digger\ntreasureoptions concentrated hidden keyed doored trapped\n";
    size_t ornaments = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        ornaments += sweep.level->layers[LAYER_ORNAMENT].count;
        int hidden = 0;
        for (size_t i = 0; i < sweep.level->layers[LAYER_DOOR].count; i++) {
            const Entity *door = sweep.level->layers[LAYER_DOOR].items[i].entity;
            hidden += entity_has(door, ENTITY_HIDDEN) &&
                      door->tiling == sweep.level->walls[0]->entity->tiling;
        }
        CHECK(sweep.plan.parent || (hidden && count_role(sweep.level, ROLE_CHEST) &&
                                    count_role(sweep.level, ROLE_ITEM)));
    }
    CHECK(ornaments > 0);
    bake_text(manifest, "pack.tar --format tmx,tmj,gltf,sql");
    must_run("verify pack.tar --rebuild");
}

TEST(a_chain_may_lead_to_maps_of_the_teams_own)
{
    write_kit("");
    Result bake = bake_text(
        WITH_KIT
        "origin_map /town\norigin_x 3\norigin_y 4\nfinal_map /credits\nfinal_exit_archetype up\n",
        "pack/");
    assert_string_equal(bake.messages, "");
    assert_contains(read_file("pack/tiled/test/main/level1.tmx"), "/credits");
    must_run("verify pack --rebuild");
}

TEST(properties_are_read_as_people_type_them_and_carried_with_their_types)
{
    write_kit(FORMAT(
        "%s%s",
        kit_tile(5, "Ogre",
                 "Role=Monster threat=7 squares_wide:int=2 squares_high:float=3.0 speed:float=1.5"),
        kit_tile(6, "rat", "role=monster")));
    const Entity *ogre = entity_named("ogre");
    assert_string_equal(ogre->kind, "Ogre");
    assert_int_equal(ogre->threat, 7);
    assert_int_equal(entity_squares(ogre), 6);
    assert_int_equal(entity_named("rat")->threat, 1);
    bake_text(WITH_KIT "monsterstyle OGRE\nlayoutstyle rogue\nxsize 50\nysize 50\nexpand2x yes\n",
              "pack/");
    assert_contains(read_file("pack/tiled/test/main/level1.tmx"),
                    "name=\"speed\" type=\"float\" value=\"1.5\"");
}

TEST(a_file_property_leads_from_the_map_to_the_kit_and_survives_an_edit)
{
    static const char CHAIN[] = WITH_KIT "format tmx,tmj,sql\nmonsterstyle wolf\nthreat 5\n";
    write_kit(kit_tile(5, "wolf", "role=monster cry:file=.\\sounds\\howl.ogg ai:file=../wolf.lua"));
    bake_text(CHAIN, "pack/");
    const char *map = read_file("pack/tiled/test/main/level1.tmx");
    assert_contains(map, "value=\"../../kit/sounds/howl.ogg\"");
    assert_contains(map, "value=\"../wolf.lua\"");
    assert_contains(read_file("pack/tiled/test/main/level1.tmj"), "\"../../kit/sounds/howl.ogg\"");
    must_shell("grep -rq \"'sounds/howl.ogg'\" pack --include='*.sql'");

    write_file("edit.tmx", map);
    bake_text(FORMAT("%s[level 1]\nfile edit.tmx\n", CHAIN), "again/");
    assert_int_equal(count_in(read_file("again/tiled/test/main/level1.tmx"), "\"../../kit/sounds/"),
                     count_in(map, "\"../../kit/sounds/"));
}

TEST(a_property_that_the_baker_would_replace_gets_a_warning)
{
    write_kit(kit_tile(5, "box", "role=chest contents=socks"));
    write_file("manifest", WITH_KIT);
    const char *messages = must_run("plan manifest").messages;
    assert_contains(messages, "tiles.tsx:");
    assert_contains(messages, "the baker writes a property 'contents' itself");
}

TEST(a_list_weighs_entities_and_overrides_their_properties)
{
    write_full_kit(kit_tile(30, "imp", "role=monster threat:int=2 flies:bool=false"));
    write_file("kit/monsterstyles/den.style",
               "3 imp\n1 Imp name=chief threat=9 flies=yes\n+ item\n");
    const Style *style = level_plans(WITH_KIT).items[0].styles.monsters;
    assert_string_equal(style->name, "monsterstyles/den");
    assert_int_equal(style->total_weight, 4);
    const Entity *chief = style->entries.items[1].entity;
    CHECK(text_equal(chief->name, "chief") && chief->threat == 9 && chief->contents.count == 1);
    assert_string_equal(field_value(chief->properties, "flies"), "true");
    assert_string_equal(field_value(style->entries.items[0].entity->properties, "flies"), "false");
    assert_int_equal(
        level_plans(WITH_KIT "monsterstyle all\n").items[0].styles.monsters->entries.count, 2);

    write_file("kit/monsterstyles/den.style", "imp\nimpp\n");
    assert_contains(refusal_of(WITH_KIT),
                    "den.style:2: no tile of the kit has both a role and the Class 'impp'");
    write_file("kit/monsterstyles/den.style", "brick\n");
    assert_contains(refusal_of(WITH_KIT),
                    "den.style:1: brick cannot be a monster: its role is wall");
}

TEST(variants_are_drawn_by_their_probability)
{
    write_kit(
        "<tile id='5' type='stone' probability='3'/><tile id='6' type='stone' probability='0'/>");
    const Tiling *tiling = entity_named("stone")->tiling;
    int counts[8] = {0};
    for (int i = 0; i < 4000; i++) {
        counts[tiling_gid(tiling, 0, 1, (Point){i % 64, i / 64})]++;
    }
    assert_in_range(counts[1], 900, 1100);
    assert_int_equal(counts[1] + counts[6], 4000);
}

// Tile 20 + N is for the Nth of these shapes.
static const Tiling *tiling_of_set(const char *type, const unsigned *shapes, size_t count)
{
    Buffer xml = {.arena = test_arena};
    for (size_t i = 0; i < count; i++) {
        buffer_format(&xml, "<wangtile tileid='%zu' wangid='", 20 + i);
        for (int place = 0; place < TMX_PLACES; place++) {
            buffer_format(&xml, "%s%d", place ? "," : "", shapes[i] >> place & 1 ? 1 : 2);
        }
        buffer_add_text(&xml, "'/>");
    }
    write_kit(
        FORMAT("<wangsets><wangset name='cave' type='%s'><wangcolor name='rock' color='#000000'/>"
               "<wangcolor name='air' color='#ffffff'/>%s%s</wangset></wangsets>",
               type, buffer_string(&xml), kit_properties("role=wall")));
    return entity_named("cave")->tiling;
}

static int tile_for(const Tiling *tiling, unsigned shape)
{
    return (int)tiling_gid(tiling, shape, 0, (Point){0, 0}) - 21;
}

TEST(a_terrain_set_fits_its_neighbours_with_the_nearest_shape_that_it_has)
{
    enum { N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128 };
    const Tiling *mixed =
        tiling_of_set("mixed", (unsigned[]){SOLID_SHAPE, N | E, N | NE | E, N | NW | W, 0}, 5);
    assert_int_equal(tile_for(mixed, N | E | SW), 1);
    assert_int_equal(tile_for(mixed, N | NE | E), 2);
    assert_int_equal(tile_for(mixed, N | NW | W | SE), 3);
    assert_int_equal(tile_for(mixed, NE), 4);
    assert_int_equal(tile_for(mixed, N | E | S | W), 0);
    const char *messages = must_run("plan test.manifest").messages;
    assert_int_equal(count_in(messages, "warning"), 1);
    assert_contains(messages, "tiles.tsx:7: warning: the terrain set 'cave' lacks 42 shapes");
    assert_contains(messages, " N+E+S+W,");

    const Tiling *edges = tiling_of_set("edge", (unsigned[]){N | S, E | W}, 2);
    assert_int_equal(tile_for(edges, E | W | NE | SW), 1);
    assert_contains(must_run("plan test.manifest").messages, "lacks 14 shapes");

    const Tiling *corners = tiling_of_set("corner", (unsigned[]){NE | SE | SW | NW, NE}, 2);
    assert_int_equal(corners->kind, TILING_CORNERS);
    assert_int_equal(tile_for(corners, NE | N), 1);
    assert_int_equal(tiling_gid(corners, 0, 0, (Point){0, 0}), 0);
}

TEST(a_tileset_that_cannot_serve_is_refused_with_its_line_and_a_hint)
{
    static const char *const CASES[][3] = {
        {"brick", "role=door", "tiles.tsx:7: 'brick' has the role door here, but wall at"},
        {"", "role=door", "tiles.tsx:7: tile 9 has a role but no name; select it in Tiled"},
        {"rat", "role=monstr", "tiles.tsx:7: role cannot be 'monstr'"},
        {"rat", "role=monster threat=high", "tiles.tsx:7: threat cannot be 'high'"},
        {"rat", "role=monster group=4..2", "tiles.tsx:7: group cannot be '4..2'"},
        {"box", "role=chest squares_wide=2", "tiles.tsx:7: squares_wide must be 1"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_kit(kit_tile(9, CASES[i][0], CASES[i][1]));
        assert_contains(refusal_of(WITH_KIT), CASES[i][2]);
    }
    write_kit("");
    write_file("kit/copy.tsx", read_file("kit/tiles.tsx"));
    assert_contains(refusal_of(WITH_KIT), "has a tileset named 'tiles' too");
    CHECK(unlink("kit/copy.tsx") == 0);
    write_file("kit/tiles.tsx", replaced(read_file("kit/tiles.tsx"), "stairs_up", "decor"));
    assert_contains(refusal_of(WITH_KIT), "the kit needs a tile with the role stairs_up");
    CHECK(rename("kit/tiles.png", "tiles.png") == 0);
    assert_contains(refusal_of(WITH_KIT), "tiles.tsx:2: the image 'tiles.png' is missing");
    CHECK(symlink("../tiles.png", "kit/tiles.png") == 0);
    assert_contains(refusal_of(WITH_KIT), "is a link to a file outside the kit");
}

TEST(styles_lists_entities_by_role_and_the_roles_that_are_lacking)
{
    write_kit(kit_tile(5, "rat", "role=monster"));
    const char *listing = must_run("styles --kit kit").output;
    assert_contains(listing, "role monster (kit)\n    rat\n");
    assert_contains(listing, "roles that the kit lacks\n    door locked_door key");
    const json_t *roles =
        json_object_get(parse_json(must_run("styles role --kit kit --json").output), "styles");
    assert_int_equal(json_array_size(roles), KIT_ROLES);
}

TEST(a_pack_within_the_kit_is_neither_read_nor_replaced)
{
    write_kit("");
    const char *digest = bake_text(WITH_KIT, "kit/pack/").digest;
    assert_string_equal(bake_text(WITH_KIT, "pack.tar").digest, digest);
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o kit/pack/").messages,
                    "name another folder");
}

TEST(the_depfile_names_the_kits_files)
{
    write_kit("");
    write_room("cell", "####\n#..#\n####\n", "", "");
    bake_text(WITH_KIT, "pack.tar --depfile pack.d");
    assert_contains(read_file("pack.d"), "kit/tiles.tsx");
    assert_contains(read_file("pack.d"), "kit/tiles.png");
    assert_contains(read_file("pack.d"), "kit/rooms/cell.tmx");
}

TEST(init_writes_the_starter_which_bakes_twelve_levels_and_overwrites_nothing)
{
    must_run("init --kit game");
    Strings files = files_under(project_file("manifests/starter/kit"));
    for (size_t i = 0; i < files.count; i++) {
        CHECK(same_files(FORMAT("game/kit/%s", files.items[i]),
                         project_file(FORMAT("manifests/starter/kit/%s", files.items[i]))));
    }
    Result bake = must_run("bake game/starter.manifest -o pack.tar --json");
    assert_string_equal(bake.messages, "");
    assert_int_equal(json_int(parse_json(bake.output), "levels"), 12);
    assert_int_equal(count_in(must_run("styles room --kit game/kit").output, "(kit)"), 8);

    write_file("mine/starter.manifest", "mine");
    assert_contains(must_end_in(DP_ERROR, "init --kit mine").messages, "is there already");
    assert_int_equal(files_under("mine").count, 1);
}

TEST(the_tutorial_works_as_written)
{
    Result result = follow_page("docs/your-own-game.md", FORMAT("SOURCE='%s'", project_file(".")));
    assert_lacks(result.messages, "warning");
    assert_contains(result.output, "a rebuild is identical");
    assert_contains(read_file("ember/pack/tiled/starter/den/level1.tmj"), "\"wolf\"");
}

TEST(a_forgotten_role_and_a_misspelt_word_are_pointed_out_where_they_are)
{
    write_kit(FORMAT("%s%s", kit_tile(5, "Wolf", "threat=2"),
                     kit_tile(6, "rat", "role=monster treat=2")));
    assert_contains(refusal_of(WITH_KIT "monsterstyle wolf\n"),
                    "tiles.tsx:7: monsterstyle names the tile 'wolf', which has no role; in Tiled, "
                    "give it the custom property 'role'");
    write_file(
        "kit/flows/a.flow",
        "room a purpose=entrance\nroom b purpose=exit\nroom c purpose=tresure\na -- b -- c\n");
    const char *warnings = bake_text(WITH_KIT "flow a\n", "p.tar").messages;
    assert_contains(warnings, "tiles.tsx:8: warning: 'treat' is taken as a property of your own");
    assert_contains(warnings, "a.flow:3: warning: 'tresure' is taken as a purpose of your own");
}
