/* A picture in the colours of its file, before they are matched with the console's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "assets/color/rgb.h"

/* 0xAARRGGBB. */
typedef uint32_t Rgba;

typedef struct {
    uint32_t width, height;
    Rgba *pixels;           /* Row after row. */
    uint8_t *numbers;       /* Each pixel as stored, for an indexed file or a grey one of up to 8 bits; else NULL. */
    Rgba *palette;          /* What each number stands for. */
    uint32_t palette_count; /* The entries of an indexed file; 0 for any other. */
} Picture;

enum { OPAQUE_ALPHA = 255 };

static inline Rgba rgba_make(Rgb color, unsigned alpha) { return alpha << 24 | color; }
static inline unsigned rgba_alpha(Rgba pixel) { return pixel >> 24; }
static inline Rgb rgba_color(Rgba pixel) { return pixel & 0xFFFFFF; }
static inline bool rgba_is_clear(Rgba pixel) { return rgba_alpha(pixel) < 128; }

static inline size_t picture_area(const Picture *picture) { return (size_t)picture->width * picture->height; }
void picture_forget_numbers(Picture *picture);

/* Whether every pixel is a square of this many. */
bool picture_has_scale(const Picture *picture, uint32_t scale);
void picture_shrink(Picture *picture, uint32_t scale);
/* Makes a colour transparent. */
void picture_clear_color(Picture *picture, Rgb color);
/* Unless it has transparent pixels, clears a key colour, such as pure magenta, that is in two of its corners; else
 * entry 0 of an indexed picture, and the first of each palette if it has the four; else the colour of its top left
 * pixel. False if that leaves an opaque border of one colour, which may be the background that was meant. */
bool picture_clear_background(Picture *picture);
