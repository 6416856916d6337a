// The reader of Tiled's files. The kit in tests/data/tiled has each file in both syntaxes.
#include "tests/support/test.h"

#include "tiled/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

// The header of a PNG of 72 by 20 pixels, which is all of it that the reader looks at.
static const char SHEET[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x48\0\0\0\x14";

static const char *const HALLS[] = {"rooms/hall.tmx", "rooms/hall.tmj"};

typedef struct {
    Table files; // of Slice
    Strings fetched;
    TmxReader reader;
} Kit;

static bool fetch(void *context, Arena *arena, const char *path, Slice *content)
{
    (void)arena;
    Kit *kit = context;
    CHECK(path_stays_inside(path));
    PUSH(test_arena, kit->fetched, FORMAT("%s", path));
    const Slice *found = table_get(&kit->files, slice_of(path));
    if (found) {
        *content = *found;
    }
    return found != NULL;
}

static void put(Kit *kit, const char *path, Slice content)
{
    table_put(test_arena, &kit->files, path, arena_copy(test_arena, &content, sizeof content));
}

static void edit(Kit *kit, const char *path, const char *old, const char *replacement)
{
    const Slice *content = table_get(&kit->files, slice_of(path));
    put(kit, path, slice_of(replaced(text_copy(test_arena, *content), old, replacement)));
}

static Kit *new_kit(void)
{
    Kit *kit = NEW(test_arena, Kit);
    kit->reader = (TmxReader){.log = test_log, .fetch = fetch, .context = kit};
    const char *folder = project_file("tests/data/tiled");
    Strings paths = files_under(folder);
    for (size_t i = 0; i < paths.count; i++) {
        put(kit, paths.items[i], read_bytes(path_join(test_arena, folder, paths.items[i])));
    }
    put(kit, "art/sheet.png", (Slice){SHEET, sizeof SHEET - 1});
    return kit;
}

static const TmxMap *map_of(Kit *kit, const char *path)
{
    trying("%s", path);
    const TmxMap *map = tmx_read_map(&kit->reader, path);
    assert_string_equal(take_messages(), "");
    CHECK(map);
    return map;
}

static const TmxTileset *tileset_of(Kit *kit, const char *path)
{
    trying("%s", path);
    const TmxTileset *tileset = tmx_read_tileset(&kit->reader, path);
    assert_string_equal(take_messages(), "");
    CHECK(tileset);
    return tileset;
}

static const char *refusal(Kit *kit, const char *path)
{
    CHECK(text_starts(path, "rooms/") ? !tmx_read_map(&kit->reader, path)
                                      : !tmx_read_tileset(&kit->reader, path));
    const char *messages = take_messages();
    assert_int_equal(lines_of(messages).count, 1);
    return messages;
}

static const char *xy(TmxPoint point)
{
    return FORMAT("%s,%s", decimal_text(test_arena, point.x), decimal_text(test_arena, point.y));
}

static const char *listed(TmxProperties properties)
{
    Strings each = {0};
    for (size_t i = 0; i < properties.count; i++) {
        const TmxProperty *property = &properties.items[i];
        PUSH(test_arena, each,
             FORMAT("%s:%s=%s", property->name, TMX_TYPE_NAMES[property->type],
                    property->members.count ? FORMAT("(%s)", listed(property->members))
                                            : property->text));
    }
    return text_join(test_arena, each, " ");
}

static const char *gids_of(const TmxMap *map, size_t layer)
{
    Strings each = {0};
    for (int i = 0; i < map->width * map->height; i++) {
        PUSH(test_arena, each, FORMAT("%" PRIx32, map->layers.items[layer].gids[i]));
    }
    return text_join(test_arena, each, " ");
}

static const char *area_of(TmxPicture picture)
{
    return FORMAT("%s %d,%d %dx%d", picture.image->path, picture.x, picture.y, picture.width,
                  picture.height);
}

static const char *summary_of(const TmxTerrainSet *set)
{
    Buffer text = {.arena = test_arena};
    buffer_format(&text, "%s %s", set->name, TMX_TERRAIN_SET_KIND_NAMES[set->kind]);
    for (size_t i = 0; i < set->terrains.count; i++) {
        buffer_format(&text, " %s", set->terrains.items[i].name);
    }
    for (size_t i = 0; i < set->tiles.count; i++) {
        buffer_format(&text, " %d=", set->tiles.items[i].tile);
        for (int place = 0; place < TMX_PLACES; place++) {
            buffer_format(&text, "%d", set->tiles.items[i].terrain_at[place]);
        }
    }
    return buffer_string(&text);
}

TEST(decimals_are_rounded_to_millionths)
{
    const char *const cases[][2] = {
        {"0", "0"},
        {"-0.0", "0"},
        {"160", "160"},
        {"-3.50", "-3.5"},
        {"413.333333333333", "413.333333"},
        {"0.0000005", "0.000001"},
        {"-0.9999995", "-1"},
        {"1.5E+3", "1500"},
        {"1e-05", "0.00001"},
        {"7.1e-15", "0"},
        {"0e99999999999", "0"},
        {"-1e300", "-1000000000000"},
    };
    Decimal value;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK(decimal_parse(slice_of(cases[i][0]), &value));
        assert_string_equal(decimal_text(test_arena, value), cases[i][1]);
    }
    const char *const wrong[] = {"", "-", "1,5", "1.", ".5", "01", "1e", "1 ", "nan", "0x1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        trying("'%s'", wrong[i]);
        CHECK(!decimal_parse(slice_of(wrong[i]), &value));
    }
}

