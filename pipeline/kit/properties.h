// The custom properties that the baker reads. Their names and words may be in any letter case, and
// a number or a switch may have been typed as a string.
#pragma once

#include "kit/kit.h"

// NULL if there is none, or it is empty.
const TmxProperty *property_named(TmxProperties properties, const char *name);

// Whether the baker works this one out anew for every map that it writes.
bool is_bakers_property(const char *name);

// These report a value that they cannot take.
bool property_switch(Log *log, const TmxProperty *property); // false for NULL
int property_number(Log *log, const TmxProperty *property, int low, int high);
// Its place among `words`, or -1.
int property_choice(Log *log, const TmxProperty *property, Strings words);
// Trimmed and in lower case. NULL for NULL.
const char *property_word(Arena *arena, const TmxProperty *property);

// Gives the entity these properties in place of any of the same name, and heeds those that the
// baker reads.
void give_properties(Log *log, Entity *entity, TmxProperties properties);
// Two parts of that: its size, and its lock, wire, direction and message.
void read_footprint(Log *log, Entity *entity, TmxProperties properties);
void read_workings(Log *log, Entity *entity, TmxProperties properties);
