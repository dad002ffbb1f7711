/* How much some tile numbers look like a picture when they are drawn with one tileset. The files do not say which they
 * were drawn with: a session records only the one that was on show, for the scenery and the metasprites alike. With the
 * right one, lines and colours run on from each tile into its neighbour, and few of the tiles are blank or equal. */
#pragma once

#include "assets/art/tiles.h"

/* Start with zeros. */
typedef struct {
    uint32_t seams[PALETTE_SLOTS][PALETTE_SLOTS]; /* Pairs of pixels that touch across a seam, by their slots. */
    uint32_t rim_pixels, clear_rim_pixels;        /* Those at the outer edge of a figure. */
} Likeness;

typedef enum { SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_TOP, SIDE_COUNT } Side;

void likeness_add_seam(Likeness *likeness, const Pattern *tile, Side side, const Pattern *neighbour);
void likeness_add_rim(Likeness *likeness, const Pattern *tile, Side side);

/* Each is in hundredths. */
/* Cohen's kappa of the seams: 100 if all pairs are equal, and 0 if no more are than by chance. */
int likeness_of_seams(const Likeness *likeness);
/* The share of the rim that is transparent. A figure has an outline; scenery fills its squares. */
int likeness_of_rim(const Likeness *likeness);
/* The share of the used tiles that differ from those before them, and for sprites are not blank. */
int likeness_of_variety(const Pattern *tiles, const bool *is_used, bool for_sprites);
