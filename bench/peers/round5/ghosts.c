/* A maze chase: four ghosts with their own targets scatter, hunt and flee while the player eats dots. */
#include "../port.h"
#define W 19
#define H 13
#define PLAYER 4
static const char plan[] = "###################"
                           "#o.......#.......o#"
                           "#.##.###.#.###.##.#"
                           "#.................#"
                           "#.##.#.#####.#.##.#"
                           "#....#...#...#....#"
                           "####.###...###.####"
                           "#....#...#...#....#"
                           "#.##.#.#####.#.##.#"
                           "#......o...o......#"
                           "#.##.###.#.###.##.#"
                           "#........#........#"
                           "###################";
enum { SCATTER, HUNT, AFRAID, EATEN };
enum { RED, PINK, BLUE, ORANGE };
static const s8 step_x[4] = {0, -1, 0, 1}, step_y[4] = {-1, 0, 1, 0};
static const u8 opposite[4] = {2, 3, 0, 1};
static u8 maze[W * H], x[5], y[5], dir[5], mood[4], corner_x[4], corner_y[4], wish, fright, frame;
static s8 tx, ty;
static u16 score, caught;
static INLINE bool on_grid(u8 m) { return !((x[m] | y[m]) & 7); }
static INLINE u8 gap(u8 a, u8 b) { return a > b ? a - b : b - a; }
static INLINE u8 cell_of(u8 m) { return (y[m] >> 3) * W + (x[m] >> 3); }
static u8 ways_on(u8 m) {
    u8 cell = cell_of(m), open = 0;
    for (u8 d = 0; d < 4; ++d)
        if (maze[(u8)(cell + step_y[d] * W + step_x[d])] != '#') open |= 1 << d;
    return open & ~(1 << opposite[dir[m]]);
}
static INLINE void advance(u8 m, u8 speed) {
    x[m] += step_x[dir[m]] * speed;
    y[m] += step_y[dir[m]] * speed;
}
static void move_player(void) {
    if (on_grid(PLAYER)) {
        u8 cell = cell_of(PLAYER);
        if (maze[cell] == '.') score += 10;
        if (maze[cell] == 'o') {
            fright = 30;
            for (u8 g = 0; g < 4; ++g)
                if (mood[g] != EATEN) mood[g] = AFRAID;
        }
        maze[cell] = ' ';
        u8 open = ways_on(PLAYER);
        while (!(open & 1 << wish)) wish = (wish + 1) & 3;
        dir[PLAYER] = wish;
    }
    advance(PLAYER, 4);
}
static void pick_target(u8 g) {
    tx = x[PLAYER] >> 3;
    ty = y[PLAYER] >> 3;
    if (mood[g] == EATEN) {
        tx = 9;
        ty = 6;
    } else if (mood[g] == SCATTER || (g == ORANGE && (u8)(gap(x[g], x[PLAYER]) + gap(y[g], y[PLAYER])) < 40)) {
        tx = corner_x[g];
        ty = corner_y[g];
    } else if (g == PINK) {
        tx += 4 * step_x[dir[PLAYER]];
        ty += 4 * step_y[dir[PLAYER]];
    } else if (g == BLUE) {
        tx = 2 * tx - (x[RED] >> 3);
        ty = 2 * ty - (y[RED] >> 3);
    }
}
static INLINE u16 square(s8 v) {
    u8 m = v < 0 ? -v : v;
    return (u16)m * m;
}
static void choose_way(u8 g) {
    pick_target(g);
    u8 open = ways_on(g);
    s8 dx = (x[g] >> 3) - tx, dy = (y[g] >> 3) - ty;
    s16 best = 30000;
    for (u8 d = 0; d < 4; ++d) {
        if (open & 1) {
            s16 cost = square(dx + step_x[d]) + square(dy + step_y[d]);
            if (mood[g] == AFRAID) cost = -cost;
            if (cost < best) {
                best = cost;
                dir[g] = d;
            }
        }
        open >>= 1;
    }
}
static void move_ghost(u8 g) {
    if (mood[g] == EATEN && x[g] == 72 && y[g] == 48) mood[g] = HUNT;
    if (mood[g] <= HUNT || (mood[g] == AFRAID && !fright)) mood[g] = (frame & 63) < 16 ? SCATTER : HUNT;
    if (on_grid(g)) choose_way(g);
    if (mood[g] != AFRAID || (frame & 1)) advance(g, 2);
    if (gap(x[g], x[PLAYER]) < 6 && gap(y[g], y[PLAYER]) < 6) {
        if (mood[g] == AFRAID) {
            mood[g] = EATEN;
            score += 200;
        } else if (mood[g] != EATEN)
            ++caught;
    }
}
NOINLINE void update(void) {
    if (fright) --fright;
    move_player();
    for (u8 g = 0; g < 4; ++g) move_ghost(g);
}
int main(void) {
    u8 g;
    for (g = 0; g < W * H; ++g) maze[g] = plan[g];
    for (g = 0; g < 4; ++g) {
        x[g] = 8 * (2 + 4 * g + (rnd() & 3));
        y[g] = 24;
        corner_x[g] = g & 1 ? W - 1 : 0;
        corner_y[g] = g & 2 ? H - 1 : 0;
    }
    x[PLAYER] = 72;
    y[PLAYER] = 72;
    for (frame = 1; frame <= 160; ++frame) {
        wish = rnd() & 3;
        start_count();
        update();
        stop_count();
        for (g = 0; g < 4; ++g) {
            mix(x[g]);
            mix(y[g] + mood[g]);
        }
        mix_word(score + caught);
    }
    finish();
    return 0;
}
