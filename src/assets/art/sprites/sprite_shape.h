/* The pixels of one hardware sprite, 8x8 or 8x16, in a form that is quick to flip and recolour. */
#pragma once

#include "assets/art/tiles.h"

enum { FLIP_X = 0x40, FLIP_Y = 0x80 };

/* For the upper and the lower tile: row Y is byte Y, counted from the lowest, and the leftmost pixel is its bit 7. */
typedef struct {
    uint64_t low[2], high[2];
} Shape;

void shape_set(Shape *shape, unsigned x, unsigned y, uint8_t slot);
Shape shape_reorder(Shape shape, unsigned order);
/* The same one of its four flips for all of them, and the flips that turn that back into it. */
Shape shape_unflipped(Shape shape, bool is_tall, uint8_t *flips);
/* The same one for all its flips and all orders of its slots. */
Shape shape_family(Shape shape, bool is_tall);
Pattern shape_pattern(Shape shape, unsigned half);
