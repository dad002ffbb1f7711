#include "../port.h"

#define LEVEL_SIZE 600
static u8 source[500], level[LEVEL_SIZE + 10];

NOINLINE void unpack(void) {
    const u8 *from = source;
    u8 *dest = level + 32;
    u8 flags = 0, bits = 0;
    for (u8 i = 0; i < 32; ++i) level[i] = 0;
    while (dest < level + LEVEL_SIZE) {
        if (!bits) {
            flags = *from++;
            bits = 8;
        }
        u8 code = *from++;
        if (flags & 1)
            *dest++ = code;
        else {
            const u8 *earlier = dest - (u8)((code >> 3) + 1);
            u8 length = (code & 7) + 2;
            for (u8 i = 0; i < length; ++i) dest[i] = earlier[i];
            dest += length;
        }
        flags >>= 1;
        --bits;
    }
}

int main(void) {
    for (u8 pass = 0; pass < 4; ++pass) {
        for (u16 n = 0; n < 500; ++n) source[n] = rnd();
        start_count();
        unpack();
        stop_count();
        for (u16 n = 0; n < LEVEL_SIZE; ++n) mix(level[n]);
    }
    finish();
    return 0;
}
