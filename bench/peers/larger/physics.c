#include "../port.h"
#define COUNT 6
enum { AIR, SOLID, LEDGE, UP45, DOWN45, WATER };
static const u8 slope[2][16] = {{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0},
                                {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
static u8 map[16][48];
static STRIPED long x[COUNT];
static STRIPED u16 y[COUNT];
static STRIPED s16 vx[COUNT];
static STRIPED s16 vy[COUNT];
static u8 pad[COUNT], half[COUNT], height[COUNT], coyote[COUNT], grounded[COUNT];
static u16 camera_x;
static STRIPED u8 *const rows[16] = {map[0], map[1], map[2],  map[3],  map[4],  map[5],  map[6],  map[7],
                                     map[8], map[9], map[10], map[11], map[12], map[13], map[14], map[15]};
static u8 tile_at(u16 px, u8 py) {
    if (px >= 768) return SOLID;
    return rows[py >> 4][(u8)(px >> 4)];
}
#define PIXEL_X(b) ((u16)(x[b] >> 8))
static s16 approach(s16 v, s16 target, s16 step) {
    if (v < target) {
        v += step;
        if (v > target) v = target;
    } else {
        v -= step;
        if (v < target) v = target;
    }
    return v;
}
/* cc65 2.18 rounds a signed division by a power of two downwards */
#ifdef __CC65__
#define DIV8(v) ((v) < 0 ? -(s16)((u16) - (v) >> 3) : (v) >> 3)
#else
#define DIV8(v) ((v) / 8)
#endif
static void control(u8 b) {
    s16 top = pad[b] & 4 ? 0x300 : 0x180, grip = grounded[b] ? 48 : 20, v = vx[b];
    if (pad[b] & 1)
        v = approach(v, top, grip);
    else if (pad[b] & 2)
        v = approach(v, -top, grip);
    else
        v -= DIV8(v);
    vx[b] = v;
    if (grounded[b])
        coyote[b] = 4;
    else if (coyote[b])
        --coyote[b];
    if ((pad[b] & 0x18) == 0x18 && coyote[b]) {
        vy[b] = -0x400 - (s16)((u16)(v < 0 ? -v : v) >> 2);
        coyote[b] = 0;
        grounded[b] = 0;
    }
}
static void gravity(u8 b) {
    if (tile_at(PIXEL_X(b), HI(y[b]) - 4) == WATER)
        vy[b] = approach(vy[b], 0x100, 24);
    else
        vy[b] = approach(vy[b], 0x500, 64);
}
static u8 blocked(u8 b, u16 px) {
    return tile_at(px, HI(y[b]) - 9) == SOLID || tile_at(px, HI(y[b]) - height[b]) == SOLID;
}
static void move_across(u8 b) {
    u16 edge;
    x[b] += vx[b];
    if (vx[b] > 0) {
        edge = PIXEL_X(b) + half[b];
        if (blocked(b, edge)) {
            x[b] = (long)((edge & 0xFFF0) - half[b] - 1) << 8;
            vx[b] = 0;
        }
    } else if (vx[b] < 0) {
        edge = PIXEL_X(b) - half[b];
        if (blocked(b, edge)) {
            x[b] = (long)((edge | 15) + half[b] + 1) << 8;
            vx[b] = 0;
        }
    }
}
static void land(u8 b, u8 py) {
    y[b] = (u16)py << 8;
    vy[b] = 0;
    grounded[b] = 1;
}
static u8 stands(u16 px, u8 py) {
    switch (tile_at(px, py)) {
    case SOLID: return 1;
    case LEDGE: return (py & 15) < 6;
    default: return 0;
    }
}
static void move_down(u8 b) {
    u16 px;
    u8 py, tile, surface;
    y[b] += vy[b];
    grounded[b] = 0;
    px = PIXEL_X(b);
    py = HI(y[b]);
    if (vy[b] < 0) {
        if (tile_at(px, py - height[b]) == SOLID) {
            y[b] = (u16)(((u8)(py - height[b]) | 15) + height[b] + 1) << 8;
            vy[b] = 0;
        }
        return;
    }
    tile = tile_at(px, py);
    if (tile == UP45 || tile == DOWN45) {
        surface = (py & 0xF0) + slope[tile - UP45][px & 15];
        if (py >= surface) land(b, surface);
    } else if (stands(px - half[b], py) || stands(px + half[b], py))
        land(b, py & 0xF0);
}
static void follow(u8 b) {
    s16 want = PIXEL_X(b) - 128;
    if (want < 0)
        want = 0;
    else if (want > 512)
        want = 512;
    camera_x = approach(camera_x, want, 3);
}
NOINLINE void step(void) {
    u8 i;
    for (i = 0; i < COUNT; ++i) {
        control(i);
        gravity(i);
        move_across(i);
        move_down(i);
    }
    follow(0);
}
int main(void) {
    u8 n, row, flo, pass, r;
    for (n = 0; n < 48; ++n) {
        flo = 11 + (rnd() & 1);
        if (n < 1 || n > 46) flo = 0;
        map[0][n] = SOLID;
        for (row = flo; row < 16; ++row) map[row][n] = SOLID;
        if (flo) {
            r = rnd() % 6;
            map[flo - 1][n] = r;
        }
        if (flo && rnd() < 80) map[7][n] = LEDGE;
    }
    for (n = 0; n < COUNT; ++n) {
        x[n] = (long)(rnd() * 2 + 100) << 8;
        y[n] = 0x8000;
        half[n] = 4 + (rnd() & 3);
        height[n] = 14 + (rnd() & 7);
    }
    for (pass = 0; pass < 80; ++pass) {
        if (!(pass & 7))
            for (n = 0; n < COUNT; ++n) pad[n] = rnd();
        start_count();
        step();
        stop_count();
        for (n = 0; n < COUNT; ++n) {
            mix_word((u16)x[n]);
            mix_word(y[n]);
        }
        mix_word(camera_x);
    }
    finish();
    return 0;
}
