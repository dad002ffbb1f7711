#include "../port.h"
#define W 10
#define H 20
static const u8 sdx[8][4] = {{0, 1, 2, 3}, {0, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 2},
                             {0, 0, 1, 2}, {2, 0, 1, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};
static const u8 sdy[8][4] = {{0, 0, 0, 0}, {0, 1, 2, 3}, {0, 0, 1, 1}, {0, 1, 1, 1},
                             {0, 1, 1, 1}, {0, 1, 1, 1}, {0, 0, 1, 1}, {0, 1, 1, 2}};
static const u16 line_points[5] = {0, 40, 100, 300, 1200};
static u8 board[H][W], marked[H][W];
static u16 score;
static const u8 row_at[H] = {0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150, 160, 170, 180, 190};
#define CELL(y, x) ((u8 *)board)[(u8)(row_at[y] + (x))]
static u8 fits(u8 shape, u8 x, u8 y) {
    u8 i, cx, cy;
    assume(shape < 8);
    for (i = 0; i < 4; ++i) {
        cx = x + sdx[shape][i];
        cy = y + sdy[shape][i];
        if (cx >= W || cy >= H || CELL(cy, cx)) return 0;
    }
    return 1;
}
static u8 drop_row(u8 shape, u8 x) {
    u8 y = 0;
    while (fits(shape, x, y + 1)) ++y;
    return y;
}
static void stamp(u8 shape, u8 x, u8 y, u8 value) {
    u8 i;
    assume(shape < 8);
    for (i = 0; i < 4; ++i) CELL((u8)(y + sdy[shape][i]), x + sdx[shape][i]) = value;
}
static u8 holes(void) {
    u8 x, y, covered, n = 0;
    for (x = 0; x < W; ++x) {
        covered = 0;

#ifndef __CC65__
#pragma unroll(full)
#endif
        for (y = 0; y < H; ++y)
            if (board[y][x])
                covered = 1;
            else if (covered)
                ++n;
    }
    return n;
}
static u8 row_full(u8 y) {
    u8 x;
    for (x = 0; x < W; ++x)
        if (!board[y][x]) return 0;
    return 1;
}
static u8 clear_lines(void) {
    u8 x, y, above, n = 0;
    for (y = 0; y < H; ++y)
        if (row_full(y)) {
            for (above = y; above; --above)
                for (x = 0; x < W; ++x) board[above][x] = board[above - 1][x];
            for (x = 0; x < W; ++x) board[0][x] = 0;
            ++n;
        }
    return n;
}
static u8 mark_runs(void) {
    u8 x, y, run, k, found = 0;
    memset(marked, 0, sizeof(marked));
    for (y = 0; y < H; ++y) {
        run = 1;
        for (x = 1; x < W; ++x)
            if (board[y][x] && board[y][x] == board[y][x - 1]) {
                if (++run >= 5) {
                    for (k = 0; k < 5; ++k) marked[y][x - k] = 1;
                    found = 1;
                }
            } else
                run = 1;
    }
    for (x = 0; x < W; ++x) {
        run = 1;
        for (y = 1; y < H; ++y)
            if (board[y][x] && board[y][x] == board[y - 1][x]) {
                if (++run >= 5) {
                    for (k = 0; k < 5; ++k) marked[y - k][x] = 1;
                    found = 1;
                }
            } else
                run = 1;
    }
    return found;
}
static void collapse(void) {
    u8 x, y, put, value;
    for (x = 0; x < W; ++x) {
        put = H - 1;
        for (y = H; y--;) {
            value = board[y][x];
            board[y][x] = 0;
            if (marked[y][x])
                score += 5;
            else if (value) {
                board[put][x] = value;
                --put;
            }
        }
    }
}
NOINLINE void play(u8 shape, u8 value) {
    u8 x, y, best_x = 255, best_y = 0, lines;
    s16 worth, best = -1000;
    for (x = 0; x < W; ++x)
        if (fits(shape, x, 0)) {
            y = drop_row(shape, x);
            stamp(shape, x, y, value);
            worth = (s16)y * 2 - (s16)holes() * 3;
            stamp(shape, x, y, 0);
            if (worth > best) {
                best = worth;
                best_x = x;
                best_y = y;
            }
        }
    if (best_x == 255) return;
    stamp(shape, best_x, best_y, value);
    lines = clear_lines();
    if (lines > 4) lines = 4;
    score += line_points[lines];
    while (mark_runs()) collapse();
}
int main(void) {
    u8 r, c, pass, piece, colour;
    for (r = 12; r < H; ++r)
        for (c = 0; c < W; ++c)
            if (rnd() < 230) board[r][c] = (rnd() & 3) + 1;
    for (pass = 0; pass < 16; ++pass) {
        piece = rnd() & 7;
        colour = (rnd() & 3) + 1;
        start_count();
        play(piece, colour);
        stop_count();
        mix_word(score);
        for (r = 0; r < H; ++r)
            for (c = 0; c < W; ++c) mix(board[r][c]);
    }
    finish();
    return 0;
}
