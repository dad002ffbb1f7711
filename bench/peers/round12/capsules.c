/* Capsules drop into a bottle of germs; lines of four vanish and loose halves fall in chains. */
#include "../port.h"
enum { LOOSE, GERM, LEFT, RIGHT };
static u8 colour[128], shape[128], doomed[128], germs;
static long points;
static u8 landing(u8 at) {
    while (at < 128 && !colour[at]) at += 8;
    return at >> 3;
}
NOINLINE bool drop(u8 first, u8 second) {
    u8 best = 0, spot = 0;
    for (u8 col = 0; col < 7; ++col) {
        u8 row = landing(col), other = landing(col + 1);
        if (other < row) row = other;
        u8 worth = row, at = row * 8 + col;
        if (row > 0 && row < 16) {
            if (colour[at] == first) worth += 8;
            if (colour[at + 1] == second) worth += 8;
        }
        if (worth > best) {
            best = worth;
            spot = at - 8;
        }
    }
    if (!best) return false;
    colour[spot] = first;
    shape[spot] = LEFT;
    colour[spot + 1] = second;
    shape[spot + 1] = RIGHT;
    return true;
}
static INLINE bool mark_line(u8 at, u8 step, u8 count) {
    bool found = false;
    u8 run = 0, last = 0;
    for (u8 i = 0; i < count; ++i) {
        if (colour[at] == last)
            ++run;
        else
            run = 1;
        last = colour[at];
        if (last && run >= 4) {
            u8 p = at;
            for (u8 k = 0; k < 4; ++k) {
                doomed[p] = 1;
                p -= step;
            }
            found = true;
        }
        at += step;
    }
    return found;
}
NOINLINE bool sweep(u8 chain) {
    bool found = false;
    for (u8 at = 0; at < 128; at += 8)
        if (mark_line(at, 1, 8)) found = true;
    for (u8 at = 0; at < 8; ++at)
        if (mark_line(at, 8, 16)) found = true;
    if (found)
        for (u8 at = 0; at < 128; ++at)
            if (doomed[at]) {
                switch (shape[at]) {
                case GERM:
                    --germs;
                    points += 100 * chain;
                    break;
                case LEFT: shape[at + 1] = LOOSE; break;
                case RIGHT: shape[at - 1] = LOOSE; break;
                }
                colour[at] = 0;
                shape[at] = LOOSE;
                doomed[at] = 0;
            }
    return found;
}
static INLINE void lower(u8 at) {
    colour[at + 8] = colour[at];
    shape[at + 8] = shape[at];
    doomed[at + 8] = doomed[at];
    colour[at] = 0;
    shape[at] = LOOSE;
}
NOINLINE bool fall(void) {
    bool moved = false;
    for (u8 row = 112; row != 248; row -= 8)
        for (u8 col = 0; col < 8; ++col) {
            u8 at = row + col;
            if (colour[at] && !colour[at + 8]) {
                if (shape[at] == LOOSE) {
                    lower(at);
                    moved = true;
                } else if (shape[at] == LEFT && !colour[at + 9]) {
                    lower(at);
                    lower(at + 1);
                    moved = true;
                }
            }
        }
    return moved;
}
NOINLINE void play(u8 first, u8 second) {
    if (drop(first, second))
        for (u8 chain = 1; sweep(chain); ++chain)
            while (fall())
                ;
}
int main(void) {
    for (u8 at = 72; at < 128; ++at) {
        u8 a = rnd() % 6;
        if (a < 3) {
            colour[at] = a + 1;
            shape[at] = GERM;
            ++germs;
        }
    }
    for (u8 turn = 0; turn < 24; ++turn) {
        u8 a = rnd() % 3 + 1, b = rnd() % 3 + 1;
        start_count();
        play(a, b);
        stop_count();
        mix(germs);
    }
    for (u8 at = 0; at < 128; ++at) mix(colour[at]);
    mix_word((u16)points);
    finish();
    return 0;
}
