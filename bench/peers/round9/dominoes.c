/* Four computer players at dominoes: each remembers what the others passed on and plays the tile that it rates best. */
#include "../port.h"
#define MIDDLE 28
#define NO_TILE 255
static const u8 bit[7] = {1, 2, 4, 8, 16, 32, 64};
static u8 box_a[28], box_b[28], hand_a[32], hand_b[32], count[4], lacks[4], ends[2], gone[7];
static u8 chain_a[57], chain_b[57], leftmost, rightmost, passes, current;
static STRIPED u16 score[4];
NOINLINE void deal_tiles(void) {
    u8 n = 0;
    for (u8 i = 0; i < 7; ++i) {
        gone[i] = 0;
        for (u8 j = i; j < 7; ++j) {
            box_a[n] = i;
            box_b[n++] = j;
        }
    }
    for (u8 p = 0; p < 4; ++p) {
        count[p] = 7;
        lacks[p] = 0;
        for (u8 j = p * 8, end = j + 7; j < end; ++j) {
            u8 k = rnd() % n;
            --n;
            hand_a[j] = box_a[k];
            hand_b[j] = box_b[k];
            box_a[k] = box_a[n];
            box_b[k] = box_b[n];
        }
    }
}
static INLINE u8 after(u8 p) { return (p + 1) & 3; }
static void take_tile(u8 p, u8 at) {
    ++gone[hand_a[at]];
    ++gone[hand_b[at]];
    u8 last = p * 8 + --count[p];
    for (u8 k = at; k < last; ++k) {
        hand_a[k] = hand_a[k + 1];
        hand_b[k] = hand_b[k + 1];
    }
}
static s8 rate(u8 who, u8 k, u8 a, u8 b) {
    s8 worth = a + b + gone[b];
    if (a == b) worth += 8;
    if (lacks[after(who)] & bit[b]) worth += 10;
    if (lacks[after(after(who))] & bit[b]) worth -= 6;
    for (u8 m = who * 8, end = m + count[who]; m < end; ++m)
        if (m != k && (hand_a[m] == b || hand_b[m] == b)) worth += 3;
    return worth;
}
static void take_turn(u8 who) {
    s8 best = -100;
    u8 best_at = NO_TILE, best_end = 0;
    for (u8 k = who * 8, end = k + count[who]; k < end; ++k)
        for (u8 e = 0; e < 2; ++e) {
            u8 a = hand_a[k], b = hand_b[k];
            if (a != ends[e]) {
                a = hand_b[k];
                b = hand_a[k];
            }
            if (a == ends[e]) {
                s8 worth = rate(who, k, a, b);
                if (worth > best) {
                    best = worth;
                    best_at = k;
                    best_end = e;
                }
            }
        }
    if (best_at == NO_TILE) {
        lacks[who] |= bit[ends[0]] | bit[ends[1]];
        ++passes;
        return;
    }
    passes = 0;
    u8 a = ends[best_end], b = hand_a[best_at] == a ? hand_b[best_at] : hand_a[best_at];
    take_tile(who, best_at);
    ends[best_end] = b;
    if (best_end == 0) {
        --leftmost;
        chain_a[leftmost] = b;
        chain_b[leftmost] = a;
    } else {
        ++rightmost;
        chain_a[rightmost] = a;
        chain_b[rightmost] = b;
    }
}
NOINLINE void play_hand(void) {
    u8 first = current * 8;
    ends[0] = chain_a[MIDDLE] = hand_a[first];
    ends[1] = chain_b[MIDDLE] = hand_b[first];
    take_tile(current, first);
    leftmost = MIDDLE;
    rightmost = MIDDLE;
    passes = 0;
    do {
        current = after(current);
        take_turn(current);
    } while (count[current] && passes != 4);
    for (u8 p = 0; p < 4; ++p)
        for (u8 j = p * 8, end = j + count[p]; j < end; ++j) score[current] += (u8)(hand_a[j] + hand_b[j]);
}
int main(void) {
    for (u8 game = 0; game < 14; ++game) {
        start_count();
        deal_tiles();
        play_hand();
        stop_count();
        for (u8 i = leftmost; i <= rightmost; ++i) mix(chain_a[i] * 8 + chain_b[i]);
        mix_word(score[current]);
    }
    finish();
    return 0;
}
