// Which of our own icons shows a thing.
#pragma once

#include "stages/art/icons.h"
#include "stages/art/scenery.h"

// The thing must be one of the scenery's own.
Icon icon_for(const Scenery *scenery, const Thing *thing);
