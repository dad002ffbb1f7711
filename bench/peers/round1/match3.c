#include "../port.h"

static u8 board[64], marked[64], bag[64], bag_pos;
static u8 best_at, best_to, best_worth;
static u16 score;

static INLINE u8 gem_at(u8 col, u8 row) { return col < 8 && row < 8 ? board[(u8)(row * 8 + col)] : 0; }

static INLINE u8 run_from(u8 gem, u8 col, u8 row, s8 dcol, s8 drow) {
    u8 n = 0;
    for (;;) {
        col += dcol;
        row += drow;
        if (gem_at(col, row) != gem) return n;
        ++n;
    }
}

static u8 worth_at(u8 col, u8 row) {
    assume(col < 8);
    assume(row < 8);
    u8 gem = board[row * 8 + col];
    u8 across = 1 + run_from(gem, col, row, -1, 0) + run_from(gem, col, row, 1, 0);
    u8 down = 1 + run_from(gem, col, row, 0, -1) + run_from(gem, col, row, 0, 1);
    u8 worth = across >= 3 ? across : 0;
    if (down >= 3) worth += down;
    return worth;
}

static INLINE void exchange(u8 a, u8 b) {
    u8 t = board[a];
    board[a] = board[b];
    board[b] = t;
}

static INLINE void consider(u8 c, u8 r, u8 dc, u8 dr) {
    if (!gem_at(c + dc, r + dr)) return;
    u8 a = r * 8 + c, b = a + dr * 8 + dc;
    exchange(a, b);
    u8 w = worth_at(c, r) + worth_at(c + dc, r + dr);
    exchange(a, b);
    if (w > best_worth) {
        best_at = a;
        best_to = b;
        best_worth = w;
    }
}

static u8 clear_runs(void) {
    u8 cleared = 0;
    for (u8 i = 0; i < 64; ++i) marked[i] = 0;
    for (u8 i = 0; i < 64; ++i) {
        u8 gem = board[i];
        if ((i & 7) < 6 && gem == board[i + 1] && gem == board[i + 2]) {
            marked[i] = 1;
            marked[i + 1] = 1;
            marked[i + 2] = 1;
        }
        if (i < 48 && gem == board[i + 8] && gem == board[i + 16]) {
            marked[i] = 1;
            marked[i + 8] = 1;
            marked[i + 16] = 1;
        }
    }
    for (u8 i = 0; i < 64; ++i)
        if (marked[i]) {
            board[i] = 0;
            ++cleared;
        }
    return cleared;
}

static void drop_gems(void) {
    for (u8 c = 0; c < 8; ++c) {
        u8 bottom = 56 + c;
        for (u8 i = bottom; i < 64; i -= 8)
            if (board[i]) {
                board[bottom] = board[i];
                bottom -= 8;
            }
        for (; bottom < 64; bottom -= 8) {
            board[bottom] = bag[bag_pos];
            bag_pos = (bag_pos + 1) & 63;
        }
    }
}

NOINLINE void play_turn(void) {
    best_worth = 0;
    for (u8 r = 0; r < 8; ++r)
        for (u8 c = 0; c < 8; ++c) {
            consider(c, r, 1, 0);
            consider(c, r, 0, 1);
        }
    if (best_worth) exchange(best_at, best_to);
    u8 chain = 0, cleared;
    do {
        cleared = clear_runs();
        if (cleared) {
            ++chain;
            score += cleared * (u8)(chain * 5);
            drop_gems();
        }
    } while (cleared && chain != 8);
}

int main(void) {
    for (u8 i = 0; i < 64; ++i) board[i] = 1 + rnd() % 6;
    for (u8 turn = 0; turn < 5; ++turn) {
        for (u8 i = 0; i < 64; ++i) bag[i] = 1 + rnd() % 6;
        start_count();
        play_turn();
        stop_count();
        mix_word(score);
        for (u8 i = 0; i < 64; ++i) mix(board[i]);
    }
    finish();
    return 0;
}
