/* A model railway of track sections: trains speed up and brake for signals, points switch under them, and
   stations exchange passengers for fares. */
#include "../port.h"
#define SECTIONS 16
#define TRAINS 5
#define NOBODY 255
enum { GREEN, AMBER, RED };
static const u8 main_line[SECTIONS] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 11, 12, 4, 14, 7, 9};
static const u8 branch[SECTIONS] = {1, 10, 3, 4, 13, 6, 7, 15, 9, 0, 11, 12, 4, 14, 7, 9};
static const u8 span[SECTIONS] = {6, 4, 9, 8, 5, 6, 7, 4, 10, 5, 5, 6, 5, 7, 6, 8};
static const u8 limit[SECTIONS] = {120, 160, 240, 240, 140, 120, 200, 160, 240, 180, 100, 100, 120, 200, 200, 110};
static const u8 station[SECTIONS] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1};
static u8 section[TRAINS], speed[TRAINS], dwell[TRAINS], riders[TRAINS], served[TRAINS];
static STRIPED u16 along[TRAINS];
static u8 occupant[SECTIONS], queue[SECTIONS], signal[SECTIONS], thrown[SECTIONS];
static unsigned long fares;
static INLINE u8 onward(u8 s) { return thrown[s] ? branch[s] : main_line[s]; }
static void set_signals(void) {
    for (u8 s = 0; s < SECTIONS; ++s) {
        u8 next = onward(s);
        if (occupant[next] != NOBODY)
            signal[s] = RED;
        else if (occupant[onward(next)] != NOBODY)
            signal[s] = AMBER;
        else
            signal[s] = GREEN;
    }
}
static u8 safe_speed(u8 t, u8 s) {
    u8 v = limit[s];
    if (signal[s] == RED || (station[s] && !served[t])) {
        u8 left = span[s] - HI(along[t]);
        if (left <= 1)
            v = 0;
        else if (left <= 3)
            v = left * 24;
    } else if (signal[s] == AMBER)
        v -= v >> 2;
    return v;
}
static void board(u8 t, u8 s) {
    u8 leaving = riders[t] >> 1;
    riders[t] -= leaving;
    fares += (u16)leaving * 135;
    u8 joining = 80 - riders[t];
    if (joining > queue[s]) joining = queue[s];
    riders[t] += joining;
    queue[s] -= joining;
    dwell[t] = 2 + ((u8)(leaving + joining) >> 3);
    served[t] = 1;
}
static void drive(u8 t) {
    if (dwell[t]) {
        --dwell[t];
        return;
    }
    u8 s = section[t], target = safe_speed(t, s), v = speed[t];
    if (v > target)
        v = (u8)(v - target) > 30 ? v - 30 : target;
    else
        v = (u8)(target - v) > 12 ? v + 12 : target;
    speed[t] = v;
    if (!v && station[s] && !served[t]) board(t, s);
    along[t] += v;
    if (HI(along[t]) < span[s]) return;
    u8 next = onward(s);
    if (occupant[next] == NOBODY) {
        occupant[s] = NOBODY;
        occupant[next] = t;
        section[t] = next;
        along[t] &= 255;
        served[t] = 0;
    } else {
        along[t] -= v;
        speed[t] = 0;
    }
}
NOINLINE void update(u8 lever) {
    if (occupant[lever] == NOBODY) thrown[lever] ^= 1;
    set_signals();
    for (u8 t = 0; t < TRAINS; ++t) drive(t);
}
int main(void) {
    memset(occupant, NOBODY, SECTIONS);
    for (u8 t = 0; t < TRAINS; ++t) {
        section[t] = t * 3;
        riders[t] = rnd() & 63;
        occupant[t * 3] = t;
    }
    for (u8 frame = 0; frame < 220; ++frame) {
        u8 lever = rnd() & 15;
        if (queue[lever] < 200) queue[lever] += 9;
        start_count();
        update(lever);
        stop_count();
        for (u8 t = 0; t < TRAINS; ++t) mix_word(along[t] + section[t]);
    }
    mix_word(fares >> 16);
    mix_word(fares);
    finish();
    return 0;
}
