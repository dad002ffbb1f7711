/* A dragon boss: the head turns towards the player in 32 directions, the body follows its trail, and shots are
   tested against every segment. */
#include "../port.h"
#define SEGMENTS 12
#define SPACING 5
static const u8 quarter[9] = {0, 25, 49, 71, 90, 106, 117, 125, 127};
static u8 trail_x[64], trail_y[64], seg_x[SEGMENTS], seg_y[SEGMENTS], flash[SEGMENTS], shot_x[3], shot_y[3];
static u16 head_x, head_y, hits;
static u8 angle, newest, player_x, frame;
static INLINE s8 sine(u8 a) {
    s8 v = a & 8 ? quarter[8 - (a & 7)] : quarter[a & 7];
    return a & 16 ? -v : v;
}
static void steer(void) {
    s8 dx = (player_x >> 1) - (HI(head_x) >> 1), dy = 70 - (HI(head_y) >> 1);
    if (frame & 1) angle = (angle + (sine(angle + 8) * dy > sine(angle) * dx ? 1 : 31)) & 31;
    head_x += sine(angle + 8) * 4;
    head_y += sine(angle) * 4;
}
static void follow(void) {
    u8 at = (newest + 1) & 63, phase = frame;
    newest = at;
    trail_x[at] = HI(head_x);
    trail_y[at] = HI(head_y);
    for (u8 s = 0; s < SEGMENTS; ++s) {
        s8 wave = sine(phase);
        if (wave < 0) wave += 31;
        seg_x[s] = trail_x[at];
        seg_y[s] = trail_y[at] + (wave >> 5);
        if (flash[s]) --flash[s];
        at = (at - SPACING) & 63;
        phase += 3;
    }
}
static void move_shots(void) {
    for (u8 b = 0; b < 3; ++b)
        if (shot_y[b] >= 6) {
            shot_y[b] -= 6;
            u8 x = shot_x[b], y = shot_y[b];
            for (u8 s = 0; s < SEGMENTS; ++s)
                if ((u8)(x - seg_x[s]) < 16 && (u8)(y - seg_y[s]) < 16) {
                    if (!flash[s]) hits += SEGMENTS - s;
                    flash[s] = 8;
                    shot_y[b] = 0;
                    break;
                }
        } else if ((frame & 3) == b) {
            shot_x[b] = player_x;
            shot_y[b] = 216;
        }
}
NOINLINE void update(void) {
    steer();
    follow();
    move_shots();
}
int main(void) {
    head_x = rnd_word();
    head_y = 0x3000;
    for (frame = 0; frame < 200; ++frame) {
        if (!(frame & 15)) player_x = 64 + (rnd() >> 1);
        start_count();
        update();
        stop_count();
        for (u8 n = 0; n < SEGMENTS; ++n) {
            mix(seg_x[n]);
            mix(seg_y[n] ^ flash[n]);
        }
    }
    mix_word(hits);
    finish();
    return 0;
}
