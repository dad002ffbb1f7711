/* A hero hops over a pyramid of cubes to paint them, dodging balls and a chaser, all drawn from back to front. */
#include "../port.h"
#define TIERS 7
#define CAST 6
#define HOP_TIME 8
enum { ABSENT, HERO, BALL, CHASER, SPOILER };
enum { UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT };
static const s8 tier_step[4] = {-1, -1, 1, 1}, place_step[4] = {-1, 0, 0, 1}, side_step[4] = {-2, 2, -2, 2};
static const u8 arc[HOP_TIME] = {0, 5, 8, 10, 10, 9, 7, 4}, casting[CAST] = {HERO, CHASER, BALL, BALL, SPOILER, BALL};
static u8 paint[28], part[CAST], tier[CAST], place[CAST], way[CAST], phase[CAST], at_x[CAST], at_y[CAST];
static u8 order[CAST], sprites[CAST * 4], filled, bumps;
static u16 points;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static INLINE bool on_board(u8 t, u8 p) { return t < TIERS && p <= t; }
static INLINE u8 cube(u8 t, u8 p) { return ((u8)(t * (u8)(t + 1)) >> 1) + p; }
static s8 appeal(u8 f, u8 t, u8 p) {
    if (part[f] == CHASER) return -gap(t, tier[0]) - gap(p, place[0]);
    s8 sum = (rnd() & 3) - paint[cube(t, p)] * 3;
    for (u8 i = 1; i < CAST; ++i)
        if ((part[i] == BALL || part[i] == CHASER) && gap(tier[i], t) <= 1 && gap(place[i], p) <= 1) sum -= 8;
    return sum;
}
static void decide(u8 f) {
    if (part[f] == BALL || part[f] == SPOILER) {
        way[f] = rnd() & 1 ? DOWN_LEFT : DOWN_RIGHT;
        return;
    }
    s8 best = -128;
    for (u8 h = 0; h < 4; ++h) {
        u8 t = tier[f] + tier_step[h], p = place[f] + place_step[h];
        if (on_board(t, p)) {
            s8 value = appeal(f, t, p);
            if (value > best) {
                best = value;
                way[f] = h;
            }
        }
    }
}
static void land(u8 f) {
    phase[f] = 0;
    tier[f] += tier_step[way[f]];
    place[f] += place_step[way[f]];
    if (!on_board(tier[f], place[f])) {
        part[f] = ABSENT;
        return;
    }
    u8 c = cube(tier[f], place[f]);
    if (part[f] == HERO && paint[c] < 2) {
        ++paint[c];
        points += 25;
    } else if (part[f] == SPOILER)
        paint[c] = 0;
    decide(f);
}
static void enter(u8 f, u8 who) {
    part[f] = who;
    tier[f] = 1;
    place[f] = rnd() & 1;
    phase[f] = 0;
    decide(f);
}
static void animate(void) {
    for (u8 i = 0; i < CAST; ++i) {
        if (part[i]) {
            if (++phase[i] == HOP_TIME) land(i);
        } else if (!i || rnd() < 24)
            enter(i, casting[i]);
        if (!part[i]) continue;
        u8 w = way[i], t = phase[i];
        at_x[i] = 120 + place[i] * 32 - tier[i] * 16 + (u8)((u8)side_step[w] * t);
        at_y[i] = 32 + tier[i] * 24 + (u8)((u8)tier_step[w] * t) * 3 - arc[t];
        if (i && gap(at_x[i], at_x[0]) < 8 && gap(at_y[i], at_y[0]) < 8) {
            if (part[i] == SPOILER)
                points += 300;
            else
                ++bumps;
            part[i] = ABSENT;
        }
    }
}
static void show(void) {
    for (u8 i = 1; i < CAST; ++i) {
        u8 a = order[i], b = order[i - 1];
        if (at_y[a] > at_y[b]) {
            order[i] = b;
            order[i - 1] = a;
        }
    }
    u8 n = 0;
    for (u8 i = 0; i < CAST; ++i) {
        u8 f = order[i];
        if (!part[f]) continue;
        sprites[n] = at_y[f];
        sprites[n + 1] = part[f] * 8 + way[f] * 2 + (phase[f] > 1 ? 1 : 0);
        sprites[n + 2] = part[f] - 1;
        sprites[n + 3] = at_x[f];
        n += 4;
    }
    filled = n;
}
NOINLINE void update(void) {
    animate();
    show();
}
int main(void) {
    for (u8 k = 0; k < CAST; ++k) order[k] = k;
    for (u8 frame = 0; frame < 220; ++frame) {
        start_count();
        update();
        stop_count();
        for (u8 k = 0; k < filled; ++k) mix(sprites[k]);
    }
    mix_word(points);
    mix(bumps);
    finish();
    return 0;
}
