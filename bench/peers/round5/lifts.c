/* A hotel game's lifts: guests queue on linked lists, two cars sweep up and down, and impatient guests leave. */
#include "../port.h"
#define TOP 9
#define FLOOR_HEIGHT 24
#define CAPACITY 5
#define POOL 40
#define RIDERS (TOP + 1)
enum { IDLE, MOVING, DOORS_OPEN };
/* Guests are numbered from 1; 0 ends a list. The lifts' lists follow the floors'. */
static u8 goal[POOL + 1], patience[POOL + 1], since[POOL + 1], next[POOL + 1], spare, first[RIDERS + 2];
static u8 state[2], height[2], timer[2], load[2], now, lost;
static s8 direction[2];
static STRIPED u16 stops[2];
static u16 calls, tips;
static INLINE u16 bit(u8 f) { return 1u << f; }
static void append(u8 list, u8 guest) {
    next[guest] = 0;
    u8 last = first[list];
    if (!last)
        first[list] = guest;
    else {
        while (next[last]) last = next[last];
        next[last] = guest;
    }
}
static void discard(u8 list, u8 before, u8 guest) {
    if (!before)
        first[list] = next[guest];
    else
        next[before] = next[guest];
    next[guest] = spare;
    spare = guest;
}
static void arrive(u8 at, u8 to) {
    if (at > TOP || at == to || !spare) return;
    u8 guest = spare;
    spare = next[guest];
    goal[guest] = to;
    patience[guest] = 50 + 5 * to;
    since[guest] = now;
    append(at, guest);
}
static void fret(void) {
    calls = 0;
    for (u8 f = 0; f <= TOP; ++f) {
        u8 before = 0, guest = first[f];
        while (guest) {
            u8 after = next[guest];
            if (--patience[guest] == 0) {
                discard(f, before, guest);
                ++lost;
            } else
                before = guest;
            guest = after;
        }
        if (first[f]) calls |= bit(f);
    }
}
static void exchange(u8 l, u8 f) {
    u8 before = 0, guest = first[RIDERS + l];
    while (guest) {
        u8 after = next[guest];
        if (goal[guest] == f) {
            u8 taken = now - since[guest];
            if (taken < 120) tips += (u8)(120 - taken) >> 2;
            discard(RIDERS + l, before, guest);
            --load[l];
        } else
            before = guest;
        guest = after;
    }
    stops[l] &= ~bit(f);
    while (first[f] && load[l] < CAPACITY) {
        guest = first[f];
        first[f] = next[guest];
        append(RIDERS + l, guest);
        stops[l] |= bit(goal[guest]);
        ++load[l];
    }
    calls &= ~bit(f);
}
static bool work_beyond(u16 work, u8 f, s8 step) {
    for (f += step; f <= TOP; f += step)
        if (work & bit(f)) return true;
    return false;
}
static void run_lift(u8 l) {
    if (state[l] == MOVING) {
        height[l] += 12 * direction[l];
        if (height[l] % FLOOR_HEIGHT == 0) state[l] = IDLE;
    } else if (state[l] == DOORS_OPEN) {
        if (--timer[l] == 0) state[l] = IDLE;
    } else {
        u8 f = height[l] / FLOOR_HEIGHT;
        u16 work = stops[l];
        if (load[l] < CAPACITY) work |= calls;
        if (work & bit(f)) {
            exchange(l, f);
            state[l] = DOORS_OPEN;
            timer[l] = 2;
        } else if (work) {
            if (!work_beyond(work, f, direction[l])) direction[l] = -direction[l];
            state[l] = MOVING;
        }
    }
}
NOINLINE void update(u8 at, u8 to) {
    arrive(at, to);
    fret();
    for (u8 l = 0; l < 2; ++l) run_lift(l);
}
int main(void) {
    u8 n;
    spare = 1;
    for (n = 1; n < POOL; ++n) next[n] = n + 1;
    direction[0] = 1;
    direction[1] = -1;
    height[1] = TOP * FLOOR_HEIGHT;
    for (now = 1; now <= 240; ++now) {
        u8 at = rnd() >> 3, to = rnd() % 10;
        start_count();
        update(at, to);
        stop_count();
        for (n = 0; n < 2; ++n) mix(height[n] + load[n]);
        mix_word(tips);
        mix(lost);
    }
    finish();
    return 0;
}
