/* Four light cycles leave walls behind them; each looks ahead and to both sides and takes the longest free run. */
#include "../port.h"
enum { FREE, WALL, RED };
static u8 arena[24][32], rx[4], ry[4], alive[4];
static s8 rdx[4], rdy[4];
static u8 room(u8 x, u8 y, s8 dx, s8 dy) {
    u8 n = 0;
    do {
        x += dx;
        y += dy;
        if (arena[y][x] != FREE) break;
    } while (++n < 10);
    return n;
}
static void ride(u8 r) {
    u8 x = rx[r], y = ry[r];
    s8 dx = rdx[r], dy = rdy[r];
    u8 ahead = room(x, y, dx, dy) * 2, left = room(x, y, dy, -dx), right = room(x, y, -dy, dx);
    if (left > ahead && left >= right) {
        rdx[r] = dy;
        rdy[r] = -dx;
    } else if (right > ahead) {
        rdx[r] = -dy;
        rdy[r] = dx;
    }
    x += rdx[r];
    y += rdy[r];
    rx[r] = x;
    ry[r] = y;
    if (arena[y][x] == FREE)
        arena[y][x] = RED + r;
    else
        alive[r] = 0;
}
NOINLINE void ride_all(void) {
    for (u8 r = 0; r < 4; ++r)
        if (alive[r]) ride(r);
}
int main(void) {
    for (u8 x = 0; x < 32; ++x)
        for (u8 y = 0; y < 24; ++y)
            if (rnd() < 6 || x == 0 || x == 31 || y == 0 || y == 23) arena[y][x] = WALL;
    for (u8 r = 0; r < 4; ++r) {
        rx[r] = r * 7 + 5;
        ry[r] = 4 + (rnd() & 15);
        rdx[r] = 1;
        alive[r] = 1;
    }
    for (u8 tick = 0; tick < 90; ++tick) {
        start_count();
        ride_all();
        stop_count();
    }
    for (u8 x = 0; x < 32; ++x)
        for (u8 y = 0; y < 24; ++y) mix(arena[y][x]);
    finish();
    return 0;
}
