/* A swinging rope of linked points, in sixteenths of a pixel, with a hero's weight on its end. */
#include "../port.h"
#define DIV_POW2(v, n) (((v) < 0 ? (v) + ((1 << (n)) - 1) : (v)) >> (n))
#define LINKS 9
#define LINK_LENGTH 128
static STRIPED s16 x[LINKS + 1];
static STRIPED s16 y[LINKS + 1];
static STRIPED s16 old_x[LINKS + 1];
static STRIPED s16 old_y[LINKS + 1];
static INLINE s16 size(s16 dx, s16 dy) {
    u16 a = dx < 0 ? -dx : dx, b = dy < 0 ? -dy : dy;
    return a > b ? a + (b >> 1) : b + (a >> 1);
}
NOINLINE void swing(s8 push) {
    for (u8 k = 1; k <= LINKS; ++k) {
        s16 vx = x[k] - old_x[k], vy = y[k] - old_y[k];
        old_x[k] = x[k];
        old_y[k] = y[k];
        x[k] += vx - DIV_POW2(vx, 4);
        y[k] += vy - DIV_POW2(vy, 4) + 2;
    }
    x[LINKS] += push;
    y[LINKS] += 3;
    for (u8 pass = 0; pass < 2; ++pass)
        for (u8 k = 1; k <= LINKS; ++k) {
            s16 dx = x[k] - x[k - 1], dy = y[k] - y[k - 1], slack = size(dx, dy) - LINK_LENGTH;
            if (slack > 0) {
                u8 pull = slack > 48 ? 48 : slack;
                dx *= pull;
                dy *= pull;
                dx = DIV_POW2(dx, 8);
                dy = DIV_POW2(dy, 8);
                x[k] -= dx;
                y[k] -= dy;
                if (k > 1) {
                    x[k - 1] += dx;
                    y[k - 1] += dy;
                }
            }
        }
}
int main(void) {
    for (u8 i = 0; i <= LINKS; ++i) {
        x[i] = 2048 + i * 80 + (rnd() & 15);
        y[i] = 512 + i * 90;
        old_x[i] = x[i];
        old_y[i] = y[i];
    }
    for (u8 frame = 0; frame < 22; ++frame) {
        s8 push = (rnd() & 15) - 8;
        start_count();
        swing(push);
        stop_count();
        for (u8 i = 1; i <= LINKS; ++i) {
            mix_word(x[i]);
            mix_word(y[i]);
        }
    }
    finish();
    return 0;
}
