/* A street fight: special moves read from a history of buttons, hit boxes, knock-back and a depth-sorted draw order. */
#include "../port.h"
#define FIGHTERS 5
#define HISTORY 8
enum { BACK = 1, AHEAD = 2, CROUCH = 4, STRIKE = 8 };
enum { STANDING, JAB, SWEEP, UPPERCUT, REELING, FLOORED };
typedef struct {
    s16 left, right;
    u8 top, bottom;
} Rect;
static const u8 frames[6] = {0, 4, 7, 9, 5, 14}, hit_frame[6] = {0, 2, 4, 3, 0, 0};
static const u8 damage[6] = {0, 5, 9, 16, 0, 0}, push[6] = {0, 3, 5, 8, 0, 0};
static const s8 fist_left[6] = {0, 4, -12, 2, 0, 0}, fist_top[6] = {0, -28, -8, -44, 0, 0};
static const s8 fist_right[6] = {0, 22, 28, 20, 0, 0}, fist_bottom[6] = {0, -20, 0, -16, 0, 0};
static const u8 combo_keys[6] = {AHEAD, CROUCH, AHEAD, CROUCH, BACK, BACK}, combo_gives[2] = {UPPERCUT, SWEEP};
static STRIPED s16 x[FIGHTERS];
static s8 facing[FIGHTERS], slide[FIGHTERS], health[FIGHTERS];
static u8 depth[FIGHTERS], timer[FIGHTERS], pose[FIGHTERS], order[FIGHTERS], history[HISTORY];
static u8 pad, newest, luck, knockouts, frame;
static Rect fist, body;
static INLINE void place(Rect *r, u8 f, s8 left, s8 top, s8 right, s8 bottom) {
    if (facing[f] > 0) {
        r->left = x[f] + left;
        r->right = x[f] + right;
    } else {
        r->left = x[f] - right;
        r->right = x[f] - left;
    }
    r->top = depth[f] + top;
    r->bottom = depth[f] + bottom;
}
static INLINE void adopt(u8 f, u8 new_pose) {
    pose[f] = new_pose;
    timer[f] = 0;
}
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static bool entered(u8 combo) {
    u8 key = 3, base = combo * 3;
    for (u8 age = 1; age < HISTORY; ++age)
        if (key && (combo_keys[(u8)(base + key - 1)] & history[(newest - age) & (HISTORY - 1)])) --key;
    return key == 0;
}
static void control_hero(void) {
    newest = (newest + 1) & (HISTORY - 1);
    history[newest] = pad;
    if (pose[0] != STANDING) return;
    if (pad & STRIKE) {
        adopt(0, JAB);
        for (u8 c = 0; c < 2; ++c)
            if (entered(c)) adopt(0, combo_gives[c]);
    } else if (pad & BACK)
        facing[0] = -facing[0];
    else if (pad & AHEAD)
        x[0] += 3 * facing[0];
}
static void control_thug(u8 f) {
    if (pose[f] != STANDING) return;
    s16 apart = x[0] - x[f];
    u8 lane = depth[0] + (((frame >> 4) + f + 1) & 3) * 3 - 4;
    if (apart < 0) {
        facing[f] = -1;
        apart = -apart;
    } else
        facing[f] = 1;
    if (depth[f] < lane)
        ++depth[f];
    else if (depth[f] > lane)
        --depth[f];
    if (apart > 20)
        x[f] += 2 * facing[f];
    else if ((luck & 31) == (u8)(f + 1))
        adopt(f, JAB);
}
static void land_blow(u8 a) {
    u8 p = pose[a];
    place(&fist, a, fist_left[p], fist_top[p], fist_right[p], fist_bottom[p]);
    for (u8 v = 0; v < FIGHTERS; ++v)
        if ((v == 0) != (a == 0) && pose[v] != FLOORED && gap(depth[v], depth[a]) < 8) {
            place(&body, v, -7, -32, 7, 0);
            if (fist.left < body.right && body.left < fist.right && fist.top < body.bottom && body.top < fist.bottom) {
                health[v] -= damage[p];
                slide[v] = push[p] * facing[a];
                if (health[v] > 0)
                    adopt(v, REELING);
                else {
                    adopt(v, FLOORED);
                    health[v] = 40;
                    ++knockouts;
                }
            }
        }
}
static void animate(u8 f) {
    s16 moved = x[f] + slide[f];
    slide[f] = (s8)(slide[f] * 3) / 4;
    if (moved < 32) moved = 32;
    if (moved > 480) moved = 480;
    x[f] = moved;
    if (pose[f] != STANDING) {
        if (++timer[f] == hit_frame[pose[f]]) land_blow(f);
        if (timer[f] == frames[pose[f]]) pose[f] = STANDING;
    }
}
static void sort_by_depth(void) {
    bool swapped;
    do {
        swapped = false;
        for (u8 i = 0; i < FIGHTERS - 1; ++i) {
            u8 a = order[i], b = order[i + 1];
            if (depth[a] < depth[b]) {
                order[i] = b;
                order[i + 1] = a;
                swapped = true;
            }
        }
    } while (swapped);
}
NOINLINE void update(void) {
    control_hero();
    for (u8 f = 1; f < FIGHTERS; ++f) control_thug(f);
    for (u8 f = 0; f < FIGHTERS; ++f) animate(f);
    sort_by_depth();
}
int main(void) {
    u8 n;
    for (n = 0; n < FIGHTERS; ++n) {
        order[n] = n;
        x[n] = 190 + (rnd() >> 1);
        depth[n] = 150 + (rnd() & 31);
        facing[n] = 1;
        health[n] = 40;
    }
    for (frame = 1; frame <= 220; ++frame) {
        luck = rnd();
        pad = 1 << (luck >> 6);
        start_count();
        update();
        stop_count();
        for (n = 0; n < FIGHTERS; ++n) {
            u8 f = order[n];
            mix_word(x[f] + health[f] * 256 + pose[f]);
        }
    }
    mix(knockouts);
    finish();
    return 0;
}
