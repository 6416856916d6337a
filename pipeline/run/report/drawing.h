// All that the report needs to draw one level and to say what is on each square.
#pragma once

#include "run/picture/chart.h"
#include "run/report/atlas.h"

// Deflated JSON in the level's arena, which web/data.js describes.
Slice level_drawing(Atlas *atlas, const SourcedLevel *level, const Chart *chart);