TEST(a_tileset_keeps_all_that_describes_it)
{
    const char *const paths[] = {"sheet.tsx", "sheet.tsj"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const TmxTileset *sheet = tileset_of(new_kit(), paths[i]);
        assert_string_equal(FORMAT("%s %s %s %s %s", sheet->name, sheet->class_name,
                                   sheet->tile_render_size, sheet->fill_mode,
                                   sheet->grid.orientation),
                            "sheet biome grid preserve-aspect-fit isometric");
        assert_string_equal(sheet->path, paths[i]);
        CHECK(sheet->columns == 4 && sheet->tile_count == 8 && sheet->grid.height == 4);
        CHECK(same_point(sheet->tile_offset, (Point){-2, 3}));
        CHECK(sheet->object_alignment == TMX_ALIGN_CENTER);
        CHECK(sheet->transformations.rotate && !sheet->transformations.flip_vertically);
        CHECK(sheet->background == 0xff102030 && sheet->image->transparent == 0xffff00ff);
        assert_string_equal(area_of(tmx_picture(sheet, 7)), "art/sheet.png 55,11 16x8");
        CHECK(tmx_has_tile(sheet, 7) && !tmx_has_tile(sheet, 8) && !tmx_tile(sheet, 7));

        const TmxTile *goblin = tmx_tile(sheet, 5);
        assert_string_equal(goblin->class_name, "goblin");
        CHECK(goblin->source.line == 7 && goblin->probability == DECIMAL_UNIT / 4);
        CHECK(tmx_property(goblin->properties, "threat")->number == 2);
        CHECK(goblin->animation.count == 2 && goblin->animation.items[1].tile == 6 &&
              goblin->animation.items[1].milliseconds == 250);
        assert_string_equal(xy(goblin->collision->objects.items[0].at), "1.5,2");

        const TmxTerrainSet *brick = &sheet->terrain_sets.items[0];
        assert_string_equal(summary_of(brick), "brick edge mortar 1=10100000");
        assert_string_equal(listed(brick->properties), "role:string=wall");
        CHECK(brick->icon == 1 && brick->terrains.items[0].probability == DECIMAL_UNIT / 2);
    }
}

TEST(older_terrains_and_wang_sets_become_terrain_sets)
{
    const char *const paths[] = {"old.tsx", "old.json"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const TmxTileset *old = tileset_of(new_kit(), paths[i]);
        const TmxTerrainSet *sets = old->terrain_sets.items;
        CHECK(old->terrain_sets.count == 3 && old->tile_count == 8);
        assert_string_equal(summary_of(&sets[0]), "Terrains corner grass water 2=02020001");
        assert_string_equal(summary_of(&sets[1]), "both mixed road sand mud 4=10020003");
        assert_string_equal(summary_of(&sets[2]), "fence edge rail 7=00100000");
    }
}

