/* Traces laser beams through a room of mirrors and splitters each time the player turns a piece. */
#include "../port.h"
#define SIZE 12
enum { NORTH, EAST, SOUTH, WEST };
enum { FLOOR, SLASH, BACKSLASH, SPLITTER, CRYSTAL, ROCK };
static const s8 dx[4] = {0, 1, 0, -1}, dy[4] = {-1, 0, 1, 0};
static const u8 off_slash[4] = {EAST, NORTH, WEST, SOUTH}, off_backslash[4] = {WEST, SOUTH, EAST, NORTH};
static const u8 bit[4] = {1, 2, 4, 8}, choice[16] = {SLASH, SLASH, BACKSLASH, BACKSLASH, SPLITTER, CRYSTAL, CRYSTAL};
static u8 piece[SIZE * SIZE], beams[SIZE * SIZE], pending_x[64], pending_y[64], pending_dir[64], waiting, lit,
    travelled;
static INLINE void emit(u8 x, u8 y, u8 dir) {
    if (waiting > 63) return;
    pending_x[waiting] = x;
    pending_y[waiting] = y;
    pending_dir[waiting] = dir;
    ++waiting;
}
static void follow(u8 x, u8 y, u8 dir) {
    while (x < SIZE && y < SIZE) {
        u8 at = y * SIZE + x;
        if (beams[at] & bit[dir]) return;
        if (piece[at] == CRYSTAL && !beams[at]) ++lit;
        beams[at] |= bit[dir];
        switch (piece[at]) {
        case SLASH: dir = off_slash[dir]; break;
        case BACKSLASH: dir = off_backslash[dir]; break;
        case SPLITTER: emit(x, y, off_slash[dir]); break;
        case ROCK: return;
        }
        if (travelled < 255) ++travelled;
        x += dx[dir];
        y += dy[dir];
    }
}
NOINLINE void shine(void) {
    for (u8 i = 0; i < SIZE * SIZE; ++i) beams[i] = 0;
    lit = 0;
    travelled = 0;
    emit(0, 3, EAST);
    emit(5, SIZE - 1, NORTH);
    emit(SIZE - 1, 8, WEST);
    while (waiting) {
        --waiting;
        follow(pending_x[waiting], pending_y[waiting], pending_dir[waiting]);
    }
}
int main(void) {
    for (u8 i = 0; i < SIZE * SIZE; ++i) piece[i] = choice[rnd() & 15];
    piece[6 * SIZE + 6] = ROCK;
    for (u8 turn = 0; turn < 30; ++turn) {
        u8 row = rnd() % SIZE, col = rnd() % SIZE, at = row * SIZE + col;
        piece[at] = piece[at] == SLASH ? BACKSLASH : SLASH;
        start_count();
        shine();
        stop_count();
        mix(lit);
        mix(travelled);
    }
    finish();
    return 0;
}
