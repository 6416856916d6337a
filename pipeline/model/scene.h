// A finished level as a player finds it, whether it was just built or read back from a file.
#pragma once

#include "core/log.h"
#include "model/hand_made_room.h"
#include "model/rules.h"

typedef LIST(Box) Boxes;

enum { HIGHEST_FLOOR = 4000000 }; // in centimetres, above or below 0

typedef struct {
    const Rules *rules;
    int width, height;
    Point entry;
    const PlacedList *lists; // from the bottom of a square to its top
    size_t list_count;
    Boxes hand_made;     // its hand-made rooms, where the proof's rules are looser
    const Point *way_on; // the exit that finishes the level; if NULL, any but the entry's does
    const Point *goal;   // where the level ends, with or without an exit; NULL if that is not known
    bool has_back_door;  // a player may come by any exit before ever coming by the entry

    // Of each square's floor in centimetres, row after row; NULL on a flat level. They bar no step.
    const int *heights;

    const KitTiles *kit; // or NULL
    Seed tile_seed;      // chooses among the variants of its tiles
    PlacedArts art;
} Scene;

// What the files for other engines say of a room.
typedef struct {
    Box floor;
    const char *name;                    // in its flow, or else its number, from 1
    const char *purpose, *template_name; // or ""
    Fields properties;                   // that a team gave it
    int drawn_id;                        // of its rectangle in an edited level, or 0
} RoomFacts;

typedef LIST(RoomFacts) RoomFactsList;

// A map that somebody drew: a room, or a whole level.
typedef struct {
    const char *file;
    Scene scene; // its one list is `entities`
    PlacedList entities;
    const int *lines;  // of each of them
    Fields properties; // the game's own. Of a room, those that its level must carry
    // What a room's file says beside its entities, or NULL where the game's maps say nothing.
    const HandMadeRoom *room;
    RoomFactsList rooms; // of a level, where its file lists them
} HandMap;

// A copy that owes nothing to the level's memory. It can be drawn, but not proven or written.
Scene scene_copy(Arena *arena, const Scene *scene);

static inline bool scene_contains(const Scene *scene, Point point)
{
    return (unsigned)point.x < (unsigned)scene->width &&
           (unsigned)point.y < (unsigned)scene->height;
}

static inline bool scene_is_hand_made_at(const Scene *scene, Point point)
{
    for (size_t i = 0; i < scene->hand_made.count; i++) {
        if (box_contains(scene->hand_made.items[i], point)) {
            return true;
        }
    }
    return false;
}

static inline Source hand_map_source(const HandMap *map, size_t index)
{
    return (Source){map->file, map->lines[index]};
}
