/* Five-a-side football: the nearest player chases the ball, the others keep formation, and the carrier passes or
 * shoots. */
#include "../port.h"
#define PITCH_W 480
#define PITCH_H 200
#define NOBODY 255
static STRIPED const s16 home_x[5] = {20, 120, 120, 250, 300};
static const u8 home_y[5] = {100, 55, 145, 70, 130};
static STRIPED s16 px[10], py[10];
static u8 team[10], role[10], stunned[10], chaser[2], goals[2], owner;
static s16 bx, by, bdx, bdy;
static INLINE u16 mag(s16 v) { return v < 0 ? -v : v; }
static u16 distance(u8 p, s16 x, s16 y) {
    u16 a = mag(px[p] - x), b = mag(py[p] - y);
    return a > b ? a + (b >> 1) : b + (a >> 1);
}
static INLINE void run_to(u8 p, s16 x, s16 y, u8 speed) {
    if (px[p] < x - speed)
        px[p] += speed;
    else if (px[p] > x + speed)
        px[p] -= speed;
    if (py[p] < y - speed)
        py[p] += speed;
    else if (py[p] > y + speed)
        py[p] -= speed;
}
static void centre_ball(void) {
    bx = PITCH_W / 2;
    by = PITCH_H / 2;
    bdx = 0;
    bdy = 0;
    owner = NOBODY;
}
static void kick(s16 x, s16 y) {
    bdx = (x - bx) / 8;
    bdy = (y - by) / 8;
    stunned[owner] = 6;
    owner = NOBODY;
}
static void pick_chasers(void) {
    static STRIPED u16 best[2];
    best[0] = 9999;
    best[1] = 9999;
    for (u8 i = 0; i < 10; ++i)
        if (!stunned[i]) {
            u16 d = distance(i, bx, by);
            u8 t = team[i];
            if (d < best[t]) {
                best[t] = d;
                chaser[t] = i;
            }
        }
}
static void carry(u8 p) {
    s16 goal = team[p] ? 0 : PITCH_W;
    run_to(p, goal, PITCH_H / 2, 2);
    bx = px[p];
    by = py[p];
    u8 rival = chaser[team[p] ^ 1];
    if (mag(goal - bx) < 90)
        kick(goal * 2 - bx, 68 + (rnd() & 63));
    else if (distance(rival, bx, by) < 24) {
        u8 mate = owner, first = team[p] * 5, end = first + 5;
        s16 best = -9999;
        for (u8 i = first; i < end; ++i)
            if (i != owner) {
                s16 merit = (s16)distance(rival, px[i], py[i]) - (s16)mag(goal - px[i]);
                if (merit > best) {
                    best = merit;
                    mate = i;
                }
            }
        kick(px[mate], py[mate]);
    }
}
static void move_players(void) {
    for (u8 i = 0; i < 10; ++i)
        if (stunned[i])
            --stunned[i];
        else if (i == owner)
            carry(i);
        else if (i == chaser[team[i]]) {
            run_to(i, bx, by, 3);
            if (distance(i, bx, by) < 8 && rnd() < 160) {
                if (owner != NOBODY) stunned[owner] = 10;
                owner = i;
            }
        } else {
            u8 r = role[i];
            s16 spot = home_x[r];
            if (team[i]) spot = PITCH_W - spot;
            if (r) spot += (bx - PITCH_W / 2) / 4;
            run_to(i, spot, (home_y[r] + by) / 2, 2);
        }
}
static void roll_ball(void) {
    bx += bdx;
    by += bdy;
    bdx = bdx * 7 / 8;
    bdy = bdy * 7 / 8;
    if (by < 0 || by > PITCH_H) bdy = -bdy;
    if (bx < 0 || bx > PITCH_W) {
        if (mag(by - PITCH_H / 2) < 24) ++goals[bx < 0 ? 1 : 0];
        centre_ball();
    }
}
NOINLINE void update(void) {
    pick_chasers();
    move_players();
    if (owner == NOBODY) roll_ball();
}
/* Oscar64 miscompiles this when it optimises it; it runs outside the count. */
#pragma optimize(push)
#pragma optimize(0)
NOINLINE void set_up(void) {
    for (u8 n = 0; n < 10; ++n) {
        team[n] = n / 5;
        role[n] = n % 5;
        px[n] = 110 + rnd();
        py[n] = 36 + (rnd() >> 1);
    }
}
#pragma optimize(pop)
int main(void) {
    set_up();
    centre_ball();
    for (u8 frame = 0; frame < 100; ++frame) {
        start_count();
        update();
        stop_count();
        mix_word(bx);
        for (u8 n = 0; n < 10; ++n) mix_word(px[n] + py[n]);
    }
    mix(goals[0]);
    mix(goals[1]);
    finish();
    return 0;
}
