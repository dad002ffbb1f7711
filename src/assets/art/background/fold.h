/* A palette that repeats a colour shows a tile as a simpler shape, which then needs no tile of its own. */
#pragma once

#include "assets/art/palettes/palette_search.h"

/* Uses the free entries of the palettes that way wherever it saves tiles. `patterns` has one for each of
 * `Cells.tile_numbers`, and is updated with the choice. */
void fold_palettes(const PaletteSearch *search, PaletteChoice *choice, Pattern *patterns, Arena scratch);

/* The pattern that shows 64 colours under a palette that has them all. */
Pattern pattern_from_colors(const uint8_t *colors, const Palettes *palettes, unsigned palette);
