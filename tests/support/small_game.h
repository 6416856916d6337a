// A game with the real archetypes and styles, and no maps but those that a test writes.
#pragma once

// Makes the folder "game", or empties its maps.
void make_small_game(void);
// A floored 7x5 map within a wall, entered at 1,1, with these objects on it.
const char *town_map(const char *objects);
const char *random_exit(const char *archetype, int x, int y, const char *parameters);
