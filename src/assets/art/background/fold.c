#include "assets/art/background/fold.h"

#include <string.h>

enum { MOST_TILES = 4096, MOST_SETS_TRIED = 12 };

typedef struct {
    Palettes palettes;
    uint8_t *choices;
    Pattern *patterns;
    uint32_t tile_count;
} Folding;

Pattern pattern_from_colors(const uint8_t *colors, const Palettes *palettes, unsigned palette) {
    uint8_t slots[TILE_PIXELS];
    for (unsigned i = 0; i < TILE_PIXELS; i++)
        slots[i] = colors[i] == CLEAR ? 0 : palette_slot(palettes, palette, colors[i]);
    return pattern_from_slots(slots);
}

static Interner known_patterns(Arena *arena, const PaletteSearch *search) {
    Interner patterns = {.arena = arena, .key_bytes = sizeof(Pattern)};
    for (uint32_t i = 0; i < interner_count(search->known); i++)
        interner_add(&patterns, interner_key(search->known, i));
    return patterns;
}

static uint32_t count_tiles(const PaletteSearch *search, const Pattern *patterns, Arena scratch) {
    Interner distinct = known_patterns(&scratch, search);
    for (uint32_t i = 0; i < search->cells->tile_numbers.count; i++) interner_add(&distinct, &patterns[i]);
    return interner_count(&distinct);
}

/* Moves to `palette` the cells that it can show with the tiles of `others`, which stay as they are. */
static void apply(const PaletteSearch *search, Folding *folding, unsigned palette, const Interner *others,
                  Arena scratch) {
    const Cells *cells = search->cells;
    const Palettes *palettes = &folding->palettes;
    uint8_t first_slot[PALETTE_SLOTS] = {0};
    for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++)
        first_slot[slot] = palette_slot(palettes, palette, palettes->colors[palette * PALETTE_SLOTS + slot]);
    Interner looks = {.arena = &scratch, .key_bytes = sizeof(Pattern)};
    Ids sources = {0};
    for (uint32_t i = 0; i < interner_count(others); i++) {
        uint8_t slots[TILE_PIXELS];
        for (unsigned k = 0; k < TILE_PIXELS; k++)
            slots[k] = first_slot[pattern_slot(interner_key(others, i), k % TILE_SIDE, k / TILE_SIDE)];
        Pattern look = pattern_from_slots(slots);
        if (interner_add(&looks, &look) == sources.count) ARRAY_PUSH(&scratch, &sources, i);
    }
    Pattern *shown = ARENA_ARRAY(&scratch, Pattern, cells->tile_numbers.count);
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const Cell *cell = &cells->cells.items[i];
        if (!(cover_choices(palettes, cell->colors) >> palette & 1)) continue;
        uint32_t found = 0;
        for (uint32_t k = 0; k < cell->tile_count; k++) {
            shown[k] = pattern_from_colors(interner_key(&cells->tiles, cells->tile_numbers.items[cell->first_tile + k]),
                                           palettes, palette);
            int32_t look = interner_find(&looks, &shown[k]);
            if (look == INTERNER_ABSENT || !sources.items) continue;
            shown[k] = *(const Pattern *)interner_key(others, sources.items[look]);
            found++;
        }
        if (found < cell->tile_count && folding->choices[i] != palette) continue;
        folding->choices[i] = (uint8_t)palette;
        memcpy(folding->patterns + cell->first_tile, shown, cell->tile_count * sizeof *shown);
    }
    folding->tile_count = count_tiles(search, folding->patterns, scratch);
}

/* Tries every way to spread the backdrop and at most two colours over the palette's slots. */
static void try_set(const PaletteSearch *search, Folding *best, unsigned palette, ColorSet set, Arena scratch) {
    const Cells *cells = search->cells;
    size_t choice_bytes = cells->cells.count, pattern_bytes = cells->tile_numbers.count * sizeof(Pattern);
    uint8_t backdrop = best->palettes.colors[0],
            options[3] = {backdrop, color_set_first(set), (uint8_t)(63 - __builtin_clzll(set))};
    Folding start = {best->palettes, arena_copy(&scratch, best->choices, choice_bytes, 1),
                     arena_copy(&scratch, best->patterns, pattern_bytes, 1), 0};
    Interner others = known_patterns(&scratch, search);
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const Cell *cell = &cells->cells.items[i];
        bool is_outside = cell->colors & ~(set | color_bit(backdrop));
        if (is_outside && start.choices[i] == palette) return;
        for (uint32_t k = 0; k < cell->tile_count && is_outside; k++)
            interner_add(&others, &start.patterns[cell->first_tile + k]);
    }
    unsigned option_count = 1 + color_set_size(set);
    for (unsigned filling = 0; filling < option_count * option_count * option_count; filling++) {
        Arena round = scratch;
        Folding trial = {start.palettes, arena_copy(&round, start.choices, choice_bytes, 1),
                         arena_copy(&round, start.patterns, pattern_bytes, 1), 0};
        for (unsigned slot = 1, rest = filling; slot < PALETTE_SLOTS; slot++, rest /= option_count)
            trial.palettes.colors[palette * PALETTE_SLOTS + slot] = options[rest % option_count];
        if (set & ~palette_colors(&trial.palettes, palette) || !palettes_merge(&trial.palettes, &search->fixed))
            continue;
        apply(search, &trial, palette, &others, round);
        if (trial.tile_count >= best->tile_count) continue;
        best->palettes = trial.palettes;
        best->tile_count = trial.tile_count;
        memcpy(best->choices, trial.choices, choice_bytes);
        memcpy(best->patterns, trial.patterns, pattern_bytes);
    }
}

void fold_palettes(const PaletteSearch *search, PaletteChoice *choice, Pattern *patterns, Arena scratch) {
    if (search->cells->tile_numbers.count > MOST_TILES) return;
    Folding best = {choice->palettes, choice->choices, patterns, count_tiles(search, patterns, scratch)};
    ColorSet backdrop = color_bit(choice->palettes.colors[0]);
    for (unsigned palette = 0, tried = 0; palette < PALETTE_COUNT; palette++) {
        ColorSet own = palette_colors(&choice->palettes, palette) & ~backdrop;
        if (own && color_set_size(own) < 3) try_set(search, &best, palette, own, scratch);
        ARRAY_FOR (need, &search->cells->needs) {
            ColorSet set = need->colors & ~backdrop;
            if (color_set_size(set) == 2 && set != own && !(own & ~set) && tried++ < MOST_SETS_TRIED)
                try_set(search, &best, palette, set, scratch);
        }
    }
    choice->palettes = best.palettes;
}
