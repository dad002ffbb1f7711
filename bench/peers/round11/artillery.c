/* Tanks lob shells through the wind, correct their aim from each miss, and blast craters whose sides then slip. */
#include "../port.h"
#define WIDTH 128
#define GRAVITY 3
static const u8 sine[9] = {0, 12, 24, 36, 45, 53, 59, 63, 64};
static u8 ground[WIDTH], tank_x[4], power[4], angle[4], shooter, victim, landed;
static STRIPED s16 armour[4];
static s16 shell_x, shell_y, speed_x, speed_y;
static s8 wind;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void make_hills(void) {
    u8 h = 60;
    s8 slope = 0;
    for (u8 x = 0; x < WIDTH; ++x) {
        if (!(x & 3)) slope = rnd() % 5 - 2;
        h += slope;
        if (h < 30) h = 30;
        if (h > 100) h = 100;
        ground[x] = h;
    }
}
static void pick_victim(void) {
    victim = 255;
    for (u8 t = 0; t < 4; ++t)
        if (t != shooter && (victim == 255 || armour[t] > armour[victim])) victim = t;
}
static void fire(void) {
    shell_x = tank_x[shooter] * 64;
    shell_y = (ground[tank_x[shooter]] + 3) * 64;
    speed_x = (u16)power[shooter] * sine[8 - angle[shooter]] >> 6;
    speed_y = (u16)power[shooter] * sine[angle[shooter]] >> 6;
    if (tank_x[victim] < tank_x[shooter]) speed_x = -speed_x;
}
static INLINE bool flying(u8 time) {
    if (!(time & 7)) speed_x += wind;
    speed_y -= GRAVITY;
    shell_x += speed_x;
    shell_y += speed_y;
    if (shell_x < 0) {
        shell_x = 0;
        speed_x = -speed_x / 2;
    }
    if (shell_x >= WIDTH * 64) {
        shell_x = WIDTH * 64 - 1;
        speed_x = -speed_x / 2;
    }
    landed = (u16)shell_x >> 6;
    return shell_y >= 0 && (u16)shell_y > (u16)ground[landed] << 6;
}
static void blast(u8 radius) {
    u8 middle = ground[landed], square = radius * radius;
    for (s8 d = -radius; d <= (s8)radius; ++d) {
        u8 x = landed + d;
        if (x >= WIDTH) continue;
        u8 depth = radius, across = d * d;
        while ((u8)(depth * depth + across) > square) --depth;
        u8 bottom = middle > depth ? middle - depth : 1;
        if (ground[x] > bottom) ground[x] = bottom;
    }
    u8 reach = radius * 2;
    for (u8 t = 0; t < 4; ++t) {
        u8 away = gap(tank_x[t], landed);
        if (away < reach) armour[t] -= (u8)(reach - away) * 5;
    }
}
static void landslide(void) {
    bool moved;
    do {
        moved = false;
        for (u8 x = 0; x < WIDTH - 1; ++x) {
            s8 drop = ground[x] - ground[x + 1];
            if (drop > 3 || drop < -3) {
                s8 slip = drop / 3;
                ground[x] -= slip;
                ground[x + 1] += slip;
                moved = true;
            }
        }
    } while (moved);
}
static void correct(void) {
    s16 lack = gap(tank_x[victim], tank_x[shooter]) - gap(landed, tank_x[shooter]), p = power[shooter] + lack / 2;
    if (p < 40) p = 40;
    if (p > 180) p = 180;
    power[shooter] = p;
    if (lack > 30 && angle[shooter] < 6) ++angle[shooter];
}
NOINLINE void take_shot(u8 shot) {
    shooter = shot & 3;
    wind = rnd() % 7 - 3;
    pick_victim();
    fire();
    u8 time = 1;
    while (flying(time)) ++time;
    blast(4 + (rnd() & 3));
    landslide();
    correct();
}
int main(void) {
    make_hills();
    for (u8 i = 0; i < 4; ++i) {
        tank_x[i] = i * 30 + 10 + (rnd() & 15);
        armour[i] = 500;
        power[i] = 80 + (rnd() & 31);
        angle[i] = 4;
    }
    for (u8 shot = 0; shot < 16; ++shot) {
        start_count();
        take_shot(shot);
        stop_count();
        mix(landed);
        mix_word(armour[victim]);
    }
    for (u8 i = 0; i < WIDTH; ++i) mix(ground[i]);
    finish();
    return 0;
}
