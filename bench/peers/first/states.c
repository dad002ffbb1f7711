#include "../port.h"

enum { COUNT = 24 };
enum { IDLE, PATROL, CHASE, WIND_UP, STRIKE, HURT, FLEE, DEAD };

static u8 state[COUNT], x[COUNT], timer[COUNT], health[COUNT];
static s8 dir[COUNT];
static u8 hero_x, damage, hero_attacks;

#define ENTER(i, next, time) (state[i] = (next), timer[i] = (time))
#define EXPIRED(i) (--timer[i] == 0)

static INLINE u8 distance(u8 a, u8 b) { return a > b ? a - b : b - a; }

static void think(u8 i) {
    switch (state[i]) {
    case IDLE:
        if (EXPIRED(i)) {
            dir[i] = -dir[i];
            ENTER(i, PATROL, 9);
        }
        break;
    case PATROL:
        x[i] += dir[i];
        if (distance(x[i], hero_x) < 64)
            ENTER(i, CHASE, 12);
        else if (EXPIRED(i))
            ENTER(i, IDLE, 4);
        break;
    case CHASE:
        if (x[i] < hero_x)
            x[i] += 3;
        else
            x[i] -= 3;
        if (distance(x[i], hero_x) < 24)
            ENTER(i, WIND_UP, 3);
        else if (EXPIRED(i))
            ENTER(i, IDLE, 4);
        break;
    case WIND_UP:
        if (hero_attacks) {
            --health[i];
            ENTER(i, HURT, 3);
        } else if (EXPIRED(i))
            ENTER(i, STRIKE, 2);
        break;
    case STRIKE:
        if (distance(x[i], hero_x) < 16) ++damage;
        if (EXPIRED(i)) ENTER(i, FLEE, 6);
        break;
    case HURT:
        if (EXPIRED(i)) {
            if (health[i] == 0)
                ENTER(i, DEAD, 8);
            else
                ENTER(i, FLEE, 6);
        }
        break;
    case FLEE:
        if (x[i] < hero_x)
            x[i] -= 4;
        else
            x[i] += 4;
        if (EXPIRED(i)) ENTER(i, PATROL, 9);
        break;
    case DEAD:
        if (EXPIRED(i)) {
            health[i] = 2;
            x[i] ^= 0x80;
            ENTER(i, IDLE, 4);
        }
        break;
    default: assume(0);
    }
}

NOINLINE void think_all(void) {
    u8 i;
    for (i = 0; i < COUNT; ++i) think(i);
}

int main(void) {
    u8 n, pass;
    for (n = 0; n < COUNT; ++n) {
        state[n] = rnd() >> 5;
        x[n] = rnd();
        timer[n] = (rnd() >> 5) + 1;
        health[n] = 2;
        dir[n] = 1;
    }
    for (pass = 0; pass < 64; ++pass) {
        hero_x += rnd() >> 5;
        hero_attacks = rnd() < 48;
        start_count();
        think_all();
        stop_count();
        mix(damage);
        for (n = 0; n < COUNT; ++n) {
            mix(state[n]);
            mix(x[n]);
        }
    }
    finish();
    return 0;
}
