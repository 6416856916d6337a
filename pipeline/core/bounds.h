// The documented limits. Input past one of them is refused at once, by name.
#pragma once

enum {
    MIN_SIDE = 10,
    MAX_SIDE = 1000,
    MAX_CHAIN_LEVELS = 10000,
    MAX_PACK_LEVELS = 1000000,
    MAX_BRANCHES = 2000, // each use of `branch_from` or `rejoin` counts
    MAX_LEVEL_BRANCHES = 8,
    MAX_NESTING = 64,
    DEEPEST_FOLDER = 40,
    MAX_MANIFEST_BYTES = 16 << 20,
    MAX_FILE_BYTES = 256 << 20,
    MAX_NAME_LENGTH = 100,
    // The server keeps its data directory and a map's path in one buffer of 255 bytes.
    MAX_MAP_PATH_LENGTH = 200,
    // Of those files of a kit that are read:
    MAX_KIT_FILES = 10000,
    MAX_KIT_BYTES = 256 << 20,
    MAX_KIT_TILES = 1 << 20,
    MAX_ENTITY_PROPERTIES = 1000,
};

enum { NEWEST_GENERATOR = 2, PACK_FORMAT = 1 };
