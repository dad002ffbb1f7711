#include "../port.h"

#define COUNT 16
#define SIZE 7
static const u8 solid[8] = {0, 0, 0, 1, 0, 0, 1, 0};
static u8 map[256], ax[COUNT], ay[COUNT], on_ground[COUNT];
static s8 dx[COUNT], dy[COUNT];

static INLINE u8 blocked(u8 x, u8 y) { return solid[map[(y & 0xF0) | (x >> 4)]]; }

static INLINE void walk(u8 i) {
    u8 edge = ax[i] + dx[i];
    if (dx[i] > 0) edge += SIZE;
    if (blocked(edge, ay[i]) || blocked(edge, ay[i] + SIZE))
        dx[i] = -dx[i];
    else
        ax[i] += dx[i];
    if (dy[i] < 4) ++dy[i];
    edge = ay[i] + dy[i];
    if (dy[i] > 0) edge += SIZE;
    on_ground[i] = 0;
    if (blocked(ax[i], edge) || blocked(ax[i] + SIZE, edge)) {
        on_ground[i] = dy[i] > 0;
        dy[i] = 0;
    } else
        ay[i] += dy[i];
}

NOINLINE void walk_all(void) {
    for (u8 i = 0; i < COUNT; ++i) walk(i);
}

int main(void) {
    for (u16 n = 0; n < 256; ++n) map[n] = rnd() >> 5;
    for (u8 n = 0; n < COUNT; ++n) {
        ax[n] = rnd();
        ay[n] = rnd();
        dx[n] = (rnd() >> 6) * 2 - 3;
    }
    for (u8 pass = 0; pass < 24; ++pass) {
        start_count();
        walk_all();
        stop_count();
        for (u8 n = 0; n < COUNT; ++n) {
            mix(ax[n]);
            mix(ay[n]);
            if (on_ground[n] && rnd() < 100) dy[n] = -6;
        }
    }
    finish();
    return 0;
}
