/* Changes a background until it fits: first its colours, then the number of its tiles. */
#pragma once

#include "assets/art/background/background.h"
#include "assets/color/oklab.h"

/* What a lossy conversion changed. Errors are distances in OKLab times 100, from the colours that the artist meant. */
typedef struct {
    uint32_t changed_pixels, changed_cells, merged_tiles;
    double mean_error, max_error;
} Loss;

/* For a request with one layout. `background` is its exact solution, and is replaced. A failure adds a diagnostic. */
bool lossy_make_fit(Arena *arena, Diags *diags, const BackgroundRequest *request, const LabPalette *master,
                    bool dithers, Background *background, Loss *loss);
