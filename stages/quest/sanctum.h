// Where things are in the sanctum, for the quest stage's own use.
#pragma once

#include "stages/quest/quest.h"

typedef struct {
    int entrance; // the first seal, or a plain door; each next seal is one `inward` further
    int inward;
    int boss, lair_door; // NO_SQUARE without a boss
    int threshold;       // of the chamber; it is the hoard's doorway, if that is to have one
    int prize, hoard, way_out, chamber_key;
} Sanctum;

Sanctum survey_sanctum(const Level *level);
void furnish_sanctum(Level *level);
