/* Raises a mountain range by midpoint displacement, smooths it and picks a slope tile for each column. */
#include "../port.h"
static s16 height[257];
static u8 noise[256], tiles[256];
static void split(u16 l, u16 r, u8 rough) {
    if (r - l < 2) return;
    u8 m = (l + r) >> 1;
    s16 h = (s16)((u16)(height[l] + height[r]) >> 1) + ((s16)noise[m] - 128) * (s16)rough / 128;
    height[m] = h < 0 ? 0 : h;
    rough = (u16)(rough * 5) >> 3;
    split(l, m, rough);
    split(m, r, rough);
}
NOINLINE void build(void) {
    split(0, 256, 120);
    u16 before = height[0];
    s16 *p = height + 1;
    for (u8 n = 0; n < 255; ++n) {
        u16 here = p[0];
        p[0] = (before + 2 * here + p[1]) >> 2;
        before = here;
        ++p;
    }
    u8 x = 0;
    p = height;
    do {
        s16 d = p[1] - p[0];
        tiles[x] = d == 0 ? 0 : d > 2 || d < -2 ? 24 : (d > 0 ? 8 : 16) + (p[0] & 7);
        ++p;
    } while (++x);
}
int main(void) {
    for (u8 r = 0; r < 1; ++r) {
        height[0] = height[256];
        height[256] = rnd();
        for (u16 i = 0; i < 256; ++i) noise[i] = rnd();
        start_count();
        build();
        stop_count();
        for (u16 i = 0; i < 256; ++i) mix_word(height[i] + tiles[i]);
    }
    finish();
    return 0;
}
