#include "run/report/atlas.h"

#include "run/report/page.h"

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
    add_record(atlas->records, "sheet",
               json_pack("{so si si si si si}", "subject", json_of_text(scratch, sheet->subject),
                         "first", first_tile, "columns", sheet->columns, "rows", sheet->rows,
                         "width", sheet->tile_width, "height", sheet->tile_height),
               png);
}

int atlas_tile(Atlas *atlas, Sprite sprite)
{
    const Sheet *sheet = sprite.sheet;
    if (!sheet) {
        return NO_TILE;
    }
    int *first = table_get(&atlas->first_tiles, slice_of(sheet->name));
    if (!first) {
        Arena *arena = atlas->log->arena;
        first = NEW(arena, int);
        *first = atlas->tiles + 1;
        atlas->tiles += sheet->columns * sheet->rows;
        table_put(arena, &atlas->first_tiles, text_copy(arena, slice_of(sheet->name)), first);
        record_sheet(atlas, sheet, *first);
    }
    return *first + sprite.tile;
}
