/* Three pinballs in 8.8 fixed point bounce off round bumpers, slanted rails and flippers, for a decimal score. */
#include "../port.h"
#define TOP_SPEED 1500
static const u8 bumper_x[5] = {90, 160, 126, 66, 188}, bumper_y[5] = {70, 66, 104, 130, 130};
static const u8 radius[5] = {16, 16, 18, 12, 12}, tens[5] = {5, 5, 9, 2, 2};
static const u8 left[4] = {32, 168, 88, 134}, right[4] = {87, 223, 121, 167}, top[4] = {160, 160, 188, 188};
static const s8 rail_nx[4] = {7, -7, 7, -7}, rail_ny[4] = {-14, -14, -14, -14};
static const u8 button[4] = {0, 0, 1, 2};
static STRIPED u16 x[3];
static STRIPED u16 y[3];
static STRIPED s16 vx[3];
static STRIPED s16 vy[3];
static u8 digits[6], lit, buttons, plunger, drained;
static void add_score(u8 place, u8 amount) {
    for (; amount && place < 6; ++place) {
        digits[place] += amount;
        amount = 0;
        if (digits[place] > 9) {
            digits[place] -= 10;
            amount = 1;
        }
    }
}
static INLINE s16 limited(s16 speed) { return speed > TOP_SPEED ? TOP_SPEED : speed < -TOP_SPEED ? -TOP_SPEED : speed; }
static bool reflect(u8 b, s8 nx, s8 ny, u8 kick) {
    s16 into = (vx[b] / 16 * nx + vy[b] / 16 * ny) / 16;
    if (into >= 0) return false;
    into = (s16)kick - into - into / 2;
    vx[b] = limited(vx[b] + into * nx);
    vy[b] = limited(vy[b] + into * ny);
    return true;
}
static INLINE u8 gap(u8 a, u8 b) { return a >= b ? a - b : b - a; }
static void hit_bumpers(u8 b) {
    u8 px = HI(x[b]), py = HI(y[b]);
    for (u8 i = 0; i < 5; ++i) {
        u8 r = radius[i], dy = gap(py, bumper_y[i]);
        if (dy >= r) continue;
        u8 dx = gap(px, bumper_x[i]);
        if (dx >= r || (u16)dx * dx + (u16)dy * dy >= (u16)r * r) continue;
        s8 nx = (u16)dx * 16 / r, ny = (u16)dy * 16 / r;
        if (px < bumper_x[i]) nx = -nx;
        if (py < bumper_y[i]) ny = -ny;
        if (reflect(b, nx, ny, 30)) {
            add_score(1, tens[i]);
            lit |= 1 << i;
            if (lit == 0x1F) {
                add_score(3, 5);
                lit = 0;
            }
        }
    }
}
static void hit_rails(u8 b) {
    u8 px = HI(x[b]);
    for (u8 i = 0; i < 4; ++i)
        if (px >= left[i] && px <= right[i]) {
            u8 along = rail_nx[i] > 0 ? px - left[i] : right[i] - px, surface = top[i] + (along >> 1);
            if (HI(y[b]) >= surface && HI(y[b]) < (u8)(surface + 12)) {
                y[b] = (u16)surface << 8;
                if (reflect(b, rail_nx[i], rail_ny[i], buttons & button[i] ? 90 : 0)) add_score(0, 1);
            }
        }
}
static void serve(u8 b) {
    x[b] = 0x4000 + (u16)plunger * 128;
    y[b] = 0x2800;
    vx[b] = (plunger & 15) * 64 - 480;
    vy[b] = 0;
}
static void move_ball(u8 b) {
    vy[b] = limited(vy[b] + 28);
    x[b] += vx[b];
    y[b] += vy[b];
    if (HI(x[b]) < 40)
        reflect(b, 16, 0, 4);
    else if (HI(x[b]) > 215)
        reflect(b, -16, 0, 4);
    u8 py = HI(y[b]);
    if (py < 32)
        reflect(b, 0, 16, 0);
    else if (py < 150)
        hit_bumpers(b);
    else if (py < 224)
        hit_rails(b);
    else {
        ++drained;
        serve(b);
    }
}
NOINLINE void update(void) {
    for (u8 b = 0; b < 3; ++b) move_ball(b);
}
int main(void) {
    u8 n;
    for (n = 0; n < 3; ++n) {
        plunger = rnd();
        serve(n);
    }
    for (u8 frame = 0; frame < 200; ++frame) {
        buttons = rnd();
        plunger = rnd();
        start_count();
        update();
        stop_count();
        for (n = 0; n < 3; ++n) mix_word(x[n] ^ y[n]);
    }
    for (n = 0; n < 6; ++n) mix(digits[n]);
    mix(drained);
    finish();
    return 0;
}
