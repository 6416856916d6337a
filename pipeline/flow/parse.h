// Reads a .flow file. docs/flows.md has the format.
#pragma once

#include "flow/flow.h"

// NULL after an error. The flows and the templates that it names are left to be loaded.
Flow *flow_parse(Log *log, const char *name, const char *file, Slice content);
