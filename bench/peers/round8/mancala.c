/* The computer's turn at mancala: it sows each pit on a copy of the board and looks at the best reply. */
#include "../port.h"
#define NO_PIT 255
typedef struct {
    u8 pits[12], store[2], to_move;
} Board;
static Board game;
static INLINE u8 first_pit(u8 side) { return side ? 6 : 0; }
static void sow(Board *b, u8 pit) {
    u8 me = b->to_move, mine = first_pit(me), side = mine, seeds = b->pits[(u8)(mine + pit)];
    b->pits[(u8)(mine + pit)] = 0;
    for (; seeds; --seeds) {
        ++pit;
        if (pit > 6 || (pit == 6 && side != mine)) {
            pit = 0;
            side ^= 6;
        }
        if (pit == 6)
            ++b->store[me];
        else
            ++b->pits[(u8)(side + pit)];
    }
    if (pit < 6) {
        u8 at = side + pit;
        if (side == mine && b->pits[at] == 1) {
            at = 11 - at;
            b->store[me] += b->pits[at];
            b->pits[at] = 0;
        }
        b->to_move = me ^ 1;
    }
}
static s8 think(const Board *b, u8 depth, u8 *best_pit) {
    u8 chosen = NO_PIT, reply, me = b->to_move;
    s8 best = -100;
    Board next;
    if (depth)
        for (u8 pit = 0; pit < 6; ++pit)
            if (b->pits[(u8)(first_pit(me) + pit)]) {
                next = *b;
                sow(&next, pit);
                s8 v = think(&next, depth - 1, &reply);
                if (next.to_move != me) v = -v;
                if (v > best) {
                    best = v;
                    chosen = pit;
                }
            }
    if (chosen == NO_PIT) best = b->store[me] - b->store[me ^ 1];
    *best_pit = chosen;
    return best;
}
int main(void) {
    u8 choice;
    for (u8 p = 0; p < 12; ++p) game.pits[p] = 3 + (rnd() & 3);
    for (u8 turn = 0; turn < 14; ++turn) {
        start_count();
        s8 value = think(&game, 2, &choice);
        if (choice != NO_PIT) sow(&game, choice);
        stop_count();
        mix(choice + 1);
        mix(value + 100);
        mix(game.store[0]);
    }
    finish();
    return 0;
}
