// Chains that start on a level of another chain, or end on one.
#pragma once

#include "stages/plan/choices.h"

// Lets `branch_from` and `rejoin` take the place of the hand-made maps that a wider section names.
void prefer_branches(Log *log, View *view);
// Once the plan has all its chains: finds those that each one is joined to, and proves the whole.
void join_branches(Log *log, Plan *plan);

// Gives the level all its ports but that of a side dungeon.
void choose_ports(const Choices *choices, const Chain *chain, LevelPlan *level);
// What a level's number counts as for its difficulty. A branch goes on from the level that it
// leaves.
int depth_of(const Chain *chain, int number);
