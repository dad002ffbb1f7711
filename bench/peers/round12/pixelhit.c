/* Tests a ship against debris pixel by pixel, shifting 16-bit mask rows where their boxes overlap. */
#include "../port.h"
static STRIPED u16 shapes[64];
static u8 rx[12], ry[12], rs[12];
static u8 overlap(u8 b, s8 dx, s8 dy) {
    if (dx > 15 || dx < -15 || dy > 15 || dy < -15) return 0;
    u8 n = 0, top = 0, end = 16;
    if (dy > 0)
        top = dy;
    else
        end = 16 + dy;
    b -= dy;
    for (u8 row = top; row < end; ++row) {
        u16 p = shapes[row], q = shapes[(u8)(b + row)];
        u16 both = dx >= 0 ? p & (q >> (u8)dx) : (p >> (u8)-dx) & q;
        while (both) {
            both &= both - 1;
            ++n;
        }
    }
    return n;
}
NOINLINE u16 step(u8 x, u8 y) {
    u16 touched = 0;
    for (u8 k = 0; k < 12; ++k) {
        ry[k] = (ry[k] + rs[k]) & 63;
        touched += overlap(rs[k] << 4, rx[k] - x, ry[k] - y);
    }
    return touched;
}
int main(void) {
    for (u8 k = 0; k < 64; ++k) shapes[k] = rnd_word();
    for (u8 k = 0; k < 12; ++k) {
        rx[k] = rnd() & 63;
        ry[k] = rnd() & 63;
        rs[k] = 1 + (k + 1) % 3;
    }
    for (u8 f = 0; f < 100; ++f) {
        u8 x = rnd() & 63, y = rnd() & 63;
        start_count();
        u16 t = step(x, y);
        stop_count();
        mix_word(t);
    }
    finish();
    return 0;
}
