/* A duck crosses lanes of traffic and drifting logs; a cautious demo player picks its hops. */
#include "../port.h"
#define LANES 10
#define PER_LANE 3
enum { GRASS, ROAD, RIVER };
static const u8 layout[LANES] = {GRASS, ROAD, ROAD, ROAD, GRASS, RIVER, RIVER, RIVER, RIVER, GRASS};
static u8 ground[LANES], carry[LANES], size[LANES], pos[LANES * PER_LANE];
static s8 speed[LANES], moved[LANES];
static u8 sprite_x[64], sprite_y[64], sprite_tile[64], sprite_count, nests, duck_x, duck_lane, rest, deaths;
static u16 score;
static void move_lanes(void) {
    for (u8 i = 0; i < LANES; ++i)
        if (ground[i] != GRASS) {
            u8 c = carry[i] + (speed[i] < 0 ? -speed[i] : speed[i]), first = i * PER_LANE;
            s8 m = c >> 3;
            carry[i] = c & 7;
            if (speed[i] < 0) m = -m;
            moved[i] = m;
            for (u8 j = 0; j < PER_LANE; ++j) pos[first + j] += m;
        }
}
static bool covered(u8 lane, u8 x) {
    u8 first = lane * PER_LANE, width = size[lane] << 4;
    bool hit = false;
    for (u8 k = 0; k < PER_LANE; ++k)
        if ((u8)(x - pos[first + k]) < width) hit = true;
    return hit;
}
static bool safe(u8 lane, u8 x) {
    switch (ground[lane]) {
    case ROAD: return !covered(lane, x - 4) && !covered(lane, x + 4);
    case RIVER: return covered(lane, x);
    default: return true;
    }
}
static void restart(void) {
    duck_x = 128;
    duck_lane = 0;
    rest = 4;
}
static INLINE void hop(s8 dx, u8 up) {
    duck_x += dx;
    duck_lane += up;
    rest = 2;
    if (up) score += 10;
}
static void move_duck(void) {
    if (ground[duck_lane] == RIVER) duck_x += moved[duck_lane];
    if (rest)
        --rest;
    else if (safe(duck_lane + 1, duck_x))
        hop(0, 1);
    else if (duck_x > 160 && safe(duck_lane, duck_x - 8))
        hop(-8, 0);
    else if (duck_x < 96 && safe(duck_lane, duck_x + 8))
        hop(8, 0);
    if (duck_x < 8 || duck_x > 247 || !safe(duck_lane, duck_x)) {
        ++deaths;
        restart();
    } else if (duck_lane == LANES - 1) {
        u8 bit = 1 << (duck_x >> 5);
        if (!(nests & bit)) score += 200;
        nests |= bit;
        restart();
    }
}
static INLINE void add_sprite(u8 x, u8 lane, u8 tile) {
    u8 n = sprite_count;
    if (n > 63) return;
    sprite_x[n] = x;
    sprite_y[n] = 200 - lane * 16;
    sprite_tile[n] = tile;
    sprite_count = n + 1;
}
static void draw(void) {
    sprite_count = 0;
    add_sprite(duck_x - 4, duck_lane, 1 + rest);
    for (u8 i = 0; i < LANES; ++i)
        if (ground[i] != GRASS) {
            u8 first = i * PER_LANE, tile = ground[i] << 4, parts = size[i];
            for (u8 j = 0; j < PER_LANE; ++j) {
                u8 x = pos[first + j];
                for (u8 part = 0; part < parts; ++part) {
                    add_sprite(x, i, tile + part);
                    x += 16;
                }
            }
        }
}
NOINLINE void update(void) {
    move_lanes();
    move_duck();
    draw();
}
int main(void) {
    for (u8 i = 0; i < LANES; ++i) {
        ground[i] = layout[i];
        speed[i] = 4 + (rnd() & 15);
        if (i & 1) speed[i] = -speed[i];
        size[i] = ground[i] + (rnd() & 1);
        for (u8 j = 0; j < PER_LANE; ++j) pos[i * PER_LANE + j] = j * 85 + (rnd() & 31);
    }
    restart();
    for (u8 frame = 0; frame < 70; ++frame) {
        start_count();
        update();
        stop_count();
        for (u8 i = 0; i < sprite_count; ++i) {
            mix(sprite_x[i]);
            mix(sprite_y[i]);
            mix(sprite_tile[i]);
        }
    }
    mix_word(score);
    mix(deaths);
    finish();
    return 0;
}
