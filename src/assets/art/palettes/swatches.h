/* A table of colours as a file for other programs. */
#pragma once

#include "assets/color/rgb.h"
#include "base/text.h"

/* Three bytes a colour, as emulators read them. */
Bytes swatches_pal(Arena *arena, const Rgb *colors, uint32_t count);
/* A palette for GIMP, Aseprite and Krita. */
Bytes swatches_gpl(Arena *arena, const char *name, const Rgb *colors, uint32_t count);
/* Cells of 16x16 pixels, 16 to a row, each with a number in a corner: `labels[i]`, or without them its index. */
Bytes swatches_png(Arena *arena, const Rgb *colors, const uint8_t *labels, uint32_t count);
