/* Saves tiles with palettes that have a colour twice.
 *
 * A wall is drawn in three colours, and its shadow has the same outline in one. Under the palette [grey grey grey] the
 * wall's own tile looks like the shadow, which then needs no tile. A cell moves to another tile only if that looks the
 * same under its palette, so the picture stays exact. */
#pragma once

#include "assets/art/palettes/palette_search.h"

/* Uses the free entries of the palettes that way wherever it saves tiles. `patterns` has one for each of
 * `Cells.tile_numbers`, and is updated with the choice. */
void fold_palettes(const PaletteSearch *search, PaletteChoice *choice, Pattern *patterns, Arena scratch);

/* The pattern that shows 64 colours under a palette that has them all. */
Pattern pattern_from_colors(const uint8_t *colors, const Palettes *palettes, unsigned palette);
