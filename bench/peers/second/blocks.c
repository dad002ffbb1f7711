#include "../port.h"

#define WIDTH 10
#define HEIGHT 20
/* A cell is row * WIDTH + column, so a piece is four offsets. */
static const u8 pieces[16] = {0, 1, 2, 3, 0, 1, 10, 11, 0, 1, 2, 11, 0, 10, 20, 21};
static u8 well[WIDTH * HEIGHT], cleared;
static volatile u8 next_kind, next_column;

static INLINE bool fits(u8 piece, u8 corner) {
    assume(piece <= 12);
#pragma unroll(full)
    for (u8 i = 0; i < 4; ++i) {
        u8 at = corner + pieces[piece + i];
        if (at >= WIDTH * HEIGHT || well[at]) return false;
    }
    return true;
}

static INLINE bool full(u8 row) {
#pragma unroll(full)
    for (u8 x = 0; x < WIDTH; ++x)
        if (!well[row + x]) return false;
    return true;
}

static void clear_rows(void) {
    for (u8 row = WIDTH; row < WIDTH * HEIGHT; row += WIDTH)
        if (full(row)) {
            for (u8 at = row; at; --at) well[at + WIDTH - 1] = well[at - 1];
            ++cleared;
        }
}

NOINLINE void drop(u8 kind, u8 left) {
    u8 piece = kind * 4, corner = left;
    while (fits(piece, corner + WIDTH)) corner += WIDTH;
    for (u8 i = 0; i < 4; ++i) well[(u8)(corner + pieces[piece + i])] = kind + 1;
    clear_rows();
}

int main(void) {
    for (u8 pass = 0; pass < 16; ++pass) {
        for (u8 n = 0; n < WIDTH * HEIGHT; ++n) well[n] = n >= 12 * WIDTH && rnd() < 216 ? 5 : 0;
        next_kind = rnd() >> 6;
        next_column = rnd() % 7;
        start_count();
        drop(next_kind, next_column);
        stop_count();
        mix(cleared);
        for (u8 n = 0; n < WIDTH * HEIGHT; ++n) mix(well[n]);
    }
    finish();
    return 0;
}
