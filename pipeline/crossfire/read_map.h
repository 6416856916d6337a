// Reads Crossfire's maps as scenes: shipped levels, hand-edited ones, and rooms.
#pragma once

#include "crossfire/map_file.h"
#include "input/assets.h"

// Starts the line of a map's header message that gives a room: LEFT TOP RIGHT BOTTOM NAME.
#define ROOM_MARK "Room: "
#define SHORT_ROOM_MARK "@ "
// Of a designed level, a line gives the x and y of the square that it ends on.
#define GOAL_MARK "Goal: "

// The map's objects must outlive the result.
HandMap *hand_map_of(Arena *arena, const MapFile *map);

// A level from a pack, in the log's arena. NULL after an error, which an archetype that is not at
// hand is, unless `may_guess`.
const HandMap *read_shipped_map(Log *log, const Assets *assets, File file, bool may_guess);
const HandMap *read_room(Assets *assets, const char *file, Slice text, Message *objection);
const HandMap *read_edited_level(Assets *assets, const char *file, Slice text);

// A line of a map's message. Other maps' floors may have an elevation that means nothing here.
#define HEIGHTS_MARK "Heights: the floors' elevation, in cm\n"
