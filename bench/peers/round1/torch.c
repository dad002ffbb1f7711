#include "../port.h"

#define WIDTH 20
#define HEIGHT 12
#define RADIUS 4
enum { FLOOR, WALL, DOOR, WATER, BUSH };
static const u8 opaque[5] = {0, 1, 1, 0, 1}, passable[5] = {1, 0, 1, 0, 1};
static const u8 column[WIDTH] = {0,   12,  24,  36,  48,  60,  72,  84,  96,  108,
                                 120, 132, 144, 156, 168, 180, 192, 204, 216, 228};
static const u8 square[2 * RADIUS + 1] = {16, 9, 4, 1, 0, 1, 4, 9, 16};

static u8 terrain[240], light[240], known[240];
/* Entry 0 is the player. */
static u8 px[7], py[7];
static u8 explored, bites;

static INLINE bool inside(u8 x, u8 y) { return x < WIDTH && y < HEIGHT; }
static INLINE u8 cell(u8 x, u8 y) { return column[x] + y; }
static INLINE s8 sgn(s8 n) { return n > 0 ? 1 : n < 0 ? -1 : 0; }

static INLINE void reveal(u8 at, u8 brightness) {
    if (brightness > light[at]) light[at] = brightness;
    if (!known[at]) {
        known[at] = 1;
        ++explored;
    }
}

static void cast_ray(s8 dx, s8 dy) {
    u8 x = px[0], y = py[0];
    s8 step_x = sgn(dx), step_y = sgn(dy);
    if (dx < 0) dx = -dx;
    if (dy < 0) dy = -dy;
    s8 err = dx - dy, minus_dy = -dy;
    for (u8 brightness = RADIUS; brightness; --brightness) {
        s8 e2 = 2 * err;
        if (e2 > minus_dy) {
            err -= dy;
            x += step_x;
        }
        if (e2 < dx) {
            err += dx;
            y += step_y;
        }
        if (!inside(x, y)) break;
        if ((u8)(square[(u8)(x - px[0] + RADIUS)] + square[(u8)(y - py[0] + RADIUS)]) > RADIUS * RADIUS + 2) break;
        u8 at = cell(x, y);
        reveal(at, brightness);
        if (opaque[terrain[at]]) break;
    }
}

static void look(void) {
    for (u8 i = 0; i < 240; ++i) light[i] = 0;
    reveal(cell(px[0], py[0]), RADIUS + 1);
    for (s8 k = -RADIUS; k < RADIUS; ++k) {
        cast_ray(k, -RADIUS);
        cast_ray(RADIUS, k);
        cast_ray(-k, RADIUS);
        cast_ray(-RADIUS, -k);
    }
}

static bool try_step(u8 who, s8 dx, s8 dy) {
    u8 x = px[who] + dx, y = py[who] + dy;
    if (!inside(x, y) || !passable[terrain[cell(x, y)]]) return false;
    px[who] = x;
    py[who] = y;
    return true;
}

static void hunt(u8 m) {
    if (!light[cell(px[m], py[m])]) return;
    s8 dx = px[0] - px[m], dy = py[0] - py[m];
    if ((u8)(dx + 1) <= 2 && (u8)(dy + 1) <= 2)
        ++bites;
    else if (!try_step(m, sgn(dx), sgn(dy)) && !try_step(m, sgn(dx), 0))
        try_step(m, 0, sgn(dy));
}

NOINLINE void take_turn(s8 dx, s8 dy) {
    try_step(0, dx, dy);
    u8 at = cell(px[0], py[0]);
    if (terrain[at] == DOOR) terrain[at] = FLOOR;
    look();
    for (u8 m = 1; m <= 6; ++m) hunt(m);
}

int main(void) {
    for (u8 i = 0; i < 240; ++i) {
        static const u8 rolls[32] = {WALL, WALL, WALL, DOOR, WATER, WATER, BUSH};
        terrain[i] = rolls[rnd() & 31];
    }
    px[0] = 5;
    py[0] = 5;
    for (u8 i = 1; i <= 6; ++i) {
        px[i] = rnd() % WIDTH;
        py[i] = rnd() % HEIGHT;
    }
    for (u8 turn = 0; turn < 20; ++turn) {
        u8 r = rnd();
        s8 dx = r > 60 ? 1 : r < 60 ? -1 : 0;
        static volatile s8 dy;
        dy = rnd() % 3 - 1; /* keeps the division outside the count */
        start_count();
        take_turn(dx, dy);
        stop_count();
        mix(explored);
        mix(bites);
        for (u8 i = 0; i < 240; ++i) mix(light[i]);
    }
    finish();
    return 0;
}
