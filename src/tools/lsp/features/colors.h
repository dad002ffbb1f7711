/* Where the source has an NES colour, and what it looks like. */
#pragma once

#include "assets/color/master.h"
#include "tools/lsp/analysis.h"

typedef struct {
    Span span;
    uint8_t color;
} Swatch;
typedef ARRAY(Swatch) Swatches;

/* In order. */
Swatches colors_find(const Analysis *analysis, uint32_t file);
/* Whether a colour is wanted after this word: as an argument, or after `:=`. */
bool color_is_wanted_after(const Analysis *analysis, const Word *word);
/* Such as "light blue". */
const char *color_name(Arena *arena, uint8_t color);
