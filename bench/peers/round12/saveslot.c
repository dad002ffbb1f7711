/* Packs a party into a bit stream with a Fletcher sum, then loads it back. */
#include "../port.h"
typedef struct {
    u8 level;
    u16 life, gold;
    u8 bag[8];
} Hero;
static Hero party[4], loaded[4];
static u8 slot[48];
static u16 pos, sum;
static void put_bits(u16 v, u8 n) {
    for (; n; --n) {
        if (v & 1) slot[(u8)(pos >> 3)] |= 1 << (pos & 7);
        v >>= 1;
        ++pos;
    }
}
static u16 get_bits(u8 n) {
    u16 v = 0;
    for (u8 b = 0; b < n; ++b) {
        if (slot[(u8)(pos >> 3)] & (u8)(1 << (pos & 7))) v |= 1u << b;
        ++pos;
    }
    return v;
}
static u16 fletcher(void) {
    u16 a = 0, b = 0;
    for (u8 i = 0; i < 48; ++i) {
        a += slot[i];
        if (a >= 255) a -= 255;
        b += a;
        if (b >= 255) b -= 255;
    }
    return b << 8 | a;
}
NOINLINE void save(void) {
    memset(slot, 0, 48);
    pos = 0;
    for (u8 i = 0; i < 4; ++i) {
        const Hero *h = party + i;
        put_bits(h->level, 6);
        put_bits(h->life, 10);
        put_bits(h->gold, 16);
        for (u8 j = 0; j < 8; ++j) put_bits(h->bag[j], 7);
    }
    sum = fletcher();
}
NOINLINE void load(void) {
    if (fletcher() != sum) return;
    pos = 0;
    for (u8 i = 0; i < 4; ++i) {
        Hero *h = loaded + i;
        h->level = get_bits(6);
        h->life = get_bits(10);
        h->gold = get_bits(16);
        for (u8 j = 0; j < 8; ++j) h->bag[j] = get_bits(7);
    }
}
int main(void) {
    for (u8 p = 0; p < 8; ++p) {
        for (u8 h = 0; h < 4; ++h) {
            party[h].level = rnd() & 63;
            party[h].life = rnd_word() & 1023;
            party[h].gold = rnd_word();
            for (u8 k = 0; k < 8; ++k) party[h].bag[k] = rnd() & 127;
        }
        start_count();
        save();
        load();
        stop_count();
        mix_word(sum);
        for (u8 h = 0; h < 4; ++h) {
            mix_word(loaded[h].life ^ loaded[h].gold ^ loaded[h].level);
            for (u8 k = 0; k < 8; ++k) mix(loaded[h].bag[k]);
        }
    }
    finish();
    return 0;
}
