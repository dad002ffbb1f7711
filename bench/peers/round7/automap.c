/* The pause-screen map of a big castle: a bit for each visited room, and a window of map tiles around the hero. */
#include "../port.h"
#define VIEW_W 12
#define VIEW_H 8
static const u8 bit[8] = {0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1};
static u8 rooms[512], seen[64], view[VIEW_W * VIEW_H], hero_x, hero_y, percent;
static INLINE bool visited(u8 x, u8 y) { return (seen[(u8)(y * 4 + (x >> 3))] & bit[x & 7]) != 0; }
NOINLINE void explored(void) {
    u16 total = 0;
    for (u8 i = 0; i < 64; ++i)
        for (u8 b = seen[i]; b; b &= b - 1) ++total;
    percent = total * 25 / 128;
}
NOINLINE void draw_map(void) {
    u8 at = 0;
    for (u8 line = 0; line < VIEW_H; ++line) {
        u8 y = (hero_y + line + 12) & 15;
        const u8 *row = rooms + y * 32;
        for (u8 col = 0; col < VIEW_W; ++col) {
            u8 x = (hero_x + col + 26) & 31, t;
            if (visited(x, y)) {
                t = row[x];
                t = t >= 0xF0 ? 0x30 + (t & 3) : 0x20 + (t & 15);
            } else if (visited((x + 1) & 31, y) || visited((x + 31) & 31, y))
                t = 1;
            else
                t = 0;
            view[at++] = t;
        }
    }
}
int main(void) {
    for (u16 w = 0; w < 512; ++w) rooms[w] = rnd();
    for (u8 pass = 0; pass < 20; ++pass) {
        for (u8 n = 0; n < 24; ++n) {
            u8 r = rnd() & 3;
            if (r < 2)
                hero_x = (hero_x + 1) & 31;
            else
                hero_y = (hero_y + (r == 2 ? 1 : 15)) & 15;
            seen[hero_y * 4 + (hero_x >> 3)] |= bit[hero_x & 7];
        }
        start_count();
        draw_map();
        explored();
        stop_count();
        for (u8 n = 0; n < VIEW_W * VIEW_H; ++n) mix(view[n]);
        mix(percent);
    }
    finish();
    return 0;
}
