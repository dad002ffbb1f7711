#include "../port.h"

enum { COUNT = 10, FLIP_H = 0x40 };

static const s8 piece_dx[18] = {-8, 0, -8, 0, -8, 0, -8, 0, -8, 0, -4, -4, -12, -4, 4, -12, -4, 4};
static const s8 piece_dy[18] = {-16, -16, -8, -8, -24, -24, -16, -16, -8, -8, -16, -8, -16, -16, -16, -8, -8, -8};
static const u8 piece_tile[18] = {0, 1, 0x10, 0x11, 2, 3, 0x12, 0x13, 0x22, 0x23, 4, 4, 5, 6, 5, 0x15, 0x16, 0x15};
static const u8 piece_attr[18] = {0, 0, 1, 1, 0, 0, 2, 2, 2, 2, 3, 0x83, 1, 1, 0x41, 1, 1, 0x41};
static const u8 first_piece[5] = {0, 4, 10, 12, 18};

static u8 oam[256], oam_pos;
static STRIPED u16 actor_x[COUNT];
static u8 actor_y[COUNT], actor_shape[COUNT], actor_attr[COUNT];
static u16 camera;

static void draw_shape(s16 x, u8 y, u8 shape, u8 attr) {
    u8 p, end = first_piece[shape + 1];
    s16 sx;
    for (p = first_piece[shape]; p < end; ++p) {
        if (attr & FLIP_H)
            sx = x - 8 - piece_dx[p];
        else
            sx = x + piece_dx[p];
        if (!(sx & 0xFF00)) {
            oam[oam_pos] = y + piece_dy[p];
            (oam + 1)[oam_pos] = piece_tile[p];
            (oam + 2)[oam_pos] = piece_attr[p] ^ attr;
            (oam + 3)[oam_pos] = (u8)sx;
            oam_pos += 4;
        }
    }
}

NOINLINE void draw_all(void) {
    u8 i;
    oam_pos = 0;
    for (i = 0; i < COUNT; ++i) draw_shape(actor_x[i] - camera, actor_y[i], actor_shape[i], actor_attr[i]);
    do {
        oam[oam_pos] = 0xFF;
        oam_pos += 4;
    } while (oam_pos);
}

int main(void) {
    u8 n, pass;
    for (pass = 0; pass < 16; ++pass) {
        camera = rnd();
        for (n = 0; n < COUNT; ++n) {
            actor_x[n] = camera + rnd();
            actor_x[n] += (rnd() >> 2) - 32;
            actor_y[n] = (rnd() >> 1) + 40;
            actor_shape[n] = rnd() & 3;
            actor_attr[n] = rnd() & 0x60;
        }
        start_count();
        draw_all();
        stop_count();
        n = 0;
        do mix(oam[n]);
        while (++n);
    }
    finish();
    return 0;
}