TEST(a_collection_has_gaps_and_parts_of_images)
{
    for (size_t i = 0; i < COUNT_OF(HALLS); i++) {
        const TmxTileset *props = map_of(new_kit(), HALLS[i])->tilesets.items[0].tileset;
        CHECK(!props->path && !props->image && props->tile_count == 2 && props->id_limit == 10);
        CHECK(!tmx_has_tile(props, 3));
        assert_string_equal(area_of(tmx_picture(props, 2)), "art/sheet.png 0,0 72x20");
        assert_string_equal(area_of(tmx_picture(props, 9)), "art/sheet.png 8,4 10x12");
    }
}

TEST(properties_of_every_type_survive_however_the_file_was_saved)
{
    for (size_t i = 0; i < 2 * COUNT_OF(HALLS); i++) {
        Kit *kit = new_kit();
        const char *path = HALLS[i / 2];
        if (i % 2) {
            edit(kit, path, "\n", "\r\n");
            edit(kit, path, "../", i / 2 ? "..\\\\" : "..\\");
            edit(kit, path, i / 2 ? "{\"type\": \"map\"" : "<?xml",
                 i / 2 ? "\xef\xbb\xbf{\"type\": \"map\"" : "\xef\xbb\xbf<?xml");
        }
        TmxProperties properties = map_of(kit, path)->properties;
        assert_string_equal(
            listed(properties),
            FORMAT("big:int=-9223372036854775807 boss:object=8 chance:float=0.1234567890123 "
                   "dark:bool=true glow:color=#80ff0000 mood:string=grim music:file=%soutside.ogg "
                   "stats:class=(inner:class=(hp:int=7) speed:float=1.5) "
                   "story:string=Two \"lines\" [1] {\nof café & tea "
                   "waves:list=(:int=3 :list=(:string=rats))",
                   i % 2 ? "..\\..\\" : "../../"));
        CHECK(tmx_property(properties, "big")->number == -INT64_MAX);
        CHECK(tmx_property(properties, "chance")->number == 123457);
        CHECK(tmx_property(properties, "dark")->number == 1);
        CHECK(!tmx_property(properties, "music")->path && !tmx_property(properties, "none"));
        assert_string_equal(tmx_property(properties, "mood")->custom_type, "Mood");
        assert_int_equal(tmx_property(properties, "boss")->source.line, i / 2 ? 10 : 11);
    }
}

TEST(groups_are_flattened_into_their_layers)
{
    for (size_t i = 0; i < COUNT_OF(HALLS); i++) {
        const TmxMap *map = map_of(new_kit(), HALLS[i]);
        const TmxLayer *floor = &map->layers.items[0], *sky = &map->layers.items[1];
        CHECK(map->layers.count == 3 && floor->kind == TMX_TILE_LAYER);
        CHECK(!floor->visible && floor->opacity == DECIMAL_UNIT / 4 && floor->tint == 0xff808000);
        assert_string_equal(xy(floor->offset), "5.5,-1");
        assert_string_equal(xy(floor->parallax), "2,1");
        assert_string_equal(floor->group->group->name, "outer");
        assert_string_equal(gids_of(map, 0), "b 0 3 a a0000010 12");
        TmxCell cell = tmx_cell(map->tilesets, floor->gids[4]);
        CHECK(cell.tileset == map->tilesets.items[1].tileset && cell.id == 5);
        CHECK(cell.flips == (TMX_FLIP_HORIZONTAL | TMX_FLIP_DIAGONAL));
        CHECK(sky->visible && !sky->group && sky->repeat_x && sky->image->width == 72);
    }
}

