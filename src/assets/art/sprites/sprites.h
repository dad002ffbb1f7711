/* Sheets as metasprites. All of them share four palettes, and tiles are shared under flips and between palettes. */
#pragma once

#include "assets/art/sprites/sheet_cuts.h"

typedef struct {
    int8_t x, y;              /* From the sheet's anchor. */
    uint8_t tile, attributes; /* As in OAM. */
} Sprite;

typedef struct {
    ARRAY(Sprite) sprites;
    uint32_t most_on_a_line;
} Metasprite;

typedef struct {
    const Sheet *sheets;
    uint32_t sheet_count;
    bool is_tall;
    Palettes fixed;
    PatternTable *tables; /* Both. They change only on success. */
    unsigned home_table;  /* Tall sprites go on in the other when it is full. */
    bool fills_downward;
} SpriteRequest;

typedef struct {
    Palettes palettes;   /* Not finished, and without a backdrop. */
    Metasprite **frames; /* For each sheet. */
    uint32_t tile_count;
} ImportedSprites;

/* A failure adds a diagnostic, and a frame with more than eight sprites on a line a warning. */
bool sprites_import(Arena *arena, Diags *diags, const SpriteRequest *request, ImportedSprites *imported);
