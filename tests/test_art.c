// Images, the game's file of them, and the sprites for a scene.
#include "tests/support/levels.h"

#include "art/icon_choice.h"
#include "art/picture.h"
#include "crossfire/image_file.h"

static const Color RED = {255, 0, 0, OPAQUE};
static const Color BLUE = {0, 0, 255, OPAQUE};

static bool same_color(Color a, Color b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool same_image(const Image *a, const Image *b)
{
    return a->width == b->width && a->height == b->height &&
           !memcmp(a->pixels, b->pixels, (size_t)a->width * (size_t)a->height * sizeof(Color));
}

static Image scaled(const Image *source, int width, int height)
{
    Image image = image_new(test_arena, width, height);
    image_draw(&image, image_bounds(&image), source, image_bounds(source));
    return image;
}

static Image plain(int width, int height, Color color)
{
    Image dot = {1, 1, &color};
    return scaled(&dot, width, height);
}

static void add_record(Buffer *file, const char *face, Image image)
{
    Slice png = image_to_png(test_arena, &image);
    buffer_format(file, "IMAGE %zu ./arch/%s\n", png.length, face);
    buffer_add(file, png);
}

TEST(blending_weighs_colours_by_their_alpha)
{
    Color half_red = {255, 0, 0, 128};
    CHECK(same_color(color_over(BLUE, half_red), (Color){128, 0, 127, OPAQUE}));
    CHECK(same_color(color_over((Color){0, 255, 0, 0}, half_red), half_red));
    CHECK(same_color(color_over(BLUE, (Color){9, 9, 9, 0}), BLUE));
}

TEST(shrinking_averages_and_takes_no_colour_from_what_is_transparent)
{
    Color pixels[] = {RED, BLUE, {0, 255, 0, 0}, {0, 255, 0, 0}};
    Image small = scaled(&(Image){2, 2, pixels}, 1, 1);
    CHECK(same_color(small.pixels[0], (Color){127, 0, 127, 127}));
}

TEST(drawing_is_clipped_at_every_edge)
{
    Image target = plain(3, 3, BLUE);
    Image source = plain(2, 2, RED);
    image_draw(&target, (Rectangle){-1, -1, 2, 2}, &source, image_bounds(&source));
    image_draw(&target, (Rectangle){2, 2, 9, 9}, &source, image_bounds(&source));
    for (int i = 0; i < 9; i++) {
        CHECK(same_color(target.pixels[i], i % 8 ? BLUE : RED));
    }
}

TEST(a_png_comes_back_as_it_was_and_a_cut_one_is_refused)
{
    Image icons;
    Image back;
    CHECK(sheet_image(test_log, NULL, sheet_new(test_arena, NULL, SHEET_ICONS, slice_of("")),
                      &icons));
    Slice png = image_to_png(test_arena, &icons);
    CHECK(image_from_png(test_arena, png, &back) && same_image(&icons, &back));
    CHECK(!image_from_png(test_arena, (Slice){png.bytes, png.length / 2}, &back));
    CHECK(!image_from_png(test_arena, slice_of(""), &back));
}

TEST(no_two_icons_or_wall_shapes_look_alike)
{
    Image tiles[ICONS + WALL_SHAPES];
    WallTexture texture;
    make_wall_texture("stwall", &texture);
    for (int i = 0; i < ICONS + WALL_SHAPES; i++) {
        tiles[i] = image_new(test_arena, TILE_SIDE, TILE_SIDE);
        if (i < ICONS) {
            paint_icon(test_arena, &tiles[i], (Icon)i);
        } else {
            paint_wall(&tiles[i], &texture, i - ICONS);
        }
        for (int other = 0; other < i; other++) {
            trying("tiles %d and %d", other, i);
            CHECK(!same_image(&tiles[i], &tiles[other]));
        }
    }
}

TEST(a_sheets_name_stays_in_its_folder_whatever_the_face)
{
    assert_string_equal(sheet_name(test_arena, &(GameImages){.game = "crossfire"}, SHEET_GAME,
                                   slice_of("../B\"+\xe9.111")),
                        "crossfire-..+2f+42+22+2b+e9.111");
}

TEST(each_role_gets_its_own_icon)
{
    static const Icon EXPECTED[] = {ICON_DOOR_HORIZONTAL,
                                    ICON_STAIRS_UP,
                                    ICON_LOCK_VERTICAL,
                                    ICON_CHEST,
                                    ICON_LOCKED_CHEST,
                                    ICON_KEY,
                                    ICON_BUG,
                                    ICON_CARRIER,
                                    ICON_KEY,
                                    ICON_TRAP,
                                    ICON_SIGN,
                                    ICON_BONES,
                                    ICON_STAIRS_DOWN};
    const Scene *scene = drawn_scene("#+###########\n"
                                     "<.LcCkaKtsb.>\n"
                                     "#############\n",
                                     "L locked_door2\nc chest\nC chest_2; slaying gold\nk key2\n"
                                     "a ant\nK ape; arch key2; end\nt trap_needle\n"
                                     "s sign; msg; Hello; endmsg\nb bones1\n");
    TileMap tiles = tile_map_of(test_arena, scene);
    assert_int_equal(tiles.things.count, COUNT_OF(EXPECTED));
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        trying("%s", object_of(tiles.things.items[i].placed.entity)->archetype->name);
        IconMemory memory = {.arena = test_arena};
        assert_int_equal(icon_for(&memory, &tiles, &tiles.things.items[i]), EXPECTED[i]);
    }
}

