// The prover. It sees only a finished scene, and shares no code with the stages that build one.
// docs/proof.md says what it claims, and how it argues.
//
// It surveys the scene onto a board of squares (survey.c), where the game's rules have their say;
// divides the board into places with steps between them (places.c); and plays those (play.c).
//
// There are three results. A level is proven if its claims hold without counting on any entity that
// may stop or move a player. It is refused if it breaks them even with such entities taken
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
    LIST(Token) keys;    // that open no ordinary lock here
    LIST(Token) exits;   // but the entry's, as far as they lead somewhere yet; the code is the map
    Points prizes;       // the exits and chests that lie behind every seal
    bool is_one_way;     // a player may be unable to get back to the entry
    Points losable_keys; // of `keys`, those that some order of play may put out of reach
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

typedef enum { DEED_TAKE, DEED_PULL, DEED_OPEN, DEED_CROSS } DeedKind;

// What a player does beside walking: takes a key or an item, pulls a lever, opens a locked or
// hidden door, or goes one way, by a square or an exit.
typedef struct {
    DeedKind kind;
    const Entity *entity;
    Point at;
    size_t steps; // how many the player has taken on getting there
} Deed;

typedef struct {
    Points steps;
    LIST(Deed) deeds;
} Solution;

// "take the red key at 3,4"
const char *deed_text(Arena *arena, Deed deed);

// The squares stepped on from one arrival square of a proven level to `goal`, with the detours
// for the keys and levers that are needed. If a one-way exit leads to `goal` and no walk does, they
// end on that exit; one on the way there is followed by its landing.
Solution proof_solution(Arena *arena, const Proof *proof, Point start, Point goal);
// Its steps alone.
Points proof_route(Arena *arena, const Proof *proof, Point start, Point goal);
// The same, by way of every key, lever and chest that stays in reach.
Points proof_tour(Arena *arena, const Proof *proof, Point start, Point goal);
