// The table that `inherit` fills a chain's unset keys from. styles/inheritance/default.style
// shows its form.
#pragma once

#include "manifest/manifest.h"

typedef enum { MATCH_EXIT, MATCH_SQUARES, MATCH_DIFFICULTY } MatchKind;

typedef struct {
    MatchKind kind;
    Strings patterns;  // for the exit's kind
    int64_t low, high; // for a number
    Section section;
} InheritanceRule;

typedef LIST(InheritanceRule) Inheritance;

// What is known of a chain's entrance.
typedef struct {
    const char *kind;
    int squares, difficulty;
} Entrance;

// NULL after errors.
const Inheritance *inheritance_parse(Log *log, const char *file, Slice content);
bool rule_matches(const InheritanceRule *rule, const Entrance *entrance);
