/* Cribbage: the computer scores every four cards it could keep from six, then counts the hand with the starter. */
#include "../port.h"
typedef struct {
    u8 count, rank[6], suit[6];
} Hand;
static Hand dealt, kept, hand;
static u8 gone[52], tally[15];
static const u8 bit[] = {1, 2, 4, 8};
static INLINE u8 pips(u8 rank) { return rank > 10 ? 10 : rank; }
static u8 ways(u8 from, s8 wanted) {
    if (wanted == 0) return 1;
    if (wanted < 0 || from >= hand.count) return 0;
    return ways(from + 1, wanted - pips(hand.rank[from])) + ways(from + 1, wanted);
}
static u8 pairs_and_runs(void) {
    u8 sum = 0, run = 0, copies = 1;
    for (u8 i = 1; i < 15; ++i) tally[i] = 0;
    for (u8 i = 0; i < hand.count; ++i) {
        u8 r = hand.rank[i];
        sum += 2 * tally[r];
        ++tally[r];
    }
    for (u8 i = 1; i < 15; ++i)
        if (tally[i]) {
            ++run;
            copies *= tally[i];
        } else {
            if (run >= 3) sum += run * copies;
            run = 0;
            copies = 1;
        }
    return sum;
}
static u8 suit_points(void) {
    u8 sum = 0, seen = 0;
    for (u8 i = 0; i < 4; ++i) seen |= bit[hand.suit[i]];
    if (seen == bit[hand.suit[0]]) sum = 4;
    if (hand.count == 5) {
        if (seen == bit[hand.suit[4]]) ++sum;
        for (u8 i = 0; i < 4; ++i)
            if (hand.rank[i] == 11 && hand.suit[i] == hand.suit[4]) ++sum;
    }
    return sum;
}
static u8 value(void) { return 2 * ways(0, 15) + pairs_and_runs() + suit_points(); }
static INLINE void append(u8 rank, u8 suit) {
    hand.rank[hand.count] = rank;
    hand.suit[hand.count] = suit;
    ++hand.count;
}
NOINLINE u8 play(bool own, u8 starter) {
    s8 best = -100;
    for (u8 a = 0; a < 5; ++a)
        for (u8 b = a + 1; b < 6; ++b) {
            hand.count = 0;
            for (u8 i = 0; i < 6; ++i)
                if (i != a && i != b) append(dealt.rank[i], dealt.suit[i]);
            s8 crib = 0;
            if (dealt.rank[a] == dealt.rank[b]) crib = 2;
            if (pips(dealt.rank[a]) + pips(dealt.rank[b]) == 15) crib += 2;
            if (!own) crib = -crib;
            s8 worth = value() + crib;
            if (worth > best) {
                best = worth;
                kept = hand;
            }
        }
    hand = kept;
    append((starter >> 2) + 1, starter & 3);
    return value();
}
NOINLINE u8 draw(void) {
    u8 code;
    do code = rnd() % 52;
    while (gone[code]);
    gone[code] = 1;
    return code;
}
int main(void) {
    for (u8 deal = 1; deal <= 4; ++deal) {
        memset(gone, 0, 52);
        u8 starter = draw();
        for (u8 player = 0; player < 2; ++player) {
            for (u8 n = 0; n < 6; ++n) {
                u8 c = draw();
                dealt.rank[n] = (c >> 2) + 1;
                dealt.suit[n] = c & 3;
            }
            start_count();
            u8 pegs = play(player == (deal & 1), starter);
            stop_count();
            mix(pegs);
            for (u8 n = 0; n < 4; ++n) mix(kept.rank[n]);
        }
    }
    finish();
    return 0;
}
