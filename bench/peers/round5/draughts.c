/* Draughts: lists the legal moves, with compulsory jumps, and plays the one that leaves the best board. */
#include "../port.h"
enum { NOBODY, WHITE, BLACK };
typedef struct {
    u8 side[64], king[64];
} Board;
static Board board, trial;
static u8 from_row[40], from_col[40], to_row[40], to_col[40], move_count, turn, whim;
static bool must_jump;
static s16 rating;
static INLINE u8 other(u8 side) { return side == WHITE ? BLACK : WHITE; }
static INLINE u8 at(u8 row, u8 col) { return (u8)(row << 3) + col; }
static INLINE bool on_board(u8 row, u8 col) { return row < 8 && col < 8; }
static INLINE bool may_go(const Board *b, u8 p, s8 drow) { return b->king[p] || (b->side[p] == WHITE) == (drow > 0); }
static INLINE bool can_jump(const Board *b, u8 row, u8 col, s8 drow, s8 dcol) {
    u8 p = at(row, col), row2 = row + 2 * drow, col2 = col + 2 * dcol;
    return may_go(b, p, drow) && on_board(row2, col2) && b->side[at(row + drow, col + dcol)] == other(b->side[p]) &&
           b->side[at(row2, col2)] == NOBODY;
}
static INLINE void add(u8 row, u8 col, u8 row2, u8 col2) {
    u8 n = move_count++;
    from_row[n] = row;
    from_col[n] = col;
    to_row[n] = row2;
    to_col[n] = col2;
}
static INLINE void look(u8 row, u8 col, s8 drow, s8 dcol) {
    if (can_jump(&board, row, col, drow, dcol)) {
        if (!must_jump) move_count = 0;
        must_jump = true;
        add(row, col, row + 2 * drow, col + 2 * dcol);
    } else if (!must_jump && may_go(&board, at(row, col), drow) && on_board(row + drow, col + dcol) &&
               board.side[at(row + drow, col + dcol)] == NOBODY)
        add(row, col, row + drow, col + dcol);
}
static void list_moves(void) {
    move_count = 0;
    must_jump = false;
    for (u8 p = 0; p < 64; ++p)
        if (board.side[p] == turn) {
            u8 row = p >> 3, col = p & 7;
            look(row, col, 1, -1);
            look(row, col, 1, 1);
            look(row, col, -1, -1);
            look(row, col, -1, 1);
        }
}
static void make_move(Board *b, u8 row, u8 col, u8 row2, u8 col2) {
    u8 from = at(row, col), to = at(row2, col2);
    b->side[to] = b->side[from];
    b->king[to] = b->king[from];
    b->side[from] = NOBODY;
    b->king[from] = 0;
    if (row2 == 0 || row2 == 7) b->king[to] = 1;
    if ((row ^ row2) & 1) return;
    u8 over = (u8)(from + to) >> 1;
    b->side[over] = NOBODY;
    b->king[over] = 0;
    for (u8 d = 0; d < 4; ++d) {
        s8 drow = d & 2 ? 1 : -1, dcol = d & 1 ? 1 : -1;
        if (can_jump(b, row2, col2, drow, dcol)) {
            make_move(b, row2, col2, row2 + 2 * drow, col2 + 2 * dcol);
            return;
        }
    }
}
static s16 evaluate(const Board *b) {
    s16 total = 0;
    for (u8 row = 0; row < 8; ++row)
        for (u8 col = (row & 1) ^ 1; col < 8; col += 2) {
            u8 p = at(row, col), side = b->side[p];
            if (side != NOBODY) {
                u8 worth = b->king[p] ? 160 : side == WHITE ? 102 + 2 * row : 116 - 2 * row;
                if (col >= 2 && col <= 5) worth += 3;
                if (side == turn)
                    total += worth;
                else
                    total -= worth;
            }
        }
    return total;
}
NOINLINE void play_turn(void) {
    list_moves();
    u8 best = 255;
    rating = -9999;
    for (u8 i = 0; i < move_count; ++i) {
        trial = board;
        make_move(&trial, from_row[i], from_col[i], to_row[i], to_col[i]);
        s16 value = evaluate(&trial) + ((whim + i * 3 + 3) & 7);
        if (value > rating) {
            rating = value;
            best = i;
        }
    }
    if (best != 255) make_move(&board, from_row[best], from_col[best], to_row[best], to_col[best]);
    turn = other(turn);
}
int main(void) {
    u8 p;
    for (p = 0; p < 64; ++p)
        if (((p >> 3) + p) & 1) board.side[p] = p < 24 ? WHITE : p >= 40 ? BLACK : NOBODY;
    turn = WHITE;
    for (u8 ply = 0; ply < 22; ++ply) {
        whim = rnd();
        start_count();
        play_turn();
        stop_count();
        mix_word(rating + 10000);
        mix(move_count);
    }
    for (p = 0; p < 64; ++p) mix(board.side[p] + 4 * board.king[p]);
    finish();
    return 0;
}
