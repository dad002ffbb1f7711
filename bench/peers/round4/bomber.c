/* Four robots lay bombs in a brick maze: fuses, chain reactions, power-ups and a map of the dangerous squares. */
#include "../port.h"
#define W 13
#define H 11
#define BOMBS 8
enum { FLOOR, PILLAR, BRICK, BOMB, FIRE, BONUS };
static const s8 dx[4] = {0, 1, 0, -1}, dy[4] = {-1, 0, 1, 0};
static u8 tile[W * H], burn[W * H], danger[W * H];
static u8 bx[BOMBS], by[BOMBS], fuse[BOMBS], breach[BOMBS], owner[BOMBS];
static u8 rx[4], ry[4], reach[4], stock[4], burns[4], whim[4], broken;
static INLINE u8 at(u8 x, u8 y) { return x * H + y; }
static u8 bomb_at(u8 x, u8 y) {
    u8 found = 0;
    for (u8 n = 0; n < BOMBS; ++n)
        if (fuse[n] && bx[n] == x && by[n] == y) found = n;
    return found;
}
static INLINE void ignite(u8 p) {
    tile[p] = FIRE;
    burn[p] = 2;
}
static void explode(u8 n) {
    fuse[n] = 0;
    ++stock[owner[n]];
    ignite(at(bx[n], by[n]));
    for (u8 d = 0; d < 4; ++d) {
        u8 x = bx[n], y = by[n];
        for (u8 left = breach[n]; left; --left) {
            x += dx[d];
            y += dy[d];
            u8 p = at(x, y), t = tile[p];
            if (t == PILLAR) break;
            if (t == BRICK) {
                if (++broken % 3 == 0)
                    tile[p] = BONUS;
                else
                    ignite(p);
                break;
            }
            if (t == BOMB) {
                explode(bomb_at(x, y));
                break;
            }
            ignite(p);
        }
    }
}
static INLINE void ray(u8 p, u8 left, s8 step) {
    do {
        danger[p] = 1;
        p += step;
    } while (left-- && tile[p] != PILLAR && tile[p] != BRICK);
}
static void mark_danger(u8 n) {
    u8 p = at(bx[n], by[n]), r = breach[n];
    ray(p, r, H);
    ray(p, r, -H);
    ray(p, r, 1);
    ray(p, r, -1);
}
static void update_map(void) {
    for (u8 column = H + 1; column < (W - 1) * H; column += H) {
        u8 end = column + H - 2;
        for (u8 p = column; p < end; ++p) {
            danger[p] = 0;
            if (tile[p] == FIRE && --burn[p] == 0) tile[p] = FLOOR;
        }
    }
    for (u8 n = 0; n < BOMBS; ++n)
        if (fuse[n] == 1)
            explode(n);
        else if (fuse[n] > 1) {
            --fuse[n];
            mark_danger(n);
        }
}
static void lay_bomb(u8 who) {
    for (u8 n = 0; n < BOMBS; ++n)
        if (!fuse[n]) {
            bx[n] = rx[who];
            by[n] = ry[who];
            breach[n] = reach[who];
            owner[n] = who;
            fuse[n] = 6;
            tile[at(bx[n], by[n])] = BOMB;
            --stock[who];
            return;
        }
}
static void think(u8 who) {
    u8 x = rx[who], y = ry[who], here = at(x, y), choice = 255, best = 0, bricks = 0;
    if (tile[here] == FIRE) ++burns[who];
    for (u8 k = 0; k < 4; ++k) {
        u8 d = (k + whim[who]) & 3, p = at(x + dx[d], y + dy[d]), t = tile[p];
        if (t == BRICK) ++bricks;
        if (t == FLOOR || t == BONUS) {
            u8 value = 1;
            if (!danger[p]) value += 4;
            if (t == BONUS) value += 2;
            if (value > best) {
                best = value;
                choice = d;
            }
        }
    }
    if (choice == 255) return;
    if (bricks && stock[who] && tile[here] == FLOOR) lay_bomb(who);
    x += dx[choice];
    y += dy[choice];
    rx[who] = x;
    ry[who] = y;
    here = at(x, y);
    if (tile[here] == BONUS) {
        tile[here] = FLOOR;
        if (reach[who] < 5) ++reach[who];
    }
}
NOINLINE void update(void) {
    update_map();
    for (u8 a = 0; a < 4; ++a) think(a);
}
int main(void) {
    u8 a, b;
    for (a = 0; a < W; ++a)
        for (b = 0; b < H; ++b)
            if (a == 0 || b == 0 || a == W - 1 || b == H - 1 || !((a | b) & 1))
                tile[at(a, b)] = PILLAR;
            else if (a > 2 && a < W - 3 && rnd() < 190)
                tile[at(a, b)] = BRICK;
    for (a = 0; a < 4; ++a) {
        rx[a] = a & 1 ? 1 : W - 2;
        ry[a] = a < 2 ? 1 : H - 2;
        reach[a] = 2;
        stock[a] = 2;
    }
    for (u8 turn = 0; turn < 60; ++turn) {
        for (a = 0; a < 4; ++a) whim[a] = rnd() & 3;
        start_count();
        update();
        stop_count();
        for (a = 0; a < 4; ++a) {
            mix(rx[a] * 16 + ry[a]);
            mix(burns[a]);
        }
        mix(broken);
    }
    for (a = 0; a < W * H; ++a) mix(tile[a]);
    finish();
    return 0;
}
