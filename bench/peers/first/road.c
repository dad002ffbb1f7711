#include "../port.h"

enum { LINES = 96 };

static STRIPED u16 depth[LINES];
static s8 curve[32];
static u8 scroll[LINES], edge[LINES], shade[LINES];
static u16 position;
static s8 steer;

NOINLINE void build_road(void) {
    u8 l;
    u16 x = 0x8000, z, half_width = 0x7800;
    s16 dx = steer;
    for (l = 0; l < LINES; ++l) {
        z = depth[l] + position;
        dx += curve[HI(z) >> 3];
        x += dx;
        half_width -= 300;
        scroll[l] = HI(x);
        edge[l] = HI(x) - HI(half_width);
        shade[l] = z & 0x80 ? 0x16 : 0x30;
    }
}

int main(void) {
    u8 n, pass;
    position = 0;
    for (n = 0; n < LINES; ++n) {
        position += n + 8;
        depth[n] = position;
    }
    for (n = 0; n < 32; ++n) curve[n] = (rnd() >> 4) - 8;
    for (pass = 0; pass < 12; ++pass) {
        position = rnd_word();
        steer = rnd();
        start_count();
        build_road();
        stop_count();
        for (n = 0; n < LINES; ++n) {
            mix(scroll[n]);
            mix(edge[n]);
            mix(shade[n]);
        }
    }
    finish();
    return 0;
}
