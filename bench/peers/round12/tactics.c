/* Two squads take turns on a grid: each soldier floods its movement range, picks a square and attacks. */
#include "../port.h"
static const u8 moves[] = {3, 3, 5}, reach[] = {1, 2, 1}, attack[] = {9, 8, 10}, armour[] = {5, 1, 2};
static const s8 cost[] = {1, 2, 3, 99}, cover[] = {0, 2, 3, 0};
static u8 land[192], px[8], py[8], side[8], kind[8], luck, mover;
static s8 spare[192], health[8];
#define AT(x, y) ((u8)((x) << 4 | (y)))
static bool enemy_at(u8 x, u8 y) {
    bool found = false;
    for (u8 k = 0; k < 8; ++k)
        if (px[k] == x && py[k] == y && health[k] > 0 && side[k] != mover) found = true;
    return found;
}
static void flood(u8 x, u8 y, s8 left);
static void enter(u8 x, u8 y, s8 left) {
    if (x >= 12 || y >= 12) return;
    u8 at = AT(x, y);
    left -= cost[land[at]];
    if (left > spare[at] && !enemy_at(x, y)) flood(x, y, left);
}
static void flood(u8 x, u8 y, s8 left) {
    spare[AT(x, y)] = left;
    if (left > 0) {
        enter(x - 1, y, left);
        enter(x + 1, y, left);
        enter(x, y - 1, left);
        enter(x, y + 1, left);
    }
}
static u8 damage(u8 from, u8 to) {
    s8 d = (u16)(attack[kind[from]] * (u8)(health[from] + 20)) / 40;
    d -= armour[kind[to]] + cover[land[AT(px[to], py[to])]];
    return d < 1 ? 1 : d;
}
static INLINE u8 apart(u8 a, u8 b) { return a > b ? a - b : b - a; }
NOINLINE void command(u8 s) {
    for (u8 x = 0; x < 192; x += 16)
        for (u8 y = 0; y < 12; ++y) spare[(u8)(x + y)] = -1;
    mover = side[s];
    flood(px[s], py[s], moves[kind[s]]);
    for (u8 k = 0; k < 8; ++k)
        if (health[k] > 0) spare[AT(px[k], py[k])] = -1;
    spare[AT(px[s], py[s])] = 0;
    s8 best = -128;
    u8 bx = px[s], by = py[s], victim = 255, range = reach[kind[s]];
    for (u8 x = 0; x < 12; ++x)
        for (u8 y = 0; y < 12; ++y)
            if (spare[AT(x, y)] >= 0)
                for (u8 k = 0; k < 8; ++k)
                    if (side[k] != mover && health[k] > 0) {
                        u8 gap = apart(px[k], x) + apart(py[k], y);
                        s8 worth = cover[land[AT(x, y)]] - 4 * gap;
                        if (gap == range) worth += 40 + 3 * damage(s, k) - health[k];
                        if (worth > best) {
                            best = worth;
                            bx = x;
                            by = y;
                            victim = gap == range ? k : 255;
                        }
                    }
    px[s] = bx;
    py[s] = by;
    if (victim != 255) {
        health[victim] -= damage(s, victim) + luck;
        if (health[victim] > 0 && reach[kind[victim]] >= range) health[s] -= damage(victim, s) >> 1;
    }
}
int main(void) {
    for (u8 x = 0; x < 12; ++x)
        for (u8 y = 0; y < 12; ++y) {
            u8 n = rnd() % 10;
            land[AT(x, y)] = n > 3 ? 0 : n;
        }
    for (u8 n = 0; n < 8; ++n) {
        side[n] = (n + 1) & 1;
        px[n] = 2 + 7 * side[n];
        py[n] = n + 2;
        health[n] = 20;
        kind[n] = rnd() % 3;
    }
    for (u8 day = 0; day < 2; ++day)
        for (u8 n = 0; n < 8; ++n)
            if (health[n] > 0) {
                luck = rnd() % 3;
                start_count();
                command(n);
                stop_count();
                mix(px[n] + 1);
                mix(py[n] + 1);
            }
    for (u8 n = 0; n < 8; ++n) mix_word(health[n]);
    finish();
    return 0;
}
