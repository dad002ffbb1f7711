/* Makes the skyline of an island by midpoint displacement, then cuts it into columns of slope, soil and sea tiles. */
#include "../port.h"
#define SEA_LEVEL 40
static u8 ground[129], column[16];
static u16 noise;
static INLINE u8 next_noise(void) {
    noise ^= noise << 7;
    noise ^= noise >> 9;
    noise ^= noise << 8;
    return (u8)noise;
}
static void divide(u8 left, u8 right, u8 rough) {
    if ((u8)(right - left) < 2) return;
    u8 middle = (u8)(left + right) >> 1;
    s16 level = (u8)(ground[left] + ground[right]) >> 1;
    level += (next_noise() & rough) - (rough >> 1);
    ground[middle] = level < 4 ? 4 : level > 120 ? 120 : level;
    rough = rough >> 1 | 3;
    divide(left, middle, rough);
    divide(middle, right, rough);
}
NOINLINE void cut(u8 at) {
    u8 here = ground[at], there = ground[at + 1], top = here >> 3;
    u8 cap = there > (u8)(here + 1) ? 0x20 : (u8)(there + 1) < here ? 0x28 : 0x30;
    for (u8 row = 0; row < 16; ++row) {
        u8 tile;
        if (row < top)
            tile = 0x10 + ((row ^ at) & 3);
        else if (row == top)
            tile = cap + (here & 7);
        else
            tile = row <= SEA_LEVEL >> 3 ? 2 : 0;
        column[15 - row] = tile;
    }
}
int main(void) {
    for (u8 pass = 0; pass < 4; ++pass) {
        noise = rnd_word() | 1;
        ground[0] = 16;
        ground[64] = 90;
        ground[128] = 16;
        start_count();
        divide(0, 64, 63);
        divide(64, 128, 63);
        stop_count();
        for (u8 x = 0; x < 128; ++x) {
            start_count();
            cut(x);
            stop_count();
            for (u8 n = 0; n < 16; ++n) mix(column[n]);
        }
    }
    finish();
    return 0;
}
