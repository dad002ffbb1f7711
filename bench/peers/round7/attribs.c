/* Paints rectangles of palette numbers into a copy of the attribute table and packs the changed runs for upload. */
#include "../port.h"
static const u8 masks[4] = {0x03, 0x0C, 0x30, 0xC0}, spread[4] = {0x00, 0x55, 0xAA, 0xFF};
static u8 shadow[64], dirty[64], packet[160], used;
static INLINE void set_palette(u8 x, u8 y, u8 palette) {
    u8 at = (y >> 1) * 8 + (x >> 1), mask = masks[(y & 1) * 2 + (x & 1)];
    u8 value = (shadow[at] & ~mask) | (spread[palette] & mask);
    if (value != shadow[at]) {
        shadow[at] = value;
        dirty[at] = 1;
    }
}
NOINLINE void paint(u8 x0, u8 y0, u8 w, u8 h, u8 palette) {
    u8 x1 = x0 + w, y1 = y0 + h;
    for (u8 y = y0; y < y1; ++y)
        for (u8 x = x0; x < x1; ++x) set_palette(x & 15, y, palette);
}
NOINLINE void flush(void) {
    u8 n = 0, at = 0;
    while (at < 64)
        if (dirty[at]) {
            packet[n++] = 0x23;
            packet[n++] = 0xC0 + at;
            u8 count_at = n++;
            do {
                packet[n++] = shadow[at];
                dirty[at++] = 0;
            } while (at != 64 && dirty[at]);
            packet[count_at] = n - count_at - 1;
        } else
            ++at;
    packet[n++] = 0xFF;
    used = n;
}
int main(void) {
    for (u8 pass = 0; pass < 60; ++pass) {
        u8 left = rnd() & 15, top = rnd() & 7, wide = (rnd() & 7) + 2, tall = (rnd() & 7) + 1, pal = rnd() & 3;
        start_count();
        paint(left, top, wide, tall, pal);
        flush();
        stop_count();
        for (u8 n = 0; n < used; ++n) mix(packet[n]);
    }
    finish();
    return 0;
}
