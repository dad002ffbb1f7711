/* Plays the game of merging equal numbers on a four by four board, trying each push and keeping the tidiest result. */
#include "../port.h"
static const u8 start[16] = {0, 4, 8, 12, 3, 7, 11, 15, 0, 1, 2, 3, 12, 13, 14, 15};
static const s8 stride[4] = {1, -1, 4, -4};
static u8 grid[16], trial[16], kept[16];
static u16 total, gain;
static INLINE void copy(u8 *to, const u8 *from) {
    for (u8 i = 0; i < 16; ++i) to[i] = from[i];
}
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static bool push(u8 way) {
    bool moved = false;
    u8 step = stride[way];
    gain = 0;
    for (u8 lane = 0; lane < 4; ++lane) {
        u8 src = start[(u8)(way * 4 + lane)], dst = src, last = 0;
        for (u8 k = 0; k < 4; ++k) {
            u8 tile = trial[src];
            if (tile) {
                trial[src] = 0;
                if (tile == last) {
                    trial[(u8)(dst - step)] = tile + 1;
                    gain += 2 << tile;
                    last = 0;
                    moved = true;
                } else {
                    trial[dst] = tile;
                    last = tile;
                    if (dst != src) moved = true;
                    dst += step;
                }
            }
            src += step;
        }
    }
    return moved;
}
static s16 tidiness(void) {
    s16 sum = trial[0] * 8;
    for (u8 k = 0; k < 16; ++k)
        if (!trial[k])
            sum += 12;
        else {
            if ((k & 3) < 3) sum -= gap(trial[k], trial[k + 1]);
            if (k < 12) sum -= gap(trial[k], trial[k + 4]);
        }
    return sum;
}
NOINLINE void play(void) {
    u8 spot = rnd() & 15;
    for (u8 tries = 0; tries < 16 && grid[spot]; ++tries) spot = (spot + 7) & 15;
    if (!grid[spot]) grid[spot] = rnd() < 26 ? 2 : 1;
    s16 best = -1000;
    u16 kept_gain = 0;
    copy(kept, grid);
    for (u8 way = 0; way < 4; ++way) {
        copy(trial, grid);
        if (push(way)) {
            s16 value = tidiness();
            if (value > best) {
                best = value;
                copy(kept, trial);
                kept_gain = gain;
            }
        }
    }
    copy(grid, kept);
    total += kept_gain;
}
int main(void) {
    for (u8 turn = 0; turn < 50; ++turn) {
        start_count();
        play();
        stop_count();
        for (u8 n = 0; n < 16; ++n) mix(grid[n]);
    }
    mix_word(total);
    finish();
    return 0;
}
