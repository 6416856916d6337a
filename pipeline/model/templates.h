// The weighted 3x3 templates that a patchwork is tiled with.
#pragma once

#include "core/arena.h"

enum { TEMPLATE_SIDE = 3 };

typedef struct {
    bool is_wall[TEMPLATE_SIDE][TEMPLATE_SIDE]; // by row, then column
    bool fixed;
    int weight;
    int weight_through; // of this template and all before it
} Template;

typedef LIST(Template) Templates;
