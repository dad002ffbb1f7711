/* Colours in OKLab, where straight-line distance follows what the eye sees, and the nearest NES colour. */
#pragma once

#include "assets/color/master.h"

/* Scaled by 100, so black to white is a distance of 100 and about 2 is just noticeable. */
typedef struct {
    float l, a, b;
} Lab;

Lab lab_from_rgb(Rgb rgb);
float lab_distance(Lab first, Lab second);

static inline float lab_distance_squared(Lab first, Lab second) {
    float l = first.l - second.l, a = first.a - second.a, b = first.b - second.b;
    return l * l + a * a + b * b;
}

/* The colours that art may use, the preferred one of equals first. $0D is below black and upsets televisions. */
enum { USABLE_COLOR_COUNT = 55 };
extern const uint8_t usable_colors[USABLE_COLOR_COUNT];

/* A master palette without emphasis. */
typedef struct {
    Lab colors[NES_COLOR_COUNT];
} LabPalette;

LabPalette lab_palette(const MasterPalette *master);
uint8_t lab_nearest_color(const LabPalette *palette, Lab color);
