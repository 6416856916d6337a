// Splits a line of a flow into its names, arrows and fields, however it was spaced.
#pragma once

#include "core/log.h"

typedef enum {
    WORD_NAME,
    WORD_BOTH_WAYS, // --
    WORD_FORWARD,   // ->
    WORD_BACKWARD,  // <-
    WORD_FIELD,
} WordKind;

typedef struct {
    WordKind kind;
    const char *text; // a name, or a field's name in lower case
    Strings values;   // of a field: one or more, which commas parted
} Word;

typedef LIST(Word) Words;

bool split_flow_line(Log *log, Source source, Slice line, Words *words);

// Reports a text that cannot be the name of a room, a key or the like.
bool check_flow_name(Log *log, Source source, const char *name);
