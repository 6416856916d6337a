// Makes objects fit for the role of their style. input/reader.h says what each function does.
#pragma once

#include "input/assets.h"

Fitted fit_candidate(Assets *assets, StyleKind kind, Candidate *candidate, bool strict);
const Entity **join_wall_pieces(Assets *assets, const Candidate *candidate, const Entity *wall);
Fitted fit_exit_for_link(Arena *arena, const Entity *exit);