TEST(walls_join_through_a_hidden_door_but_not_through_a_plain_one)
{
    TileMap tiles = tile_map_of(test_arena, drawn_scene("@........\n"
                                                        ".###h##+.\n"
                                                        ".........\n",
                                                        "h door_2; hidden_door 1\n"));
    Artist *artist = artist_new(test_arena, NULL, &tiles);
    uint8_t shapes[JOIN_SETS];
    number_wall_shapes(shapes);
    assert_int_equal(shapes[JOIN_SETS - 1], WALL_SHAPES - 1);
    assert_int_equal(wall_sprite(artist, (Point){1, 1}).tile, shapes[JOIN_EAST]);
    assert_int_equal(wall_sprite(artist, (Point){3, 1}).tile, shapes[JOIN_WEST | JOIN_EAST]);
    assert_int_equal(wall_sprite(artist, (Point){6, 1}).tile, shapes[JOIN_WEST]);
    Sprite door = thing_sprite(artist, &tiles.things.items[0]);
    CHECK(door.sheet->kind == SHEET_SECRET && door.tile == shapes[JOIN_WEST | JOIN_EAST]);
    assert_string_equal(door.sheet->subject, wall_sprite(artist, (Point){1, 1}).sheet->subject);
}

TEST(a_big_image_hangs_from_the_bottom_right_and_a_missing_one_falls_back)
{
    Buffer file = {.arena = test_arena};
    add_record(&file, "chinese_dr.x71", plain(64, 71, RED));
    const GameImages *game = game_images_parse(test_log, "images", buffer_slice(&file));
    const Scene *scene = drawn_scene("@...\n.D..\n....\n", "D ancient_chinese_dragon\n");
    Image picture;
    CHECK(game && scene_picture(test_log, game, scene, TILE_SIDE, &picture));
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            Color color = *image_at(&picture, x, y);
            CHECK(color.alpha == OPAQUE);
            CHECK(same_color(color, RED) == (x >= 32 && x < 96 && y >= 96 - 71));
        }
    }
    CHECK(scene_picture(test_log, game, scene, 4, &picture));
    CHECK(picture.width == 16 && same_color(*image_at(&picture, 11, 11), RED));
}

TEST(a_faulty_file_of_images_is_refused_with_the_place)
{
    static const char *const CASES[][2] = {
        {"", "images: the image at byte 0 does not start with a line"},
        {"IMAGE -1 a\n", "does not start with a line"},
        {"IMAGE 9223372036854775807 a\nxx", "is cut short"},
        {"IMAGE 2 a\nxx", "is not a PNG"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        CHECK(!game_images_parse(test_log, "images", slice_of(CASES[i][0])));
        assert_contains(take_messages(), CASES[i][1]);
    }
}

TEST(damage_anywhere_in_the_file_of_images_is_reported_or_harmless)
{
    Buffer file = {.arena = test_arena};
    Image original = plain(5, 3, BLUE);
    add_record(&file, "a.111", original);
    for (size_t at = 0; at < file.length; at++) {
        trying("byte %zu", at);
        CHECK(!game_images_parse(test_log, "images", (Slice){file.bytes, at}));
        take_messages();
        char *bytes = arena_copy(test_arena, file.bytes, file.length);
        bytes[at] ^= 4;
        const GameImages *game = game_images_parse(test_log, "images", (Slice){bytes, file.length});
        if (game && !game_image(game, slice_of("a.111"))) {
            continue; // the face has another name
        }
        Image image;
        if (game &&
            sheet_image(test_log, game, sheet_new(test_arena, game, SHEET_GAME, slice_of("a.111")),
                        &image)) {
            CHECK(same_image(&image, &original));
        } else {
            assert_contains(take_messages(), "images: the image ");
        }
    }
}

TEST(the_image_of_every_archetype_of_the_game_decodes)
{
    Assets *assets = open_assets(need_game(), NULL);
    const GameImages *game = NULL;
    CHECK(load_game_images(assets, &game) && game);
    Log log = {.arena = arena_child(test_arena)};
    int decoded = 0;
    for (size_t i = 0; i < catalog_of(assets)->names.count; i++) {
        const char *face =
            catalog_find(catalog_of(assets), catalog_of(assets)->names.items[i])->plain.traits.face;
        Image image;
        if (face && game_image(game, slice_of(face))) {
            trying("%s", face);
            CHECK(sheet_image(&log, game, sheet_new(log.arena, game, SHEET_GAME, slice_of(face)),
                              &image));
            arena_reset(log.arena);
            decoded++;
        }
    }
    CHECK(decoded > 3000);
}
