/* City defence: warheads and rockets follow straight lines a pixel at a time, and round blasts grow and chain. */
#include "../port.h"
#define WARHEADS 10
#define TRACKS 14
#define BLASTS 8
#define GROUND 200
static const u8 city_x[8] = {20, 48, 76, 104, 152, 180, 208, 236};
static const u8 radius[17] = {0, 2, 4, 6, 8, 10, 12, 14, 15, 16, 16, 15, 13, 11, 8, 5, 2};
static u8 x[TRACKS], y[TRACKS], major[TRACKS], minor[TRACKS], error[TRACKS], left[TRACKS], steep[TRACKS];
static s8 step_x[TRACKS], step_y[TRACKS];
static u8 blast_x[BLASTS], blast_y[BLASTS], blast_age[BLASTS], ruins, luck, origin, frame;
static u16 score;
static INLINE u8 gap(u8 a, u8 b) { return a >= b ? a - b : b - a; }
static void aim(u8 t, u8 x0, u8 y0, u8 x1, u8 y1) {
    u8 across = gap(x0, x1), along = gap(y0, y1);
    x[t] = x0;
    y[t] = y0;
    step_x[t] = x1 < x0 ? -1 : 1;
    step_y[t] = y1 < y0 ? -1 : 1;
    if (along > across) {
        steep[t] = 1;
        major[t] = along;
        minor[t] = across;
    } else {
        steep[t] = 0;
        major[t] = across;
        minor[t] = along;
    }
    error[t] = major[t] >> 1;
    left[t] = major[t];
}
static bool follow(u8 t, u8 pixels) {
    do {
        if (error[t] < minor[t]) {
            error[t] += major[t] - minor[t];
            x[t] += step_x[t];
            y[t] += step_y[t];
        } else {
            error[t] -= minor[t];
            if (steep[t])
                y[t] += step_y[t];
            else
                x[t] += step_x[t];
        }
        if (--left[t] == 0) return true;
    } while (--pixels);
    return false;
}
static void detonate(u8 t) {
    for (u8 b = 0; b < BLASTS; ++b)
        if (!blast_age[b]) {
            blast_x[b] = x[t];
            blast_y[b] = y[t];
            blast_age[b] = 1;
            break;
        }
}
static bool in_blast(u8 px, u8 py) {
    for (u8 b = 0; b < BLASTS; ++b)
        if (blast_age[b]) {
            u8 r = radius[blast_age[b]], dx = gap(px, blast_x[b]);
            if (dx > r) continue;
            u8 dy = gap(py, blast_y[b]);
            if (dy <= r && (u16)dx * dx + (u16)dy * dy <= (u16)r * r) return true;
        }
    return false;
}
static void move_warheads(void) {
    for (u8 i = 0; i < WARHEADS; ++i)
        if (!left[i]) {
            if (luck < 64) aim(i, origin, 16, city_x[luck & 7], GROUND);
            luck |= 64;
        } else if (follow(i, 3)) {
            detonate(i);
            for (u8 city = 0; city < 8; ++city)
                if (city_x[city] == x[i]) ruins |= 1 << city;
        } else if (in_blast(x[i], y[i])) {
            left[i] = 0;
            score += 25;
            detonate(i);
        }
}
static u8 lowest(void) {
    u8 found = 255, depth = 50;
    for (u8 i = 0; i < WARHEADS; ++i)
        if (left[i] > 30 && y[i] > depth && y[i] < 160) {
            depth = y[i];
            found = i;
        }
    return found;
}
static void move_rockets(void) {
    for (u8 i = WARHEADS; i < TRACKS; ++i)
        if (left[i]) {
            if (follow(i, 10)) detonate(i);
        } else if ((frame & 15) == (u8)((i - WARHEADS) * 4)) {
            u8 target = lowest();
            if (target != 255) aim(i, 128, GROUND, x[target], y[target] + 30);
        }
}
static void age_blasts(void) {
    for (u8 b = 0; b < BLASTS; ++b)
        if (blast_age[b] == 16)
            blast_age[b] = 0;
        else if (blast_age[b])
            ++blast_age[b];
}
NOINLINE void update(void) {
    move_warheads();
    move_rockets();
    age_blasts();
}
int main(void) {
    for (frame = 1; frame <= 120; ++frame) {
        luck = rnd();
        origin = rnd();
        start_count();
        update();
        stop_count();
        for (u8 n = 0; n < TRACKS; ++n) mix(x[n] ^ y[n]);
        mix_word(score);
        mix(ruins);
    }
    finish();
    return 0;
}
