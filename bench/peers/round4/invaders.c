/* A formation of aliens marches, drops bombs and wears down the shields while the cannon fires back. */
#include "../port.h"
#define ROWS 5
#define COLS 8
#define BOMBS 4
#define SHOTS 3
#define SHIELD_Y 176
#define CANNON_Y 200
enum { DEAD, SQUID, CRAB, JELLY, EXPLODING };
static const u8 points[3] = {30, 20, 10};
static u8 species[ROWS * COLS], ax[ROWS * COLS], ay[ROWS * COLS], timer[ROWS * COLS];
static u8 active[BOMBS + SHOTS], mx[BOMBS + SHOTS], my[BOMBS + SHOTS], shields[2][32];
static u8 cannon_x, march_wait, living, hits, reload, pad, luck;
static s8 march_dir;
static u16 score;
static INLINE bool inside(u8 px, u8 py, u8 left, u8 top, u8 w, u8 h) {
    return px >= left && px < (u8)(left + w) && py >= top && py < (u8)(top + h);
}
static INLINE bool alive(u8 a) { return species[a] >= SQUID && species[a] <= JELLY; }
static INLINE void launch(u8 m, u8 x, u8 y) {
    active[m] = 1;
    mx[m] = x;
    my[m] = y;
}
static void march(void) {
    if (--march_wait) return;
    march_wait = 1 + (living >> 4);
    bool at_edge = false;
    u8 step = march_dir * 4;
    for (u8 a = 0; a < ROWS * COLS; ++a)
        if (species[a] == EXPLODING) {
            if (--timer[a] == 0) species[a] = DEAD;
        } else if (species[a] != DEAD) {
            u8 x = ax[a] + step;
            ax[a] = x;
            if (x < 16 || x > 224) at_edge = true;
        }
    if (at_edge) {
        march_dir = -march_dir;
        for (u8 a = 0; a < ROWS * COLS; ++a) ay[a] += 8;
    }
}
static void hit_shield(u8 m) {
    if (my[m] >= SHIELD_Y && my[m] < SHIELD_Y + 16) {
        u8 r = (u8)(my[m] - SHIELD_Y) >> 3, c = mx[m] >> 3;
        if (shields[r][c]) {
            --shields[r][c];
            active[m] = 0;
        }
    }
}
static void drop_bomb(u8 m) {
    u8 a = (ROWS - 1) * COLS + luck % COLS;
    while (a < ROWS * COLS && !alive(a)) a -= COLS;
    if (a < ROWS * COLS) launch(m, ax[a] + 6, ay[a] + 8);
    luck = 255;
}
static void move_bombs(void) {
    for (u8 m = 0; m < BOMBS; ++m)
        if (active[m]) {
            my[m] += 4;
            hit_shield(m);
            if (inside(mx[m], my[m], cannon_x, CANNON_Y, 16, 8)) {
                ++hits;
                active[m] = 0;
            }
            if (my[m] > 216) active[m] = 0;
        } else if (luck < 80)
            drop_bomb(m);
}
static void hit_aliens(u8 m) {
    u8 x = mx[m], y = my[m];
    for (u8 row = (ROWS - 1) * COLS; row < ROWS * COLS; row -= COLS) {
        u8 end = row + COLS;
        for (u8 a = row; a < end; ++a)
            if (alive(a) && inside(x, y, ax[a], ay[a], 12, 8)) {
                score += points[species[a] - SQUID];
                species[a] = EXPLODING;
                timer[a] = 3;
                --living;
                active[m] = 0;
                return;
            }
    }
}
static void move_cannon(void) {
    if ((pad & 3) == 0 && cannon_x > 16) cannon_x -= 3;
    if ((pad & 3) >= 2 && cannon_x < 220) cannon_x += 3;
    if (reload) --reload;
    for (u8 m = BOMBS; m < BOMBS + SHOTS; ++m)
        if (active[m]) {
            my[m] -= 7;
            hit_shield(m);
            if (my[m] < 16) active[m] = 0;
            if (active[m]) hit_aliens(m);
        } else if (!reload && pad >= 100) {
            launch(m, cannon_x + 8, CANNON_Y);
            reload = 5;
        }
}
NOINLINE void update(void) {
    march();
    move_bombs();
    move_cannon();
}
int main(void) {
    u8 r, c, a = 0;
    for (r = 1; r <= ROWS; ++r)
        for (c = 1; c <= COLS; ++c) {
            species[a] = 1 + r / 2;
            ax[a] = 24 + c * 18;
            ay[a] = 32 + r * 14;
            ++a;
        }
    for (r = 0; r < 2; ++r)
        for (c = 0; c < 32; ++c)
            if ((c & 7) >= 3 && (c & 7) <= 5) shields[r][c] = 1 + (rnd() & 1);
    living = ROWS * COLS;
    march_dir = 1;
    march_wait = 1;
    cannon_x = 60 + (rnd() & 63);
    for (u8 frame = 0; frame < 80; ++frame) {
        pad = rnd();
        luck = rnd();
        start_count();
        update();
        stop_count();
        mix_word(score);
        mix(hits);
        for (a = 0; a < BOMBS; ++a) mix(my[a]);
    }
    for (a = 0; a < ROWS * COLS; ++a) {
        mix(ax[a]);
        mix(species[a]);
    }
    for (c = 0; c < 32; ++c) mix(shields[0][c] * 4 + shields[1][c]);
    finish();
    return 0;
}
