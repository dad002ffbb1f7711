/* A fruit machine: five reels spin down one after another, then nine pay lines are checked, with wild stars. */
#include "../port.h"
#define STOPS 20
#define STAR 5
static const s8 lines[45] = {0, 0, 0,  0,  0, -1, -1, -1, -1, -1, 1,  1,  1, 1,  1,  -1, 0, 1, 0, -1, 1, 0, -1,
                             0, 1, -1, -1, 0, 1,  1,  1,  1,  0,  -1, -1, 0, -1, -1, -1, 0, 0, 1, 1,  1, 0};
static const u16 pays[18] = {2, 5, 20, 3, 8, 30, 4, 10, 40, 8, 25, 100, 20, 77, 300, 30, 100, 500};
static u8 strip[5 * STOPS], speed[5];
static STRIPED u16 offset[5];
static s16 credits;
static INLINE u8 showing(u8 reel, s8 row) {
    u8 stop = (offset[reel] >> 4) + row + STOPS;
    while (stop >= STOPS) stop -= STOPS;
    return strip[(u8)(reel * STOPS + stop)];
}
static bool spin(void) {
    bool moving = false;
    for (u8 i = 0; i < 5; ++i)
        if (speed[i] || (offset[i] & 15)) {
            offset[i] += (u8)((speed[i] >> 1) + 1);
            if (offset[i] >= STOPS * 16) offset[i] -= STOPS * 16;
            if (speed[i]) --speed[i];
            moving = true;
        }
    return moving;
}
static u16 line_win(u8 first) {
    u8 wanted = STAR, run = 0;
    do {
        u8 s = showing(run, lines[(u8)(first + run)]);
        if (wanted == STAR) wanted = s;
        if (s != wanted && s != STAR) break;
    } while (++run < 5);
    return run >= 3 ? pays[(u8)(wanted * 3 + run - 3)] : 0;
}
NOINLINE void pull_handle(void) {
    credits -= 9;
    while (spin()) {
    }
    for (u8 first = 0; first < 45; first += 5) credits += line_win(first);
}
int main(void) {
    for (u8 i = 0; i < 5 * STOPS; ++i) strip[i] = rnd() % 6;
    credits = 500;
    for (u8 pull = 0; pull < 24; ++pull) {
        for (u8 i = 0; i < 5; ++i) speed[i] = 4 * (i + 1) + (rnd() & 7);
        start_count();
        pull_handle();
        stop_count();
        mix_word(credits);
        for (u8 i = 0; i < 5; ++i) mix_word(offset[i]);
    }
    finish();
    return 0;
}
