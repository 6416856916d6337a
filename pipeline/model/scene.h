// A finished level as the game sees it, whether just built or read back from a map file.
#pragma once

#include "crossfire/map_file.h"

// The field that marks a door disguised as a wall. The game ignores it.
#define HIDDEN_DOOR_FIELD "hidden_door"

// These mark a quest's seal, whose key is on another level, and an exit that nobody arrives on.
#define SEAL_FIELD "quest_seal"
#define ONE_WAY_FIELD "one_way"

// Starts the line of a map's header message that gives its room: LEFT TOP RIGHT BOTTOM NAME.
#define ROOM_MARK "Room: "

typedef struct {
    int width, height;
    Point entry;
    const PlacedList *lists;
    size_t list_count;
    const Box *room;     // a hand-made room, where the rules are looser; or NULL
    const Point *way_on; // the exit that finishes the level; if NULL, any but the entry's does
} Scene;

// The map must outlive the scene.
Scene scene_of_map(Arena *arena, const MapFile *map);
