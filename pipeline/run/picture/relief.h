// Shows a level's heights on its picture: low ground is darker and high ground lighter, and steps
// and ramps have bars that narrow toward their top. The report's painter.js does the same.
#pragma once

#include "art/image.h"
#include "run/picture/chart.h"

// `side` is the pixels to a square. It leaves a flat level as it is.
void draw_relief(Image *picture, const Chart *chart, int side);
