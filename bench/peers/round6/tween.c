/* A title screen's letters glide along eased paths, each value driven through a pointer, and then become sprites. */
#include "../port.h"
#define LETTERS 6
#define TWEENS (2 * LETTERS)
typedef u16 (*Ease)(u8);
static u8 *value[TWEENS];
static Ease ease[TWEENS];
static u8 from[TWEENS], goal[TWEENS], rate[TWEENS], elapsed[TWEENS], delay[TWEENS];
static u8 letter_x[LETTERS], letter_y[LETTERS], oam[LETTERS * 16], count, luck, frame;
static INLINE u8 scale(u8 a, u8 b) { return HI((u16)a * b); }
static INLINE u8 rising(u8 t) { return scale(t, t); }
static INLINE u8 falling(u8 t) { return 255 - rising(255 - t); }
static u16 linear(u8 t) { return t; }
static u16 speed_up(u8 t) { return rising(t); }
static u16 slow_down(u8 t) { return falling(t); }
static u16 smooth(u8 t) { return t < 128 ? rising(t * 2) >> 1 : 128 + (falling((t - 128) * 2) >> 1); }
static u16 bounce(u8 t) {
    if (t < 128) return rising(t * 2);
    if (t < 192) return 255 - (falling((t - 128) * 4) >> 2);
    return 192 + (rising((t - 192) * 4) >> 2);
}
static const Ease eases[5] = {linear, speed_up, slow_down, smooth, bounce};
static void start(u8 *target, u8 new_goal, u8 style, u8 wait) {
    u8 t = count++;
    value[t] = target;
    ease[t] = eases[style];
    from[t] = *target;
    goal[t] = new_goal;
    rate[t] = 8 + (luck & 7);
    elapsed[t] = 0;
    delay[t] = wait;
}
static void next_scene(void) {
    for (u8 i = 0; i < LETTERS; ++i) {
        start(letter_x + i, 16 + (luck >> 2) + i * 24, (u16)(luck + i) % 5, i * 2);
        start(letter_y + i, 24 + ((luck ^ (i * 37)) & 127), 4 - i % 5, i);
    }
}
static bool advance(u8 t) {
    if (delay[t])
        --delay[t];
    else if (elapsed[t] > (u8)(255 - rate[t])) {
        *value[t] = goal[t];
        return false;
    } else {
        elapsed[t] += rate[t];
        u8 along = ease[t](elapsed[t]);
        if (goal[t] >= from[t])
            *value[t] = from[t] + scale(goal[t] - from[t], along);
        else
            *value[t] = from[t] - scale(from[t] - goal[t], along);
    }
    return true;
}
static void run_tweens(void) {
    if (!count) next_scene();
    u8 t = 0;
    while (t < count)
        if (advance(t))
            ++t;
        else {
            u8 last = --count;
            value[t] = value[last];
            ease[t] = ease[last];
            from[t] = from[last];
            goal[t] = goal[last];
            rate[t] = rate[last];
            elapsed[t] = elapsed[last];
            delay[t] = delay[last];
        }
}
static void draw_letters(void) {
    u8 at = 0;
    for (u8 i = 0; i < LETTERS; ++i)
        for (u8 part = 0; part < 4; ++part) {
            oam[at] = letter_y[i] + (part & 2) * 4;
            oam[at + 1] = 0x40 + i * 4 + part;
            oam[at + 2] = ((frame >> 3) + i) & 3;
            oam[at + 3] = letter_x[i] + (part & 1) * 8;
            at += 4;
        }
}
NOINLINE void update(void) {
    run_tweens();
    draw_letters();
}
int main(void) {
    u8 n;
    for (n = 0; n < LETTERS; ++n) {
        letter_x[n] = rnd() >> 1;
        letter_y[n] = rnd() >> 1;
    }
    for (frame = 1; frame <= 90; ++frame) {
        luck = rnd();
        start_count();
        update();
        stop_count();
        for (n = 0; n < LETTERS * 16; ++n) mix(oam[n]);
    }
    finish();
    return 0;
}
