/* Guards patrol a warehouse, look along cones of sight, hear footsteps, and raise the alarm on a wandering thief. */
#include "../port.h"
#define MAP_W 20
#define MAP_H 15
#define GUARDS 6
#define THIEF GUARDS
enum { CARPET, GRAVEL, SHADOW, CRATE, WALL };
enum { UP, RIGHT, DOWN, LEFT };
enum { CALM, WARY, CHASING };
static u8 map[MAP_H][MAP_W], px[GUARDS + 1], py[GUARDS + 1], lead_x[GUARDS], lead_y[GUARDS];
static u8 dir[GUARDS], alert[GUARDS], doubt[GUARDS], noise, turn;
static u16 caught;
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static INLINE bool solid(u8 x, u8 y) { return map[y][x] >= CRATE; }
static INLINE u8 distance(u8 a, u8 b) { return gap(px[a], px[b]) + gap(py[a], py[b]); }
static bool walk(u8 who, u8 d) {
    u8 x = px[who], y = py[who];
    switch (d) {
    case UP: --y; break;
    case RIGHT: ++x; break;
    case DOWN: ++y; break;
    case LEFT: --x; break;
    }
    if (solid(x, y)) return false;
    px[who] = x;
    py[who] = y;
    return true;
}
static u8 towards(u8 g, u8 x, u8 y) {
    if (gap(x, px[g]) > gap(y, py[g])) return x > px[g] ? RIGHT : LEFT;
    return y > py[g] ? DOWN : UP;
}
static bool clear_line(u8 x, u8 y, u8 bx, u8 by) {
    u8 dx = gap(x, bx), dy = gap(y, by);
    s8 err = dx - dy;
    while (x != bx || y != by) {
        if (err > 0 || y == by) {
            if (bx > x)
                ++x;
            else
                --x;
            err -= 2 * dy;
        } else {
            if (by > y)
                ++y;
            else
                --y;
            err += 2 * dx;
        }
        if (solid(x, y)) return false;
    }
    return true;
}
static bool sees(u8 g) {
    u8 range = 8 + 2 * alert[g];
    if (map[py[THIEF]][px[THIEF]] == SHADOW) range >>= 1;
    return distance(g, THIEF) <= range && towards(g, px[THIEF], py[THIEF]) == dir[g] &&
           clear_line(px[g], py[g], px[THIEF], py[THIEF]);
}
static INLINE void rouse(u8 g, u8 level, u8 time) {
    alert[g] = level;
    lead_x[g] = px[THIEF];
    lead_y[g] = py[THIEF];
    doubt[g] = time;
}
static void shout(u8 from) {
    for (u8 k = 0; k < GUARDS; ++k)
        if (alert[k] == CALM && distance(k, from) < 7) rouse(k, WARY, 8);
}
static void think(u8 g) {
    if (sees(g)) {
        rouse(g, CHASING, 6);
        shout(g);
    } else if (alert[g] == CALM && distance(g, THIEF) < noise)
        rouse(g, WARY, 5);
    else if (alert[g] != CALM && --doubt[g] == 0) {
        --alert[g];
        doubt[g] = 5;
    }
    if (alert[g] != CALM) dir[g] = towards(g, lead_x[g], lead_y[g]);
    if ((alert[g] == CHASING || !((turn + g) & 1)) && !walk(g, dir[g])) dir[g] = (dir[g] + 1) & 3;
    if (distance(g, THIEF) == 0) ++caught;
}
NOINLINE void update(u8 move) {
    noise = 0;
    if (walk(THIEF, move)) noise = map[py[THIEF]][px[THIEF]] == GRAVEL ? 8 : 2;
    for (u8 g = 0; g < GUARDS; ++g) think(g);
}
int main(void) {
    u8 move = UP;
    for (u8 y = 0; y < MAP_H; ++y)
        for (u8 x = 0; x < MAP_W; ++x)
            if (y == 0 || x == 0 || y == MAP_H - 1 || x == MAP_W - 1)
                map[y][x] = WALL;
            else if (rnd() < 110)
                map[y][x] = rnd() & 3;
    for (u8 g = 0; g < GUARDS; ++g) {
        px[g] = g * 3 + 2;
        py[g] = 3 + (rnd() & 7);
        dir[g] = rnd() & 3;
    }
    px[THIEF] = 10;
    py[THIEF] = 12;
    for (turn = 1; turn <= 160; ++turn) {
        if (rnd() < 100) move = rnd() & 3;
        start_count();
        update(move);
        stop_count();
        for (u8 g = 0; g < GUARDS; ++g) {
            mix(px[g]);
            mix(py[g] * 4 + alert[g]);
        }
    }
    mix_word(caught);
    finish();
    return 0;
}
