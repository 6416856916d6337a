// Makes the objects that the stages ask for, in the form that the server plays right.
#pragma once

#include "crossfire/object.h"
#include "model/recipe.h"

const Entity *crossfire_make(Arena *arena, const Recipe *recipe);
void point_exit(Arena *arena, Object *exit, Target target);
// The exit, changed so that the server generates a map from these parameters when it is taken.
const Entity *random_map_exit(Arena *arena, const Entity *exit, const char *parameters);
