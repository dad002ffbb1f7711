/* Crazy golf: the caddie tries several strokes over slopes, sand and water, and plays the one that ends nearest. */
#include "../port.h"
enum { GREEN, ROUGH, SAND, WATER, FENCE, UP, DOWN, LEFT, RIGHT };
enum { ROLLING, STOPPED, SPLASHED, HOLED };
typedef struct {
    s16 x, y, vx, vy;
    u8 state;
} Ball;
static u8 course[12 * 16], strokes;
static Ball ball, trial, best;
static s16 cup_x, cup_y;
static u16 bounces;
static s8 wobble;
static INLINE s16 clamp(s16 v, s16 least, s16 most) { return v < least ? least : v > most ? most : v; }
static INLINE u16 magnitude(s16 v) { return v < 0 ? -v : v; }
static u16 cup_distance(void) {
    u16 dx = magnitude(trial.x - cup_x), dy = magnitude(trial.y - cup_y);
    return dx > dy ? dx + (dy >> 1) : dy + (dx >> 1);
}
static INLINE u8 ground_at(s16 x, s16 y) { return course[(u8)(HI(y) << 4) | HI(x)]; }
static s16 slow(s16 speed, u8 drag) {
    speed -= speed * (s16)drag / 32;
    return speed > 0 ? speed - 1 : speed < 0 ? speed + 1 : 0;
}
static s16 bounce(s16 speed) {
    ++bounces;
    return -(speed * 3 / 4);
}
static void roll(void) {
    if (ground_at(trial.x + trial.vx, trial.y) == FENCE)
        trial.vx = bounce(trial.vx);
    else
        trial.x += trial.vx;
    if (ground_at(trial.x, trial.y + trial.vy) == FENCE)
        trial.vy = bounce(trial.vy);
    else
        trial.y += trial.vy;
    u8 drag = 2;
    switch (ground_at(trial.x, trial.y)) {
    case ROUGH: drag = 5; break;
    case SAND: drag = 11; break;
    case WATER: trial.state = SPLASHED; break;
    case UP: trial.vy -= 5; break;
    case DOWN: trial.vy += 5; break;
    case LEFT: trial.vx -= 5; break;
    case RIGHT: trial.vx += 5; break;
    }
    trial.vx = slow(trial.vx, drag);
    trial.vy = slow(trial.vy, drag);
    if (trial.state == ROLLING) {
        if (cup_distance() < 80)
            trial.state = HOLED;
        else if (magnitude(trial.vx) + magnitude(trial.vy) < 12)
            trial.state = STOPPED;
    }
}
static void play(s16 vx, s16 vy) {
    trial.x = ball.x;
    trial.y = ball.y;
    trial.vx = vx;
    trial.vy = vy;
    trial.state = ROLLING;
    for (u8 time = 0; trial.state == ROLLING && time < 40; ++time) roll();
}
NOINLINE void take_shot(void) {
    s16 ax = clamp((cup_x - ball.x) / 10, -150, 150), ay = clamp((cup_y - ball.y) / 10, -150, 150);
    u16 best_miss = 9999;
    best = ball;
    for (s8 side = -1; side <= 1; ++side) {
        play(ax - (s16)side * ay / 3 + wobble, ay + (s16)side * ax / 3 - wobble);
        u16 miss = trial.state == HOLED ? 0 : trial.state == SPLASHED ? 9999 : cup_distance();
        if (miss < best_miss) {
            best_miss = miss;
            best = trial;
        }
    }
    ball = best;
    ++strokes;
}
static void build_hole(void) {
    for (u8 r = 0; r < 12; ++r)
        for (u8 c = 0; c < 16; ++c) {
            u8 pick = rnd() & 31;
            course[r * 16 + c] = r == 0 || r == 11 || c == 0 || c == 15 ? FENCE : pick <= RIGHT ? pick : GREEN;
        }
    course[9 * 16 + 2] = GREEN;
    course[2 * 16 + 13] = GREEN;
    ball.x = 2 * 256 + 128;
    ball.y = 9 * 256 + 128;
    ball.state = STOPPED;
    cup_x = 13 * 256 + 128;
    cup_y = 2 * 256 + 128;
}
int main(void) {
    for (u8 hole = 0; hole < 2; ++hole) {
        build_hole();
        for (u8 shot = 0; shot < 3; ++shot)
            if (ball.state != HOLED) {
                wobble = (rnd() & 15) - 8;
                start_count();
                take_shot();
                stop_count();
                mix_word(ball.x);
                mix_word(ball.y);
                mix_word(bounces);
            }
        mix(strokes);
    }
    finish();
    return 0;
}
