/* A sheepdog trial: sheep run from the dog, keep out of each other's way and drift towards the middle of the flock. */
#include "../port.h"
#define HEAD 10
static u8 x[HEAD], y[HEAD], dog_x, dog_y;
static s8 vx[HEAD], vy[HEAD];
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static INLINE s8 push(u8 a, u8 b, s8 force) { return a > b ? force : a < b ? -force : 0; }
static INLINE s8 limit_speed(s8 v) { return v < -11 ? -11 : v > 11 ? 11 : v; }
static INLINE u8 limit(u8 v, u8 least, u8 most) { return v < least ? least : v > most ? most : v; }
static INLINE s8 quarter(s8 v) {
    if (v < 0) v += 3;
    return v >> 2;
}
static INLINE void avoid(u8 s, u8 ox, u8 oy, u8 reach, s8 force) {
    if (gap(x[s], ox) < reach && gap(y[s], oy) < reach) {
        vx[s] += push(x[s], ox, force);
        vy[s] += push(y[s], oy, force);
    }
}
NOINLINE void herd(void) {
    u16 sum_x = 0, sum_y = 0;
    for (u8 i = 0; i < HEAD; ++i) {
        sum_x += x[i];
        sum_y += y[i];
    }
    u8 mid_x = sum_x / HEAD, mid_y = sum_y / HEAD;
    for (u8 i = 0; i < HEAD; ++i) {
        vx[i] += push(mid_x, x[i], 1);
        vy[i] += push(mid_y, y[i], 1);
        avoid(i, dog_x, dog_y, 40, 3);
        for (u8 j = 0; j < HEAD; ++j)
            if (j != i) avoid(i, x[j], y[j], 12, 2);
        vx[i] = limit_speed(vx[i]);
        vy[i] = limit_speed(vy[i]);
        x[i] = limit(x[i] + quarter(vx[i]), 8, 240);
        y[i] = limit(y[i] + quarter(vy[i]), 24, 216);
    }
}
int main(void) {
    for (u8 i = 0; i < HEAD; ++i) {
        x[i] = 64 + (rnd() >> 1);
        y[i] = 56 + (rnd() >> 1);
    }
    for (u8 frame = 1; frame <= 45; ++frame) {
        dog_x = 40 + frame * 3;
        dog_y = 100 + (rnd() & 15);
        start_count();
        herd();
        stop_count();
        for (u8 i = 0; i < HEAD; ++i) {
            mix(x[i]);
            mix(y[i]);
        }
    }
    finish();
    return 0;
}
