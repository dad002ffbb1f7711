#include "../port.h"

#define MAX_SPARKS 40
#define GROUND 200
static const s8 sine[20] = {0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24, 0, 24, 45, 59};
static const u8 tiles[8] = {0x47, 0x46, 0x45, 0x44, 0x43, 0x42, 0x41, 0x40};

typedef struct {
    u16 x, y;
    s16 dx, dy;
    u8 life, colour;
} spark;
static STRIPED spark pool[MAX_SPARKS];
static u8 live, oam[256], noise;

static INLINE u8 next_noise(void) {
    if (noise & 1)
        noise = (noise >> 1) ^ 0xB8;
    else
        noise >>= 1;
    return noise;
}

NOINLINE void burst(u8 cx, u8 cy, u8 hue) {
    for (u8 angle = 0; angle < 16; ++angle) {
        u8 i = live;
        if (i == MAX_SPARKS) return;
        pool[i].x = (u16)cx << 8;
        pool[i].y = (u16)cy << 8;
        pool[i].dx = sine[angle + 4] * 8 + (next_noise() & 63);
        pool[i].dy = sine[angle] * 8 - next_noise();
        pool[i].life = 16 + (next_noise() & 15);
        pool[i].colour = hue;
        ++live;
    }
}

NOINLINE void advance(void) {
    u8 i = 0;
    while (i < live) {
        pool[i].dx -= pool[i].dx >> 4;
        pool[i].dy += 28;
        pool[i].x += pool[i].dx;
        pool[i].y += pool[i].dy;
        if (HI(pool[i].y) >= GROUND && pool[i].dy > 0) {
            pool[i].y = (u16)GROUND << 8;
            pool[i].dy = -(pool[i].dy >> 1);
        }
        if (!--pool[i].life || HI(pool[i].x) < 8 || HI(pool[i].x) >= 248) {
            u8 last = --live;
            pool[i].x = pool[last].x;
            pool[i].y = pool[last].y;
            pool[i].dx = pool[last].dx;
            pool[i].dy = pool[last].dy;
            pool[i].life = pool[last].life;
            pool[i].colour = pool[last].colour;
        } else
            ++i;
    }
}

NOINLINE void render(void) {
    u8 at = 0;
    for (u8 i = 0; i < live; ++i) {
        u8 life = pool[i].life;
        if (life >= 8 || (life & 1)) {
            oam[at] = HI(pool[i].y);
            oam[at + 1] = tiles[life >> 2];
            oam[at + 2] = pool[i].colour;
            oam[at + 3] = HI(pool[i].x);
            at += 4;
        }
    }
    for (; at < MAX_SPARKS * 4; at += 4) oam[at] = 0xF0;
}

int main(void) {
    noise = rnd() | 1;
    for (u8 frame = 0; frame < 64; ++frame) {
        u8 x = rnd(), y = 130 + (rnd() & 63);
        start_count();
        if (!(frame & 7)) burst(x, y, y & 3);
        advance();
        render();
        stop_count();
        for (u8 n = 0; n < MAX_SPARKS * 4; ++n) mix(oam[n]);
    }
    finish();
    return 0;
}
