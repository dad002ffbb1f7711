/* A pipe-turning puzzle: after each turn of a piece, water spreads from the tap, leaks are counted and changed
   cells are queued for drawing. */
#include "../port.h"
#define COLS 10
#define ROWS 8
#define TAP_X 4
#define TAP_Y 3
enum { N = 1, E = 2, S = 4, W = 8 };
static const s8 step_x[4] = {0, 1, 0, -1}, step_y[4] = {-1, 0, 1, 0};
static const u8 facing[4] = {S, W, N, E};
static const u8 pieces[8] = {N | S, N | E, N | E | S, E | S | W, 15, S | W | N, W | N | E, 15};
static u8 open[ROWS * COLS], wet[ROWS * COLS], shown[ROWS * COLS], qx[ROWS * COLS], qy[ROWS * COLS];
static STRIPED u16 draw_addr[ROWS * COLS];
static u8 draw_tile[ROWS * COLS], draw_count, leaks, filled;
static s16 score;
static INLINE u8 at(u8 x, u8 y) { return y * COLS + x; }
static INLINE void fill(u8 x, u8 y, u8 c) {
    wet[c] = 1;
    qx[filled] = x;
    qy[filled] = y;
    ++filled;
}
static void flow(void) {
    fill(TAP_X, TAP_Y, at(TAP_X, TAP_Y));
    for (u8 head = 0; head < filled; ++head) {
        u8 x = qx[head], y = qy[head], sides = open[at(x, y)];
        for (u8 s = 0; s < 4; ++s) {
            if (sides & 1) {
                u8 nx = x + step_x[s], ny = y + step_y[s];
                if (nx >= COLS || ny >= ROWS)
                    ++leaks;
                else {
                    u8 c = at(nx, ny);
                    if (!(open[c] & facing[s]))
                        ++leaks;
                    else if (!wet[c])
                        fill(nx, ny, c);
                }
            }
            sides >>= 1;
        }
    }
}
static void redraw(void) {
    u8 c = 0, n = 0;
    for (u8 y = 0; y < ROWS; ++y)
        for (u8 x = 0; x < COLS; ++x, ++c) {
            u8 t = 64 + open[c];
            if (wet[c]) t += 16;
            if (t != shown[c]) {
                shown[c] = t;
                draw_addr[n] = 0x2000 + (y + 9) * 32 + x + 11;
                draw_tile[n++] = t;
            }
        }
    draw_count = n;
}
NOINLINE void turn_piece(u8 x, u8 y) {
    u8 c = at(x, y);
    open[c] = (open[c] << 1 | open[c] >> 3) & 15;
    for (u8 i = 0; i < ROWS * COLS; ++i) wet[i] = 0;
    leaks = 0;
    filled = 0;
    flow();
    score += filled * 2 - leaks;
    redraw();
}
int main(void) {
    for (u8 i = 0; i < ROWS * COLS; ++i) open[i] = pieces[rnd() & 7];
    open[at(TAP_X, TAP_Y)] = 15;
    for (u8 turn = 0; turn < 16; ++turn) {
        u8 x = rnd() % COLS, y = rnd() % ROWS;
        start_count();
        turn_piece(x, y);
        stop_count();
        for (u8 i = 0; i < draw_count; ++i) {
            mix_word(draw_addr[i]);
            mix(draw_tile[i]);
        }
        mix_word(score);
    }
    finish();
    return 0;
}
