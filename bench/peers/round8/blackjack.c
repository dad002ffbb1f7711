/* A casino's blackjack table: three computer guests with different habits play against the dealer from one deck. */
#include "../port.h"
enum { ACE, TWO, SIX = 5, TEN = 9 };
enum { TIMID, BOOKISH, COUNTER, DEALER };
enum { STAND, HIT, DOUBLE_DOWN };
static u8 deck_rank[52], deck_suit[52], hand_rank[64], hand_suit[64], count[4], bet[3], top;
static STRIPED s16 chips[3];
static s8 running;
static bool soft;
static void shuffle(void) {
    u8 n = 0;
    for (u8 s = 0; s < 4; ++s)
        for (u8 r = 0; r < 13; ++r) {
            deck_suit[n] = s;
            deck_rank[n++] = r;
        }
    top = n;
    for (u8 k = 51; k > 0; --k) {
        u8 other = rnd() % (u8)(k + 1), t = deck_rank[k];
        deck_rank[k] = deck_rank[other];
        deck_rank[other] = t;
        t = deck_suit[k];
        deck_suit[k] = deck_suit[other];
        deck_suit[other] = t;
    }
    running = 0;
}
static void deal(u8 h) {
    if (!top) shuffle();
    u8 r = deck_rank[--top], at = h * 16 + count[h]++;
    hand_rank[at] = r;
    hand_suit[at] = deck_suit[top];
    if (r >= TWO && r <= SIX)
        ++running;
    else if (r == ACE || r >= TEN)
        --running;
}
static INLINE u8 pips(u8 rank) { return rank >= TEN ? 10 : rank + 1; }
static u8 total(u8 h) {
    u8 sum = 0, end = h * 16 + count[h];
    soft = false;
    for (u8 k = h * 16; k < end; ++k) {
        sum += pips(hand_rank[k]);
        if (hand_rank[k] == ACE) soft = true;
    }
    if (soft && sum <= 11)
        sum += 10;
    else
        soft = false;
    return sum;
}
static u8 decide(u8 who) {
    u8 points = total(who), shown = pips(hand_rank[DEALER * 16]);
    if (who == TIMID) return points < 12 ? HIT : STAND;
    if (soft) return points < 18 ? HIT : STAND;
    if (points <= 9) return HIT;
    if (points <= 11) return count[who] == 2 && shown >= 2 && shown <= 9 ? DOUBLE_DOWN : HIT;
    if (points <= 16 && (shown < 2 || shown > 6) && (who == BOOKISH || running < 3)) return HIT;
    return STAND;
}
NOINLINE void play_game(void) {
    u8 action, house;
    count[DEALER] = 0;
    for (u8 g = 0; g < DEALER; ++g) {
        count[g] = 0;
        bet[g] = 10;
        if (g == COUNTER && running > 0) bet[g] += running * 5;
        deal(g);
        deal(g);
    }
    deal(DEALER);
    for (u8 g = 0; g < DEALER; ++g) do {
            action = decide(g);
            if (action != STAND) deal(g);
            if (action == DOUBLE_DOWN) bet[g] *= 2;
        } while (action == HIT);
    do {
        deal(DEALER);
        house = total(DEALER);
    } while (house < 17 || (house == 17 && soft));
    for (u8 g = 0; g < DEALER; ++g) {
        u8 points = total(g);
        if (points > 21)
            chips[g] -= bet[g];
        else if (points == 21 && count[g] == 2)
            chips[g] += bet[g] + (bet[g] >> 1);
        else if (house > 21 || points > house)
            chips[g] += bet[g];
        else if (points < house)
            chips[g] -= bet[g];
    }
}
int main(void) {
    for (u8 game = 0; game < 60; ++game) {
        start_count();
        if (top < 15) shuffle();
        play_game();
        stop_count();
        for (u8 g = 0; g < DEALER; ++g) mix_word(chips[g]);
        for (u8 i = 0; i < count[DEALER]; ++i) mix(hand_suit[DEALER * 16 + i] * 16 + hand_rank[DEALER * 16 + i]);
    }
    finish();
    return 0;
}
