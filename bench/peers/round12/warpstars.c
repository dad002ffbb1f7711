/* Flies through a field of stars, projecting each by its depth into the sprite table. */
#include "../port.h"
static s8 x[40], y[40];
static u8 z[40], oam[256], speed;
NOINLINE void fly(void) {
    u8 o = 0;
    for (u8 i = 0; i < 40; ++i) {
        u8 d = z[i] <= (u8)(speed + 8) ? 255 : z[i] - speed;
        z[i] = d;
        s16 sx = 128 + x[i] * 96 / (s16)d, sy = 120 + y[i] * 96 / (s16)d;
        if ((u16)sx < 256 && (u16)sy < 232) {
            oam[o + 3] = sx;
            oam[o] = sy;
            oam[o + 1] = 3 - (d >> 6);
            oam[o + 2] = i & 3;
            o += 4;
        }
    }
    do {
        oam[o] = 240;
        o += 4;
    } while (o);
}
int main(void) {
    for (u8 n = 0; n < 40; ++n) {
        x[n] = rnd() - 128;
        y[n] = rnd() - 128;
        z[n] = rnd();
    }
    for (u8 f = 0; f < 12; ++f) {
        speed = (rnd() & 7) + 2;
        start_count();
        fly();
        stop_count();
        for (u8 n = 0; n < 64; ++n) {
            mix(oam[n * 4 + 3] ^ oam[n * 4 + 1]);
            mix(oam[n * 4] ^ oam[n * 4 + 2]);
        }
    }
    finish();
    return 0;
}
