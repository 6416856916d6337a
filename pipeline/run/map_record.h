// What verify keeps of one map, without looking at any other.
#pragma once

#include "stages/link/exit_rules.h"
#include "stages/prove/figures.h"

typedef struct {
    const char *fault; // why it cannot be read or finished, or NULL
    const char *doubt; // why the prover could not tell, or NULL
    bool lacks_facts;  // the fault may only be that the game is not at hand
    bool generated;    // its header says so, and it went to the prover
    // Of a Tiled map:
    bool is_of_kit;
    bool lacks_quest;               // its doubt came before its seals and keys were known
    const char *fault_without_room; // what is wrong unless the level has a hand-made room, or NULL

    int width, height, moves;
    Point entry;
    const char *layout,
        *room_name;  // as a level's header gives them, or ""; a Tiled map has no room_name
    const Box *room; // or NULL
    Links links;
    Seed walls, things; // hashes of what every format must agree on
    QuestFacts quest;
    const Figures *figures; // of a proven level
    Point route_end;        // the exit that its route was measured to, or -1,-1
    // A bit for each square, or NULL: on a hand-made map where a player can arrive, and on a level
    // with no exit for its goal to be on, where there is no wall.
    const uint8_t *open_squares;
} MapRecord;

// Gives the record its `walls` and `things`.
void record_contents(Arena *arena, const Scene *scene, MapRecord *record);
size_t open_squares_bytes(const MapRecord *map);
// False outside the map, and where its record says that the square is not open.
bool map_may_be_open_at(const MapRecord *map, Point square);
