#include "../port.h"

enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };
static const u8 pot[9] = {20, 21, 22, 23, 24, 26, 29, 45, 70}; /* as 20 + bonus[], Oscar64 drops a carry */
static const u8 bit[5] = {1, 2, 4, 8, 16};

static u8 deck_rank[52], deck_suit[52], luck[52], next_card;
/* A hand is five entries, named by the index of its first. */
static u8 rank[20], suit[20];
static STRIPED s16 chips[4];
static u8 top, kicker;

static void shuffle(void) {
    u8 n = 0;
    for (u8 s = 0; s < 4; ++s)
        for (u8 r = 2; r <= 14; ++r) {
            deck_rank[n] = r;
            deck_suit[n] = s;
            ++n;
        }
    for (u8 i = 51; i > 0; --i) {
        u8 j = luck[i] % (u8)(i + 1), t;
        t = deck_rank[i];
        deck_rank[i] = deck_rank[j];
        deck_rank[j] = t;
        t = deck_suit[i];
        deck_suit[i] = deck_suit[j];
        deck_suit[j] = t;
    }
    next_card = 0;
}

static INLINE void draw(u8 at) {
    rank[at] = deck_rank[next_card];
    suit[at] = deck_suit[next_card];
    ++next_card;
}

static void sort_hand(u8 h) {
    for (u8 pass = 4; pass; --pass)
        for (u8 j = h, left = pass; left; ++j, --left) {
            assume(j < 19);
            if (rank[j] < rank[j + 1]) {
                u8 r = rank[j + 1], s = suit[j + 1];
                rank[j + 1] = rank[j];
                suit[j + 1] = suit[j];
                rank[j] = r;
                suit[j] = s;
            }
        }
}

static INLINE u8 count_rank(u8 h, u8 r) {
    u8 count = 0;
    assume(h <= 15);
#pragma unroll(full)
    for (u8 i = 0; i < 5; ++i)
        if (rank[h + i] == r) ++count;
    return count;
}

/* Returns the kind, and sets top and kicker. */
static u8 evaluate(u8 h) {
    u8 suits = 0, most = 0, matched = 0;
    assume(h <= 15);
    top = 0;
    kicker = 0;
    for (u8 i = 0; i < 5; ++i) {
        u8 r = rank[h + i], same = count_rank(h, r);
        suits |= bit[suit[h + i]];
        if (same > most) {
            most = same;
            top = r;
        }
        if (same > 1)
            ++matched;
        else if (!kicker)
            kicker = r;
    }
    bool in_row = most == 1 && (u8)(rank[h] - rank[h + 4]) == 4;
    if (suits == bit[suit[h]]) return in_row ? STRAIGHT_FLUSH : FLUSH;
    if (in_row) return STRAIGHT;
    switch (matched) {
    case 2: return PAIR;
    case 3: return TRIPS;
    case 4: return most == 4 ? QUADS : TWO_PAIR;
    case 5: return FULL_HOUSE;
    }
    return HIGH_CARD;
}

static void discard(u8 h) {
    u8 toss = 0;
    assume(h <= 15);
    if (evaluate(h) >= STRAIGHT) return;
    for (u8 i = 0; i < 5; ++i)
        if (rank[h + i] < 13 && count_rank(h, rank[h + i]) == 1) toss |= bit[i];
    for (u8 i = 0; i < 5; ++i)
        if (toss & bit[i]) draw(h + i);
    sort_hand(h);
}

NOINLINE void play_game(void) {
    u8 winner = 0, best_kind = HIGH_CARD, best_top = 0, best_kicker = 0;
    shuffle();
    for (u8 i = 0; i < 5; ++i)
        for (u8 at = i; at < 20; at += 5) draw(at);
    for (u8 p = 0; p < 4; ++p) {
        u8 h = p * 5;
        chips[p] -= 5;
        sort_hand(h);
        discard(h);
        u8 kind = evaluate(h);
        if (kind != best_kind ? kind > best_kind : top != best_top ? top > best_top : kicker > best_kicker) {
            best_kind = kind;
            best_top = top;
            best_kicker = kicker;
            winner = p;
        }
    }
    chips[winner] += pot[best_kind];
}

int main(void) {
    for (u8 n = 0; n < 4; ++n) chips[n] = 500;
    for (u8 game = 0; game < 16; ++game) {
        for (u8 n = 0; n < 52; ++n) luck[n] = rnd();
        start_count();
        play_game();
        stop_count();
        for (u8 n = 0; n < 4; ++n) {
            mix_word(chips[n]);
            mix(rank[n * 5 + 2]);
            mix(suit[n * 5 + 4]);
        }
    }
    finish();
    return 0;
}
