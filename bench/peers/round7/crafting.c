/* A backpack of item stacks and a workbench: picks things up, crafts what the recipes allow, and builds the
   lines of the inventory screen. */
#include "../port.h"
#define SLOTS 14
#define MAX_STACK 20
#define RECIPES 8
enum { NOTHING, WOOD, STONE, FIBRE, ORE, PLANK, ROPE, INGOT, HAMMER, KNIFE, OVEN, BOW, SWORD };
#define BIT(i) (1u << (i))
static const char names[13][8] = {"",      "WOOD",   "STONE", "FIBRE", "ORE", "PLANK", "ROPE",
                                  "INGOT", "HAMMER", "KNIFE", "OVEN",  "BOW", "SWORD"};
static const u8 makes[RECIPES] = {SWORD, BOW, OVEN, HAMMER, KNIFE, INGOT, ROPE, PLANK};
static const u8 makes_count[RECIPES] = {1, 1, 1, 1, 1, 2, 1, 4};
static const u8 needs[2][RECIPES] = {{INGOT, PLANK, STONE, STONE, STONE, ORE, FIBRE, WOOD},
                                     {PLANK, ROPE, WOOD, ROPE, WOOD, WOOD, NOTHING, NOTHING}};
static const u8 needs_count[2][RECIPES] = {{3, 3, 8, 3, 2, 4, 5, 5}, {1, 2, 2, 1, 1, 1, 0, 0}};
static const u16 tools[RECIPES] = {BIT(HAMMER) | BIT(OVEN), BIT(KNIFE), BIT(HAMMER), 0, 0, BIT(OVEN), 0, BIT(KNIFE)};
static u8 item[SLOTS], count[SLOTS], lines[SLOTS * 12], line_length[SLOTS];
static u16 owned, dropped;
static INLINE u8 least(u8 a, u8 b) { return a < b ? a : b; }
static u16 count_of(u8 what) {
    u16 total = 0;
    for (u8 i = 0; i < SLOTS; ++i)
        if (item[i] == what) total += count[i];
    return total;
}
static u8 pour_into(u8 kind, u8 what, u8 left) {
    for (u8 i = 0; i < SLOTS; ++i)
        if (left && item[i] == kind) {
            u8 n = least(left, MAX_STACK - count[i]);
            item[i] = what;
            count[i] += n;
            left -= n;
        }
    return left;
}
static void give(u8 what, u8 left) {
    left = pour_into(what, what, left);
    left = pour_into(NOTHING, what, left);
    dropped += left;
    if (what >= HAMMER) owned |= BIT(what);
}
static void take(u8 what, u8 left) {
    for (s8 i = SLOTS - 1; i >= 0; --i)
        if (item[i] == what) {
            u8 n = least(count[i], left);
            count[i] -= n;
            left -= n;
            if (!count[i]) item[i] = NOTHING;
        }
}
static bool can_make(u8 r) {
    if ((owned & BIT(makes[r])) || (tools[r] & ~owned)) return false;
    for (u8 k = 0; k < 2; ++k)
        if (count_of(needs[k][r]) < needs_count[k][r]) return false;
    return true;
}
static void craft_all(void) {
    for (u8 r = 0; r < RECIPES; ++r)
        if (can_make(r)) {
            for (u8 k = 0; k < 2; ++k) take(needs[k][r], needs_count[k][r]);
            give(makes[r], makes_count[r]);
        }
}
static void tidy(void) {
    for (u8 i = 0; i < SLOTS - 1; ++i)
        for (u8 j = i + 1; j < SLOTS; ++j)
            if (item[j] > item[i]) {
                u8 t = item[i];
                item[i] = item[j];
                item[j] = t;
                t = count[i];
                count[i] = count[j];
                count[j] = t;
            }
}
static void build_lines(void) {
    u8 *line = lines;
    for (u8 i = 0; i < SLOTS; ++i, line += 12) {
        const char *name = names[item[i]];
        u8 n = 0;
        while (name[n]) {
            line[n] = name[n];
            ++n;
        }
        if (count[i] > 1) {
            while (n < 8) line[n++] = '.';
            line[n++] = 48 + count[i] / 10;
            line[n++] = 48 + count[i] % 10;
        }
        line_length[i] = n;
    }
}
NOINLINE void pick_up(u8 what, u8 n) {
    give(what, n);
    craft_all();
    tidy();
    build_lines();
}
int main(void) {
    for (u8 day = 0; day < 45; ++day) {
        u8 what = 1 + (rnd() & 3), n = 2 + (rnd() & 7);
        start_count();
        pick_up(what, n);
        stop_count();
        for (u8 i = 0; i < SLOTS; ++i)
            for (u8 j = 0; j < line_length[i]; ++j) mix(lines[i * 12 + j]);
        mix_word(dropped);
    }
    finish();
    return 0;
}
