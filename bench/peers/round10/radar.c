/* A submarine's radar finds the bearing and range of each ship, and lights a fading blip when the sweep passes it. */
#include "../port.h"
#define SHIPS 12
#define REACH 1000
static const u8 arc_tangent[17] = {0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 16};
static STRIPED s16 ship_x[SHIPS], ship_y[SHIPS];
static s8 course_x[SHIPS], course_y[SHIPS];
static u8 blip_x[SHIPS], blip_y[SHIPS], glow[SHIPS], range[SHIPS], sweep;
static s16 sub_x, sub_y;
static INLINE u16 mag(s16 v) { return v < 0 ? -v : v; }
static INLINE u8 bearing(s16 x, s16 y) {
    u16 ax = mag(x), ay = mag(y);
    u8 angle;
    if (!(ax | ay)) return 0;
    if (ax >= ay)
        angle = arc_tangent[(u8)(ay * 16 / ax)];
    else
        angle = 32 - arc_tangent[(u8)(ax * 16 / ay)];
    if (x < 0) angle = 64 - angle;
    if (y < 0) angle = (128 - angle) & 127;
    return angle;
}
static u8 root(u16 n) {
    u8 result = 0;
    for (u16 gap = 1; n >= gap; gap += 2) {
        n -= gap;
        ++result;
    }
    return result;
}
NOINLINE void scan(void) {
    sweep = (sweep + 8) & 127;
    sub_x += 3;
    for (u8 i = 0; i < SHIPS; ++i) {
        ship_x[i] += course_x[i];
        ship_y[i] += course_y[i];
        s16 x = ship_x[i] - sub_x, y = ship_y[i] - sub_y;
        if (mag(x) < REACH && mag(y) < REACH && (bearing(x, y) & 0x78) == sweep) {
            s8 dx = x / 16, dy = y / 16;
            blip_x[i] = 128 + dx;
            blip_y[i] = 120 + dy;
            range[i] = root(dx * dx + dy * dy);
            glow[i] = 12;
        } else if (glow[i])
            --glow[i];
    }
}
int main(void) {
    for (u8 k = 0; k < SHIPS; ++k) {
        ship_x[k] = rnd() * 8 - 1024;
        ship_y[k] = rnd() * 8 - 1024;
        course_x[k] = (rnd() & 15) - 8;
        course_y[k] = (rnd() & 15) - 8;
    }
    for (u8 frame = 0; frame < 70; ++frame) {
        start_count();
        scan();
        stop_count();
        for (u8 k = 0; k < SHIPS; ++k) mix_word(blip_x[k] + blip_y[k] + glow[k] + range[k]);
    }
    finish();
    return 0;
}
