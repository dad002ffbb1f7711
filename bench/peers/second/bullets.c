#include "../port.h"

#define MOST 40
static const s8 sine[32] = {0, 25,  49,  71,  90,  106,  117,  125,  127,  125,  117,  106,  90,  71,  49,  25,
                            0, -25, -49, -71, -90, -106, -117, -125, -127, -125, -117, -106, -90, -71, -49, -25};

typedef struct {
    u16 x, y;
    s16 vx, vy;
} bullet;
static STRIPED bullet b[MOST];
static u8 live, hits;
static volatile u8 aim, power;

/* s * speed / 16, with an unsigned multiplication. */
static INLINE s16 scale(s8 s, u8 speed) {
    u8 size = s < 0 ? -s : s;
    s16 part = (u16)(size * speed) >> 4;
    return s < 0 ? -part : part;
}

static void fire(u8 angle, u8 speed) {
    u8 i = live;
    if (i == MOST) return;
    b[i].x = 128 * 16;
    b[i].y = 100 * 16;
    b[i].vx = scale(sine[(angle + 8) & 31], speed);
    b[i].vy = scale(sine[angle & 31], speed);
    ++live;
}

static void advance(void) {
    u8 i = 0;
    while (i < live) {
        b[i].x += b[i].vx;
        b[i].y += b[i].vy;
        if ((u16)(b[i].x - (160 * 16 - 127)) < 255 && (u16)(b[i].y - (140 * 16 - 127)) < 255) ++hits;
        if (HI(b[i].x) >= 16 || HI(b[i].y) >= 15) {
            u8 last = --live;
            b[i].x = b[last].x;
            b[i].y = b[last].y;
            b[i].vx = b[last].vx;
            b[i].vy = b[last].vy;
        } else
            ++i;
    }
}

NOINLINE void step(u8 angle, u8 speed) {
    for (u8 n = 0; n < 3; ++n, angle += 3) fire(angle, speed);
    advance();
}

int main(void) {
    for (u8 pass = 0; pass < 32; ++pass) {
        aim = rnd() >> 3;
        power = 16 + (rnd() >> 3);
        start_count();
        step(aim, power);
        stop_count();
        mix(hits);
        for (u8 n = 0; n < live; ++n) {
            mix_word(b[n].x);
            mix_word(b[n].y);
        }
    }
    finish();
    return 0;
}
