/* A bubble shooter on a honeycomb: the shot banks off the walls and sticks, groups pop, and loose bubbles drop. */
#include "../port.h"
#define CELLS 96
#define SEEN 0x80
#define NOWHERE 0xFF
static const s16 aim_x[8] = {-1330, -1100, -700, -240, 240, 700, 1100, 1330};
static const u16 aim_y[8] = {770, 1070, 1370, 1520, 1520, 1370, 1070, 770};
static const s8 side_column[12] = {-1, 1, -1, 0, -1, 0, -1, 1, 0, 1, 0, 1}, side_row[6] = {0, 0, -1, -1, 1, 1};
static u8 comb[CELLS], group[CELLS], group_size, loaded, luck;
static u16 score;
static INLINE u8 neighbour(u8 cell, u8 side) {
    u8 column = (cell & 7) + (cell & 8 ? side_column[side + 6] : side_column[side]);
    u8 row = (cell >> 3) + side_row[side];
    if (row >= CELLS / 8 || column > (u8)(7 - (row & 1))) return NOWHERE;
    return (u8)(row << 3) + column;
}
static INLINE u8 cell_at(u8 x, u8 y) {
    if (y & 16) x -= 8;
    return ((y & 0xF0) >> 1) + (x >> 4);
}
static u8 fly(u8 aim) {
    u16 x = 64 * 256, y = 190u * 256, rise = aim_y[aim];
    s16 speed = aim_x[aim];
    u8 last = NOWHERE;
    do {
        u8 cell = cell_at(HI(x), HI(y));
        if (comb[cell]) break;
        last = cell;
        x += speed;
        if (HI(x) < 8 || HI(x) >= 120) {
            speed = -speed;
            x += speed;
        }
        y -= rise;
    } while (HI(y) >= 8);
    return last;
}
static INLINE void gather(u8 cell) {
    comb[cell] |= SEEN;
    group[group_size++] = cell;
}
static void spread(u8 colour) {
    for (u8 next = 0; next < group_size; ++next) {
        u8 from = group[next];
        for (u8 side = 0; side < 6; ++side) {
            u8 cell = neighbour(from, side);
            if (cell == NOWHERE) continue;
            u8 c = comb[cell];
            if (c && c < 8 && (!colour || c == colour)) gather(cell);
        }
    }
}
static void drop_loose(void) {
    u16 prize = 20;
    group_size = 0;
    for (u8 cell = 0; cell < 8; ++cell)
        if (comb[cell]) gather(cell);
    spread(0);
    for (u8 cell = 0; cell < CELLS; ++cell)
        if (comb[cell] >= SEEN)
            comb[cell] -= SEEN;
        else if (comb[cell]) {
            comb[cell] = 0;
            score += prize;
            if (prize < 640) prize *= 2;
        }
}
static void reload(void) {
    u8 present = 2;
    for (u8 cell = 0; cell < CELLS; ++cell)
        if (comb[cell]) present |= 1 << comb[cell];
    loaded = 1 + (luck >> 6);
    while (!(present & 1 << loaded)) --loaded;
}
NOINLINE void fire(void) {
    reload();
    u8 cell = fly(luck & 7);
    if (cell == NOWHERE) return;
    comb[cell] = loaded;
    group_size = 0;
    gather(cell);
    spread(loaded);
    if (group_size < 3)
        for (u8 i = 0; i < group_size; ++i) comb[group[i]] = loaded;
    else {
        for (u8 i = 0; i < group_size; ++i) comb[group[i]] = 0;
        score += group_size * 10;
        drop_loose();
    }
}
int main(void) {
    u8 n;
    for (n = 0; n < 40; ++n)
        if ((n & 15) != 15) comb[n] = 1 + rnd() % 3;
    for (u8 shot = 0; shot < 30; ++shot) {
        luck = rnd();
        start_count();
        fire();
        stop_count();
        mix_word(score);
        for (n = 0; n < CELLS; ++n) mix(comb[n]);
    }
    finish();
    return 0;
}
