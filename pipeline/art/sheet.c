#include "art/sheet.h"

#include "art/icons.h"
#include "art/terrain_tiles.h"

enum { COLUMNS = 8 };

static const struct {
    const char *prefix;
    int tiles;
} KINDS[] = {
    [SHEET_ICONS] = {"icons", ICONS_ON_SHEET},
    [SHEET_ICON] = {"icon-", 1},
    [SHEET_FLOOR] = {"floor-", FLOOR_VARIANTS},
    [SHEET_WALL] = {"wall-", WALL_SHAPES},
    [SHEET_SECRET] = {"hidden-", WALL_SHAPES},
    [SHEET_SECRET_LOCK] = {"locked-", WALL_SHAPES},
    [SHEET_TERRAIN] = {"terrain-", WALL_SHAPES},
    [SHEET_BRIDGE] = {"bridge-", BRIDGE_SHAPES},
    [SHEET_GAME] = {"-", 1},
};

const char *sheet_name(Arena *arena, const GameImages *game, SheetKind kind, Slice subject)
{
    Buffer name = {.arena = arena};
    buffer_add_text(&name, kind == SHEET_GAME ? game->game : "");
    buffer_add_text(&name, KINDS[kind].prefix);
    for (size_t i = 0; i < subject.length; i++) {
        char c = subject.bytes[i];
        // Capitals are spelt out too, for file systems that ignore case.
        if ((c >= 'a' && c <= 'z') || is_digit(c) || c == '_' || c == '-' || c == '.') {
            buffer_add_char(&name, c);
        } else {
            buffer_format(&name, "+%02x", (unsigned char)c);
        }
    }
    return buffer_string(&name);
}

Sheet *sheet_new(Arena *arena, const GameImages *game, SheetKind kind, Slice subject)
{
    const GameImage *image = kind == SHEET_GAME ? game_image(game, subject) : NULL;
    int tiles = KINDS[kind].tiles;
    Sheet *sheet = NEW(arena, Sheet);
    *sheet = (Sheet){.kind = kind,
                     .subject = text_copy(arena, subject),
                     .name = sheet_name(arena, game, kind, subject),
                     .tile_width = image ? image->width : TILE_SIDE,
                     .tile_height = image ? image->height : TILE_SIDE,
                     .columns = tiles < COLUMNS ? tiles : COLUMNS,
                     .rows = (tiles + COLUMNS - 1) / COLUMNS};
    return sheet;
}

Rectangle sheet_tile(const Sheet *sheet, int tile)
{
    return (Rectangle){tile % sheet->columns * sheet->tile_width,
                       tile / sheet->columns * sheet->tile_height, sheet->tile_width,
                       sheet->tile_height};
}

static Image paint_sheet(Arena *arena, const Sheet *sheet)
{
    Image image = image_new(arena, sheet->columns * TILE_SIDE, sheet->rows * TILE_SIDE);
    Image mark = image_new(arena, TILE_SIDE, TILE_SIDE);
    bool is_marked = sheet->kind == SHEET_SECRET || sheet->kind == SHEET_SECRET_LOCK;
    WallTexture texture;
    if (is_marked || sheet->kind == SHEET_WALL) {
        make_wall_texture(sheet->subject, &texture);
    }
    if (is_marked) {
        paint_icon(arena, &mark, sheet->kind == SHEET_SECRET ? ICON_SECRET : ICON_SECRET_LOCK);
    }
    for (int number = 0; number < KINDS[sheet->kind].tiles; number++) {
        Image tile = image_new(arena, TILE_SIDE, TILE_SIDE);
        if (sheet->kind == SHEET_ICONS) {
            paint_icon(arena, &tile, (Icon)number);
        } else if (sheet->kind == SHEET_ICON) {
            paint_icon(arena, &tile, (Icon)slice_leading_int(slice_of(sheet->subject)));
        } else if (sheet->kind == SHEET_FLOOR) {
            paint_floor(&tile, sheet->subject, number);
        } else if (sheet->kind == SHEET_TERRAIN) {
            paint_terrain(&tile, sheet->subject, number);
        } else if (sheet->kind == SHEET_BRIDGE) {
            paint_bridge(&tile, sheet->subject, number);
        } else {
            paint_wall(&tile, &texture, number);
        }
        image_draw(&image, sheet_tile(sheet, number), &tile, image_bounds(&tile));
        if (is_marked) {
            image_draw(&image, sheet_tile(sheet, number), &mark, image_bounds(&mark));
        }
    }
    return image;
}

bool sheet_image(Log *log, const GameImages *game, const Sheet *sheet, Image *image)
{
    if (sheet->kind != SHEET_GAME) {
        *image = paint_sheet(log->arena, sheet);
        return true;
    }
    Slice look = slice_of(sheet->subject);
    bool is_sound = image_from_png(log->arena, game_image(game, look)->png, image) &&
                    image->width == sheet->tile_width && image->height == sheet->tile_height;
    return is_sound ||
           log_error(log, in_file(game->file), "the image '%.*s' is damaged", QUOTED(look));
}
