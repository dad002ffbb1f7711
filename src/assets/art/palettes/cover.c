#include "assets/art/palettes/cover.h"

#include <stdlib.h>

typedef struct {
    ColorSet colors[PALETTE_COUNT];
    unsigned room[PALETTE_COUNT];
    ColorSet backdrop;
} Cover;

enum { ALREADY_COVERED = 1 << PALETTE_COUNT };

/* A bit for each palette that the set could be added to. Of palettes that are alike, only the first is worth trying. */
static unsigned palettes_with_room(const Cover *cover, ColorSet set) {
    unsigned found = 0;
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        ColorSet missing = set & ~cover->colors[p];
        if (!missing) return ALREADY_COVERED;
        bool is_repeat = false;
        for (unsigned q = 0; q < p; q++)
            is_repeat |= cover->colors[q] == cover->colors[p] && cover->room[q] == cover->room[p];
        if (!is_repeat && color_set_size(missing) <= cover->room[p]) found |= 1U << p;
    }
    return found;
}

/* Places the hardest set first: the largest, and then the one that the fewest palettes have room for. Each call fills
 * at least one of the twelve slots, which bounds the depth. */
static bool extend(Cover *cover, const ColorNeed *needs, uint32_t count, Random *random) {
    ColorSet hardest = 0, unplaced = 0;
    unsigned choices = 0, least = UINT32_MAX, room = 0;
    for (uint32_t i = 0; i < count; i++) {
        unsigned found = palettes_with_room(cover, needs[i].colors);
        if (!found) return false;
        if (found == ALREADY_COVERED) continue;
        unplaced |= needs[i].colors;
        unsigned rank =
            color_set_size(found) + 8 * (PALETTE_SLOTS - color_set_size(needs[i].colors & ~cover->backdrop));
        if (rank >= least) continue;
        least = rank;
        hardest = needs[i].colors;
        choices = found;
    }
    if (!hardest) return true;
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        unplaced &= ~cover->colors[p];
        room += cover->room[p];
    }
    if (color_set_size(unplaced) > room) return false;
    unsigned first = random ? random_below(random, PALETTE_COUNT) : 0;
    for (unsigned i = 0; i < PALETTE_COUNT; i++) {
        unsigned p = (first + i) % PALETTE_COUNT;
        if (!(choices >> p & 1)) continue;
        Cover next = *cover;
        next.room[p] -= color_set_size(hardest & ~next.colors[p]);
        next.colors[p] |= hardest;
        if (!extend(&next, needs, count, random)) continue;
        *cover = next;
        return true;
    }
    return false;
}

bool cover_colors(Palettes *palettes, const ColorNeed *needs, uint32_t count, Random *random) {
    ColorSet backdrop = color_bit(palettes->colors[0]);
    Cover cover = {.backdrop = backdrop};
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        cover.colors[p] = palette_colors(palettes, p) | backdrop;
        cover.room[p] = palette_room(palettes, p);
    }
    if (!extend(&cover, needs, count, random)) return false;
    for (unsigned p = 0; p < PALETTE_COUNT; p++) palette_add(palettes, p, cover.colors[p] & ~backdrop);
    return true;
}

static int by_uses(const void *first, const void *second) {
    const ColorNeed *a = first, *b = second;
    if (a->uses != b->uses) return a->uses > b->uses ? -1 : 1;
    return (a->colors > b->colors) - (a->colors < b->colors);
}

uint32_t cover_most_colors(Palettes *palettes, const ColorNeed *needs, uint32_t count, Arena scratch) {
    ColorNeed *sorted = arena_copy(&scratch, needs, count, sizeof *needs);
    sort_stably(sorted, count, sizeof *sorted, by_uses);
    Palettes best = *palettes;
    uint32_t kept = 0, uncovered = 0;
    for (uint32_t i = 0; i < count; i++) {
        Palettes trial = *palettes;
        sorted[kept] = sorted[i];
        if (cover_choices(&best, sorted[kept].colors)) {
            kept++;
        } else if (color_set_size(sorted[kept].colors) <= PALETTE_SLOTS &&
                   cover_colors(&trial, sorted, kept + 1, NULL)) {
            kept++;
            best = trial;
        } else {
            uncovered += sorted[kept].uses;
        }
    }
    *palettes = best;
    return uncovered;
}

unsigned cover_choices(const Palettes *palettes, ColorSet colors) {
    unsigned choices = 0;
    colors &= ~color_bit(palettes->colors[0]);
    for (unsigned p = 0; p < PALETTE_COUNT; p++)
        if (!(colors & ~palette_colors(palettes, p))) choices |= 1U << p;
    return choices;
}
