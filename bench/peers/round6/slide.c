/* A sliding puzzle that plays itself: tries the four moves, merging equal tiles, and keeps the tidiest board. */
#include "../port.h"
static const u8 move_start[4] = {0, 0, 3, 12}, move_across[4] = {4, 1, 4, 1};
static const s8 move_along[4] = {1, 4, -1, -4};
static const u8 weight[16] = {15, 12, 10, 8, 4, 5, 6, 7, 3, 2, 2, 1, 0, 0, 0, 0};
static u8 board[16], trial[16], best[16], luck;
static u16 gain;
static long score;
static INLINE void copy(u8 *to, const u8 *from) {
    for (u8 i = 0; i < 16; ++i) to[i] = from[i];
}
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static bool slide(u8 m) {
    bool moved = false;
    u8 first = move_start[m], along = move_along[m];
    gain = 0;
    for (u8 line = 0; line < 4; ++line) {
        u8 from = first, into = first, last = 0;
        for (u8 i = 0; i < 4; ++i) {
            u8 tile = trial[from];
            if (tile) {
                trial[from] = 0;
                if (tile == last) {
                    ++trial[(u8)(into - along)];
                    gain += 2u << tile;
                    last = 0;
                    moved = true;
                } else {
                    trial[into] = tile;
                    last = tile;
                    if (into != from) moved = true;
                    into += along;
                }
            }
            from += along;
        }
        first += move_across[m];
    }
    return moved;
}
static s16 tidiness(void) {
    s16 value = 0;
    for (u8 i = 0; i < 16; ++i) {
        u8 tile = trial[i];
        if (!tile)
            value += 24;
        else {
            value += (u8)(tile * weight[i]);
            if ((i & 3) != 3) value -= (u8)(gap(tile, trial[i + 1]) * 2);
            if (i < 12) value -= (u8)(gap(tile, trial[i + 4]) * 2);
        }
    }
    return value;
}
static void add_tile(void) {
    u8 at = luck & 15;
    while (board[at]) at = (at + 7) & 15;
    board[at] = luck >= 230 ? 2 : 1;
}
NOINLINE void play(void) {
    u16 best_gain = 0;
    s16 best_value = -1000;
    for (u8 i = 0; i < 16; ++i) best[i] = 0;
    for (u8 m = 0; m < 4; ++m) {
        copy(trial, board);
        if (!slide(m)) continue;
        s16 value = tidiness();
        if (value > best_value) {
            best_value = value;
            best_gain = gain;
            copy(best, trial);
        }
    }
    copy(board, best);
    score += best_gain;
    add_tile();
}
int main(void) {
    u8 n;
    for (n = 0; n < 8; ++n) board[n] = rnd() & 7;
    for (u8 turn = 0; turn < 40; ++turn) {
        luck = rnd();
        start_count();
        play();
        stop_count();
        for (n = 0; n < 16; ++n) mix(board[n]);
        mix_word((u16)score);
    }
    finish();
    return 0;
}
