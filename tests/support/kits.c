#include "tests/support/kits.h"

#include "art/image.h"

enum { SIDE = 16, COLUMNS = 8, FIRST_LETTER = 10 };

const char *kit_properties(const char *list)
{
    Buffer xml = {.arena = test_arena};
    Slice rest = slice_of(list);
    for (Slice word; (word = slice_word(&rest, " ")).length;) {
        Slice typed = slice_word(&word, "=");
        Slice name = slice_word(&typed, ":");
        buffer_format(&xml, "<property name='%.*s' type='%.*s' value='%.*s'/>", QUOTED(name),
                      QUOTED(typed.length ? slice_from(typed, 1) : slice_of("string")),
                      QUOTED(slice_from(word, 1)));
    }
    return FORMAT("<properties>%s</properties>", buffer_string(&xml));
}

const char *kit_tile(int id, const char *class_name, const char *properties)
{
    return FORMAT("<tile id='%d' type='%s'>%s</tile>\n", id, class_name,
                  kit_properties(properties));
}

void write_kit(const char *more)
{
    Image image = image_new(test_arena, SIDE * COLUMNS, SIDE * COLUMNS);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            *image_at(&image, x, y) =
                (Color){(uint8_t)(x / SIDE * 32), (uint8_t)(y / SIDE * 32), 128, OPAQUE};
        }
    }
    write_bytes("kit/tiles.png", image_to_png(test_arena, &image));
    write_file(
        "kit/tiles.tsx",
        FORMAT("<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='64' columns='8'>\n"
               "<image source='tiles.png' width='128' height='128'/>\n%s%s%s%s%s</tileset>\n",
               kit_tile(0, "stone", "role=floor"), kit_tile(1, "brick", "role=wall"),
               kit_tile(2, "up", "role=stairs_up"), kit_tile(3, "down", "role=stairs_down"), more));
}

void write_full_kit(const char *more)
{
    static const char *const OTHERS[] = {"door",   "locked_door", "key",   "chest",
                                         "trap",   "sign",        "lever", "gate",
                                         "oneway", "monster",     "item",  "decor"};
    Buffer xml = {.arena = test_arena};
    for (int i = 0; i < (int)COUNT_OF(OTHERS); i++) {
        buffer_add_text(&xml, kit_tile(FIRST_LETTER + i, OTHERS[i], FORMAT("role=%s", OTHERS[i])));
    }
    write_kit(FORMAT("%s%s", buffer_string(&xml), more));
}

static int gid_of_character(char character, bool is_floor)
{
    if (is_floor) {
        return character != ' ';
    }
    return character == '#' ? 2 : character >= 'a' ? 1 + FIRST_LETTER + character - 'a' : 0;
}

static const char *layer_of(Strings rows, bool is_floor)
{
    Strings gids = {0};
    for (size_t y = 0; y < rows.count; y++) {
        for (const char *character = rows.items[y]; *character; character++) {
            PUSH(test_arena, gids, FORMAT("%d", gid_of_character(*character, is_floor)));
        }
    }
    return FORMAT(
        "<layer name='%s' width='%zu' height='%zu'><data encoding='csv'>%s</data></layer>\n",
        is_floor ? "ground" : "things", strlen(rows.items[0]), rows.count,
        text_join(test_arena, gids, ","));
}

void write_room(const char *name, const char *picture, const char *properties, const char *objects)
{
    Strings rows = lines_of(picture);
    write_file(FORMAT("kit/rooms/%s.tmx", name),
               FORMAT("<map orientation='orthogonal' width='%zu' height='%zu' tilewidth='16' "
                      "tileheight='16'>\n"
                      "%s<tileset firstgid='1' source='../tiles.tsx'/>\n%s%s<objectgroup "
                      "name='marks'>%s</objectgroup>\n</map>\n",
                      strlen(rows.items[0]), rows.count, kit_properties(properties),
                      layer_of(rows, true), layer_of(rows, false), objects));
}
