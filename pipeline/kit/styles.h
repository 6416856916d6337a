// A kit's styles: its .style lists, and those that its entities make without one.
#pragma once

#include "kit/kit.h"

// These are members of a Reader. A candidate's form is an Entity.
bool stock_kit_styles(Assets *assets);
void *kit_typed_entry(Assets *assets, Source source, Slice kind, Fields fields, void *holder);
Fitted fit_kit_entity(Assets *assets, StyleKind kind, Candidate *candidate, bool strict);
