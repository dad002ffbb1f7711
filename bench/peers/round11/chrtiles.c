/* Builds sprite tiles for CHR RAM: each is mirrored, turned on its side, recoloured and given an outline. */
#include "../port.h"
static u8 source[128], built[128], solid[10];
static INLINE u8 mirrored(u8 b) {
    b = b >> 4 | b << 4;
    b = (b & 0xCC) >> 2 | (b & 0x33) << 2;
    return (b & 0xAA) >> 1 | (b & 0x55) << 1;
}
static void turn(const u8 *from, u8 *into) {
    u8 mask = 0x80;
    for (u8 col = 0; col < 8; ++col) {
        u8 bits = 0;
        for (s8 row = 7; row >= 0; --row) {
            bits <<= 1;
            if (from[row] & mask) bits |= 1;
        }
        into[col] = bits;
        mask >>= 1;
    }
}
static void outline(u8 *tile) {
    solid[0] = 0;
    solid[9] = 0;
    for (u8 row = 0; row < 8; ++row) solid[row + 1] = tile[row] | tile[row + 8];
    for (u8 row = 0; row < 8; ++row) {
        u8 here = solid[row + 1], halo = solid[row] | solid[row + 2] | here << 1 | here >> 1;
        tile[row] |= halo & ~here;
    }
}
static void build(const u8 *from, u8 *into, u8 style) {
    if (style & 1) {
        turn(from, into);
        turn(from + 8, into + 8);
    } else
        for (u8 i = 0; i < 16; ++i) into[i] = from[i];
    if (style & 2)
        for (u8 i = 0; i < 16; ++i) into[i] = mirrored(into[i]);
    if (style & 4)
        for (u8 row = 0; row < 8; ++row) into[row + 8] ^= into[row];
    outline(into);
}
NOINLINE void build_all(void) {
    for (u8 at = 0; at < 128; at += 16) build(source + at, built + at, rnd());
}
int main(void) {
    for (u8 batch = 0; batch < 16; ++batch) {
        for (u8 t = 0; t < 8; ++t)
            for (u8 y = 0; y < 8; ++y) {
                source[t * 16 + y] = rnd() & 0x3C;
                source[t * 16 + y + 8] = rnd() & 0x76;
            }
        start_count();
        build_all();
        stop_count();
        for (u8 t = 0; t < 8; ++t)
            for (u8 y = 0; y < 8; ++y) {
                mix(built[t * 16 + y]);
                mix(built[t * 16 + y + 8]);
            }
    }
    finish();
    return 0;
}
