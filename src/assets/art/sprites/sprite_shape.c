#include "assets/art/sprites/sprite_shape.h"

void shape_set(Shape *shape, unsigned x, unsigned y, uint8_t slot) {
    unsigned bit = y % TILE_SIDE * TILE_SIDE + 7 - x;
    shape->low[y / TILE_SIDE] |= (uint64_t)(slot & 1) << bit;
    shape->high[y / TILE_SIDE] |= (uint64_t)(slot >> 1) << bit;
}

Shape shape_reorder(Shape shape, unsigned order) {
    Shape result = {0};
    for (unsigned half = 0; half < 2; half++) {
        uint64_t low = shape.low[half], high = shape.high[half], pixels[3] = {low & ~high, high & ~low, low & high};
        for (unsigned i = 0; i < 3; i++) {
            result.low[half] |= slot_orders[order][i] & 1 ? pixels[i] : 0;
            result.high[half] |= slot_orders[order][i] & 2 ? pixels[i] : 0;
        }
    }
    return result;
}

static uint64_t flip_plane(uint64_t plane, unsigned flips) {
    if (flips & FLIP_X) {
        plane = (plane & 0xF0F0F0F0F0F0F0F0U) >> 4 | (plane & 0x0F0F0F0F0F0F0F0FU) << 4;
        plane = (plane & 0xCCCCCCCCCCCCCCCCU) >> 2 | (plane & 0x3333333333333333U) << 2;
        plane = (plane & 0xAAAAAAAAAAAAAAAAU) >> 1 | (plane & 0x5555555555555555U) << 1;
    }
    return flips & FLIP_Y ? __builtin_bswap64(plane) : plane;
}

static bool is_before(const Shape *first, const Shape *second) {
    for (unsigned half = 0; half < 2; half++) {
        if (first->low[half] != second->low[half]) return first->low[half] < second->low[half];
        if (first->high[half] != second->high[half]) return first->high[half] < second->high[half];
    }
    return false;
}

Shape shape_unflipped(Shape shape, bool is_tall, uint8_t *flips) {
    Shape least = shape;
    *flips = 0;
    for (unsigned tried = FLIP_X; tried <= (FLIP_X | FLIP_Y); tried += FLIP_X) {
        /* The PPU flips a tall sprite as a whole, so its tiles change places. */
        unsigned top = is_tall && tried & FLIP_Y;
        Shape flipped = {{flip_plane(shape.low[top], tried), flip_plane(shape.low[!top], tried)},
                         {flip_plane(shape.high[top], tried), flip_plane(shape.high[!top], tried)}};
        if (!is_before(&flipped, &least)) continue;
        least = flipped;
        *flips = (uint8_t)tried;
    }
    return least;
}

Shape shape_family(Shape shape, bool is_tall) {
    Shape least = shape;
    for (unsigned order = 0; order < SLOT_ORDER_COUNT; order++) {
        Shape other = shape_unflipped(shape_reorder(shape, order), is_tall, &(uint8_t){0});
        if (is_before(&other, &least)) least = other;
    }
    return least;
}

Pattern shape_pattern(Shape shape, unsigned half) {
    Pattern pattern;
    for (unsigned y = 0; y < TILE_SIDE; y++) {
        pattern.planes[y] = (uint8_t)(shape.low[half] >> 8 * y);
        pattern.planes[y + TILE_SIDE] = (uint8_t)(shape.high[half] >> 8 * y);
    }
    return pattern;
}
