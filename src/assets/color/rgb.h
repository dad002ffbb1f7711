/* A colour as a screen shows it: 0xRRGGBB in sRGB. */
#pragma once

#include <stdint.h>

typedef uint32_t Rgb;

static inline Rgb rgb_make(unsigned red, unsigned green, unsigned blue) { return red << 16 | green << 8 | blue; }
static inline uint8_t rgb_red(Rgb rgb) { return (uint8_t)(rgb >> 16); }
static inline uint8_t rgb_green(Rgb rgb) { return (uint8_t)(rgb >> 8); }
static inline uint8_t rgb_blue(Rgb rgb) { return (uint8_t)rgb; }
