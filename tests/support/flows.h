// Flows for tests, and ways to look into the levels that they give.
#pragma once

#include "tests/support/levels.h"

#define ENDS "room start purpose=entrance\nroom end purpose=exit\n"

// Seven rooms and one loop, with one of every kind of link.
extern const char CASTLE[];

// Writes styles/flows/main.flow, and returns a manifest that lays it out and has these keys too.
const char *with_flow(const char *flow, const char *keys);
// The manifest with a copy of the starter kit.
const char *with_kit(const char *manifest);

// NULL if the level has none.
const Room *room_named(const Level *level, const char *name);
PlacedList with_role(const Level *level, Role role);
int count_within(PlacedList placed, const Room *room);
