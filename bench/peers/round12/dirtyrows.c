/* Draws frames, gauges and labels on a shadow screen, then packs the changed spans into PPU upload packets. */
#include "../port.h"
static const char *const labels[] = {"LIFE", "MAGIC POWER", "FUEL", "SHIELDS"};
static const u8 lengths[] = {4, 11, 4, 7};
static u8 shadow[20][32], first[20], last[20], packets[192], used, next_row;
static INLINE void put(u8 x, u8 y, u8 tile) {
    u8 *row = shadow[y];
    if (row[x] != tile) {
        row[x] = tile;
        if (x < first[y]) first[y] = x;
        if (x > last[y]) last[y] = x;
    }
}
static void strip(u8 x, u8 y, u8 w, u8 l, u8 m, u8 r) {
    u8 end = x + w - 1;
    put(x, y, l);
    for (++x; x < end; ++x) put(x, y, m);
    put(end, y, r);
}
static void box(u8 x, u8 y, u8 w, u8 h) {
    strip(x, y, w, 0x80, 0x81, 0x82);
    for (u8 k = 1; k < (u8)(h - 1); ++k) strip(x, y + k, w, 0x83, 0x20, 0x84);
    strip(x, y + h - 1, w, 0x85, 0x86, 0x87);
}
static void print(u8 x, u8 y, const char *s) {
    for (u8 k = 0; s[k]; ++k) put(x + k, y, s[k]);
}
static void gauge(u8 x, u8 y, u8 amount) {
    for (u8 k = 0; k < 8; ++k)
        if (amount >= 8) {
            put(x + k, y, 0x98);
            amount -= 8;
        } else {
            put(x + k, y, 0x90 + amount);
            amount = 0;
        }
}
static INLINE void emit(u8 b) { packets[used++] = b; }
static void pack_row(u8 y) {
    const u8 *p = shadow[y] + first[y];
    u16 address = 0x2040 + y * 32 + first[y];
    u8 count = last[y] - first[y] + 1, k = 1;
    emit(HI(address));
    emit((u8)address);
    while (k < count && p[k] == p[0]) ++k;
    if (k == count) {
        emit(count | 0x40);
        emit(p[0]);
    } else {
        emit(count);
        for (k = 0; k < count; ++k) emit(p[k]);
    }
    first[y] = 255;
    last[y] = 0;
}
NOINLINE void flush(void) {
    u8 seen = 0;
    used = 0;
    do {
        if (first[next_row] <= last[next_row]) pack_row(next_row);
        if (++next_row == 20) next_row = 0;
    } while (++seen != 20 && used < 150);
    emit(0);
}
NOINLINE void panel(u8 x, u8 y, u8 amount) {
    u8 which = amount & 3;
    box(x, y, 14, 5 + which);
    print(x + 7 - (lengths[which] >> 1), y + 1, labels[which]);
    gauge(x + 1, y + 3, amount);
    put(x + 11, y + 3, '0' + amount / 10);
    put(x + 12, y + 3, '0' + amount % 10);
}
int main(void) {
    memset(first, 255, 20);
    for (u8 f = 0; f < 40; ++f) {
        u8 x = rnd() % 18, y = rnd() % 12, level = rnd() % 65;
        start_count();
        panel(x, y, level);
        flush();
        stop_count();
        for (u8 i = 0; i < used; ++i) mix(packets[i]);
    }
    finish();
    return 0;
}
