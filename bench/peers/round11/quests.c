/* A quest log: events advance the open quests, story flags unlock new ones, and the journal page is rewritten. */
#include "../port.h"
#define COUNT 10
#define PAGE_LINES 4
enum { ELDER = 1, LAMP = 2, BRIDGE = 4, CAVE = 8, BOAT = 16, WOLVES = 32, KNIGHTED = 64, CURSED = 128 };
enum { SLAY, GATHER, DELIVER, EXPLORE };
enum { LOCKED, OPEN, DONE, FAILED };
static const char title[COUNT][12] = {"CELLAR RATS", "LAMP OIL", "NEW PLANKS", "OLD MINE", "WOLF PACK",
                                      "BLACK IDOL",  "FERRYMAN", "FAR ISLE",   "THE OATH", "HERBS"};
static const u8 needs[COUNT] = {0, 0, ELDER, ELDER | LAMP, BRIDGE, CAVE, BRIDGE | LAMP, BOAT, WOLVES | CAVE, 0};
static const u8 bars[COUNT] = {0, 0, 0, 0, CURSED, KNIGHTED, 0, 0, CURSED, BOAT};
static const u8 gives[COUNT] = {ELDER, LAMP, BRIDGE, CAVE, WOLVES, CURSED, BOAT, 0, KNIGHTED, 0};
static const u8 deed[COUNT] = {SLAY, GATHER, DELIVER, EXPLORE, SLAY, GATHER, DELIVER, EXPLORE, DELIVER, GATHER};
static const u8 goal[COUNT] = {5, 8, 6, 7, 12, 14, 10, 15, 4, 30}, days[COUNT] = {0, 0, 0, 0, 30, 25, 40, 35, 12, 60};
static const u16 reward[COUNT] = {40, 25, 90, 150, 320, 700, 200, 450, 900, 60};
static const char marks[] = " >*X";
static u8 state[COUNT], tally[COUNT], age[COUNT], story, page[PAGE_LINES][20], page_length[PAGE_LINES], lines, level;
static u8 draft[20], length;
static u16 fame;
static void new_game(void) {
    story = 0;
    fame = 0;
    level = 1;
    for (u8 q = 0; q < COUNT; ++q) {
        state[q] = LOCKED;
        tally[q] = 0;
        age[q] = 0;
    }
}
static void award(u16 amount) {
    if (story & CURSED) amount -= amount >> 2;
    fame += amount;
    while (fame >= (u16)level * level * 20) ++level;
}
static void happen(u8 what, u8 times) {
    for (u8 q = 0; q < COUNT; ++q)
        if (state[q] == LOCKED) {
            if ((needs[q] & story) == needs[q] && !(bars[q] & story)) state[q] = OPEN;
        } else if (state[q] == OPEN) {
            ++age[q];
            if (deed[q] == what) tally[q] += times;
            if (tally[q] >= goal[q]) {
                tally[q] = goal[q];
                state[q] = DONE;
                story |= gives[q];
                award(reward[q]);
            } else if (age[q] == days[q] || (bars[q] & story))
                state[q] = FAILED;
        }
}
static INLINE void add(u8 c) { draft[length++] = c; }
static void add_number(u8 n) {
    if (n >= 10) add('0' + n / 10);
    add('0' + n % 10);
}
static void list(u8 wanted) {
    u8 q = COUNT;
    do {
        --q;
        if (state[q] == wanted && lines < PAGE_LINES) {
            const char *text = title[q];
            u8 i;
            draft[0] = marks[wanted];
            for (i = 0; text[i]; ++i) draft[i + 1] = text[i];
            length = i + 1;
            if (wanted == OPEN) {
                while (length < 13) add(' ');
                add_number(tally[q]);
                add('/');
                add_number(goal[q]);
            }
            u8 *line = page[lines];
            for (i = 0; i < length; ++i) line[i] = draft[i];
            page_length[lines++] = length;
        }
    } while (q);
}
NOINLINE void update(u8 luck) {
    happen(luck & 3, (luck >> 6) + 1);
    lines = 0;
    for (u8 s = OPEN; s <= FAILED; ++s) list(s);
}
int main(void) {
    for (u8 game = 0; game < 2; ++game) {
        new_game();
        for (u8 day = 0; day < 60; ++day) {
            u8 luck = rnd();
            start_count();
            update(luck);
            stop_count();
            for (u8 l = 0; l < lines; ++l)
                for (u8 c = 0; c < page_length[l]; ++c) mix(page[l][c]);
            mix(level);
        }
        mix_word(fame);
    }
    finish();
    return 0;
}
