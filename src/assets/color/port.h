/* The nearest NES colour to each colour of a board or a picture, and how far off it is. */
#pragma once

#include "assets/color/master.h"
#include "base/interner.h"

enum { PORT_MOST_COLORS = 1 << 18 };

typedef struct {
    Rgb rgb;
    uint32_t count;
    uint8_t nes;
    double error; /* Distance in OKLab, times 100. */
} PortedColor;

typedef struct {
    Interner sources;    /* Numbers each source colour. */
    PortedColor *colors; /* By that number. */
    uint32_t count, nes_count;
    double mean_error, max_error;
} Port;

/* False if there are more than PORT_MOST_COLORS distinct colours. */
bool port_colors(Arena *arena, const Rgb *colors, size_t count, const MasterPalette *master, Port *port);
