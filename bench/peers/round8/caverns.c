/* A digging game's cave: boulders and gems fall and roll, bats follow the walls, and whatever is crushed blows up. */
#include "../port.h"
#define W 16
#define H 14
enum { AIR, EARTH, STEEL, BOULDER, GEM, BAT, MINER, BLAST };
static const s8 offset[4] = {-W, 1, W, -1};
static u8 thing[W * H], heading[W * H], falling[W * H], done[W * H], stick, gems;
static INLINE bool is_air(u8 c) { return thing[c] == AIR; }
static void shift(u8 from, u8 to) {
    thing[to] = thing[from];
    heading[to] = heading[from];
    falling[to] = falling[from];
    done[to] = 1;
    thing[from] = AIR;
}
static void explode(u8 centre) {
    u8 c = centre - W - 1;
    for (u8 j = 0; j < 3; ++j, c += W - 3)
        for (u8 i = 0; i < 3; ++i, ++c)
            if (thing[c] != STEEL) {
                thing[c] = BLAST;
                done[c] = 1;
            }
}
static INLINE bool try_roll(u8 c, u8 side) {
    if (!is_air(side) || !is_air(side + W)) return false;
    shift(c, side);
    return true;
}
static void tumble(u8 c) {
    u8 below = thing[c + W];
    if (below == AIR) {
        falling[c] = 1;
        shift(c, c + W);
    } else if ((below == BAT || below == MINER) && falling[c])
        explode(c + W);
    else {
        falling[c] = 0;
        if ((below == BOULDER || below == GEM) && !try_roll(c, c - 1)) try_roll(c, c + 1);
    }
}
static void flutter(u8 c) {
    u8 d = (heading[c] - 1) & 3;
    if (!is_air(c + offset[d])) d = heading[c];
    u8 to = c + offset[d];
    if (is_air(to)) {
        heading[c] = d;
        shift(c, to);
    } else
        heading[c] = (d + 1) & 3;
}
static void dig(u8 c) {
    u8 to = c + offset[stick], beyond = to + offset[stick];
    switch (thing[to]) {
    case AIR:
    case EARTH: shift(c, to); break;
    case GEM:
        ++gems;
        shift(c, to);
        break;
    case BOULDER:
        if ((stick & 1) && is_air(beyond)) {
            shift(to, beyond);
            shift(c, to);
        }
        break;
    case BAT: explode(c); break;
    }
}
NOINLINE void scan(void) {
    for (u8 row = W + 1; row < W * (H - 1); row += W)
        for (u8 c = row, end = row + W - 2; c < end; ++c) done[c] = 0;
    for (u8 row = W + 1; row < W * (H - 1); row += W)
        for (u8 c = row, end = row + W - 2; c < end; ++c)
            if (!done[c]) switch (thing[c]) {
                case BOULDER:
                case GEM: tumble(c); break;
                case BAT: flutter(c); break;
                case MINER: dig(c); break;
                case BLAST:
                    thing[c] = GEM;
                    falling[c] = 0;
                    break;
                }
}
int main(void) {
    for (u8 c = 0; c < W * H; ++c)
        if (c < W || c >= W * (H - 1) || (c & 15) == 0 || (c & 15) == 15)
            thing[c] = STEEL;
        else {
            u8 r = rnd();
            thing[c] = r < 95 ? EARTH : r < 135 ? BOULDER : r < 150 ? GEM : r < 160 ? BAT : AIR;
        }
    thing[W + 7] = MINER;
    for (u8 tick = 0; tick < 24; ++tick) {
        stick = rnd() & 3;
        start_count();
        scan();
        stop_count();
        for (u8 c = 0; c < W * H; ++c) mix(thing[c]);
        mix(gems);
    }
    finish();
    return 0;
}
