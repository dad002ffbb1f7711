#include "../port.h"

enum { BLANK = 0x20, ZERO = 0x30 };

static STRIPED const u16 power[5] = {0, 0, 1000, 100, 10};
static u8 score[6], best[6], gain[6], bar[6];
static STRIPED u16 points[8];

static void to_digits(u16 value) {
    u8 i, d;
#ifndef __clang__
#pragma unroll(full)
#endif
    for (i = 2; i < 5; ++i) {
        d = 0;
        while (value >= power[i]) {
            value -= power[i];
            ++d;
        }
        gain[i] = d;
    }
    gain[5] = (u8)value;
}

static void add_gain(void) {
    s8 i;
    u8 d, carry = 0;
#ifndef __clang__
#pragma unroll(full)
#endif
    for (i = 5; i >= 0; --i) {
        d = score[i] + gain[i] + carry;
        carry = 0;
        if (d >= 10) {
            d -= 10;
            carry = 1;
        }
        score[i] = d;
    }
}

static u8 beats_best(void) {
    u8 i;
#ifndef __clang__
#pragma unroll(full)
#endif
    for (i = 0; i < 6; ++i)
        if (score[i] != best[i]) return score[i] > best[i];
    return 0;
}

NOINLINE void award(void) {
    u8 k, i;
    for (k = 0; k < 8; ++k) {
        to_digits(points[k]);
        add_gain();
        if (beats_best()) memcpy(best, score, 6);
    }
    for (i = 0; i < 5 && score[i] == 0; ++i) bar[i] = BLANK;
    do bar[i] = score[i] + ZERO;
    while (++i != 6);
}

int main(void) {
    u8 n, pass;
    for (pass = 0; pass < 16; ++pass) {
        if ((pass & 7) == 0)
            for (n = 0; n < 6; ++n) score[n] = 0;
        for (n = 0; n < 8; ++n) points[n] = rnd_word() >> 3;
        start_count();
        award();
        stop_count();
        for (n = 0; n < 6; ++n) {
            mix(bar[n]);
            mix(best[n]);
        }
    }
    finish();
    return 0;
}