TEST(objects_have_every_shape)
{
    const TmxShape shapes[] = {TMX_RECTANGLE, TMX_POINT, TMX_ELLIPSE, TMX_POLYGON,
                               TMX_POLYLINE,  TMX_TEXT,  TMX_TILE};
    for (size_t i = 0; i < COUNT_OF(HALLS); i++) {
        const TmxObject *objects = map_of(new_kit(), HALLS[i])->layers.items[2].objects.items;
        for (size_t at = 0; at < COUNT_OF(shapes); at++) {
            assert_int_equal(objects[at].shape, shapes[at]);
            assert_int_equal(objects[at].source.line, (i ? 30 : 53) + at);
        }
        assert_string_equal(xy(tmx_object_corner(&objects[0])), "-3.66667,0.00001");
        CHECK(objects[0].rotation == 45 * DECIMAL_UNIT && objects[0].visible &&
              !objects[1].visible);
        assert_string_equal(objects[0].class_name, "doorway");
        assert_string_equal(objects[1].class_name, "spot");
        CHECK(objects[3].points.count == 3 && objects[4].points.count == 2);
        assert_string_equal(xy(objects[3].points.items[1]), "5.5,-2");
        assert_string_equal(objects[5].text->text, "Keep out");
        CHECK(objects[5].text->bold && objects[5].text->kerning && !objects[5].text->italic);
    }
}

TEST(an_object_inherits_from_its_template_and_then_its_tile)
{
    for (size_t i = 0; i < COUNT_OF(HALLS); i++) {
        const TmxMap *map = map_of(new_kit(), HALLS[i]);
        const TmxObject *plain = &map->layers.items[2].objects.items[6];
        const TmxObject *chief = plain + 1, *statue = plain + 2;
        assert_string_equal(plain->class_name, "goblin");
        assert_string_equal(listed(plain->properties),
                            "ai:string=ranged role:string=monster threat:int=2");
        assert_string_equal(xy(tmx_object_corner(plain)), "16,8");
        CHECK(plain->cell.flips == TMX_FLIP_HORIZONTAL);

        assert_string_equal(FORMAT("%s %s", chief->name, chief->class_name), "chief goblin");
        CHECK(chief->cell.tileset == map->tilesets.items[1].tileset && chief->cell.id == 5);
        assert_string_equal(
            listed(chief->properties),
            "ai:string=melee role:string=monster script:file=chief.lua threat:int=5");
        assert_string_equal(tmx_property(chief->properties, "script")->path, "chief.lua");
        assert_string_equal(xy(tmx_object_corner(chief)), "24,12");

        assert_string_equal(FORMAT("%s %s", statue->name, statue->class_name), "statue ");
        assert_string_equal(listed(statue->properties), "script:file=chief.lua threat:int=5");
        assert_string_equal(xy(tmx_object_corner(statue)), "0,0");
    }
}

TEST(every_encoding_gives_the_same_squares)
{
    const char *const paths[] = {"rooms/packed.tmx", "rooms/packed.tmj"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const TmxMap *map = map_of(new_kit(), paths[i]);
        assert_int_equal(map->layers.count, 5);
        for (size_t layer = 0; layer < map->layers.count; layer++) {
            assert_string_equal(gids_of(map, layer), "1 0 80000002 8");
        }
    }
}

TEST(data_for_more_or_fewer_squares_is_damaged_in_every_encoding)
{
    Strings lines = lines_of(read_file(project_file("tests/data/tiled/rooms/packed.tmj")));
    for (size_t layer = 0; layer < 5; layer++) {
        for (int height = 1; height <= 3; height += 2) {
            Kit *kit = new_kit();
            put(kit, "rooms/one.tmj",
                slice_of(FORMAT(
                    "%s%s%s%s%.*s]}", lines.items[0], lines.items[1], lines.items[2],
                    layer ? lines.items[2 + 2 * layer] : "",
                    (int)(strchr(lines.items[3 + 2 * layer], '}') + 1 - lines.items[3 + 2 * layer]),
                    lines.items[3 + 2 * layer])));
            map_of(kit, "rooms/one.tmj");
            edit(kit, "rooms/one.tmj", "\"height\": 2", FORMAT("\"height\": %d", height));
            assert_contains(refusal(kit, "rooms/one.tmj"), "damaged");
        }
    }
}

