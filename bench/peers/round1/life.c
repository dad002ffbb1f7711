#include "../port.h"

#define COLS 24
#define ROWS 16
#define MAX_WRITES 48
static u8 field[ROWS][COLS], above[COLS], here[COLS], first_row[COLS], sums[COLS + 2];
static u8 writes[MAX_WRITES * 3], write_end;
static u16 population;

static INLINE void queue(u8 x, u8 y, u8 tile) {
    u8 at = write_end;
    if (at == MAX_WRITES * 3) return;
    u16 address = 0x20C4 + y * 32 + x;
    writes[at] = HI(address);
    writes[at + 1] = (u8)address;
    writes[at + 2] = tile;
    write_end = at + 3;
}

static INLINE void copy_row(u8 *to, const u8 *from) {
    for (u8 x = 0; x < COLS; ++x) to[x] = from[x];
}

static INLINE void add_columns(const u8 *below) {
    for (u8 x = 0; x < COLS; ++x) sums[x + 1] = above[x] + here[x] + below[x];
    sums[0] = sums[COLS];
    sums[COLS + 1] = sums[1];
}

NOINLINE void step(void) {
    u8 *row = field[0];
    write_end = 0;
    population = 0;
    copy_row(first_row, field[0]);
    copy_row(above, field[ROWS - 1]);
    for (u8 y = 0; y < ROWS; ++y) {
        copy_row(here, row);
        add_columns(y == ROWS - 1 ? first_row : row + COLS);
        for (u8 x = 0; x < COLS; ++x) {
            u8 around = sums[x] + sums[x + 1] + sums[x + 2] - here[x], next = 0;
            if (around == 3 || (around == 2 && here[x])) {
                next = 1;
                ++population;
            }
            if (next != here[x]) {
                row[x] = next;
                queue(x, y, 0x60 + next);
            }
        }
        copy_row(above, here);
        row += COLS;
    }
}

int main(void) {
    for (u8 r = 0; r < ROWS; ++r)
        for (u8 c = 0; c < COLS; ++c) field[r][c] = rnd() < 90;
    for (u8 generation = 0; generation < 8; ++generation) {
        start_count();
        step();
        stop_count();
        mix_word(population);
        for (u8 c = 0; c < write_end; ++c) mix(writes[c]);
    }
    for (u8 r = 0; r < ROWS; ++r)
        for (u8 c = 0; c < COLS; ++c) mix(field[r][c]);
    finish();
    return 0;
}
