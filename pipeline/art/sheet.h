// An image of one or more tiles. What it shows follows from its kind and subject alone, so any
// number of levels can refer to it without knowing of each other.
#pragma once

#include "art/game_images.h"
#include "art/surfaces.h"
#include "core/log.h"

typedef enum {
    SHEET_ICONS,
    SHEET_ICON,        // one of those by itself, whose number is the subject
    SHEET_FLOOR,       // the subject is a kind of floor
    SHEET_WALL,        // the subject is a wall's family
    SHEET_SECRET,      // the same walls, marked as hidden doors
    SHEET_SECRET_LOCK, // and as hidden locked ones
    SHEET_TERRAIN,     // the subject is a kind of terrain, in a wall's shapes
    SHEET_BRIDGE,      // the subject is a bridge's family
    SHEET_GAME,        // the subject is a look, and the one tile is the game's image of it
} SheetKind;

typedef struct {
    SheetKind kind;
    const char *subject;
    const char *name; // "wall-stwall": its own, and fit for a file on any system
    int tile_width, tile_height;
    int columns, rows;
} Sheet;

typedef LIST(const Sheet *) Sheets;

// The name that the sheet of this kind and subject has.
const char *sheet_name(Arena *arena, const GameImages *game, SheetKind kind, Slice subject);
// `game` is needed for SHEET_GAME only, and must have the look.
Sheet *sheet_new(Arena *arena, const GameImages *game, SheetKind kind, Slice subject);
Rectangle sheet_tile(const Sheet *sheet, int tile);
// Draws or decodes it in the log's arena. False if the game's image is damaged.
bool sheet_image(Log *log, const GameImages *game, const Sheet *sheet, Image *image);
