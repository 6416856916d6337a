// Locks, their keys, and the doors of vaults.
#pragma once

#include "model/level.h"

typedef struct {
    Level *level;
    Random random;
    int locks_made;
} Locksmith;

Lock make_lock(Locksmith *smith);
// `noun` is what its key is, such as "red key".
Lock make_named_lock(Locksmith *smith, const char *noun);
const Entity *make_key(const Level *level, Lock lock);
Recipe locked_door(const Level *level, Lock lock, bool in_horizontal_wall);
// The same monster, with a key to drop.
Recipe key_carrier(const Level *level, const Entity *monster, const Entity *key);
// Hides a key outside every vault: in a monster if one can carry it, else on the floor.
void hide_key_outside(Locksmith *smith, Lock lock);
// Fills the vault's doorway with hidden or locked doors, and hides a key on each side of a lock.
void guard_vault(Locksmith *smith, const Hoard *hoard);
