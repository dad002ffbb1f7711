#include "../port.h"

enum { AIR, BRICK, LEDGE, COIN, SPRING, SPIKES };
enum { LEFT = 1, RIGHT = 2, JUMP = 4, RUN = 8 };
#define WALKERS 6

static u8 map[240];
/* Body 0 is the hero. */
static STRIPED u16 bx[WALKERS + 1];
static STRIPED u16 by[WALKERS + 1];
static s8 vx[WALKERS + 1], vy[WALKERS + 1], dir[WALKERS + 1];
static u8 grounded[WALKERS + 1], stunned[WALKERS + 1];
static u8 pad, hits, blink;
static u16 score;
static const u8 floors[6] = {0, 1, 1, 0, 1, 0};

static INLINE u8 tile_at(u8 x, u8 y) { return y >= 240 ? BRICK : map[(y & 0xF0) | (x >> 4)]; }
static INLINE u8 is_floor(u8 x, u8 y) { return floors[tile_at(x, y)]; }

static bool move_body(u8 i) {
    bool blocked = false;
    u8 top = by[i] >> 4;
    u16 x = bx[i] + vx[i];
    u8 edge = x >> 4;
    if (vx[i] > 0) edge += 11;
    if (tile_at(edge, top) == BRICK || tile_at(edge, top + 13) == BRICK) {
        vx[i] = 0;
        blocked = true;
    } else
        bx[i] = x;

    s8 v = vy[i] + 5;
    if (v > 64) v = 64;
    by[i] += v;
    grounded[i] = 0;
    u8 left = bx[i] >> 4;
    top = by[i] >> 4;
    if (v < 0) {
        if (tile_at(left, top) == BRICK || tile_at(left + 11, top) == BRICK) {
            by[i] = (by[i] & 0xFF00) + 256;
            v = 0;
        }
    } else {
        u8 feet = top + 14;
        if ((feet & 15) < 5 && (is_floor(left, feet) || is_floor(left + 11, feet))) {
            by[i] = (u16)(u8)((feet & 0xF0) - 14) << 4;
            if (tile_at(left + 6, feet) == SPRING)
                v = -112;
            else {
                v = 0;
                grounded[i] = 1;
            }
        }
    }
    vy[i] = v;
    return blocked;
}

static void hurt(void) {
    if (!blink) {
        ++hits;
        blink = 30;
        vy[0] = -40;
    }
}

NOINLINE void update_hero(void) {
    s8 limit = pad & RUN ? 40 : 24, v = vx[0];
    if (pad & LEFT)
        v -= 3;
    else if (pad & RIGHT)
        v += 3;
    else if (grounded[0])
        v = v < 0 ? -((u8)((u8)-v * 3) >> 2) : (u8)(v * 3) >> 2;
    if (v > limit) v = limit;
    if (v < (s8)-limit) v = -limit;
    vx[0] = v;
    if (grounded[0] && (pad & JUMP)) vy[0] = -84 - ((u8)(v < 0 ? -v : v) >> 2);
    move_body(0);
    u8 cx = (bx[0] >> 4) + 6, cy = (by[0] >> 4) + 7;
    u8 tile = tile_at(cx, cy);
    if (tile == COIN) {
        map[(cy & 0xF0) | (cx >> 4)] = AIR;
        score += 10;
    } else if (tile == SPIKES)
        hurt();
    if (blink) --blink;
}

NOINLINE void update_walkers(void) {
    for (u8 i = 1; i <= WALKERS; ++i) {
        if (stunned[i]) {
            --stunned[i];
            continue;
        }
        vx[i] = dir[i] < 0 ? -10 : 10;
        if (move_body(i))
            dir[i] = -dir[i];
        else if (grounded[i] && !is_floor((u8)(bx[i] >> 4) + (dir[i] < 0 ? 0 : 12), (by[i] >> 4) + 15))
            dir[i] = -dir[i];
        if ((u16)(bx[i] - bx[0] + 191) < 383 && (u16)(by[i] - by[0] + 223) < 447) {
            if (vy[0] > 0 && by[0] < by[i]) {
                stunned[i] = 20;
                vy[0] = -60;
                score += 50;
            } else
                hurt();
        }
    }
}

int main(void) {
    for (u8 y = 0; y < 15; ++y)
        for (u8 x = 0; x < 16; ++x) {
            u8 roll = rnd(), t;
            if (x == 0 || x == 15 || y == 0 || y == 14)
                t = BRICK;
            else if (y % 3 == 2)
                t = roll < 50 ? BRICK : roll < 160 ? LEDGE : roll < 185 ? SPRING : AIR;
            else
                t = roll < 80 ? COIN : roll > 235 ? SPIKES : AIR;
            map[y * 16 + x] = t;
        }
    bx[0] = 7 * 256;
    by[0] = 9 * 256;
    for (u8 n = 1; n <= WALKERS; ++n) {
        bx[n] = n * 512;
        by[n] = ((rnd() & 1) * 3 + 10) * 256;
        dir[n] = (n & 1) * 2 - 1;
    }
    for (u8 frame = 0; frame < 150; ++frame) {
        if (frame % 10 == 0) {
            u8 r = rnd();
            pad = r < 100 ? LEFT : r < 200 ? RIGHT : 0;
            if (r & 1) pad |= JUMP;
            if (r & 2) pad |= RUN;
        }
        start_count();
        update_hero();
        update_walkers();
        stop_count();
        mix_word(bx[0]);
        mix_word(by[0]);
        for (u8 n = 1; n <= WALKERS; ++n) mix_word(bx[n] + by[n]);
    }
    mix_word(score);
    mix(hits);
    finish();
    return 0;
}
