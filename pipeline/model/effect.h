// What an object does to a walking player, beside blocking its square. It knows no game.
#pragma once

#include "core/geometry.h"

typedef enum {
    EFFECT_NONE,    // it may hurt, but it neither stops a player nor moves one
    EFFECT_HAZARD,  // the prover cannot tell whether a player gets past
    EFFECT_CARRIER, // it always takes the player to its landing
    EFFECT_BARRIER, // it looks as if it would give way, and never does
    EFFECT_OPEN_GATE,
    EFFECT_SHUT_GATE, // a lever on its wire opens it, and it stays open
    EFFECT_LEVER,     // it works its wire when the player chooses
} EffectKind;

typedef struct {
    EffectKind kind;
    const char *reason; // reads on from the object's name, as in "moves the player"
    const char *wire;   // the name of what joins it to levers and gates, or NULL
    bool trips_wire;    // whether or not the player chooses, as a pressure plate does
    bool is_gate;       // of any kind, also one that is a hazard
    bool has_landing;
    Box landing; // it puts the player on some open square of these
} Effect;

typedef enum { USE_CERTAIN, USE_DOUBTFUL, USE_IMPOSSIBLE } UseKind;

typedef struct {
    UseKind kind;
    const char *reason;
} Use;
