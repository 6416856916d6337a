// What the server's map loader has no room for.
#pragma once

#include "crossfire/object.h"

// A longer header message overruns a buffer of 4,096 bytes and kills the server.
enum { MAX_HEADER_MESSAGE = 4000 };

// Why loading this object, or a map with this header, would overrun the server. NULL if it would
// not. `holders` counts the objects that it will be put inside.
const char *server_overrun(const Object *object, int holders);
