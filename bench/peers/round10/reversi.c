/* Two computer players play reversi, each taking the square that turns most discs for the best position. */
#include "../port.h"
enum { EMPTY, BLACK, WHITE, BORDER };
static const s8 step[8] = {-11, -10, -9, -1, 1, 9, 10, 11}, edge[9] = {0, 9, -3, 3, 2, 2, 3, -3, 9};
static u8 board[100], me, you, chosen, flips;
static INLINE u8 turned(u8 square, bool really) {
    u8 total = 0;
    for (u8 d = 0; d < 8; ++d) {
        u8 at = square + step[d], run = 0;
        while (board[at] == you) {
            at += step[d];
            ++run;
        }
        if (run && board[at] == me) {
            total += run;
            if (really) do {
                    at -= step[d];
                    board[at] = me;
                } while (at != square);
        }
    }
    return total;
}
static u8 best_square(void) {
    u8 choice = 0;
    s8 best = -100;
    for (u8 r = 1; r <= 8; ++r)
        for (u8 c = 1; c <= 8; ++c) {
            u8 square = r * 10 + c;
            if (board[square] != EMPTY) continue;
            u8 count = turned(square, false);
            if (count) {
                s8 value = count + edge[r] + edge[c] + (rnd() & 3);
                if (value > best) {
                    best = value;
                    choice = square;
                }
            }
        }
    return choice;
}
NOINLINE void update(void) {
    chosen = best_square();
    flips = chosen ? turned(chosen, true) : 0;
    u8 swap = me;
    me = you;
    you = swap;
}
int main(void) {
    for (u8 s = 0; s < 100; ++s)
        if (s < 10 || s > 89 || s % 10 == 0 || s % 10 == 9) board[s] = BORDER;
    board[44] = WHITE;
    board[55] = WHITE;
    board[45] = BLACK;
    board[54] = BLACK;
    me = BLACK;
    you = WHITE;
    for (u8 move = 0; move < 30; ++move) {
        start_count();
        update();
        stop_count();
        mix(chosen);
        mix(flips);
    }
    for (u8 s = 0; s < 100; ++s) mix(board[s]);
    finish();
    return 0;
}
