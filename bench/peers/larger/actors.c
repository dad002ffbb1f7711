#include "../port.h"
#define COUNT 24
#ifdef __CC65__ /* its fastcall through a pointer writes to DATA, which is ROM here */
#define CALL __cdecl__
#else
#define CALL
#endif
static const s8 wave[16] = {0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24};
static u8 kind[COUNT], state[COUNT], timer[COUNT], health[COUNT], frame[COUNT];
static STRIPED u16 x[COUNT];
static STRIPED u16 y[COUNT];
static STRIPED s16 vx[COUNT];
static STRIPED s16 vy[COUNT];
static u8 player_x, player_y, hurt, seed;
static u16 score;
static u8 roll(void) {
    if (seed & 128)
        seed = (seed << 1) ^ 0x1D;
    else
        seed <<= 1;
    return seed;
}
static INLINE u8 distance(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void advance(u8 a) {
    x[a] += vx[a];
    y[a] += vy[a];
}
static INLINE void animate(u8 a, u8 frames) {
    if (++frame[a] >= frames) frame[a] = 0;
}
static void fall(u8 a) {
    vy[a] += 40;
    if (vy[a] > 1024) vy[a] = 1024;
}
static void turn_at_walls(u8 a) {
    if (HI(x[a]) < 16) {
        if (vx[a] < 0) vx[a] = -vx[a];
    } else if (HI(x[a]) > 232) {
        if (vx[a] >= 0) vx[a] = -vx[a];
    }
}
static u8 touches(u8 a, u8 reach) {
    return distance(HI(x[a]), player_x) < reach && distance(HI(y[a]), player_y) < reach;
}
static void damage(u8 a) {
    if (--health[a] == 0) {
        kind[a] = 6;
        timer[a] = 8;
        score += 50;
    }
}
static void shoot(u8 from) {
    u8 i;
    for (i = 0; i < COUNT; ++i)
        if (kind[i] == 0) {
            kind[i] = 5;
            x[i] = x[from];
            y[i] = y[from];
            vx[i] = ((s16)player_x - (s16)HI(x[from])) * 8;
            vy[i] = ((s16)player_y - (s16)HI(y[from])) * 8;
            timer[i] = 20;
            return;
        }
}
static void CALL nothing(u8 a) { (void)a; }
static void CALL walker(u8 a) {
    turn_at_walls(a);
    vy[a] = 0;
    advance(a);
    animate(a, 6);
    if (touches(a, 24)) damage(a);
}
static void CALL hopper(u8 a) {
    switch (state[a]) {
    case 0:
        if (--timer[a] == 0) {
            state[a] = 1;
            vy[a] = -600 - (s16)roll();
            vx[a] = player_x < HI(x[a]) ? -200 : 200;
        }
        break;
    case 1:
        fall(a);
        advance(a);
        if (vy[a] > 0 && HI(y[a]) >= 160) {
            state[a] = 0;
            timer[a] = (roll() & 7) + 1;
        }
        break;
    }
    if (touches(a, 16)) ++hurt;
}
static void CALL flyer(u8 a) {
    ++timer[a];
    vy[a] = wave[timer[a] & 15] * 4;
    if (player_x > HI(x[a])) {
        if (vx[a] < 384) vx[a] += 16;
    } else if (vx[a] > -384)
        vx[a] -= 16;
    advance(a);
    animate(a, 4);
    if (touches(a, 20)) damage(a);
}
static void CALL turret(u8 a) {
    if (--timer[a] == 0) {
        timer[a] = 12;
        if (touches(a, 100)) shoot(a);
    }
    animate(a, 12);
}
static void CALL bullet(u8 a) {
    advance(a);
    --timer[a];
    if (touches(a, 8)) {
        ++hurt;
        kind[a] = 0;
    } else if (timer[a] == 0)
        kind[a] = 0;
}
static void CALL blast(u8 a) {
    animate(a, 8);
    fall(a);
    advance(a);
    if (--timer[a] == 0) kind[a] = 0;
}
typedef void CALL (*think_fn)(u8);
static const think_fn think[7] = {nothing, walker, hopper, flyer, turret, bullet, blast};
NOINLINE void update_all(void) {
    u8 i;
    for (i = 0; i < COUNT; ++i) think[kind[i]](i);
}
int main(void) {
    u8 n, pass;
    seed = rnd() | 1;
    for (n = 0; n < 18; ++n) {
        kind[n] = (rnd() & 3) + 1;
        timer[n] = (rnd() & 7) + 1;
        health[n] = 4;
        x[n] = rnd_word();
        y[n] = (rnd_word() >> 1) + 0x2000;
        vx[n] = rnd() * 2 - 256;
    }
    for (pass = 0; pass < 40; ++pass) {
        player_x = (rnd() & 63) + 96;
        player_y = (rnd() & 63) + 96;
        start_count();
        update_all();
        stop_count();
        for (n = 0; n < COUNT; ++n) {
            mix_word(x[n]);
            mix_word(y[n]);
            mix(frame[n]);
        }
        mix(hurt);
        mix_word(score);
    }
    finish();
    return 0;
}
