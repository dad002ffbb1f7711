/* How many tiles some cells need under given palettes. A tile is a shape whose colours land in slots, and two
 * tiles with one shape are the same tile when their slots agree. So the work is to choose each cell's palette. */
#pragma once

#include "assets/art/background/cells.h"

typedef struct Sharing Sharing;

/* For one backdrop. No cell has more than three other colours. The patterns in `known` cost nothing. */
Sharing *sharing_create(Arena *arena, const Cells *cells, uint8_t backdrop, const Interner *known);

/* No palettes without a repeated colour can do with fewer new tiles. */
uint32_t sharing_floor(const Sharing *sharing);
/* Tiles looked at so far: the measure of effort. */
uint64_t sharing_steps(const Sharing *sharing);

/* Chooses palettes for the cells quickly, and returns the number of new tiles. Every cell must fit some palette. */
uint32_t sharing_count(Sharing *sharing, const Palettes *palettes);
/* Improves on the last count by moving the cells that use one tile together, `moves` times. */
uint32_t sharing_polish(Sharing *sharing, Random *random, uint32_t moves);
/* The palette last chosen for a cell. */
uint8_t sharing_choice(const Sharing *sharing, uint32_t cell);
