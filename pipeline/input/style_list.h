// Reads the two forms of a style: a typed `.style` list and a Crossfire style map.
#pragma once

#include "crossfire/catalog.h"

typedef struct {
    const Object *object;
    int weight;
    Source source;
} Candidate;

typedef LIST(Candidate) Candidates;

// 6 orc
// 1 orc name="orc chief" hp=40
// + longsword                      carried by the entry above
bool style_list_parse(Log *log, const Catalog *catalog, const char *file, Slice text,
                      Candidates *candidates);
// Each occupied square is one chance for the object on top of it.
bool style_map_parse(Log *log, const Catalog *catalog, const char *file, Slice text,
                     Candidates *candidates);

// Reads one line of a list. `holder` is the entry that a `+` line goes to, and starts as NULL.
void style_list_line(Log *log, const Catalog *catalog, Source source, Slice line, Object **holder,
                     Candidates *candidates);
// Takes the weight off a line that is not empty. An entry without one has 1.
int style_list_weight(Log *log, Source source, Slice *line);
// Takes one `key=value` off `rest`. False at the line's end or comment, and after an error.
bool style_list_field(Log *log, Source source, Slice *rest, Field *field);
