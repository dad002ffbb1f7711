/* Fewer tiles for a picture that has too many, at some loss.
 *
 * Two tiles of grass that differ in one pixel become one, which has there the slot that is least wrong over all the
 * places that show either. The pair that adds the least error is merged first, again and again, until the tiles fit
 * (agglomerative clustering). */
#pragma once

#include "assets/art/background/background.h"
#include "assets/color/oklab.h"

enum { MERGE_MOST_TILES = 4096 };

/* Leaves at most `room` tiles beside those of the table. False if it starts with more than MERGE_MOST_TILES, or if
 * there is no room at all. The palettes are finished ones. */
bool merge_tiles(Tiling *tiling, const Palettes *palettes, const LabPalette *master, const PatternTable *table,
                 uint32_t room, Arena scratch);
