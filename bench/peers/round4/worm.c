/* Two computer snakes race for apples on a walled field, each looking ahead for room before it turns. */
#include "../port.h"
#define W 24
#define H 18
#define MAXLEN 40
#define APPLES 3
enum { EMPTY, WALL, APPLE, BODY };
enum { NORTH, EAST, SOUTH, WEST };
static u8 field[H][W];
static u8 part_x[2][MAXLEN], part_y[2][MAXLEN], len[2], heading[2], crashes[2];
static STRIPED u16 score[2];
static u8 apple_x[APPLES], apple_y[APPLES], spot_x, spot_y;
static u16 seed;
static u8 dice(u8 sides) {
    seed = (seed * 13 + 7) & 2047;
    return (u8)(seed >> 3) % sides;
}
static INLINE u8 moved_x(u8 x, u8 d) {
    if (d == EAST)
        ++x;
    else if (d == WEST)
        --x;
    return x;
}
static INLINE u8 moved_y(u8 y, u8 d) {
    if (d == SOUTH)
        ++y;
    else if (d == NORTH)
        --y;
    return y;
}
static INLINE bool is_free(u8 x, u8 y) {
    u8 c = field[y][x];
    return c == EMPTY || c == APPLE;
}
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static void find_spot(void) {
    do {
        spot_x = 1 + dice(W - 2);
        spot_y = 1 + dice(H - 2);
    } while (field[spot_y][spot_x] != EMPTY);
}
static void drop_apple(u8 n) {
    find_spot();
    apple_x[n] = spot_x;
    apple_y[n] = spot_y;
    field[spot_y][spot_x] = APPLE;
}
static void hatch(u8 s) {
    for (u8 k = 0; k < len[s]; ++k) field[part_y[s][k]][part_x[s][k]] = EMPTY;
    find_spot();
    part_x[s][0] = spot_x;
    part_y[s][0] = spot_y;
    len[s] = 1;
    field[spot_y][spot_x] = BODY;
}
static u8 apple_distance(u8 x, u8 y) {
    u8 best = 99;
    for (u8 k = 0; k < APPLES; ++k) {
        u8 d = gap(apple_x[k], x) + gap(apple_y[k], y);
        if (d < best) best = d;
    }
    return best;
}
static u8 room_ahead(u8 x, u8 y, u8 d) {
    u8 steps = 0;
    while (is_free(x, y)) {
        if (++steps == 3) break;
        x = moved_x(x, d);
        y = moved_y(y, d);
    }
    return steps;
}
static void steer(u8 s) {
    s8 best = -100;
    u8 hx = part_x[s][0], hy = part_y[s][0];
    for (u8 d = NORTH; d <= WEST; ++d) {
        u8 x = moved_x(hx, d), y = moved_y(hy, d);
        if (is_free(x, y)) {
            s8 value = room_ahead(x, y, d) - 2 * apple_distance(x, y);
            if (value > best) {
                best = value;
                heading[s] = d;
            }
        }
    }
}
static void crawl(u8 s) {
    u8 *px = part_x[s], *py = part_y[s];
    u8 x = moved_x(px[0], heading[s]), y = moved_y(py[0], heading[s]), k;
    if (!is_free(x, y)) {
        ++crashes[s];
        hatch(s);
        return;
    }
    bool ate = field[y][x] == APPLE;
    k = len[s] - 1;
    if (ate && len[s] < MAXLEN) {
        ++len[s];
        ++k;
    } else
        field[py[k]][px[k]] = EMPTY;
    for (; k; --k) {
        px[k] = px[(u8)(k - 1)];
        py[k] = py[(u8)(k - 1)];
    }
    px[0] = x;
    py[0] = y;
    field[y][x] = BODY;
    if (ate) {
        score[s] += 10 * len[s];
        for (k = 0; k < APPLES; ++k)
            if (apple_x[k] == x && apple_y[k] == y) drop_apple(k);
    }
}
NOINLINE void update(void) {
    for (u8 s = 0; s < 2; ++s) {
        steer(s);
        crawl(s);
    }
}
NOINLINE void lay_cell(u8 i, u8 j) {
    if (i == 0 || j == 0 || i == H - 1 || j == W - 1 || rnd() < 12) field[i][j] = WALL;
}
int main(void) {
    u8 i, j;
    seed = rnd() * 8;
    for (i = 0; i < H; ++i)
        for (j = 0; j < W; ++j) lay_cell(i, j);
    for (i = 0; i < APPLES; ++i) drop_apple(i);
    for (i = 0; i < 2; ++i) hatch(i);
    for (u8 frame = 0; frame < 100; ++frame) {
        start_count();
        update();
        stop_count();
        for (i = 0; i < 2; ++i) {
            mix(part_x[i][0]);
            mix(part_y[i][0]);
            mix_word(score[i]);
            mix(crashes[i]);
        }
    }
    for (i = 0; i < H; ++i)
        for (j = 0; j < W; ++j) mix(field[i][j]);
    finish();
    return 0;
}
