/* A picture in NES colours, whatever file it came from. */
#pragma once

#include "assets/art/formats/png.h"
#include "assets/art/tiles.h"
#include "assets/color/match.h"

/* A transparent pixel: the backdrop of a background, and nothing in a sprite. */
enum { CLEAR = NES_COLOR_COUNT };

typedef struct {
    uint32_t x, y;
} Corner;

typedef struct {
    const char *path;
    uint32_t width, height;
    uint32_t scale;        /* Pixels of the file for each of these, so that messages can use the file's coordinates. */
    const Corner *corners; /* If it is a column of cells cut from a map: where each lies there. */
    uint8_t *colors;       /* An NES colour or CLEAR, row after row. */
    uint8_t clear_color;   /* What the file suggests for the backdrop behind CLEAR pixels. */
    /* Where the file numbers its colours 0 to 15, as the PPU does: each pixel's entry, and their colours. */
    uint8_t *entries;
    Palettes palettes;
    ColorMatch match;
    const Rgba *pixels; /* The true colours, kept only if matching merged some. */
} Drawing;

Drawing drawing_from_picture(Arena *arena, const char *path, const Picture *picture, ColorMatcher *matcher);

/* A blank one, to draw entries on. `drawing_color_entries` then fills in the colours. */
Drawing drawing_create(Arena *arena, const char *path, uint32_t width, uint32_t height, const Palettes *palettes);
/* Draws all but slot 0. `attributes` is a sprite's: the palette, and the flips in bits 6 and 7. */
void drawing_draw_tile(Drawing *drawing, uint32_t left, uint32_t top, const Pattern *pattern, unsigned attributes);
/* `tiles` is a pattern table, or both for a tall sprite, whose tile byte names one by its lowest bit. */
void drawing_draw_sprite(Drawing *drawing, uint32_t left, uint32_t top, const Pattern *tiles, unsigned tile,
                         unsigned attributes, bool is_tall);
void drawing_color_entries(Drawing *drawing, bool zero_is_clear);
/* `tiles` has one for each number that the map uses. */
Drawing drawing_from_tiles(Arena *arena, const char *path, const TileMap *map, const Pattern *tiles,
                           const Palettes *palettes);

/* The entries that its pixels use, with their colours. */
Palettes drawing_used_entries(const Drawing *drawing);
/* Warns if colours were merged. */
void drawing_warn_of_merging(Diags *diags, const Drawing *drawing);
/* An indexed PNG of a drawing that has entries. Importing it gives the same palettes. */
Bytes drawing_png(Arena *arena, const Drawing *drawing, const MasterPalette *master, uint32_t scale,
                  bool zero_is_clear);
