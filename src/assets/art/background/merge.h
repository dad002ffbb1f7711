/* Fewer tiles for a picture that has too many: the two whose union looks least different become one, repeatedly. */
#pragma once

#include "assets/art/background/background.h"
#include "assets/color/oklab.h"

enum { MERGE_MOST_TILES = 4096 };

/* Leaves at most `room` tiles beside those of the table. False if it starts with more than MERGE_MOST_TILES, or if
 * there is no room at all. The palettes are finished ones. */
bool merge_tiles(Tiling *tiling, const Palettes *palettes, const LabPalette *master, const PatternTable *table,
                 uint32_t room, Arena scratch);
