/* Finds four palettes such that each of some sets of colours lies within one of them.
 *
 *     {red, white}, {red, blue}, {green, brown, white}   ->   [red white blue] [green brown white]
 *
 * It places one set at a time, and goes back when a later one has no room. Every placing is tried, so when it finds no
 * palettes there are none. */
#pragma once

#include "assets/art/palettes/palettes.h"
#include "assets/art/palettes/random.h"

typedef struct {
    ColorSet colors;
    uint32_t uses;
} ColorNeed;

/* Fills free entries of `palettes`; the backdrop, if set, counts as part of each. With `random`, it returns any one of
 * the solutions; without, one that packs colours tightly. On failure `palettes` is unchanged. */
bool cover_colors(Palettes *palettes, const ColorNeed *needs, uint32_t count, Random *random);

/* Covers what it can, the most used first, and returns the uses left uncovered. */
uint32_t cover_most_colors(Palettes *palettes, const ColorNeed *needs, uint32_t count, Arena scratch);

/* The palettes that hold the colours, a bit each. */
unsigned cover_choices(const Palettes *palettes, ColorSet colors);
