#include "../port.h"
typedef unsigned long u32;
static u32 shift, lcg, score, high_score, average;
static u8 digits[8];
static u16 kills;
static u32 xorshift(void) {
    shift ^= shift << 13;
    shift ^= shift >> 17;
    shift ^= shift << 5;
    return shift;
}
static u16 below(u16 limit) {
    lcg = lcg * 22695477UL + 1;
    return (u16)((lcg >> 16) * limit >> 16);
}
static void award(u16 points, u8 times) {
    score += (u32)points * times;
    if (score > 99999999UL) score = 99999999UL;
    if (score > high_score) high_score = score;
    ++kills;
}
static void to_digits(u32 v) {
    u8 i;
    for (i = 8; i--;) {
        digits[i] = (u8)(v % 10);
        v /= 10;
    }
}
NOINLINE void turn(u8 times) {
    u8 i;
    for (i = 0; i < 4; ++i)
        if (xorshift() & 0x300) award(below(5000 + times), times);
    if (kills) average = score / kills;
    to_digits(score);
}
int main(void) {
    u8 pass, n, combo;
    shift = rnd_word();
    shift = shift << 16 | rnd_word() | 1;
    lcg = rnd_word();
    high_score = 500000UL;
    for (pass = 0; pass < 20; ++pass) {
        combo = rnd();
        start_count();
        turn(combo);
        stop_count();
        for (n = 0; n < 8; ++n) mix(digits[n]);
        mix_word((u16)average);
        mix_word((u16)(average >> 16));
        mix_word((u16)high_score);
    }
    finish();
    return 0;
}
