#include "../port.h"

static u8 save[200];
static u16 sum;

NOINLINE u16 crc(u8 size) {
    u8 i, b, top;
    register u16 c = 0xFFFF;
    for (i = 0; i < size; ++i) {
        c ^= (u16)save[i] << 8;
#ifndef __clang__
#pragma unroll(full)
#endif
        for (b = 0; b < 8; ++b) {
            top = HI(c) & 0x80;
            c <<= 1;
            if (top) c ^= 0x1021;
        }
    }
    return c;
}

int main(void) {
    u8 n, pass;
    for (pass = 0; pass < 3; ++pass) {
        for (n = 0; n < 200; ++n) save[n] = rnd();
        n = (rnd() >> 1) + 64;
        start_count();
        sum = crc(n);
        stop_count();
        mix_word(sum);
    }
    finish();
    return 0;
}
