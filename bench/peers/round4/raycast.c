/* A first-person maze: casts a ray for each column of tiles and draws the walls into a buffer. */
#include "../port.h"
#define COLUMNS 24
#define ROWS 16
static STRIPED const u16 secant[33] = {256, 256, 257, 259, 261, 264,  268,  272,  277,  283,  290,
                                       298, 308, 319, 331, 346, 362,  381,  404,  430,  461,  498,
                                       543, 599, 669, 760, 882, 1054, 1312, 1745, 2612, 5217, 8191};
static u8 maze[256], view[COLUMNS * ROWS], facing, wall_kind;
static u16 pos_x, pos_y, distance;
static u16 part(u16 span, u8 fraction) { return (u16)HI(span) * fraction + HI((u16)(u8)span * fraction); }
static INLINE u8 pos_cell(void) { return (u8)(HI(pos_y) << 4) | HI(pos_x); }
static void cast(u8 angle) {
    u8 turn = angle & 31, frac_x = (u8)pos_x, frac_y = (u8)pos_y, side;
    s8 step_x = -1, step_y = -16;
    if (angle & 32) turn = 32 - turn;
    u16 delta_x = secant[turn], delta_y = secant[(u8)(32 - turn)], reached;
    if (!((angle + 32) & 64)) {
        step_x = 1;
        frac_x = 255 - frac_x;
    }
    if (!(angle & 64)) {
        step_y = 16;
        frac_y = 255 - frac_y;
    }
    u16 next_x = part(delta_x, frac_x), next_y = part(delta_y, frac_y);
    u8 cell = pos_cell();
    do {
        if (next_x < next_y) {
            cell += step_x;
            reached = next_x;
            next_x += delta_x;
            side = 0;
        } else {
            cell += step_y;
            reached = next_y;
            next_y += delta_y;
            side = 8;
        }
    } while (!maze[cell]);
    distance = reached;
    wall_kind = side + maze[cell];
}
static void draw_column(u8 column) {
    u8 height = distance < 256 ? 64 : 16384u / distance, whole = height >> 3, wall = wall_kind << 3;
    u8 *start = view + column * ROWS;
    for (u8 row = 0; row < 8; ++row) {
        u8 tile = row < whole ? wall : row == whole ? wall + (height & 7) : 0;
        start[(u8)(7 - row)] = tile;
        start[(u8)(8 + row)] = tile | 0x80;
    }
}
NOINLINE void render(void) {
    for (u8 column = 0; column < COLUMNS; ++column) {
        cast((facing + column + 128 - COLUMNS / 2) & 127);
        draw_column(column);
    }
}
int main(void) {
    u8 n = 0;
    do {
        if (n < 16 || n >= 240 || (n & 15) == 0 || (n & 15) == 15)
            maze[n] = 1;
        else if (rnd() < 36)
            maze[n] = 2 + (n & 3);
    } while (++n);
    for (u8 pass = 0; pass < 8; ++pass) {
        do {
            pos_x = rnd_word() & 0x0FFF;
            pos_y = rnd_word() & 0x0FFF;
        } while (maze[pos_cell()]);
        facing = rnd() & 127;
        start_count();
        render();
        stop_count();
        for (u16 w = 0; w < COLUMNS * ROWS; ++w) mix(view[w]);
    }
    finish();
    return 0;
}
