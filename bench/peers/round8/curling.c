/* An end of curling: stones slide, bend with their spin, knock each other about, and the nearest ones score. */
#include "../port.h"
#define STONES 8
#define SUB 32 /* steps to a pixel */
#define TEE_X 64
#define TEE_Y 170
#define ACROSS 10
enum { WAITING, SLIDING, RESTING, REMOVED };
static STRIPED s16 x[STONES];
static STRIPED s16 y[STONES];
static STRIPED s16 vx[STONES];
static STRIPED s16 vy[STONES];
static s8 spin[STONES];
static u8 team[STONES], state[STONES], points[2], clock;
static u16 knocks;
static INLINE s16 slowed(s16 v, s8 by) { return v > by ? v - by : v < -by ? v + by : 0; }
static INLINE u8 pixel(s16 v) { return HI((u16)v << 3); }
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void glide(u8 s) {
    x[s] += vx[s];
    y[s] += vy[s];
    vy[s] = slowed(vy[s], 2);
    if (!(clock & 3)) {
        vx[s] = slowed(vx[s], 1);
        if (vy[s] > 10 && vy[s] < 70) vx[s] += spin[s] * 2;
    }
    if (vy[s] == 0) vx[s] = slowed(vx[s], 2);
    if (x[s] < 8 * SUB || x[s] > 120 * SUB || y[s] > 220 * SUB || y[s] < 0)
        state[s] = REMOVED;
    else if (vx[s] == 0 && vy[s] == 0)
        state[s] = RESTING;
}
static void collide(u8 a, u8 b) {
    s8 dx = pixel(x[b]) - pixel(x[a]);
    if (dx > ACROSS || dx < -ACROSS) return;
    s8 dy = pixel(y[b]) - pixel(y[a]);
    if (dy > ACROSS || dy < -ACROSS) return;
    u8 dist = dx * dx + dy * dy;
    if (dist == 0 || dist > ACROSS * ACROSS) return;
    s16 push = (vx[a] - vx[b]) * dx + (vy[a] - vy[b]) * dy;
    if (push <= 0) return;
    s16 px = push * dx / (s16)dist, py = push * dy / (s16)dist;
    vx[a] -= px;
    vy[a] -= py;
    vx[b] += px;
    vy[b] += py;
    state[b] = SLIDING;
    spin[a] = 0;
    spin[b] = 0;
    ++knocks;
}
NOINLINE bool step(void) {
    bool moving = false;
    ++clock;
    for (u8 a = 0; a < STONES; ++a)
        if (state[a] == SLIDING) {
            moving = true;
            for (u8 b = 0; b < STONES; ++b)
                if (b != a && (state[b] == SLIDING || state[b] == RESTING)) collide(a, b);
            glide(a);
        }
    return moving;
}
static u16 from_tee(u8 s) {
    u8 dx = gap(pixel(x[s]), TEE_X), dy = gap(pixel(y[s]), TEE_Y);
    return state[s] != RESTING || dx > 40 || dy > 40 ? 9999 : dx * dx + dy * dy;
}
NOINLINE void count_end(void) {
    u16 best[2] = {1600, 1600};
    for (u8 k = 0; k < STONES; ++k) {
        u16 d = from_tee(k);
        if (d < best[team[k]]) best[team[k]] = d;
    }
    u8 winner = best[0] < best[1] ? 0 : 1;
    points[0] = 0;
    points[1] = 0;
    for (u8 k = 0; k < STONES; ++k)
        if (team[k] == winner && from_tee(k) < best[winner ^ 1]) ++points[winner];
}
int main(void) {
    for (u8 n = 0; n < STONES; ++n) {
        team[n] = n & 1;
        state[n] = SLIDING;
        x[n] = TEE_X * SUB;
        y[n] = 10 * SUB;
        vx[n] = (s16)(rnd() & 15) - 8;
        vy[n] = 134 + (rnd() & 15);
        spin[n] = rnd() < 128 ? -1 : 1;
        start_count();
        while (step()) {
        }
        count_end();
        stop_count();
        for (u8 i = 0; i <= n; ++i) {
            mix_word(x[i]);
            mix_word(y[i]);
        }
        mix(points[0]);
        mix(points[1]);
        mix_word(knocks);
    }
    finish();
    return 0;
}
