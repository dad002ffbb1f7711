/* Palettes for sprites. Sprites can lie on each other, so any twelve colours can be shown; the aim is few layers. */
#pragma once

#include "assets/art/palettes/cover.h"

/* Fills free entries so that the needs, weighted by their uses, each lie within as few palettes as can be found.
 * False if the colours outnumber the entries. */
bool sprite_palettes_choose(Palettes *palettes, const ColorNeed *needs, uint32_t count, Arena scratch);
