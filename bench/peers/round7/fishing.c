/* A fishing pond: fish wander, notice a lure that they like, nibble, and fight the line until landed or lost. */
#include "../port.h"
#define FISH 10
#define SURFACE 48
#define BOTTOM 208
#define ROD_X 24
#define NOBODY 255
enum { WORM = 1, FLY = 2, BREAD = 4, SPINNER = 8 };
enum { CRUISING, CURIOUS, NIBBLING, HOOKED, SCARED };
static const u8 likes[4] = {WORM | SPINNER, FLY | WORM, BREAD | WORM, SPINNER | FLY};
static const u8 sight[4] = {50, 70, 40, 90}, strength[4] = {2, 3, 4, 6};
static u8 species[FISH], mood[FISH], x[FISH], y[FISH], timer[FISH], weight[FISH], stamina[FISH];
static s8 dx[FISH], dy[FISH];
static u8 bait, lure_x, lure_y, tension, on_line, snapped, reeling;
static u16 basket;
static INLINE s8 towards(u8 to, u8 from) { return to > from ? 1 : to < from ? -1 : 0; }
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void stock(u8 f) {
    species[f] = rnd() & 3;
    mood[f] = CRUISING;
    x[f] = 40 + rnd() % 200;
    y[f] = SURFACE + (rnd() & 127);
    dx[f] = 1;
    dy[f] = 0;
    timer[f] = 1 + (rnd() & 15);
    weight[f] = strength[species[f]] * 10 + (rnd() & 31);
    stamina[f] = weight[f] >> 1;
}
static void cast(void) {
    lure_x = 64 + (rnd() & 63);
    lure_y = SURFACE;
    bait = 1 << (rnd() & 3);
    tension = 0;
    on_line = NOBODY;
}
static void scare(u8 f) {
    mood[f] = SCARED;
    timer[f] = 20;
    dx[f] = x[f] < lure_x ? -2 : 2;
    dy[f] = 1;
}
static void swim(u8 f) {
    u8 n = x[f] + dx[f];
    if (n < 16 || n > 240)
        dx[f] = -dx[f];
    else
        x[f] = n;
    n = y[f] + dy[f];
    if (n < SURFACE || n > BOTTOM)
        dy[f] = 0;
    else
        y[f] = n;
}
static void fight(u8 f) {
    if (reeling) {
        dx[f] = -3;
        dy[f] = -1;
        if (stamina[f]) tension += strength[species[f]];
    } else {
        dx[f] = stamina[f] ? 1 : 0;
        dy[f] = rnd() % 3 - 1;
        tension = tension < 4 ? 0 : tension - 4;
    }
    if (stamina[f]) --stamina[f];
    swim(f);
    lure_x = x[f];
    lure_y = y[f];
    if (tension > 60) {
        ++snapped;
        scare(f);
        cast();
    } else if (x[f] <= ROD_X) {
        basket += weight[f];
        stock(f);
        cast();
    }
}
static void update_fish(u8 f) {
    u16 dist = gap(x[f], lure_x) + gap(y[f], lure_y);
    switch (mood[f]) {
    case CRUISING:
        if (--timer[f] == 0) {
            dx[f] = rnd() % 3 - 1;
            dy[f] = rnd() % 3 - 1;
            timer[f] = 8 + (rnd() & 15);
        }
        if (on_line == NOBODY && (bait & likes[species[f]]) && dist < sight[species[f]]) mood[f] = CURIOUS;
        break;
    case CURIOUS:
        if (on_line != NOBODY)
            scare(f);
        else if (dist < 4) {
            mood[f] = NIBBLING;
            timer[f] = 10;
        } else {
            dx[f] = towards(lure_x, x[f]);
            dy[f] = towards(lure_y, y[f]);
        }
        break;
    case NIBBLING:
        if (reeling && on_line == NOBODY) {
            mood[f] = HOOKED;
            on_line = f;
        } else if (--timer[f] == 0)
            scare(f);
        break;
    case HOOKED: fight(f); break;
    case SCARED:
        if (--timer[f] == 0) {
            mood[f] = CRUISING;
            timer[f] = 1;
        }
        break;
    }
    if (mood[f] != NIBBLING && mood[f] != HOOKED) swim(f);
}
NOINLINE void update(u8 frame) {
    if (on_line == NOBODY && lure_y < 130 && (frame & 1)) ++lure_y;
    for (u8 i = 0; i < FISH; ++i) update_fish(i);
}
int main(void) {
    for (u8 i = 0; i < FISH; ++i) stock(i);
    cast();
    for (u8 frame = 1; frame <= 200; ++frame) {
        reeling = rnd() > 90;
        start_count();
        update(frame);
        stop_count();
        for (u8 i = 0; i < FISH; ++i) {
            mix(x[i]);
            mix(y[i]);
        }
        mix(tension);
    }
    mix_word(basket);
    mix(snapped);
    finish();
    return 0;
}
