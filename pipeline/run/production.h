// Sends a plan's levels through the stages on a pool of threads, and hands them on in plan order.
#pragma once

#include "run/command.h"
#include "stages/build.h"
#include "stages/emit/format.h"
#include "stages/pack/parcel.h"

// A level with its side dungeon, if it has one.
typedef struct {
    LevelPlan plan;
    Built built[2];
    size_t count;
    Parcel parcel;
    Slice index_lines;
    Slice script;
    Sheets sheets;
} Product;

typedef struct {
    const Plan *plan;
    const Packing *packing;
    unsigned formats;
    const GameImages *images; // for the formats to draw with, or NULL for our own art
    PlanCursor first;
    size_t count;  // of levels from there; a chain's level is linked only to those made with it
    size_t window; // 0 for one that suits the threads and the levels' size
    void *context;
    bool (*take)(void *context, const Product *product);
} Order;

// An order for the whole plan, in its own formats, that lacks only `take`.
Order whole_order(const Plan *plan, const Packing *packing);
bool produce(Command *command, const Order *order);
