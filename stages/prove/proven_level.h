// A level that has been through the stages up to and including its proof.
#pragma once

#include "model/level.h"
#include "stages/prove/figures.h"

typedef struct {
    Level level;
    Proof proof;
    Figures figures;
    int retries[OUTCOMES]; // the attempts given up, by reason
} Built;
