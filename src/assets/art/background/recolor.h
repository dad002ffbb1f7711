/* The closest picture whose cells four palettes can show. Closeness is squared distance in OKLab.
 *
 * A cell with three greens and a brown beside the backdrop loses one: usually the rarest green, which takes the nearest
 * colour left. Each entry of the palettes in turn gets the colour that makes the whole picture closest, until none
 * changes. Then one palette is fitted to a badly shown cell, and that is kept if the whole gains. */
#pragma once

#include "assets/art/background/cells.h"
#include "assets/color/oklab.h"

/* The colour that the artist meant for a pixel. A clear one has none. */
Lab recolor_target(const Drawing *drawing, const LabPalette *master, size_t pixel);

/* Keeps the entries of `fixed`. `start` is a first guess that has a backdrop. Dithering is ordered, so that flat
 * areas still repeat from tile to tile. */
Drawing recolor(Arena *arena, const Layout *layout, const LabPalette *master, const Palettes *fixed,
                const Palettes *start, bool dithers);
