// The ornament stage: a second pass over a finished layout. The code finds situations, and the
// level's ornament style says what goes there. Without a style, none of these does anything.
//
// All that changes the walls is done first, so the ways, the vaults and the proof that follow see
// the final grid. What is placed at the end blocks nothing that was open.
#pragma once

#include "model/level.h"

// On the unfolded grid: classes the walls, builds and removes masonry, and notes the motifs.
void ornament_layout(Level *level);
// Once the hand-made room and the vaults are cut: settles each wall's class and height.
void measure_walls(Level *level);
// When all but the decor is in place: dresses the motifs.
void place_ornaments(Level *level);
