/* Encodes a drum sample as one-bit deltas for the DMC channel and measures the error. */
#include "../port.h"
static u8 wave[768], bits[96];
static unsigned long error;
NOINLINE void encode(void) {
    u8 level = 64;
    const u8 *p = wave;
    error = 0;
    for (u8 n = 0; n < 96; ++n) {
        u8 acc = 0;
        for (u8 b = 0; b < 8; ++b) {
            u8 want = p[b] >> 1;
            acc >>= 1;
            if (want > level) {
                acc |= 128;
                if (level < 126) level += 2;
            } else if (level > 1)
                level -= 2;
            error += (u8)(want > level ? want - level : level - want);
        }
        bits[n] = acc;
        p += 8;
    }
}
int main(void) {
    for (u8 take = 0; take < 4; ++take) {
        u16 v = 128;
        for (u16 i = 0; i < 768; ++i) {
            v = (v * 7 + rnd()) >> 3;
            wave[i] = v;
        }
        start_count();
        encode();
        stop_count();
        for (u8 i = 0; i < 96; ++i) mix(bits[i]);
        mix_word((u16)error);
    }
    finish();
    return 0;
}
