/* Rewrites a ten-pin score sheet after every ball: marks for strikes and spares, and the running totals. */
#include "../port.h"
/* Each total has four bytes: up to three digits, set to the right, and then the place of the first. */
static u8 balls[23], marks[24], mark_count, totals[40], thrown;
static void digits(u8 slot, u16 n) {
    u8 at = slot + 3;
    do {
        totals[--at] = '0' + n % 10;
        n /= 10;
    } while (n);
    totals[slot + 3] = at;
}
static INLINE u8 mark(u8 pins) { return pins ? '0' + pins : '-'; }
NOINLINE void write_sheet(void) {
    u8 n = 0, at = 0;
    u16 sum = 0;
    for (u8 slot = 0; slot < 40; slot += 4) {
        totals[slot + 3] = slot + 3;
        if (at >= thrown) continue;
        u8 need = 3, first = balls[at];
        if (first == 10) {
            marks[n++] = ' ';
            marks[n++] = 'X';
        } else {
            marks[n++] = mark(first);
            if ((u8)(at + 1) < thrown) {
                if ((u8)(first + balls[at + 1]) == 10)
                    marks[n++] = '/';
                else {
                    marks[n++] = mark(balls[at + 1]);
                    need = 2;
                }
            }
        }
        u8 end = at + need;
        if (end <= thrown) {
            for (u8 k = at; k < end; ++k) sum += balls[k];
            digits(slot, sum);
        }
        at += first == 10 ? 1 : 2;
    }
    mark_count = n;
}
int main(void) {
    for (u8 game = 0; game < 5; ++game) {
        u8 frames = 0, standing = 10;
        bool second = false;
        thrown = 0;
        while (frames < 11) {
            u8 pins = rnd() & 15;
            if (pins > standing) pins = standing;
            balls[thrown++] = pins;
            standing -= pins;
            second = !second && standing > 0;
            if (!second) {
                standing = 10;
                ++frames;
            }
            start_count();
            write_sheet();
            stop_count();
            for (u8 i = 0; i < mark_count; ++i) mix(marks[i]);
            for (u8 end = 3; end < 40; end += 4)
                for (u8 j = totals[end]; j < end; ++j) mix(totals[j]);
        }
    }
    finish();
    return 0;
}
