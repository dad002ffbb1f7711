/* A paint program's canvas of 64 by 32 pixels in two bit planes, laid out as tiles: lines, circles and boxes. */
#include "../port.h"
static u8 canvas[512], ink;
NOINLINE void plot(u8 x, u8 y) {
    if (x > 63 || y > 31) return;
    u8 *p = canvas + ((y & 24) << 4) + (u8)((x & 56) << 1 | (y & 7));
    u8 mask = 0x80 >> (x & 7);
    if (ink & 1)
        p[0] |= mask;
    else
        p[0] &= ~mask;
    if (ink & 2)
        p[8] |= mask;
    else
        p[8] &= ~mask;
}
NOINLINE void line(u8 x, u8 y, u8 to_x, u8 to_y) {
    s8 dx = x < to_x ? to_x - x : x - to_x, dy = y < to_y ? y - to_y : to_y - y;
    s8 sx = x < to_x ? 1 : -1, sy = y < to_y ? 1 : -1, error = dx + dy;
    plot(x, y);
    while (x != to_x || y != to_y) {
        s16 twice = error + error;
        if (twice >= dy) {
            error += dy;
            x += sx;
        }
        if (twice <= dx) {
            error += dx;
            y += sy;
        }
        plot(x, y);
    }
}
static void four(u8 cx, u8 cy, u8 a, u8 b) {
    plot(cx + a, cy + b);
    plot(cx + a, cy - b);
    plot(cx - a, cy + b);
    plot(cx - a, cy - b);
}
NOINLINE void circle(u8 cx, u8 cy, u8 radius) {
    u8 x = radius, y = 0;
    s8 error = 1 - radius;
    do {
        four(cx, cy, x, y);
        four(cx, cy, y, x);
        ++y;
        if (error >= 0) {
            --x;
            error -= 2 * x;
        }
        error += 2 * y + 1;
    } while (y <= x);
}
NOINLINE void box(u8 left, u8 top, u8 size) {
    u8 right = left + size + 1, bottom = top + size + 1;
    for (u8 y = top; y < bottom; ++y)
        for (u8 x = left; x < right; ++x)
            if ((x + y) & 1) plot(x, y);
}
int main(void) {
    for (u8 pass = 1; pass <= 24; ++pass) {
        ink = rnd() & 3;
        u8 ax = rnd() & 63, ay = rnd() & 31, bx = rnd() & 63, by = rnd() & 31;
        start_count();
        line(ax, ay, bx, by);
        circle(ax, ay, (by >> 1) + 2);
        box(bx, by, ax & 7);
        stop_count();
        if (!(pass & 3))
            for (u16 w = 0; w < 512; ++w) mix(canvas[w]);
    }
    finish();
    return 0;
}
