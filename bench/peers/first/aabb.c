#include "../port.h"

enum { COUNT = 24 };

static u8 x[COUNT], y[COUNT], w[COUNT], h[COUNT], hits[COUNT];

NOINLINE void collide(void) {
    u8 i, j, left, right, top, bottom;
    for (i = 0; i < COUNT - 1; ++i) {
        left = x[i];
        right = left + w[i];
        top = y[i];
        bottom = top + h[i];
        for (j = i + 1; j < COUNT; ++j)
            if (left < (u8)(x[j] + w[j]) && x[j] < right && top < (u8)(y[j] + h[j]) && y[j] < bottom) {
                ++hits[i];
                ++hits[j];
            }
    }
}

int main(void) {
    u8 n, pass;
    for (pass = 0; pass < 8; ++pass) {
        for (n = 0; n < COUNT; ++n) {
            x[n] = rnd() >> 1;
            y[n] = rnd() >> 1;
            w[n] = (rnd() & 15) + 8;
            h[n] = (rnd() & 15) + 8;
        }
        start_count();
        collide();
        stop_count();
        for (n = 0; n < COUNT; ++n) mix(hits[n]);
    }
    finish();
    return 0;
}
