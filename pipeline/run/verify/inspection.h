// Verifying a pack. Its members are read once, in whatever order they come, and each leaves a
// small record. The checks that span members then run on the records.
#pragma once

#include "input/assets.h"
#include "run/command.h"
#include "run/map_record.h"
#include "run/verify/index_line.h"

typedef struct {
    const char *path; // within the pack
    Hash hash;
    bool listed; // in SHA256SUMS
    bool is_level, is_patched;
    bool is_tiled;
    bool is_copy;         // a level's map in another format than the first
    const char *map_path; // of a Crossfire or Tiled map; NULL for any other member
    const MapRecord *map; // likewise
} Member;

typedef struct {
    const char *path;
    Hash hash;
} Sum;

typedef struct {
    Command *command;
    Log *log;
    Arena *scratch; // whoever uses it resets it
    const char *pack;
    // If set, is given each member under maps/ as it is read, with an arena to work in.
    bool (*take_map)(void *taker, Arena *arena, File map);
    void *map_taker;
    Assets assets;
    bool has_same_game; // as the pack was baked with, or there is none in either case
    LIST(Member *) members;
    Table members_by_path;
    LIST(Sum) sums;
    LIST(IndexedLevel) levels;
    Table levels_by_path;       // filled by check_chains()
    size_t lines_without_chain; // which are left out of those
    json_t **summary;           // pack.json
    Strings map_formats; // those whose maps can be read back, once the members have been read
    Slice manifest;
    bool has_edits; // among its source
    Files source;   // whole only for a rebuild
    Hash digest;
    size_t levels_proven, levels_in_doubt, links_checked;
    Strings unchecked; // what could not be checked, and why
} Inspection;

// Reads, hashes and proves the members.
dp_status read_members(Inspection *inspection);

dp_status check_pack_is_whole(Inspection *inspection);
void check_summary(Inspection *inspection);
void check_hashes(Inspection *inspection);
void check_game_files(Inspection *inspection);
void check_levels(Inspection *inspection);
void check_copies(Inspection *inspection);
void check_index_line(Inspection *inspection, const IndexedLevel *level, const Member *member);
void check_chains(Inspection *inspection);
void check_campaign(Inspection *inspection);
void check_quests(Inspection *inspection);
void check_links(Inspection *inspection);
dp_status check_rebuild(Inspection *inspection);
// Adds the files that only a rebuild vouches for to what is unchecked.
void note_other_formats(Inspection *inspection);

// Checks `pack` in every way but by a rebuild. `inspection` starts zeroed, but for `take_map`.
dp_status inspect_pack(Command *command, const char *pack, Inspection *inspection);

Member *find_member(const Inspection *inspection, const char *path);
// The member that is the map at this map path, in this format or in the first that has maps.
Member *find_map_in(const Inspection *inspection, const char *format, const char *map_path);
Member *find_map(const Inspection *inspection, const char *map_path);
// What is wrong with a level's map by itself, or NULL.
const char *fault_of_level(const IndexedLevel *level, const MapRecord *map);
// The line of the index for the level at this map path, or NULL.
const IndexedLevel *find_indexed(const Inspection *inspection, const char *map_path);
// Reports a fault of the member at `path`.
void fault_in(Inspection *inspection, const char *path, const char *format, ...) PRINTF_LIKE(3, 4);
void fault_at_exit(Inspection *inspection, const Member *from, Link link, const char *objection);
void fault_in_figure(Inspection *inspection, const IndexedLevel *level, Figure figure,
                     int64_t right);
// Counts a level as in doubt, and lists it among what is unchecked.
void note_doubt(Inspection *inspection, const char *map_path, const char *doubt);
bool was_baked_with_game(const Inspection *inspection);
bool has_crossfire_maps(const Inspection *inspection);
