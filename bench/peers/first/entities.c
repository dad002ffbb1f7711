#include "../port.h"

enum { COUNT = 32, ACTIVE = 1, FALLS = 2, FACES_LEFT = 0x40 };
#define GRAVITY 24
#define MAX_FALL 0x400

static STRIPED u16 x[COUNT];
static STRIPED u16 y[COUNT];
static STRIPED s16 vx[COUNT];
static STRIPED s16 vy[COUNT];
static u8 flags[COUNT], timer[COUNT], frame[COUNT];

NOINLINE void update(void) {
    u8 i;
    for (i = 0; i < COUNT; ++i) {
        if (!(flags[i] & ACTIVE)) continue;
        if (flags[i] & FALLS) {
            vy[i] += GRAVITY;
            if (vy[i] > MAX_FALL) vy[i] = MAX_FALL;
        }
        x[i] += vx[i];
        if (HI(x[i]) < 8 || HI(x[i]) >= 240) {
            vx[i] = -vx[i];
            x[i] += vx[i];
            flags[i] ^= FACES_LEFT;
        }
        y[i] += vy[i];
        if (HI(y[i]) >= 208) {
            vy[i] = -vy[i];
            y[i] += vy[i];
        }
        if (--timer[i] == 0) {
            timer[i] = 6;
            frame[i] = (frame[i] + 1) & 3;
        }
    }
}

int main(void) {
    u8 n, pass;
    for (n = 0; n < COUNT; ++n) {
        x[n] = rnd_word();
        y[n] = (rnd_word() >> 1) + 0x4000;
        vx[n] = (s16)(rnd_word() >> 6) - 512;
        vy[n] = (s16)(rnd_word() >> 5) - 1024;
        flags[n] = rnd();
        if (rnd() < 192) flags[n] |= ACTIVE;
        timer[n] = (rnd() & 3) + 1;
    }
    for (pass = 0; pass < 24; ++pass) {
        start_count();
        update();
        stop_count();
        for (n = 0; n < COUNT; ++n) {
            mix_word(x[n]);
            mix_word(y[n]);
            mix(flags[n]);
            mix(frame[n]);
        }
    }
    finish();
    return 0;
}
