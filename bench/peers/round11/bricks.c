/* Three balls bounce between a bat and a wall of bricks, and each brick that is hit is queued for redrawing. */
#include "../port.h"
#define WALL_TOP 32
#define WALL_ROWS 8
#define BAT_Y 150
static STRIPED const s16 rebound[8] = {-640, -448, -288, -96, 96, 288, 448, 640};
static STRIPED u16 ball_x[3], ball_y[3], address[6];
static STRIPED s16 vx[3], vy[3];
static u8 wall[WALL_ROWS * 16], tile[6], queued, bat, lost;
static u16 tally;
static void serve(u8 b) {
    ball_x[b] = (u16)(bat + 16) << 8;
    ball_y[b] = (u16)(BAT_Y - 4) << 8;
    vx[b] = rebound[rnd() & 7];
    vy[b] = -600;
}
static INLINE bool strikes(u8 x, u8 y) {
    if (y < WALL_TOP || y >= WALL_TOP + WALL_ROWS * 8) return false;
    u8 row = (u8)(y - WALL_TOP) >> 3, cell = (row << 4) + (x >> 4);
    if (!wall[cell]) return false;
    --wall[cell];
    tally += (u8)((WALL_ROWS - row) * 5);
    address[queued] = 0x2000 + (y >> 3) * 32 + (x >> 4) * 2;
    tile[queued] = 0x40 + wall[cell] * 2;
    ++queued;
    return true;
}
static void fly(u8 b) {
    u16 next = ball_x[b] + vx[b];
    if (HI(next) < 8 || HI(next) > 247 || strikes(HI(next), HI(ball_y[b])))
        vx[b] = -vx[b];
    else
        ball_x[b] = next;
    next = ball_y[b] + vy[b];
    if (HI(next) < 16 || strikes(HI(ball_x[b]), HI(next)))
        vy[b] = -vy[b];
    else
        ball_y[b] = next;
    if (vy[b] > 0 && HI(ball_y[b]) >= BAT_Y) {
        u8 x = HI(ball_x[b]);
        if (x >= bat && (u8)(x - bat) < 32) {
            vx[b] = rebound[(u8)(x - bat) >> 2];
            if (vy[b] < 900) vy[b] += (u16)vy[b] >> 4;
            vy[b] = -vy[b];
        } else if (HI(ball_y[b]) > BAT_Y + 12) {
            ++lost;
            serve(b);
        }
    }
}
static void steer_bat(void) {
    u8 depth = 0, goal = 128;
    for (u8 i = 0; i < 3; ++i)
        if (vy[i] > 0 && HI(ball_y[i]) > depth) {
            depth = HI(ball_y[i]);
            goal = HI(ball_x[i]);
        }
    if (goal > (u8)(bat + 22) && bat < 216)
        bat += 4;
    else if (goal < (u8)(bat + 10) && bat > 8)
        bat -= 4;
}
NOINLINE void update(void) {
    queued = 0;
    steer_bat();
    for (u8 b = 0; b < 3; ++b) fly(b);
}
int main(void) {
    for (u8 n = 0; n < WALL_ROWS * 16; ++n) wall[n] = rnd() & 3;
    bat = 112;
    for (u8 n = 0; n < 3; ++n) serve(n);
    for (u16 frame = 0; frame < 500; ++frame) {
        start_count();
        update();
        stop_count();
        for (u8 n = 0; n < queued; ++n) mix_word(address[n] + tile[n]);
        mix(bat);
    }
    mix_word(tally);
    mix(lost);
    finish();
    return 0;
}
