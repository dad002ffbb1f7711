/* Background pictures cut into tiles, and into the cells whose tiles must share a palette. */
#pragma once

#include "assets/art/drawing.h"
#include "assets/art/palettes/cover.h"

/* How a drawing lies on the PPU's grid. Its size is a multiple of 8. */
typedef struct {
    const Drawing *drawing;
    uint32_t top_row;                   /* The screen's tile row that it starts on. */
    uint32_t image_columns, image_rows; /* For a sheet, the size of its images; the grid starts anew in each. */
    bool has_one_palette;
    bool is_numbered; /* Its entries decide palettes and slots, so there is nothing to search for. */
} Layout;

typedef struct {
    uint32_t layout, x, y, width, height; /* In the drawing's pixels. */
} Area;

typedef struct {
    Area area;
    ColorSet colors;
    uint32_t first_tile, tile_count; /* In `Cells.tile_numbers`, row after row. */
} Cell;

typedef struct {
    ARRAY(Cell) cells;
    Interner tiles; /* Of 64 colours. */
    Ids tile_numbers;
    ARRAY(ColorNeed) needs; /* Each distinct set of colours, with the number of its cells. */
    uint32_t pixel_counts[CLEAR + 1];
} Cells;

/* Cuts the layouts that are numbered, or those that are not. */
Cells cells_cut(Arena *arena, const Layout *layouts, uint32_t count, bool numbered);

/* The palette that a cell's entries name, or -1 if they name several. */
int cell_numbered_palette(const Drawing *drawing, Area area);
/* Whether the drawing has entries, and each cell takes them from one palette. */
bool layout_can_be_numbered(const Layout *layout, Arena scratch);
