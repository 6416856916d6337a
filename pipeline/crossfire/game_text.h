// The `key value` lines that Crossfire's maps and archetypes are made of.
#pragma once

#include "core/log.h"

typedef struct {
    Slice rest;
    Source source; // of the line last read
    bool failed;
} GameText;

typedef struct {
    Slice key;
    Slice value; // of `msg` and its like, the whole lines up to the closing word
    Slice whole; // all of it as it stands in the file, with the line end
} GameLine;

GameText game_text_open(const char *file, Slice content);
// Passes over blank lines and comments. False at the end, or with `failed` set after an error.
bool game_text_next(Log *log, GameText *text, GameLine *line);
