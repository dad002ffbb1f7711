/* Fills the sprite table in a rotating order, and holds back the objects that would put more than eight sprites
   in a band of the screen. */
#include "../port.h"
#define OBJECTS 29
static const u8 bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};
static u8 obj_x[OBJECTS], obj_y[OBJECTS], obj_tile[OBJECTS], obj_width[OBJECTS], starved[OBJECTS];
static u8 load[32], oam[256], urgent[4], first, used;
static void place(u8 o) {
    u8 band = obj_y[o] >> 3, w = obj_width[o];
    if ((u8)(used + w) > 64 || (u8)(load[band] + w) > 8 || (u8)(load[band + 1] + w) > 8) {
        ++starved[o];
        return;
    }
    load[band] += w;
    if (obj_y[o] & 7) load[band + 1] += w;
    starved[o] = 0;
    u8 at = used << 2, x = obj_x[o], tile = obj_tile[o], y = obj_y[o] - 1;
    used += w;
    do {
        oam[at] = y;
        oam[at + 1] = tile++;
        oam[at + 2] = o & 3;
        oam[at + 3] = x;
        x += 8;
        at += 4;
    } while (--w);
}
NOINLINE void build(void) {
    for (u8 i = 0; i < 32; ++i) load[i] = 0;
    for (u8 i = 0; i < 4; ++i) urgent[i] = 0;
    used = 0;
    for (u8 i = 0; i < OBJECTS; ++i)
        if (starved[i] >= 2) {
            urgent[i >> 3] |= bit[i & 7];
            place(i);
        }
    u8 o = first;
    for (u8 i = 0; i < OBJECTS; ++i) {
        if (!(urgent[o >> 3] & bit[o & 7])) place(o);
        o += 7;
        if (o >= OBJECTS) o -= OBJECTS;
    }
    first = (u8)(first + 11) % OBJECTS;
    for (u8 i = used; i < 64; ++i) oam[(u8)(i << 2)] = 0xF0;
}
int main(void) {
    for (u8 n = 0; n < OBJECTS; ++n) {
        obj_x[n] = (rnd() >> 1) + 40;
        obj_y[n] = (rnd() >> 2) + 80;
        obj_tile[n] = rnd() & 0xFC;
        obj_width[n] = (rnd() & 3) + 1;
    }
    for (u8 frame = 0; frame < 40; ++frame) {
        for (u8 n = 0; n < OBJECTS; ++n) obj_y[n] += (rnd() & 2) - 1;
        start_count();
        build();
        stop_count();
        for (u8 n = 0; n < 64; ++n) {
            const u8 *s = oam + n * 4;
            mix(s[3] ^ s[1]);
            mix(s[0] ^ s[2]);
        }
    }
    finish();
    return 0;
}
