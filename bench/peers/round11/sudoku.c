/* The hint button of a sudoku game: it fills in every square that has only one digit left, until none has. */
#include "../port.h"
static STRIPED const u16 bit[10] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512};
static STRIPED u16 in_row[9], in_col[9], in_box[9];
static u8 grid[81], solved;
static INLINE u8 box_of(u8 row, u8 col) { return (u8)(row / 3) * 3 + (u8)(col / 3); }
static void enter(u8 row, u8 col, u8 d) {
    u8 box = box_of(row, col);
    u16 mask = bit[d];
    grid[(u8)(row * 9 + col)] = d;
    in_row[row] |= mask;
    in_col[col] |= mask;
    in_box[box] |= mask;
}
static INLINE u8 only_one(u16 choices) {
    u8 found = 0;
    for (u8 d = 1; d <= 9; ++d)
        if (choices & bit[d]) {
            if (found) return 0;
            found = d;
        }
    return found;
}
NOINLINE void solve(void) {
    u8 before;
    for (u8 i = 0; i < 9; ++i) {
        in_row[i] = 0;
        in_col[i] = 0;
        in_box[i] = 0;
    }
    for (u8 row = 0; row < 9; ++row)
        for (u8 col = 0; col < 9; ++col) {
            u8 d = grid[(u8)(row * 9 + col)];
            if (d) enter(row, col, d);
        }
    solved = 0;
    do {
        before = solved;
        for (u8 row = 0; row < 9; ++row)
            for (u8 col = 0; col < 9; ++col)
                if (!grid[(u8)(row * 9 + col)]) {
                    u8 d = only_one(0x3FE & ~(in_row[row] | in_col[col] | in_box[box_of(row, col)]));
                    if (d) {
                        enter(row, col, d);
                        ++solved;
                    }
                }
    } while (solved != before);
}
int main(void) {
    for (u8 puzzle = 0; puzzle < 5; ++puzzle) {
        u8 shift = rnd() & 7;
        for (u8 r = 0; r < 9; ++r)
            for (u8 c = 0; c < 9; ++c) grid[r * 9 + c] = rnd() < 125 ? 0 : (r * 3 + r / 3 + c + shift) % 9 + 1;
        start_count();
        solve();
        stop_count();
        mix(solved);
        for (u8 i = 0; i < 81; ++i) mix(grid[i]);
    }
    finish();
    return 0;
}
