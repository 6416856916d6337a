// Prints a result whose list may be too long to hold: one JSON document, or text, an item at a
// time.
#pragma once

#include "run/command.h"

typedef struct {
    Command *command;
    Arena *scratch; // reset after each item
    const char *key;
    bool as_json;
    size_t items;
} Listing;

// In JSON the items are an array under `key`. Nothing is printed before the first of them.
Listing listing_start(Command *command, const char *key);
// Releases `item`.
bool listing_add_json(Listing *listing, json_t *item);
bool listing_add_text(Listing *listing, const Buffer *text);
// Ends the JSON document even after a failure, and then marks it and returns false.
bool listing_close(Listing *listing, bool is_whole);

// Appends words, starting a new line with `indent` blanks wherever one would grow too long.
void add_wrapped(Buffer *text, const char *unbreakable, int indent);
