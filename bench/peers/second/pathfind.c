#include "../port.h"

#define WIDTH 20
#define CELLS (WIDTH * 15)
#define WALL 255
#define UNSEEN 254
static u8 walls[CELLS], distance[CELLS];
/* The queue holds pointers into distance[], to the cell one row above the one meant. */
typedef u8 *place;
static STRIPED place queue[64];
static volatile u16 hero;

#define VISIT(offset)                                                                                                  \
    if (p[offset] == UNSEEN) {                                                                                         \
        p[offset] = steps;                                                                                             \
        queue[tail] = p + ((offset)-WIDTH);                                                                            \
        tail = (tail + 1) & 63;                                                                                        \
    }

NOINLINE void flood(u16 start) {
    for (u8 i = 0; i < CELLS / 2; ++i) {
        distance[i] = walls[i] ? WALL : UNSEEN;
        distance[i + CELLS / 2] = walls[i + CELLS / 2] ? WALL : UNSEEN;
    }
    u8 head = 0, tail = 0, steps = 0;
    u8 *p = distance + (start - WIDTH);
    VISIT(WIDTH)
    while (head != tail) {
        p = queue[head];
        head = (head + 1) & 63;
        steps = p[WIDTH] + 1;
        VISIT(WIDTH - 1)
        VISIT(WIDTH + 1)
        VISIT(0)
        VISIT(2 * WIDTH)
    }
}

int main(void) {
    for (u8 pass = 0; pass < 4; ++pass) {
        for (u16 n = 0; n < CELLS; ++n) walls[n] = rnd() < 50 || n < WIDTH || n >= CELLS - WIDTH || n % WIDTH == 0;
        hero = 7 * WIDTH + 2 + (rnd() >> 4);
        walls[hero] = 0;
        start_count();
        flood(hero);
        stop_count();
        for (u16 n = 0; n < CELLS; ++n) mix(distance[n]);
    }
    finish();
    return 0;
}
