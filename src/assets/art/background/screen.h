/* One background picture laid on the PPU's grid: a screen, or a map of any size. */
#pragma once

#include "assets/art/background/background.h"

/* Whether it is two screens side by side, which fill both nametables. */
bool screen_is_wide(const Drawing *drawing);
/* The bytes of a screen's nametable, or of both if it is wide. */
Bytes screen_encode(Arena *arena, const TileMap *map);
/* Adds an error if the drawing is larger than a screen. */
bool screen_check_size(Diags *diags, const Drawing *drawing, const char *remedy);
/* A picture of 224 lines starts on line 8, as emulators crop it, unless it was drawn on a grid that starts at its top.
 */
Layout screen_layout(const Drawing *drawing, const Palettes *fixed, Arena scratch);
/* A whole screen, blank around the picture. Adds a blank tile to the table if it needs one and there is room. */
TileMap screen_from_map(Arena *arena, const TileMap *map, uint32_t top_row, PatternTable *table);
