/* Seeks the backdrop, the palettes and the order of their colours that need the fewest tiles.
 *
 * A cloud in white on blue and a bush in lime on green may have one shape. With the palettes [white blue ...] and
 * [green lime ...] they need two tiles; with the second turned to [lime green ...] they share one.
 *
 * Whether any palettes show the cells is decided exactly, by cover.h. The rest is an iterated local search: improve one
 * palette at a time until none gains, change several at random, and improve again. Each step keeps every cell showable,
 * so the picture is exact whenever the search stops. It counts steps, not time, so the result is the same anywhere. */
#pragma once

#include "assets/art/background/cells.h"

/* In tiles looked at: while the picture fits, and while it does not. */
enum { SEARCH_STEPS = 12000000, SEARCH_MOST_STEPS = 160000000 };

typedef struct {
    const Cells *cells;
    Palettes fixed;
    const Interner *known;   /* Patterns that cost nothing. */
    uint32_t room;           /* For new tiles. */
    uint8_t backdrop;        /* The one to keep, unless another */
    uint32_t backdrop_worth; /* saves more than this many tiles, or makes the picture fit. */
} PaletteSearch;

typedef struct {
    Palettes palettes;
    uint8_t *choices; /* A palette for each cell. */
    bool is_least;    /* Proved: no palettes do better, unless one of them repeats a colour. */
} PaletteChoice;

/* False only if no palettes show the cells. The result may need more tiles than there is room for. */
bool palette_search(Arena *arena, const PaletteSearch *search, PaletteChoice *choice);
/* The same verdict without the search for tiles. */
bool palettes_exist(const PaletteSearch *search);
/* For cells that no palettes show: the palettes that show most of them. */
Palettes palettes_nearly(const PaletteSearch *search, Arena scratch);
