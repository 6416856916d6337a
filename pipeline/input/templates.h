// A patch style: the weighted 3x3 templates that a patchwork is tiled with.
//
//     3 xx. ... .xx          a weight, then three rows: x is wall, and . or _ is floor
//     1 xxx ... xxx fixed    never turned or mirrored
#pragma once

#include "core/log.h"
#include "model/templates.h"

// Never empty. NULL after an error.
const Templates *templates_parse(Log *log, const char *file, Slice text);
// As it is typed, without its weight.
const char *template_text(Arena *arena, const Template *template);
