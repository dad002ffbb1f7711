#include "../port.h"
#ifdef __CC65__
#include <cc65.h>
#define MUL(a, b) imul16x16r32(a, b)
#else
#include <fixmath.h>
#define MUL(a, b) lmul16s(a, b)
#endif
static const s16 sine[64] = {0,    25,   50,   74,   98,   121,  142,  162,  181,  198,  213,  226,  237,
                             245,  251,  255,  256,  255,  251,  245,  237,  226,  213,  198,  181,  162,
                             142,  121,  98,   74,   50,   25,   0,    -25,  -50,  -74,  -98,  -121, -142,
                             -162, -181, -198, -213, -226, -237, -245, -251, -255, -256, -255, -251, -245,
                             -237, -226, -213, -198, -181, -162, -142, -121, -98,  -74,  -50,  -25};
static STRIPED s16 mx[16];
static STRIPED s16 my[16];
static STRIPED s16 mz[16];
static STRIPED s16 sx[16];
static STRIPED s16 sy[16];
static u8 facing;
static INLINE void turn(s16 *u, s16 *v, u8 angle) {
    s16 s = sine[angle & 63], c = sine[(angle + 16) & 63];
    s16 t = (s16)((MUL(*u, c) - MUL(*v, s)) >> 8);
    *v = (s16)((MUL(*u, s) + MUL(*v, c)) >> 8);
    *u = t;
}
NOINLINE void draw(u8 pitch, u8 yaw, u8 roll) {
    u8 i;
    s16 x, y, z, depth;
    for (i = 0; i < 16; ++i) {
        x = mx[i];
        y = my[i];
        z = mz[i];
        turn(&y, &z, pitch);
        turn(&x, &z, yaw);
        turn(&x, &y, roll);
        depth = z + 400;
        sx[i] = 128 + x * 128 / depth;
        sy[i] = 120 + y * 128 / depth;
    }
    facing = 0;
    for (i = 0; i < 14; ++i)
        if ((sx[i + 1] - sx[i]) * (sy[i + 2] - sy[i]) > (sy[i + 1] - sy[i]) * (sx[i + 2] - sx[i])) ++facing;
}
static s16 coord(void) {
    s16 v = rnd_word();
    return v < 0 ? -(s16)((u16)-v >> 8) : v >> 8;
}
int main(void) {
    u8 n, pass, a, b, c;
    for (n = 0; n < 16; ++n) {
        mx[n] = coord();
        my[n] = coord();
        mz[n] = coord();
    }
    for (pass = 0; pass < 6; ++pass) {
        a = rnd();
        b = rnd();
        c = rnd();
        start_count();
        draw(a, b, c);
        stop_count();
        for (n = 0; n < 16; ++n) {
            mix_word(sx[n]);
            mix_word(sy[n]);
        }
        mix(facing);
    }
    finish();
    return 0;
}
