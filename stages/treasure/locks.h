// Locks, their keys, and the doors of vaults.
#pragma once

#include "stages/level.h"

typedef struct {
    const char *code; // players carry spare keys far, so no two locks anywhere share one
    const char *key_name;
} Lock;

typedef struct {
    Level *level;
    Random random;
    int locks_made;
} Locksmith;

Lock make_lock(Locksmith *smith);
// Hides a key outside every vault: in a monster if one can carry it, else on the floor.
void hide_key_outside(Locksmith *smith, Lock lock);
// Fills the vault's doorway with hidden or locked doors, and hides a key on each side of a lock.
void guard_vault(Locksmith *smith, const Hoard *hoard);
