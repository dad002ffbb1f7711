/* The surface of a pool as a row of springs: splashes spread sideways, and each column picks its water tile. */
#include "../port.h"
#define DIV_POW2(v, n) (((v) < 0 ? (v) + ((1 << (n)) - 1) : (v)) >> (n))
#define COLUMNS 32
static STRIPED s16 height[COLUMNS];
static STRIPED s16 speed[COLUMNS];
static u8 tile[COLUMNS], row[COLUMNS];
NOINLINE void settle(void) {
    for (u8 i = 0; i < COLUMNS; ++i) speed[i] -= DIV_POW2(height[i], 5) + DIV_POW2(speed[i], 4);
    for (u8 i = 0; i < COLUMNS - 1; ++i) {
        s16 slope = height[i + 1] - height[i], pull = DIV_POW2(slope, 2);
        speed[i] += pull;
        speed[i + 1] -= pull;
    }
    for (u8 i = 0; i < COLUMNS; ++i) height[i] += speed[i];
}
NOINLINE void pick_tiles(void) {
    for (u8 i = 0; i < COLUMNS; ++i) {
        s16 h = height[i], v = speed[i];
        u8 level = h < -1024 ? 0 : h > 1023 ? 31 : (u16)(h + 1024) >> 6;
        row[i] = 20 + (level >> 3);
        tile[i] = 0x90 + (level & 7);
        if (v > 150 || v < -150) tile[i] += 8;
    }
}
int main(void) {
    for (u8 frame = 0; frame < 40; ++frame) {
        if (!(frame & 7)) {
            u8 c = rnd() & 31;
            speed[c] = 500 + rnd() * 2;
        }
        start_count();
        settle();
        pick_tiles();
        stop_count();
        for (u8 c = 0; c < COLUMNS; ++c) {
            mix(row[c]);
            mix(tile[c]);
        }
    }
    finish();
    return 0;
}