TEST(an_infinite_map_is_cut_to_its_tiles)
{
    const char *const paths[] = {"rooms/endless.tmx", "rooms/endless.tmj"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const TmxMap *map = map_of(new_kit(), paths[i]);
        CHECK(map->width == 3 && map->height == 2 && same_point(map->origin, (Point){-1, -1}));
        assert_string_equal(gids_of(map, 0), "1 0 0 0 0 2");
        assert_string_equal(xy(map->layers.items[1].objects.items[0].at), "16,12");
        assert_string_equal(gids_of(map, 2), "0 3 0 0 0 0");
        assert_string_equal(gids_of(map, 3), "0 0 0 0 0 0");
        assert_string_equal(xy(map->layers.items[4].offset), "16,8");
        CHECK(!map->layers.items[4].image);
    }
}

TEST(a_cache_fetches_each_file_once_and_outlives_the_maps)
{
    Kit *kit = new_kit();
    Log log = {.arena = arena_child(test_arena)};
    TmxCache cache = {.arena = test_arena};
    kit->reader.cache = &cache;
    kit->reader.log = &log;
    kit->reader.folder = "ember";
    const TmxTileset *sheet = map_of(kit, "rooms/hall.tmx")->tilesets.items[1].tileset;
    arena_free(log.arena);
    CHECK(map_of(kit, "rooms/packed.tmx")->tilesets.items[0].tileset == sheet);
    CHECK(tileset_of(kit, "./rooms/../sheet.tsx") == sheet);
    assert_string_equal(sheet->source.file, "ember/sheet.tsx");
    assert_string_equal(text_join(test_arena, kit->fetched, " "),
                        "rooms/hall.tmx art/sheet.png sheet.tsx goblin.tx rooms/packed.tmx");
}

TEST(an_image_has_its_real_size_unless_images_are_skipped)
{
    Kit *kit = new_kit();
    edit(kit, "old.tsx", "height=\"20\"", "height=\"40\"");
    kit->reader.skip_images = true;
    assert_int_equal(tileset_of(kit, "old.tsx")->tile_count, 16);
    CHECK(!strings_have(kit->fetched, "art/sheet.png"));
    kit->reader.skip_images = false;
    assert_int_equal(tileset_of(kit, "old.tsx")->tile_count, 8);
}

TEST(what_is_said_of_a_tile_beyond_the_image_is_left_out_with_a_warning)
{
    Kit *kit = new_kit();
    edit(kit, "old.tsx", "id=\"2\"", "id=\"8\"");
    const TmxTileset *old = tmx_read_tileset(&kit->reader, "old.tsx");
    CHECK(old && !old->tiles.count && !old->terrain_sets.items[0].tiles.count);
    assert_contains(take_messages(), "old.tsx:9: warning: tile 8 lies beyond");
}

typedef struct {
    const char *file, *old, *replacement;
    int line;
    const char *cause;
} Mistake;

