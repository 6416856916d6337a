// Reads a typed `.style` list.
#pragma once

#include "input/assets.h"

// 6 orc
// 1 orc name="orc chief" hp=40
// + longsword                      carried by the entry above
bool style_list_parse(Assets *assets, const char *file, Slice text, Candidates *candidates);

// Reads one line of a list. `holder` is the entry that a `+` line goes to, and starts as NULL.
void style_list_line(Assets *assets, Source source, Slice line, void **holder,
                     Candidates *candidates);
// Takes the weight off a line that is not empty. An entry without one has 1.
int style_list_weight(Log *log, Source source, Slice *line);
// Takes one `key=value` off `rest`. False at the line's end or comment, and after an error.
bool style_list_field(Log *log, Source source, Slice *rest, Field *field);
