/* Little workers march over a one-bit landscape: they climb, fall, turn, dig, tunnel and build stairs. */
#include "../port.h"
#define PITCH 16
#define DEPTH 48
#define CROWD 12
enum { GONE, WALKING, FALLING, DIGGING, TUNNELLING, BUILDING, BLOCKING };
static const u8 mask[8] = {0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01};
static u8 land[DEPTH][PITCH], job[CROWD], mx[CROWD], my[CROWD], count[CROWD], lost, command;
static s8 way[CROWD];
static INLINE bool solid(u8 x, u8 y) { return x >= PITCH * 8 || (land[y][x >> 3] & mask[x & 7]); }
static INLINE void paint(u8 x, u8 y, bool earth) {
    if (x >= PITCH * 8) return;
    if (earth)
        land[y][x >> 3] |= mask[x & 7];
    else
        land[y][x >> 3] &= ~mask[x & 7];
}
static INLINE void take(u8 m, u8 new_job) {
    job[m] = new_job;
    count[m] = 0;
}
static bool barred(u8 x, u8 y) {
    for (u8 i = 0; i < CROWD; ++i)
        if (job[i] == BLOCKING && mx[i] == x && (u8)(my[i] - y + 3) < 7) return true;
    return false;
}
static void walk(u8 m) {
    u8 ahead = mx[m] + way[m], rise = 0, y = my[m];
    while (rise < 4 && solid(ahead, y - rise)) ++rise;
    if (rise == 4 || (u8)(y - rise) < 6 || barred(ahead, y))
        way[m] = -way[m];
    else {
        y -= rise;
        mx[m] = ahead;
        my[m] = y;
        if (!solid(ahead, y + 1)) take(m, FALLING);
    }
}
static void fall(u8 m) {
    for (u8 i = 0; i < 2; ++i)
        if (my[m] >= DEPTH - 2)
            take(m, GONE);
        else if (solid(mx[m], my[m] + 1)) {
            take(m, WALKING);
            return;
        } else
            ++my[m];
}
static void dig(u8 m) {
    u8 x = mx[m], y = ++my[m];
    for (u8 i = 0; i < 5; ++i) paint(x + i - 2, y, false);
    if (++count[m] == 6 || y >= DEPTH - 2 || !solid(x, y + 1)) take(m, FALLING);
}
static void tunnel(u8 m) {
    u8 ahead = mx[m] + way[m], y = my[m];
    ++count[m];
    if (ahead >= PITCH * 8 || count[m] == 12 || !solid(mx[m], y + 1))
        take(m, FALLING);
    else {
        for (u8 i = 0; i < 6; ++i) paint(ahead, y - i, false);
        mx[m] = ahead;
    }
}
static void build(u8 m) {
    u8 x = mx[m], y = my[m];
    for (u8 i = 0; i < 3; ++i) {
        x += way[m];
        paint(x, y, true);
    }
    x = mx[m] + way[m] * 2;
    if (++count[m] == 8 || y <= 6 || solid(x, y - 1))
        take(m, WALKING);
    else {
        mx[m] = x;
        --my[m];
    }
}
NOINLINE void update(void) {
    for (u8 m = 0; m < CROWD; ++m) {
        if ((command & 31) == m && job[m] == WALKING) take(m, DIGGING + (command >> 6));
        switch (job[m]) {
        case GONE:
            ++lost;
            mx[m] = 16 + m * 8;
            my[m] = 6;
            way[m] = 1;
            take(m, FALLING);
            break;
        case WALKING: walk(m); break;
        case FALLING: fall(m); break;
        case DIGGING: dig(m); break;
        case TUNNELLING: tunnel(m); break;
        case BUILDING: build(m); break;
        case BLOCKING:
            if (++count[m] == 30) take(m, FALLING);
            break;
        }
    }
}
NOINLINE void lay_column(u8 x, u8 top) {
    for (u8 y = top; y <= 40; ++y) paint(x, y, true);
}
int main(void) {
    u8 n, k = 24;
    for (n = 0; n < PITCH * 8; ++n) {
        command = rnd();
        if (command < 70 && k > 14)
            --k;
        else if (command > 185 && k < 34)
            ++k;
        lay_column(n, k);
    }
    for (u8 frame = 0; frame < 90; ++frame) {
        command = rnd();
        start_count();
        update();
        stop_count();
        for (n = 0; n < CROWD; ++n) mix(mx[n] + my[n]);
    }
    for (n = 0; n < DEPTH; ++n)
        for (k = 0; k < PITCH; ++k) mix(land[n][k]);
    mix(lost);
    finish();
    return 0;
}
