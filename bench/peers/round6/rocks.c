/* A ship turns towards the nearest rock on a wrapping screen and shoots; rocks split in two when they are hit. */
#include "../port.h"
#define ROCKS 16
#define SHIP (ROCKS + 4)
static const u8 quarter[9] = {0, 25, 49, 71, 90, 106, 117, 125, 127};
static const u8 radius[4] = {0, 5, 9, 15}, bounty[4] = {0, 100, 50, 20};
static STRIPED u16 x[SHIP + 1];
static STRIPED u16 y[SHIP + 1];
static STRIPED s16 vx[SHIP + 1];
static STRIPED s16 vy[SHIP + 1];
static u8 life[SHIP + 1], heading, reload, dents, luck;
static u16 score;
static s8 sine(u8 angle) {
    s8 v = angle & 8 ? quarter[8 - (angle & 7)] : quarter[angle & 7];
    return angle & 16 ? -v : v;
}
static void propel(u8 b, u8 angle, u8 speed) {
    vx[b] += sine(angle + 8) * (s16)speed;
    vy[b] += sine(angle) * (s16)speed;
}
static u8 launch(u8 first, u8 last, u8 parent, u8 new_life) {
    for (u8 i = first; i <= last; ++i)
        if (!life[i]) {
            x[i] = x[parent];
            y[i] = y[parent];
            vx[i] = vx[parent];
            vy[i] = vy[parent];
            life[i] = new_life;
            return i;
        }
    return 255;
}
static INLINE u8 apart(u8 a, u8 b) {
    u8 d = a - b;
    return d > 128 ? -d : d;
}
static void split(u8 rock) {
    score += bounty[life[rock]];
    if (--life[rock] == 0) return;
    u8 twin = launch(0, ROCKS - 1, rock, life[rock]);
    propel(rock, luck & 31, 2);
    if (twin != 255) propel(twin, (luck & 31) + 16, 2);
}
static u8 bearing(s8 dx, s8 dy) {
    u8 ax = dx < 0 ? -dx : dx, ay = dy < 0 ? -dy : dy, angle = 0;
    while (angle < 8 && (u16)ay * quarter[8 - angle] > (u16)ax * quarter[angle]) ++angle;
    if (dx < 0) angle = 16 - angle;
    if (dy < 0) angle = (32 - angle) & 31;
    return angle;
}
static void pilot(void) {
    u16 least = 999;
    u8 target = 0, sx = HI(x[SHIP]), sy = HI(y[SHIP]);
    for (u8 i = 0; i < ROCKS; ++i)
        if (life[i]) {
            u16 range = apart(HI(x[i]), sx) + apart(HI(y[i]), sy);
            if (range < least) {
                least = range;
                target = i;
            }
        }
    u8 turn = (bearing(HI(x[target]) - sx, HI(y[target]) - sy) - heading) & 31;
    if (turn >= 16)
        heading = (heading - 1) & 31;
    else if (turn)
        heading = (heading + 1) & 31;
    if (least > 70) propel(SHIP, heading, 1);
    vx[SHIP] -= vx[SHIP] / 8;
    vy[SHIP] -= vy[SHIP] / 8;
    if (reload)
        --reload;
    else if (turn <= 2 || turn >= 30) {
        u8 shot = launch(ROCKS, SHIP - 1, SHIP, 14);
        if (shot != 255) propel(shot, heading, 10);
        reload = 3;
    }
}
NOINLINE void update(void) {
    pilot();
    for (u8 i = 0; i <= SHIP; ++i)
        if (life[i]) {
            x[i] += vx[i];
            y[i] += vy[i];
        }
    for (u8 i = ROCKS; i <= SHIP; ++i)
        if (life[i]) {
            u8 px = HI(x[i]), py = HI(y[i]);
            if (i != SHIP) --life[i];
            for (u8 rock = 0; rock < ROCKS; ++rock)
                if (life[rock]) {
                    u8 r = radius[life[rock]];
                    if (apart(HI(x[rock]), px) < r && apart(HI(y[rock]), py) < r) {
                        split(rock);
                        if (i == SHIP)
                            ++dents;
                        else
                            life[i] = 0;
                        break;
                    }
                }
        }
}
int main(void) {
    u8 n;
    for (n = 0; n < 6; ++n) {
        x[n] = rnd_word();
        y[n] = rnd_word();
        life[n] = 3;
        propel(n, rnd() & 31, 2);
    }
    x[SHIP] = 0x8000;
    y[SHIP] = 0x8000;
    life[SHIP] = 1;
    for (u8 frame = 0; frame < 100; ++frame) {
        luck = rnd();
        start_count();
        update();
        stop_count();
        for (n = 0; n <= SHIP; ++n) mix_word(x[n] ^ y[n] ^ life[n]);
        mix_word(score + dents);
    }
    finish();
    return 0;
}
