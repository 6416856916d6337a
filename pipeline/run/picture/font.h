// A small bitmap font for captions. It has ASCII, and draws a question mark for any other byte.
#pragma once

#include "art/image.h"
#include "core/geometry.h"

// In the font's own dots. Tails, as of g and y, hang two dots lower.
enum { LETTER_HEIGHT = 7, LETTER_ADVANCE = 6 };

// `scale` is the pixels to a dot.
int text_width(const char *text, int scale);
void draw_text(Image *image, Point top_left, const char *text, int scale, Color color);
