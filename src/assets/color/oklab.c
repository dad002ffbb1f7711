#include "assets/color/oklab.h"

#include <math.h>

const uint8_t usable_colors[USABLE_COLOR_COUNT] = {
    0x0F, 0x30, 0x00, 0x01, 0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x10, 0x11, 0x12, 0x13,
    0x14, 0x15, 0x16, 0x17, 0x18, 0x19, 0x1A, 0x1B, 0x1C, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x28, 0x29,
    0x2A, 0x2B, 0x2C, 0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37, 0x38, 0x39, 0x3A, 0x3B, 0x3C, 0x2D, 0x3D};

static double linear_light(uint8_t value) {
    double level = value / 255.0;
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

Lab lab_from_rgb(Rgb rgb) {
    double red = linear_light(rgb_red(rgb)), green = linear_light(rgb_green(rgb)), blue = linear_light(rgb_blue(rgb));
    double l = 100 * cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    double m = 100 * cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    double s = 100 * cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
    return (Lab){(float)(0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s),
                 (float)(1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s),
                 (float)(0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s)};
}

float lab_distance(Lab first, Lab second) { return sqrtf(lab_distance_squared(first, second)); }

LabPalette lab_palette(const MasterPalette *master) {
    LabPalette palette;
    for (unsigned i = 0; i < NES_COLOR_COUNT; i++) palette.colors[i] = lab_from_rgb(master->colors[i]);
    return palette;
}

uint8_t lab_nearest_color(const LabPalette *palette, Lab color) {
    uint8_t nearest = NES_BLACK;
    float least = INFINITY;
    for (unsigned i = 0; i < USABLE_COLOR_COUNT; i++) {
        float distance = lab_distance_squared(palette->colors[usable_colors[i]], color);
        if (distance < least) {
            least = distance;
            nearest = usable_colors[i];
        }
    }
    return nearest;
}
