/* Chooses a palette for each cell, among those that can show it, so that the cells need few tiles.
 *
 * A tile stores slots, not colours. Say that two cells have the same brick, one in red on brown and one in green on
 * brown, and the palettes are
 *
 *     0: red brown white        1: brown green white        2: green brown blue
 *
 * The red brick needs palette 0, which puts the brick in slot 1 and the ground in slot 2. The green one can have
 * palette 1 or 2. Under 2 it has those same slots, so both cells share one tile. Under 1 it needs a tile of its own.
 *
 * Any of the choices shows the picture exactly. Only the number of tiles is at stake. */
#pragma once

#include "assets/art/background/cells.h"

typedef struct Sharing Sharing;

/* For one backdrop. No cell has more than three other colours. The patterns in `known` cost nothing. */
Sharing *sharing_create(Arena *arena, const Cells *cells, uint8_t backdrop, const Interner *known);

/* The fewest new tiles that any palettes could need, unless a palette has a colour twice. */
uint32_t sharing_lower_bound(const Sharing *sharing);
/* Tiles looked at so far: the measure of effort. */
uint64_t sharing_steps(const Sharing *sharing);

/* Chooses palettes for the cells quickly, and returns the number of new tiles. Every cell must fit some palette. */
uint32_t sharing_count(Sharing *sharing, const Palettes *palettes);
/* Tries `moves` times to do without one of the tiles of the last count. Returns the new count, which is no higher. */
uint32_t sharing_improve(Sharing *sharing, Random *random, uint32_t moves);
/* The palette last chosen for a cell. */
uint8_t sharing_choice(const Sharing *sharing, uint32_t cell);
