/* Covers one frame with hardware sprites.
 *
 * A slanted sword, 16 pixels high, may touch four squares of a grid. It takes only two sprites if each row of sprites
 * starts where its own pixels do.
 *
 * It tries grids, rows that slide and greedy covers. Each goes on until no pixel is left, so all are exact. It keeps
 * the one with the fewest sprites on a line, then the fewest sprites and new tiles. */
#pragma once

#include "assets/art/sprites/sprite_shape.h"
#include "base/interner.h"

enum { MOST_SPRITES = 64, SPRITES_ON_A_LINE = 8 };

/* A frame cropped to its pixels. Each is a byte with two bits for each palette: its slot there, or 0. */
typedef struct {
    int width, height;
    int left, top; /* Of the crop within the whole frame, whose grid the artist is likely to have used. */
    const uint8_t *pixels;
} Stencil;

typedef struct {
    int x, y; /* Within the crop; it may stick out. */
    uint8_t palette;
} Piece;

typedef struct {
    Piece pieces[MOST_SPRITES];
    uint32_t count, most_on_a_line;
} Cut;

typedef struct {
    bool is_tall;
    bool is_thrifty;   /* New tiles count for more than sprites on a line. */
    Interner families; /* Of the shapes so far. */
} Cutter;

/* False if it finds no cover with MOST_SPRITES. Adds the shapes to the cutter's. */
bool sprite_cut(Cutter *cutter, const Stencil *stencil, Cut *cut, Arena scratch);
/* Sets `most_on_a_line`, for sprites of that height. */
void cut_count_lines(Cut *cut, int height);
Shape piece_shape(const Stencil *stencil, Piece piece, bool is_tall);
