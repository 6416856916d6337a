// Sorts a chain's levels into spans, by the [level] sections that apply to them.
#pragma once

#include "stages/plan/plan.h"

// `sections` hold only sound settings, and `view` is the chain's own. Reports the sections that
// name levels which the chain does not have.
void divide_into_spans(Log *log, const ChainSection *sections, const View *view, Chain *chain);
// Lays the section's settings over the view's.
void view_overlay(View *view, const Section *section);
