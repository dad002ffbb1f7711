#include "../port.h"
#ifdef __CC65__
#pragma static - locals(off)
#else
#pragma stacksize(512)
#endif
typedef struct {
    u8 p[14];
} board;
static board start;
static u16 nodes;
static u8 sow(register u8 *b, u8 side, u8 pit) {
    u8 store = side + 6, skip = 13 - side, seeds = b[pit];
    b[pit] = 0;
    while (seeds) {
        if (++pit == 14) pit = 0;
        if (pit != skip) {
            ++b[pit];
            --seeds;
        }
    }
    if (pit >= side && pit < store && b[pit] == 1) {
        b[store] += b[(u8)(12 - pit)];
        b[(u8)(12 - pit)] = 0;
    }
    return pit == store;
}
static s16 evaluate(register const u8 *b, u8 side) {
    u8 i;
    s16 r = ((s16)b[6] - (s16)b[13]) * 4;

#ifndef __CC65__
#pragma unroll(full)
#endif
    for (i = 0; i < 6; ++i) r += (s16)b[i] - (s16)b[i + 7];
    return side ? -r : r;
}
s16 search(const board *b, u8 side, u8 depth, s16 alpha, s16 beta) {
    board child;
    u8 pit, moved = 0;
    s16 value;
    ++nodes;
    if (!depth) return evaluate(b->p, side);
    for (pit = side; pit < (u8)(side + 6); ++pit)
        if (b->p[pit]) {
            moved = 1;
            child = *b;
            if (sow(child.p, side, pit))
                value = search(&child, side, depth - 1, alpha, beta);
            else
                value = -search(&child, 7 - side, depth - 1, -beta, -alpha);
            if (value > alpha) alpha = value;
            if (alpha >= beta) break;
        }
    return moved ? alpha : evaluate(b->p, side);
}
int main(void) {
    u8 pass, n;
    s16 worth;
    for (pass = 0; pass < 3; ++pass) {
        for (n = 0; n < 14; ++n) start.p[n] = rnd() & 7;
        start_count();
        worth = search(&start, 0, 3, -10000, 10000);
        stop_count();
        mix_word(worth);
        mix_word(nodes);
    }
    finish();
    return 0;
}
