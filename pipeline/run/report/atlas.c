#include "run/report/atlas.h"

#include "run/report/page.h"

static void add_sheet_record(Atlas *atlas, const Sheet *sheet, int first_tile, Slice png)
{
    add_record(atlas->records, "sheet",
               json_pack("{so si si si si si}", "subject",
                         json_of_text(atlas->records->arena, sheet->subject), "first", first_tile,
                         "columns", sheet->columns, "rows", sheet->rows, "width", sheet->tile_width,
                         "height", sheet->tile_height),
               png);
}

// Returns the number of the first.
static int number_tiles(Atlas *atlas, Slice key, int count)
{
    Arena *arena = atlas->log->arena;
    int first = atlas->tiles + 1;
    atlas->tiles += count;
    table_put(arena, &atlas->first_tiles, text_copy(arena, key),
              arena_copy(arena, &first, sizeof first));
    return first;
}

static void record_sheet(Atlas *atlas, const Sheet *sheet, int first_tile)
{
    Arena *scratch = atlas->records->arena;
    Log local = {.arena = scratch};
    Image image;
    bool is_sound = sheet_image(&local, atlas->game, sheet, &image);
    log_merge(atlas->log, &local);
    if (!is_sound) {
        return;
    }
    // The game's own file has a palette, and so is smaller than ours would be.
    Slice png = sheet->kind == SHEET_GAME ? game_image(atlas->game, slice_of(sheet->subject))->png
                                          : image_to_png(scratch, &image);
    add_sheet_record(atlas, sheet, first_tile, png);
}

int atlas_tile(Atlas *atlas, Sprite sprite)
{
    const Sheet *sheet = sprite.sheet;
    if (!sheet) {
        return NO_TILE;
    }
    const int *known = table_get(&atlas->first_tiles, slice_of(sheet->name));
    if (known) {
        return *known + sprite.tile;
    }
    int first = number_tiles(atlas, slice_of(sheet->name), sheet->columns * sheet->rows);
    record_sheet(atlas, sheet, first);
    return first + sprite.tile;
}

int atlas_stamp(Atlas *atlas, const KitTiles *kit, Stamp stamp)
{
    if (!stamp.cell.tileset) {
        return NO_TILE;
    }
    // It is made for every square, so it is not formatted: a letter stands for each four bits.
    char key[2 * sizeof(uint64_t)];
    uint64_t bits = (uint64_t)stamp.tint << 32 | gid_of_cell(kit->tilesets, stamp.cell);
    for (size_t i = 0; i < sizeof key; i++, bits >>= 4) {
        key[i] = (char)('A' + (bits & 0xf));
    }
    const int *known = table_get(&atlas->first_tiles, (Slice){key, sizeof key});
    if (known) {
        return *known;
    }
    int number = number_tiles(atlas, (Slice){key, sizeof key}, 1);
    Arena *scratch = atlas->records->arena;
    const TmxTile *tile = tmx_tile(stamp.cell.tileset, stamp.cell.id);
    Image image;
    if (stamp_image(scratch, &atlas->kit_images, stamp, &image)) {
        Sheet sheet = {.subject =
                           tile && *tile->class_name ? tile->class_name : stamp.cell.tileset->name,
                       .tile_width = image.width,
                       .tile_height = image.height,
                       .columns = 1,
                       .rows = 1};
        add_sheet_record(atlas, &sheet, number, image_to_png(scratch, &image));
    }
    return number;
}
