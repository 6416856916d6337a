// Builds the graph of one level out of flows. The checker does so for each choice that could
// matter, and a level for the choices that it draws.
#pragma once

#include "flow/flow.h"

// `is_absent` flags the rooms to leave out with their links, or is NULL.

Flow flow_copy(Arena *arena, const Flow *flow, const bool *is_absent);

// A copy with names of its own, which outlasts the memory that the graph was grafted in.
const Flow *flow_kept(Arena *arena, const Flow *graph);

// Puts `part` in the place of a link's `through`. Its own links are added at the end, and keep
// theirs. What else the link has stays with it, between the part's exit and the link's end.
void graft_part(Arena *arena, Flow *whole, size_t link, const Flow *part, const bool *is_absent);

// Whether anything is left of the link, between a room that is the part's exit and the link's end.
bool outlasts_its_part(const FlowLink *link);

// The rooms that grafting adds, for a part that gives `part_rooms`.
int rooms_grafted(const FlowLink *link, int part_rooms);

// Puts plain rooms on a link, ahead of whatever bars it.
void graft_via_rooms(Arena *arena, Flow *whole, size_t link, int count);

// Drops the links that parts have taken the place of, and lists the rest by room.
void finish_grafting(Arena *arena, Flow *whole);
