// Reads the members of a pack in any container, one after another.
//
// A pack is untrusted: a member that is not a plain file under the pack's one folder is an
// error, and no link is followed.
#pragma once

#include "core/files.h"
#include "core/json.h"
#include "core/sha256.h"

typedef struct PackReader PackReader;

// `path` is an archive, a folder, or "-" for standard input. NULL if it cannot be read at all.
PackReader *pack_reader_open(Log *log, const char *path);
// Moves to the next member and gives its path within the pack, which lasts until the next call.
// False at the end, and after an error, which the report then has.
bool pack_reader_next(PackReader *reader, const char **path);

// Either the whole member, of at most MAX_FILE_BYTES...
bool pack_reader_content(PackReader *reader, Arena *arena, Slice *content);
// ...or one line after another, or nothing of it, and then its hash.
bool pack_reader_line(PackReader *reader, Slice *line);
bool pack_reader_skim(PackReader *reader);
Hash pack_reader_hash(PackReader *reader);

bool summary_has_crossfire_maps(const json_t *summary /* pack.json */);
bool is_tiled_format(const char *name);
// The map path of the member that is a Crossfire or a Tiled map, or NULL for any other.
const char *map_path_of_member(Arena *arena, const char *member);
// Whether a path names a pack and not a manifest.
bool looks_like_pack(const char *path);
bool starts_like_archive(Slice content);