static const Mistake MISTAKES[] = {
    {"rooms/hall.tmx", "orthogonal", "isometric", 2, "set Orientation to Orthogonal"},
    {"rooms/hall.tmj", "orthogonal", "hexagonal", 1, "orientation is hexagonal"},
    {"rooms/hall.tmx", "sheet.tsx", "Sheet.tsx", 38, "tileset 'Sheet.tsx' is missing"},
    {"rooms/hall.tmj", "goblin.tj", "orc.tj", 37, "template 'orc.tj' is missing"},
    {"rooms/hall.tmx", "../sheet.tsx", "../../sheet.tsx", 38, "lies outside"},
    {"rooms/hall.tmx", "../sheet.tsx", "../../kit/../sheet.tsx", 38, "lies outside"},
    {"rooms/hall.tmx", "../sheet.tsx", "/kit/sheet.tsx", 38, "absolute"},
    {"rooms/hall.tmx", "../sheet.tsx", "C:\\kit\\sheet.tsx", 38, "absolute"},
    {"rooms/hall.tmx", "../sheet.tsx", "\\\\kit\\sheet.tsx", 38, "absolute"},
    {"rooms/hall.tmx", "../sheet.tsx", "hall.tmx", 2, "not a Tiled tileset"},
    {"rooms/hall.tmx", "firstgid=\"11\"", "firstgid=\"1\"", 38, "'firstgid'"},
    {"rooms/hall.tmx", "11,0,3", "11,0,4", 42, "square 2,0 has the gid 4"},
    {"rooms/hall.tmj", "76, 18", "76, 19", 23, "square 2,1 has the gid 19"},
    {"rooms/hall.tmj", "\"gid\": 10", "\"gid\": 99", 39, "object has the gid 99"},
    {"rooms/hall.tmx", "11,0,3", "11,,3", 42, "damaged"},
    {"rooms/hall.tmx", "11,0,3", "11,4294967296,3", 42, "damaged"},
    {"rooms/hall.tmj", "[11, 0", "[11, 0.5", 25, "'data' is not as Tiled"},
    {"rooms/hall.tmx", "\"floor\" width=\"3\"", "\"floor\" width=\"2\"", 41, "Resize Map"},
    {"rooms/hall.tmx", "width=\"3\"", "width=\"2049\"", 2, "from 1 to 2048"},
    {"rooms/hall.tmx", "-3.66667", "-3,66667", 53, "'x' of this object"},
    {"rooms/hall.tmx", "5.5,-2", "5.5", 56, "not a point"},
    {"rooms/hall.tmx", "775807", "775809", 6, "which is no int"},
    {"rooms/hall.tmx", "\"dark\"", "\"big\"", 8, "given twice"},
    {"rooms/hall.tmx", "\"color\"", "\"colour\"", 9, "one of string, int"},
    {"rooms/hall.tmx", "x=\"8\" y=\"4\" width", "x=\"68\" y=\"4\" width", 31, "from 1 to 4"},
    {"rooms/hall.tmx", "</group>", "</grup>", 47, "not valid XML"},
    {"rooms/hall.tmx", "é", "\xe9", 5, "UTF-8"},
    {"rooms/hall.tmj", "\"id\": 5, \"name\"", "\"id\": 5 \"name\"", 29, "not valid JSON"},
    {"rooms/hall.tmj", "\"id\": 4, \"name\"", "\"id\": 4, \"id\"", 27, "duplicate"},
    {"rooms/hall.tmj", "\"unknown\"", "\"tiles\": {}, \"unknown\"", 1, "1.2 or later"},
    {"rooms/packed.tmx", "eJ", "eK", 13, "damaged"},
    {"rooms/packed.tmx", "eJ", "e!", 13, "damaged"},
    {"rooms/packed.tmx", "\"gzip\">", "\"lzma\">", 18, "one of zlib, gzip, zstd"},
    {"rooms/endless.tmx", "x=\"-2\"", "x=\"-9000\"", 2, "at most 2048 squares"},
    {"rooms/endless.tmj", "\"chunks\"", "\"other\"", 1, "no tiles"},
    {"sheet.tsx", "art/", "lost/", 6, "image 'lost/sheet.png' is missing"},
    {"sheet.tsx", "columns=\"4\"", "columns=\"3\"", 6, "is 4 tiles wide, but was 3"},
    {"sheet.tsx", "tilewidth=\"16\"", "tilewidth=\"160\"", 2, "holds 0 tiles"},
    {"sheet.tsx", "tileid=\"6\"", "tileid=\"8\"", 7, "animation of tile 5"},
    {"sheet.tsj", "[1, 0, 1,", "[2, 0, 1,", 19, "terrains of its set"},
    {"old.tsx", "0,1,,1", "0,2,,1", 9, "terrains of its set"},
    {"old.tsx", "SYSTEM \"map.dtd\"", "[<!ENTITY a \"aaaa\">]", 2, "entities"},
    {"old.tsx", "<terraintypes>", "<terraintypes>&a;", 5, "entities"},
    {"old.tsx", "<?xml", "import <?xml", 1, "neither XML nor JSON"},
};

