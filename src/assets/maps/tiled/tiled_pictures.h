/* The pictures of a map's cells while they are painted. Each different one has a number, and so does each animation of
 * them. A tile that falls on the same picture in the same way as before gives the same result, so pixels are touched
 * only for what is new. */
#pragma once

#include "assets/maps/tiled/tiled_parts.h"

enum { CELL_PIXELS = CELL_SIDE * CELL_SIDE, EMPTY_PICTURE = 0, MOST_REEL_FRAMES = 64 };
/* In the number of a picture: it is an animation, and the other bits number that. */
static const uint32_t PICTURE_MOVES = 1U << 31;

/* The pictures through which a cell goes. */
typedef struct {
    uint32_t count, ticks[MOST_REEL_FRAMES], pictures[MOST_REEL_FRAMES];
} Reel;

/* A patch on one cell. Its corner and the map's far edges are relative to the cell. */
typedef struct {
    const Ink *inks;
    int64_t under, stride, flips, x, y, width, height, right, bottom;
    int64_t skips_faint; /* A translucent pixel of a tile that gives flags is a mark for the author's eyes. */
} Stroke;

typedef struct {
    Tiled *tiled;
    Interner stills, reels, strokes, moving_strokes;
    Ids stroke_results, moving_results;
    uint32_t last_stroke;
} CellPictures;

CellPictures pictures_create(Tiled *tiled);
/* The picture that results. With `tile`, which may be NULL, the stroke takes the patch of each of its frames in turn.
 */
uint32_t pictures_paint(CellPictures *pictures, const Stroke *stroke, const DescribedTile *tile);

static inline const Ink *pictures_still(const CellPictures *pictures, uint32_t number) {
    return interner_key(&pictures->stills, number);
}
/* A still picture is a reel of one frame. */
Reel pictures_reel(const CellPictures *pictures, uint32_t number);

/* tiled_drawing.c */
/* Numbers afresh the pictures that the map's cells have, and makes its drawing of them. `numbering` is the indexed
 * picture whose entries every tile has too, or NULL. */
void tiled_make_drawing(const CellPictures *pictures, const Picture *numbering);
/* Whether a cell of the map has all the colours of this picture, so that one palette can show both. */
bool tiled_has_colors(const CellPictures *pictures, uint32_t picture);
