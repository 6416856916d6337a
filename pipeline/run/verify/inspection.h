// Verifying a pack. Its members are read once, in whatever order they come, and each leaves a
// small record. The checks that span members then run on the records.
#pragma once

#include "input/assets.h"
#include "run/command.h"
#include "stages/prove/prove.h"

typedef struct {
    Point at;
    const char *target; // a whole map path
    Point to;
    bool is_one_way, leads_on;
} Link;

typedef LIST(Link) Links;

typedef struct {
    const char *fault; // why it cannot be read or finished, or NULL
    bool lacks_facts;  // the fault may only be that the game is not at hand
    bool generated;    // its header says so, and it went to the prover
    int width, height;
    Point entry;
    Links links;
    QuestFacts quest;
    const bool *can_arrive; // by square, on a hand-made map
} MapRecord;

typedef struct {
    const char *path; // within the pack
    Hash hash;
    bool listed; // in SHA256SUMS
    bool is_level, is_patched;
    const MapRecord *map; // of a member under maps/
} Member;

// A line of levels.jsonl.
typedef struct {
    const char *path;
    int width, height, seals;
    Links links;
} IndexedLevel;

typedef struct {
    const char *path;
    Hash hash;
} Sum;

typedef struct {
    Command *command;
    Report *report;
    const char *pack;
    // If set, is given each member under maps/ as it is read, with an arena to work in.
    bool (*take_map)(void *taker, Arena *arena, File map);
    void *map_taker;
    Assets assets;
    LIST(Member *) members;
    Table members_by_path;
    LIST(Sum) sums;
    LIST(IndexedLevel) levels;
    json_t **summary; // pack.json
    Files source;     // kept only for a rebuild
    Hash digest;
    size_t levels_proven, links_checked;
    Strings unchecked; // what could not be checked, and why
} Inspection;

// Reads, hashes and proves the members.
dp_status read_members(Inspection *inspection);
// Parses a map, and proves it if it is a generated one. The record is in the report's arena.
MapRecord record_map(Report *report, const Catalog *catalog, const char *map_path, Slice text);

void check_hashes(Inspection *inspection);
void check_game_files(Inspection *inspection);
void check_levels(Inspection *inspection);
void check_quests(Inspection *inspection);
void check_links(Inspection *inspection);
dp_status check_rebuild(Inspection *inspection);

// Checks `pack` in every way but by a rebuild. `inspection` starts zeroed, but for `take_map`.
dp_status inspect_pack(Command *command, const char *pack, Inspection *inspection);

Member *find_member(const Inspection *inspection, const char *path);
// The member that is the map at this map path.
Member *find_map(const Inspection *inspection, const char *map_path);
// Reports a fault of the member at `path`.
void fault_in(Inspection *inspection, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);
bool was_baked_with_game(const Inspection *inspection);
bool has_crossfire_maps(const Inspection *inspection);
