/* Lunar landers on autopilot over a fractal landscape, with a radar sweep and a dashboard written as text. */
#include "../port.h"
#define SHIPS 3
static const s8 sine[9] = {-28, -23, -16, -8, 0, 8, 16, 23, 28};
static const u8 cosine[9] = {16, 23, 28, 31, 32, 31, 28, 23, 16};
static u8 ground[65], noise[64], tilt[SHIPS], landings[SHIPS], wrecks[SHIPS], dash[28], dash_length, pad_at, frame;
static STRIPED u16 x[SHIPS];
static STRIPED u16 y[SHIPS];
static STRIPED u16 fuel[SHIPS];
static STRIPED s16 vx[SHIPS];
static STRIPED s16 vy[SHIPS];
static void divide(u8 left, u8 right, u8 roughness) {
    if ((u8)(right - left) < 2) return;
    u8 middle = (u8)(left + right) >> 1;
    u8 height = ((ground[left] + ground[right]) >> 1) + (noise[middle] & roughness) - (roughness >> 1);
    ground[middle] = height < 120 ? 120 : height > 220 ? 220 : height;
    roughness = roughness >> 1 | 3;
    divide(left, middle, roughness);
    divide(middle, right, roughness);
}
NOINLINE void make_land(void) {
    ground[0] = 170;
    ground[64] = 170;
    divide(0, 64, 63);
    pad_at = 16 + (noise[0] & 31);
    for (u8 i = pad_at - 3; i <= (u8)(pad_at + 3); ++i) ground[i] = ground[pad_at];
}
static void release(u8 s, u8 column) {
    x[s] = (u16)column << 8;
    y[s] = 80 * 256;
    vx[s] = 0;
    vy[s] = 200;
    tilt[s] = 4;
    fuel[s] = 900;
}
static u8 radar(u8 s) {
    u8 peak = 255, column = ((HI(x[s]) >> 2) + 62) & 63;
    for (u8 i = 0; i < 5; ++i) {
        if (ground[column] < peak) peak = ground[column];
        column = (column + 1) & 63;
    }
    return peak > HI(y[s]) ? peak - HI(y[s]) : 0;
}
static void fly(u8 s) {
    u8 clearance = radar(s);
    if (!clearance) {
        if (vy[s] < 300 && (u8)((HI(x[s]) >> 2) - pad_at + 3) <= 6)
            ++landings[s];
        else
            ++wrecks[s];
        release(s, noise[frame & 63]);
        return;
    }
    s16 wanted = ((s16)pad_at * 4 - (s16)HI(x[s])) * 12;
    if (vx[s] < wanted - 32 && tilt[s] < 8)
        ++tilt[s];
    else if (vx[s] > wanted + 32 && tilt[s])
        --tilt[s];
    if (vy[s] > 160 + (s16)clearance * 8 && fuel[s] >= 7) {
        vx[s] += sine[tilt[s]] * 2;
        vy[s] -= cosine[tilt[s]] * 2;
        fuel[s] -= 7;
    }
    vy[s] += 24;
    x[s] += vx[s];
    y[s] += vy[s];
}
static void add_number(u16 value, u8 digits) {
    u8 start = dash_length, i = start + digits;
    dash_length = i;
    do {
        dash[--i] = '0' + value % 10;
        value /= 10;
    } while (i != start);
}
static INLINE void add_text(const char *text) {
    u8 n = dash_length;
    for (u8 i = 0; text[i]; ++i) dash[n++] = text[i];
    dash_length = n;
}
static void write_dash(u8 s) {
    dash_length = 0;
    add_text("ALT ");
    add_number(radar(s), 3);
    add_text(" FUEL ");
    add_number(fuel[s], 3);
    s16 speed = vx[s];
    if (speed < 0) {
        add_text(" <");
        speed = -speed;
    } else
        add_text(" >");
    add_number((u16)speed >> 4, 2);
}
NOINLINE void update(void) {
    for (u8 s = 0; s < SHIPS; ++s) fly(s);
    if (!(frame & 1)) write_dash(0);
}
int main(void) {
    u8 n;
    for (u8 level = 0; level < 2; ++level) {
        for (n = 0; n < 64; ++n) noise[n] = rnd();
        for (n = 0; n < SHIPS; ++n) release(n, rnd());
        start_count();
        make_land();
        stop_count();
        for (frame = 0; frame < 70; ++frame) {
            start_count();
            update();
            stop_count();
            for (n = 0; n < dash_length; ++n) mix(dash[n]);
            for (n = 0; n < SHIPS; ++n) {
                mix_word(x[n] ^ y[n]);
                mix(landings[n] * 16 + wrecks[n]);
            }
        }
    }
    finish();
    return 0;
}
