/* A master palette: the RGB value of each NES colour, computed from a PPU's signal or read from a .pal file. */
#pragma once

#include "assets/color/rgb.h"
#include "base/diagnostics/diag.h"

enum { NES_COLOR_COUNT = 64, MASTER_COLOR_COUNT = 512, NES_BLACK = 0x0F, NES_WHITE = 0x30 };
/* Enough to tell what a wrong file is. */
enum { MASTER_FILE_LIMIT_BYTES = 16 << 20 };

/* Entry = emphasis * 64 + colour. Emphasis 1 is red, 2 green and 4 blue for every PPU, so a PAL console
 * swaps bits 5 and 6 of $2001 before it looks a colour up. */
typedef struct {
    Rgb colors[MASTER_COLOR_COUNT];
} MasterPalette;

typedef enum { PPU_2C02, PPU_2C07, PPU_2C03 } PpuChip;

/* The knobs of a television. The 2C03 sends RGB, so they do not affect it. */
typedef struct {
    double hue_degrees, saturation;
    double skew_degrees; /* Further hue for each brighter row; about -5 on a 2C02G. */
} Television;

MasterPalette master_palette(PpuChip chip);
MasterPalette master_palette_tuned(PpuChip chip, Television television);

/* The colour of a value of the console's picture, which has the emphasis bits as $2001 had them. */
Rgb master_pixel_color(const MasterPalette *master, bool is_pal, unsigned value);

/* Reads 192 or 1536 bytes. For a short file, emphasis changes each colour as it does on the 2C02.
 * A failure adds a diagnostic. */
bool master_palette_parse(Diags *diags, const char *path, Bytes content, MasterPalette *master);
