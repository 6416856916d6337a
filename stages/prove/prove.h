// The prover. It sees only a finished scene, and shares no code with the stages that build one.
//
// Under the game's rules (eight directions, keys that are used up, exits that fire when stepped
// on) it proves, for a player who arrives on any exit or on the entry of a freshly reset map and
// spends keys in any order, that:
//   - every exit, chest and floor square can be reached, and every locked chest opened;
//   - no lock can be walked around, and none is of a kind that the game ignores;
//   - nothing overlaps a wall or the edge, and nothing stands where a player arrives.
// Plain doors, weak walls and monsters give way. Inside a hand-made room wired gates do too, shop
// mats carry the player, and sealed pockets with no exit or chest are the author's business.
//
// There are three results. A level is proven if all that holds without counting on any entity that
// may stop or move a player. It is refused if it breaks these rules even with such entities taken
// for floor, or if they certainly keep a player from finishing it. Otherwise it is in doubt.
#pragma once

#include "model/scene.h"

typedef struct Board Board;

// A key or a seal.
typedef struct {
    const char *code;
    Point at;
} Token;

// What the proof of a level leaves to the proof of its chain (chain.h).
typedef struct {
    LIST(Token) seals;
    LIST(Token) keys;  // that open no ordinary lock here
    LIST(Token) exits; // but the entry's, as far as they lead somewhere yet; the code is the map
    Points prizes;     // the exits and chests that lie behind every seal
} QuestFacts;

typedef struct {
    // Both are NULL if the level is proven. Else one says what is wrong, and on which square.
    const char *fault, *doubt;
    Point fault_square;
    const char *cause; // the same without the square
    // The entity on that square that acts on a player, if one is to blame, and what it does.
    const Entity *culprit;
    const char *culprit_reason;
    const Board *board;
    const Board *walkable; // like it, or without the hazards that a proven level has a way round
    QuestFacts quest;
} Proof;

Proof prove(Arena *arena, const Scene *scene);

// The line of the entity to blame for a fault or a doubt, or else of the topmost one on its square.
// `entities` are those that were proven, in the order of the map's own.
Source proof_source(const Proof *proof, PlacedList entities, const HandMap *map);

// The proof, changed so that its routes keep off hazards. A level's figures do not: they are in the
// index of every pack, and can decide which draw of a level is kept.
Proof proof_for_walking(Proof proof);

// The squares stepped on from one arrival square of a proven level to `goal`, with the detours
// for the keys that are needed. From behind a quest's seals they end on its one-way exit.
Points proof_route(Arena *arena, const Proof *proof, Point start, Point goal);
// The same, by way of every key and every chest.
Points proof_tour(Arena *arena, const Proof *proof, Point start, Point goal);
