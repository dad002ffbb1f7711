#include "../port.h"

static u8 source[384], screen[960];

NOINLINE void unpack(void) {
    register const u8 *src = source;
    register u8 *dst = screen;
    u8 code, value, i;
    while ((code = *src++) != 0) {
        if (code >= 128) {
            code &= 127;
            value = *src++;
            for (i = 0; i < code; ++i) dst[i] = value;
        } else {
            for (i = 0; i < code; ++i) dst[i] = src[i];
            src += code;
        }
        dst += code;
    }
}

static void make_input(void) {
    u16 p, total = 0;
    u8 r, len;
    for (p = 0; p < 384; ++p) source[p] = rnd();
    p = 0;
    while (total < 920 && p < 370) {
        r = rnd();
        if (r & 1) {
            len = (r >> 5) + 1;
            source[p] = len;
            p += len + 1;
        } else {
            len = (r >> 3) + 3;
            source[p] = len + 128;
            p += 2;
        }
        total += len;
    }
    source[p] = 0;
}

int main(void) {
    u16 k;
    u8 pass;
    for (pass = 0; pass < 4; ++pass) {
        make_input();
        start_count();
        unpack();
        stop_count();
        for (k = 0; k < 960; ++k) mix(screen[k]);
    }
    finish();
    return 0;
}
