#include "assets/art/sprites/sprite_palettes.h"

enum { MOST_STEPS = 4000000, MOST_MOVES = 20000, RESTARTS = 8 };

/* The sets of palettes, the smaller first. */
static const uint8_t subsets[] = {1, 2, 4, 8, 3, 5, 6, 9, 10, 12, 7, 11, 13, 14, 15};

/* Colours that no one palette holds take two or more sprites on top of each other. The cost is the number of such
 * layers over all the needs, and then the entries in use. UINT64_MAX if a colour is in no palette. */
static uint64_t cost_of(const Palettes *palettes, const ColorNeed *needs, uint32_t count, ColorSet all) {
    ColorSet unions[1 << PALETTE_COUNT] = {0};
    for (unsigned set = 1; set < COUNT_OF(unions); set++)
        unions[set] = unions[set & (set - 1)] | palette_colors(palettes, (unsigned)__builtin_ctz(set));
    if (all & ~unions[COUNT_OF(unions) - 1]) return UINT64_MAX;
    uint64_t layers = 0, entries = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *subset = subsets;
        while (needs[i].colors & ~unions[*subset]) subset++;
        layers += (uint64_t)needs[i].uses * color_set_size(*subset);
    }
    for (unsigned p = 0; p < PALETTE_COUNT; p++) entries += (3 - palette_room(palettes, p)) * (p + 4);
    return layers << 8 | entries;
}

static uint8_t random_color(Random *random, ColorSet set) {
    for (uint32_t skipped = random_below(random, color_set_size(set) + 1); skipped; skipped--) set &= set - 1;
    return set ? color_set_first(set) : NO_COLOR;
}

/* Swaps two entries or repaints one, and keeps what is no worse. The first `random_moves` are kept even if worse. */
static uint64_t climb(Palettes *palettes, const Palettes *fixed, const ColorNeed *needs, uint32_t count, ColorSet all,
                      Random *random, uint32_t random_moves) {
    uint64_t least = cost_of(palettes, needs, count, all);
    for (uint32_t move = 0; move < MIN((uint32_t)MOST_MOVES, MOST_STEPS / count) / RESTARTS + random_moves; move++) {
        uint32_t first = random_below(random, PALETTE_ENTRIES), second = random_below(random, PALETTE_ENTRIES);
        if (first % PALETTE_SLOTS == 0 || fixed->colors[first] != NO_COLOR) continue;
        Palettes trial = *palettes;
        bool swaps = second % PALETTE_SLOTS && fixed->colors[second] == NO_COLOR;
        trial.colors[first] = swaps ? palettes->colors[second] : random_color(random, all);
        if (swaps) trial.colors[second] = palettes->colors[first];
        uint64_t cost = cost_of(&trial, needs, count, all);
        if (cost == UINT64_MAX || (cost > least && move >= random_moves)) continue;
        least = cost;
        *palettes = trial;
    }
    return least;
}

static bool add_missing(Palettes *palettes, ColorSet all) {
    for (unsigned p = 0; p < PALETTE_COUNT; p++) all &= ~palette_colors(palettes, p);
    for (unsigned p = 0; p < PALETTE_COUNT; p++)
        for (; all && palette_room(palettes, p); all &= all - 1)
            palette_add(palettes, p, color_bit(color_set_first(all)));
    return !all;
}

bool sprite_palettes_choose(Palettes *palettes, const ColorNeed *needs, uint32_t count, Arena scratch) {
    if (!count) return true;
    ColorSet all = 0;
    for (uint32_t i = 0; i < count; i++) all |= needs[i].colors;
    const Palettes fixed = *palettes;
    Palettes best = fixed;
    if (!add_missing(&best, all)) return false;
    Palettes greedy = fixed;
    if (!cover_most_colors(&greedy, needs, count, scratch)) {
        *palettes = greedy;
        return true;
    }
    if (add_missing(&greedy, all)) best = greedy;
    Random random = {0};
    uint64_t least = UINT64_MAX;
    for (unsigned restart = 0; restart < RESTARTS; restart++) {
        Palettes trial = best;
        uint64_t cost = climb(&trial, &fixed, needs, count, all, &random, restart * PALETTE_ENTRIES);
        if (cost >= least) continue;
        least = cost;
        best = trial;
    }
    for (unsigned p = 0; p < PALETTE_COUNT; p++) palette_add(palettes, p, palette_colors(&best, p));
    return true;
}
