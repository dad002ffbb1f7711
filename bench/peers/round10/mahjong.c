/* A mahjong opponent draws, discards its loneliest tile, and searches its hand for the best split into melds. */
#include "../port.h"
#define KINDS 34
#define WALL_SIZE 136
static u8 wall[WALL_SIZE], rank[KINDS], hand[KINDS], seen[KINDS], drawn, progress, best;
static void build_wall(void) {
    u8 i;
    for (i = 0; i < WALL_SIZE; ++i) wall[i] = i >> 2;
    for (i = WALL_SIZE - 1; i; --i) {
        u8 j = rnd() % (u8)(i + 1), held = wall[i];
        wall[i] = wall[j];
        wall[j] = held;
    }
    for (i = 0; i < KINDS; ++i) {
        hand[i] = 0;
        seen[i] = 0;
    }
    drawn = 0;
}
static INLINE u8 draw(void) { return wall[drawn++]; }
static void split(u8 from, u8 groups, u8 worth) {
    if (worth > best) best = worth;
    if (groups == 5) return;
    while (from < KINDS && !hand[from]) ++from;
    if (from == KINDS) return;
    if (hand[from] >= 3) {
        hand[from] -= 3;
        split(from, groups + 1, worth + 2);
        hand[from] += 3;
    }
    if (hand[from] >= 2) {
        hand[from] -= 2;
        split(from, groups + 1, worth + 1);
        hand[from] += 2;
    }
    if (rank[from] >= 1 && rank[from] <= 8 && hand[from + 1]) {
        --hand[from];
        --hand[from + 1];
        if (rank[from] < 8 && hand[from + 2]) {
            --hand[from + 2];
            split(from, groups + 1, worth + 2);
            ++hand[from + 2];
        } else
            split(from, groups + 1, worth + 1);
        ++hand[from];
        ++hand[from + 1];
    }
    split(from + 1, groups, worth);
}
static INLINE s8 company(u8 t) {
    s8 sum = hand[t] * 6 - seen[t];
    u8 r = rank[t];
    if (r) {
        if (r > 1) sum += hand[t - 1] * 4;
        if (r > 2) sum += hand[t - 2] * 2;
        if (r < 9) sum += hand[t + 1] * 4;
        if (r < 8) sum += hand[t + 2] * 2;
        if (r >= 3 && r <= 7) ++sum;
    }
    return sum;
}
static u8 choose_discard(void) {
    s8 least = 127;
    u8 choice = 0, t = KINDS;
    do {
        --t;
        if (hand[t]) {
            s8 value = company(t);
            if (value < least) {
                least = value;
                choice = t;
            }
        }
    } while (t);
    return choice;
}
NOINLINE u8 take_turn(void) {
    ++hand[draw()];
    best = 0;
    split(0, 0, 0);
    progress = best;
    u8 t = choose_discard();
    --hand[t];
    ++seen[t];
    for (u8 rival = 0; rival < 3; ++rival) ++seen[draw()];
    return t;
}
int main(void) {
    for (u8 n = 0; n < 27; ++n) rank[n] = n % 9 + 1;
    for (u8 deal = 0; deal < 2; ++deal) {
        build_wall();
        for (u8 n = 0; n < 13; ++n) ++hand[draw()];
        for (u8 n = 0; n < 5; ++n) {
            start_count();
            u8 thrown = take_turn();
            stop_count();
            mix(thrown);
            mix(progress);
        }
    }
    finish();
    return 0;
}
