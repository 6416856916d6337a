// Checks a flow before any level is drawn from it.
#pragma once

#include "flow/flow.h"

// Whether every level that the flow can give is sound, and so for each flow that it nests. Reports
// the first that is not. All its parts must be loaded.
bool flow_check(Log *log, Flow *flow);
