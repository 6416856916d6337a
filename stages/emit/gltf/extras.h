// Properties as the `extras` of a node or a material.
#pragma once

#include "tiled/document.h"

// Appends a member to a JSON object that has one already, unless there are no properties.
void add_extras(Buffer *text, TmxProperties extras);
