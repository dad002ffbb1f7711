/* A grid inventory: loot is stacked or fitted into free cells, and a full bag is repacked or loses its cheapest item.
 */
#include "../port.h"
#define COLUMNS 8
#define ROWS 6
#define MAX_ITEMS 20
static const u8 wide[8] = {1, 1, 2, 1, 2, 2, 4, 1}, high[8] = {1, 2, 1, 3, 2, 3, 1, 1};
static const u8 stack_size[8] = {5, 9, 1, 1, 1, 1, 1, 3}, price[8] = {12, 3, 25, 70, 55, 120, 90, 200};
/* Item 0 ends a list. */
static u8 kind[MAX_ITEMS + 1], count[MAX_ITEMS + 1], area[MAX_ITEMS + 1], next[MAX_ITEMS + 1];
static u8 left[MAX_ITEMS + 1], top[MAX_ITEMS + 1], taken[ROWS * COLUMNS], bag, spare;
static u16 gold;
static INLINE void stamp(u8 x, u8 y, u8 w, u8 h) {
    u8 at = y * COLUMNS + x;
    for (u8 j = 0; j < h; ++j, at += COLUMNS)
        for (u8 i = 0; i < w; ++i) taken[(u8)(at + i)] = 1;
}
static INLINE bool fits(u8 x, u8 y, u8 w, u8 h) {
    u8 at = y * COLUMNS + x;
    for (u8 j = 0; j < h; ++j, at += COLUMNS)
        for (u8 i = 0; i < w; ++i)
            if (taken[(u8)(at + i)]) return false;
    return true;
}
static bool place(u8 item) {
    u8 w = wide[kind[item]], h = high[kind[item]], last_x = COLUMNS - w, last_y = ROWS - h;
    for (u8 y = 0; y <= last_y; ++y)
        for (u8 x = 0; x <= last_x; ++x)
            if (fits(x, y, w, h)) {
                left[item] = x;
                top[item] = y;
                stamp(x, y, w, h);
                return true;
            }
    return false;
}
static void link(u8 item) {
    if (!bag || area[bag] <= area[item]) {
        next[item] = bag;
        bag = item;
        return;
    }
    u8 at = bag;
    while (next[at] && area[next[at]] > area[item]) at = next[at];
    next[item] = next[at];
    next[at] = item;
}
static void sell_cheapest(void) {
    u16 least = 0xFFFF;
    u8 worst = 0, before_worst = 0, before = 0;
    for (u8 at = bag; at; at = next[at]) {
        u16 worth = (u16)price[kind[at]] * count[at] / area[at];
        if (worth < least) {
            least = worth;
            worst = at;
            before_worst = before;
        }
        before = at;
    }
    gold += price[kind[worst]] * count[worst];
    if (!before_worst)
        bag = next[worst];
    else
        next[before_worst] = next[worst];
    next[worst] = spare;
    spare = worst;
}
static bool repack(void) {
    for (u8 i = 0; i < ROWS * COLUMNS; ++i) taken[i] = 0;
    u8 at = bag;
    while (at && place(at)) at = next[at];
    return !at;
}
NOINLINE void pick_up(u8 loot) {
    u8 item;
    for (item = bag; item; item = next[item])
        if (kind[item] == loot && count[item] < stack_size[loot]) {
            ++count[item];
            return;
        }
    item = spare;
    spare = next[item];
    kind[item] = loot;
    count[item] = 1;
    area[item] = wide[loot] * high[loot];
    link(item);
    if (!spare)
        sell_cheapest();
    else if (place(item))
        return;
    while (!repack()) sell_cheapest();
}
int main(void) {
    for (u8 n = 1; n <= MAX_ITEMS; ++n) {
        next[n] = spare;
        spare = n;
    }
    for (u8 turn = 0; turn < 34; ++turn) {
        start_count();
        pick_up(rnd() & 7);
        stop_count();
        for (u8 at = bag; at; at = next[at]) {
            mix(top[at] * COLUMNS + left[at]);
            mix(count[at]);
        }
        mix_word(gold);
    }
    finish();
    return 0;
}
