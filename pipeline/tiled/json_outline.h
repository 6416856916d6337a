// What Jansson does not tell: the line of each object, and the spelling of each number.
#pragma once

#include "core/log.h"

// An object, an array, a number or a null.
typedef struct {
    int line;
    // A number's text. For an array of nothing but whole numbers, what is between its brackets.
    Slice text;
} JsonMark;

typedef struct {
    LIST(JsonMark) marks; // in the order of the text, which is that of a walk of Jansson's values
    // For Jansson: the same lines, without the numbers. An array of whole numbers is left empty,
    // since as values a map's squares would take most of the time and memory. Any other number is
    // a null, since Jansson clears errno to read one, and so hides an allocation that failed.
    Slice text;
} JsonOutline;

// False after an error, if the text passes a limit. Whether it is JSON is for Jansson to say.
bool json_outline(Log *log, Arena *arena, const char *file, Slice text, JsonOutline *outline);
