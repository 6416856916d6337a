// A server's maps in "game/maps", and two versions of the pack `pit` to install there.
#pragma once

#include "tests/support/test.h"

extern const char *const AT_INN;
// The system calls by which a command changes a folder, as strace names them.
extern const char *const CHANGING_CALLS[5];

// Version 1 patches the inn and the vault. Version 2 has one level fewer, and leaves the vault
// alone.
void set_up_server(void);
// Writes NAME-VERSION.tar.gz.
void bake_pack(const char *name, const char *version, const char *keys);
// Every name, mode and byte of the maps, and with `records` those of the installs' records too.
const char *maps_tree(bool records);
// Makes the maps a copy of the folder "kept".
void restore_maps(void);

// Has strace inject `fault` into call number `call` of one kind, and list those calls in "trace".
Result run_with_fault(const char *calls, const char *fault, int call, const char *command);
// Kills the command just before that call. False if it made fewer.
bool killed_at(const char *calls, int call, const char *command);
