// The archive or folder that a pack is written into.
#pragma once

#include "stages/pack/parcel.h"

typedef struct Container Container;

// By the ending of the destination's name.
bool container_kind_for(Log *log, const char *destination, ContainerKind *kind);

// NULL after an error. Nothing has the destination's name until container_close().
Container *container_open(Log *log, const Packing *packing, const char *destination);
bool container_add_parcel(Container *container, const Parcel *parcel);
// Adds a file too large to hold in memory, from its start. No parcel may follow.
bool container_add_spool(Container *container, const char *path, FILE *spool, size_t size);
bool container_close(Container *container);
