#include "../port.h"

#define SYMBOLS 20
static const char letters[] = "BCDFGHJKLMNPQRSTVWXYZ0123456789?";
typedef struct {
    u8 world, lives, hearts;
    u16 gold, quests;
    u8 items[8];
} save;
static save saved, loaded;
static u8 code[SYMBOLS], slot, bits_left;
static char typed[SYMBOLS];

static INLINE void rewind_code(void) {
    slot = 2;
    bits_left = 5;
}

static void put_bits(u8 value, u8 count) {
    do {
        u8 c = code[slot] >> 1;
        if (value & 1) c |= 16;
        code[slot] = c;
        value >>= 1;
        if (!--bits_left) {
            ++slot;
            bits_left = 5;
        }
    } while (--count);
}

static u8 get_bits(u8 count) {
    u8 value = 0, mask = 1;
    do {
        if (code[slot] & 1) value |= mask;
        code[slot] >>= 1;
        mask <<= 1;
        if (!--bits_left) {
            ++slot;
            bits_left = 5;
        }
    } while (--count);
    return value;
}

static u8 digest(void) {
    u8 sum = code[0];
    for (u8 i = 2; i < SYMBOLS; ++i) sum = (u8)(sum << 1 | sum >> 7) + code[i];
    return (sum ^ sum >> 5) & 31;
}

NOINLINE void encode(u8 key) {
    for (u8 i = 0; i < SYMBOLS; ++i) code[i] = 0;
    code[0] = key;
    rewind_code();
    put_bits(saved.world, 3);
    put_bits(saved.lives, 4);
    put_bits(saved.hearts, 3);
    put_bits((u8)saved.gold, 8);
    put_bits(HI(saved.gold), 8);
    put_bits((u8)saved.quests, 8);
    put_bits(HI(saved.quests), 8);
    for (u8 i = 0; i < 8; ++i) put_bits(saved.items[i], 6);
    code[1] = digest();
    typed[0] = letters[key];
    for (u8 i = 1; i < SYMBOLS; ++i) {
        key = (key * 5 + code[i] + 3) & 31;
        typed[i] = letters[key];
    }
}

static INLINE u8 index_of(char c) {
    for (u8 i = 0; i < 32; ++i)
        if (letters[i] == c) return i;
    return 0xFF;
}

NOINLINE bool decode(void) {
    u8 key = 0;
    for (u8 i = 0; i < SYMBOLS; ++i) {
        u8 symbol = index_of(typed[i]);
        if (symbol == 0xFF) return false;
        if (i == 0)
            code[0] = symbol;
        else
            code[i] = (symbol - key * 5 - 3) & 31;
        key = symbol;
    }
    if (code[1] != digest()) return false;
    rewind_code();
    loaded.world = get_bits(3);
    loaded.lives = get_bits(4);
    loaded.hearts = get_bits(3);
    loaded.gold = get_bits(8);
    loaded.gold |= (u16)get_bits(8) << 8;
    loaded.quests = get_bits(8);
    loaded.quests |= (u16)get_bits(8) << 8;
    for (u8 i = 0; i < 8; ++i) loaded.items[i] = get_bits(6);
    return true;
}

int main(void) {
    for (u8 pass = 1; pass <= 20; ++pass) {
        saved.world = rnd() & 7;
        saved.lives = rnd() & 15;
        saved.hearts = rnd() & 7;
        saved.gold = rnd_word();
        saved.quests = rnd_word();
        for (u8 n = 0; n < 8; ++n) saved.items[n] = rnd() & 63;
        u8 salt = rnd() & 31;
        start_count();
        encode(salt);
        stop_count();
        for (u8 n = 0; n < SYMBOLS; ++n) mix(typed[n]);
        if (!(pass & 3)) typed[pass - 1] = 'A' + (rnd() & 15);
        start_count();
        bool good = decode();
        stop_count();
        mix(good);
        mix(loaded.world + loaded.lives + loaded.hearts);
        mix_word(loaded.gold);
        mix_word(loaded.quests);
        for (u8 n = 0; n < 8; ++n) mix(loaded.items[n]);
    }
    finish();
    return 0;
}
