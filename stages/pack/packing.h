// How a pack is to be stored.
#pragma once

typedef enum {
    CONTAINER_NONE, // the files are only looked at
    CONTAINER_TAR,
    CONTAINER_TAR_GZ,
    CONTAINER_TAR_ZST,
    CONTAINER_ZIP,
    CONTAINER_FOLDER,
} ContainerKind;

typedef struct {
    ContainerKind kind;
    int compression;          // zlib's level, 0 to 9
    const char *root;         // "NAME-VERSION"
    struct DeflateMemo *memo; // or NULL
} Packing;