TEST(what_cannot_serve_is_one_error_at_its_line)
{
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const Mistake *mistake = &MISTAKES[i];
        trying("%s with %s", mistake->file, mistake->replacement);
        Kit *kit = new_kit();
        edit(kit, mistake->file, mistake->old, mistake->replacement);
        const char *message = refusal(kit, mistake->file);
        assert_contains(message, FORMAT("%s:%d: ", mistake->file, mistake->line));
        assert_contains(message, mistake->cause);
    }
}

TEST(files_that_lead_back_to_themselves_are_refused)
{
    Kit *kit = new_kit();
    edit(kit, "sheet.tsx", "<object id=\"1\"", "<object template=\"goblin.tx\"");
    assert_contains(refusal(kit, "sheet.tsx"), "goblin.tx:3: the tileset 'sheet.tsx'");
}

static const char *refusal_of_map_with(const char *content)
{
    Kit *kit = new_kit();
    put(kit, "rooms/a.tmx",
        slice_of(FORMAT("<map orientation='orthogonal' width='2048' height='2048' tilewidth='1' "
                        "tileheight='1'>%s</map>",
                        content)));
    return refusal(kit, "rooms/a.tmx");
}

TEST(input_past_a_limit_is_refused_by_its_name)
{
    assert_contains(refusal_of_map_with(repeated("<group>", TMX_MAX_NESTING)), "nested more");
    assert_contains(refusal_of_map_with(repeated("<group/>", TMX_MAX_LAYERS + 1)), "256 layers");
    assert_contains(refusal_of_map_with(repeated("<tileset firstgid='1' tilewidth='0' "
                                                 "tileheight='0'/>",
                                                 TMX_MAX_TILESETS + 1)),
                    "1024 tilesets");
    assert_contains(refusal_of_map_with(FORMAT("<objectgroup>%s</objectgroup>",
                                               repeated("<object/>", TMX_MAX_OBJECTS + 1))),
                    "500000 objects");
    const char *layer =
        FORMAT("<layer><data encoding='csv'>%s0</data></layer>", repeated("0,", 2048 * 2048 - 1));
    assert_contains(refusal_of_map_with(FORMAT("%s<layer/>", repeated(layer, 4))),
                    "16777216 squares");

    Kit *kit = new_kit();
    put(kit, "deep.tsj", slice_of(repeated("{\"a\":", TMX_MAX_NESTING + 1)));
    assert_contains(refusal(kit, "deep.tsj"), "nested more");
    put(kit, "long.tsj", slice_of(FORMAT("{%s", repeated(",", TMX_MAX_ELEMENTS))));
    assert_contains(refusal(kit, "long.tsj"), "8000000 elements");
    put(kit, "huge.tsj", (Slice){"", (size_t)TMX_MAX_FILE_BYTES + 1}); // never looked at
    assert_contains(refusal(kit, "huge.tsj"), "256 MiB");
}

static int allocations_before_failure, allocations_held;

static void *allocate_but_once(size_t size)
{
    if (allocations_before_failure-- == 0) {
        errno = ENOMEM;
        return NULL;
    }
    allocations_held++;
    return malloc(size);
}

static void release_counted(void *memory)
{
    allocations_held--;
    free(memory);
}

static void read_packed_map(void *reader)
{
    tmx_read_map(reader, "rooms/packed.tmj");
}

TEST(any_allocation_that_fails_in_jansson_leaves_through_the_guard_and_leaks_nothing)
{
    Kit *kit = new_kit();
    Log *log = kit->reader.log = NEW(test_arena, Log);
    Arena *arena = arena_child(test_arena);
    for (int good = 0;; good++) {
        *log = (Log){.arena = arena};
        allocations_before_failure = good;
        json_set_alloc_funcs(allocate_but_once, release_counted);
        bool finished = arena_guard(arena, read_packed_map, &kit->reader);
        arena_free(arena);
        json_set_alloc_funcs(malloc, free);
        trying("with %d allocations", good);
        CHECK(allocations_held == 0 && log->errors == 0);
        CHECK(finished == (allocations_before_failure >= 0));
        if (finished) {
            CHECK(good > 100);
            break;
        }
    }
}
