/* A millipede winds down through mushrooms while a gun tracks and shoots it, and all of them are drawn as sprites. */
#include "../port.h"
#define FIELD_W 30
#define FIELD_H 24
#define SEGMENTS 14
#define POISON 0x80
static const u8 flip[2] = {0, 0x40};
static u8 field[FIELD_H][32], alive[SEGMENTS], diving[SEGMENTS], heading[SEGMENTS], col[SEGMENTS], row[SEGMENTS];
static u8 oam[64], used, living, gun_x, shot_col, shot_row, firing;
static u16 points;
static void hatch(void) {
    for (u8 s = 0; s < SEGMENTS; ++s) {
        alive[s] = 1;
        diving[s] = 0;
        heading[s] = 1;
        col[s] = SEGMENTS - 1 - s;
        row[s] = 0;
    }
    living = SEGMENTS;
}
static INLINE void crawl(u8 s) {
    u8 ahead = col[s];
    if (!heading[s]) {
        if (ahead) --ahead;
    } else if (ahead < FIELD_W - 1)
        ++ahead;
    u8 cell = field[row[s]][ahead];
    if (cell & POISON) diving[s] = 1;
    if (ahead == col[s] || cell || diving[s]) {
        heading[s] ^= 1;
        if (++row[s] == FIELD_H) {
            row[s] = FIELD_H - 6;
            diving[s] = 0;
        }
    } else
        col[s] = ahead;
}
static void aim(void) {
    u8 lowest = 0, wanted = gun_x;
    for (u8 s = 0; s < SEGMENTS; ++s)
        if (alive[s] && row[s] >= lowest) {
            lowest = row[s];
            wanted = col[s] * 8;
        }
    if (gun_x < wanted)
        gun_x += 2;
    else if (gun_x > wanted)
        gun_x -= 2;
    if (!firing) {
        firing = 1;
        shot_col = gun_x >> 3;
        shot_row = FIELD_H - 1;
    }
}
static void move_shot(void) {
    u8 *line = field[shot_row], cell = line[shot_col];
    if (cell) {
        --cell;
        line[shot_col] = cell == POISON ? 0 : cell;
        ++points;
        firing = 0;
        return;
    }
    for (u8 s = 0; s < SEGMENTS; ++s)
        if (alive[s] && col[s] == shot_col && row[s] == shot_row) {
            alive[s] = 0;
            line[shot_col] = 3;
            --living;
            points += 10;
            firing = 0;
            return;
        }
    if (!shot_row)
        firing = 0;
    else
        --shot_row;
}
static INLINE void add_sprite(u8 x, u8 y, u8 tile, u8 flags) {
    u8 at = used;
    oam[at] = y + 16;
    oam[at + 1] = tile;
    oam[at + 2] = flags;
    oam[at + 3] = x + 8;
    used = at + 4;
}
static void draw_all(void) {
    u8 leader = 1;
    used = 0;
    for (u8 s = 0; s < SEGMENTS; ++s) {
        if (alive[s]) add_sprite(col[s] * 8, row[s] * 8, 0x20 + leader * 2 + (col[s] & 1), flip[heading[s]]);
        leader = alive[s] ^ 1;
    }
    add_sprite(gun_x, FIELD_H * 8, 0x10, 1);
    if (firing) add_sprite(shot_col * 8, shot_row * 8, 0x11, 1);
}
NOINLINE void update(u8 tick) {
    if (!living) hatch();
    if (tick & 1)
        for (u8 s = 0; s < SEGMENTS; ++s)
            if (alive[s]) crawl(s);
    aim();
    move_shot();
    draw_all();
}
int main(void) {
    for (u8 n = 1; n <= 50; ++n) {
        u8 r = 1 + rnd() % 20, c = rnd() % FIELD_W;
        field[r][c] = n & 15 ? 3 : POISON + 3;
    }
    for (u8 tick = 1; tick <= 200; ++tick) {
        start_count();
        update(tick);
        stop_count();
        for (u8 n = 0; n < used; n += 4) mix(oam[n] ^ oam[n + 1] ^ oam[n + 2] ^ oam[n + 3]);
    }
    mix_word(points);
    finish();
    return 0;
}
