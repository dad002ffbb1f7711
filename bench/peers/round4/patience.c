/* Shuffles, deals and plays Klondike patience by itself, as the game's demo mode does. */
#include "../port.h"
#define DEPTH 24
#define STOCK 7
#define WASTE 8
enum { CLUBS, DIAMONDS, HEARTS, SPADES };
static u8 deck_rank[52], deck_suit[52], luck[52];
static u8 rank[9 * DEPTH], suit[9 * DEPTH], face_up[9 * DEPTH], count[9], home[4];
static u16 score;
static INLINE bool is_red(u8 c) { return suit[c] == DIAMONDS || suit[c] == HEARTS; }
static INLINE u8 top(u8 p) { return p * DEPTH + count[p] - 1; }
static INLINE void push(u8 p, u8 r, u8 s, u8 up) {
    u8 n = count[p], c = p * DEPTH + n;
    count[p] = n + 1;
    rank[c] = r;
    suit[c] = s;
    face_up[c] = up;
}
static void push_card(u8 p, u8 c) { push(p, rank[c], suit[c], face_up[c]); }
static INLINE u8 pop(u8 p) {
    u8 n = count[p] - 1;
    count[p] = n;
    return p * DEPTH + n;
}
static void reveal(u8 p) {
    if (count[p]) {
        u8 c = top(p);
        if (!face_up[c]) {
            face_up[c] = 1;
            score += 5;
        }
    }
}
NOINLINE void deal(void) {
    u8 i, j, next = 0;
    for (u8 s = CLUBS; s <= SPADES; ++s) {
        home[s] = 0;
        for (i = 1; i <= 13; ++i) {
            deck_rank[next] = i;
            deck_suit[next] = s;
            ++next;
        }
    }
    for (i = 51; i; --i) {
        j = luck[i] % (u8)(i + 1);
        u8 t = deck_rank[i];
        deck_rank[i] = deck_rank[j];
        deck_rank[j] = t;
        t = deck_suit[i];
        deck_suit[i] = deck_suit[j];
        deck_suit[j] = t;
    }
    for (i = 0; i < 7; ++i) {
        count[i] = 0;
        for (j = 0; j <= i; ++j) {
            --next;
            push(i, deck_rank[next], deck_suit[next], 0);
        }
        reveal(i);
    }
    count[STOCK] = 0;
    count[WASTE] = 0;
    for (i = 0; i < next; ++i) push(STOCK, deck_rank[i], deck_suit[i], 0);
}
static INLINE bool fits(u8 c, u8 p) {
    if (!count[p]) return rank[c] == 13;
    u8 under = top(p);
    return rank[under] == (u8)(rank[c] + 1) && is_red(under) != is_red(c);
}
static bool send_home(u8 p) {
    if (!count[p]) return false;
    u8 c = top(p);
    if ((u8)(home[suit[c]] + 1) != rank[c]) return false;
    home[suit[c]] = rank[c];
    --count[p];
    reveal(p);
    score += 10;
    return true;
}
static bool move_run(u8 from) {
    if (!count[from]) return false;
    u8 base = from * DEPTH, first = base;
    while (!face_up[first]) ++first;
    if (first == base && rank[first] == 13) return false;
    for (u8 dest = 0; dest < 7; ++dest)
        if (fits(first, dest)) {
            u8 end = base + count[from];
            for (u8 k = first; k < end; ++k) push_card(dest, k);
            count[from] = first - base;
            reveal(from);
            return true;
        }
    return false;
}
static void turn_stock(void) {
    if (!count[STOCK]) {
        while (count[WASTE]) push_card(STOCK, pop(WASTE));
    } else {
        u8 c = pop(STOCK);
        push(WASTE, rank[c], suit[c], 1);
    }
}
NOINLINE void play_one(void) {
    u8 p;
    for (p = 0; p < 7; ++p)
        if (send_home(p)) return;
    if (send_home(WASTE)) return;
    for (p = 7; p; --p)
        if (move_run(p - 1)) return;
    if (count[WASTE]) {
        u8 c = top(WASTE);
        for (p = 0; p < 7; ++p)
            if (fits(c, p)) {
                push_card(p, pop(WASTE));
                score += 5;
                return;
            }
    }
    turn_stock();
}
int main(void) {
    for (u8 game = 0; game < 2; ++game) {
        for (u8 n = 0; n < 52; ++n) luck[n] = rnd();
        start_count();
        deal();
        stop_count();
        for (u8 moves = 0; moves < 55; ++moves) {
            start_count();
            play_one();
            stop_count();
            mix_word(score);
            mix(count[WASTE]);
            for (u8 n = 0; n < 7; ++n) mix(count[n]);
        }
    }
    finish();
    return 0;
}
