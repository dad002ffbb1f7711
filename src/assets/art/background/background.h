/* Background pictures that share one set of palettes, as exact tiles. */
#pragma once

#include "assets/art/palettes/palette_search.h"

typedef struct {
    const Layout *layouts; /* Their `is_numbered` is ignored. */
    uint32_t layout_count;
    Palettes fixed;
    const PatternTable *table; /* Its tiles may be used again. */
    uint32_t room;             /* For others. */
    uint32_t backdrop_worth;   /* The tiles that it is worth to keep the commonest colour as the backdrop. */
} BackgroundRequest;

/* A layout's tiles before they have numbers, row after row. */
typedef struct {
    uint32_t columns, rows;
    Pattern *patterns;
    uint8_t *palettes;
    bool lost_numbers; /* The file numbered its palettes, and that could not be kept. */
} Tiling;

typedef enum { BACKGROUND_FITS, BACKGROUND_NEEDS_TILES, BACKGROUND_NEEDS_COLORS } BackgroundVerdict;

typedef struct {
    BackgroundVerdict verdict;
    Palettes palettes; /* If it needs colours, those that show most of it. */
    Tiling *tilings;   /* One for each layout, unless it needs colours. */
    uint32_t new_tile_count;
    bool is_least;         /* See PaletteChoice. */
    uint16_t free_entries; /* For a caller that finishes the palettes: a bit for each entry that had no colour. */
    Cells cells;           /* Those that were searched. */
} Background;

Background background_solve(Arena *arena, const BackgroundRequest *request);
/* The backdrop that it will have, unless another saves tiles or is needed. */
uint8_t background_likely_backdrop(const Layout *layout, Arena scratch);
/* Whether the files number their palettes, and fit that way. It makes no search. */
bool background_fits_as_numbered(const BackgroundRequest *request, Arena scratch);
/* Whether any palettes show the layouts together, with the numbers that their files give if `keeps_numbers`. */
bool background_has_palettes(const BackgroundRequest *request, bool keeps_numbers, Arena scratch);

/* Adds the tiles to the table and numbers them. If they do not all fit, it changes nothing and returns false. */
bool tiling_place(Arena *arena, const Tiling *tiling, PatternTable *table, TileMap *map);
