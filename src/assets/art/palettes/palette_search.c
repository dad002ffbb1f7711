#include "assets/art/palettes/palette_search.h"

#include <string.h>

#include "assets/art/palettes/sharing.h"
#include "assets/color/oklab.h"

enum { OVER_ROOM = 1 << 30, IMPROVING_MOVES = 600, IDLE_ROUNDS = 40, NEARLY_BACKDROPS = 6, MOST_CANDIDATES = 512 };

typedef struct {
    Sharing *sharing;
    Palettes palettes;
    uint32_t tile_count;
} Trial;

typedef struct {
    const PaletteSearch *problem;
    Random random;
    Trial trials[NES_COLOR_COUNT]; /* The best for each backdrop that is possible. */
    uint32_t trial_count, best_score;
    PaletteChoice *best;
} Searcher;

/* The backdrops to try: the preferred one, the picture's colours by their number of pixels, and last a colour that the
 * picture lacks. With that one no tile uses slot 0, so more of them can be shared. */
static uint32_t list_backdrops(const PaletteSearch *problem, uint8_t *backdrops) {
    const uint32_t *pixels = problem->cells->pixel_counts;
    bool is_fixed = problem->fixed.colors[0] != NO_COLOR;
    uint32_t count = 1;
    backdrops[0] = is_fixed ? problem->fixed.colors[0] : problem->backdrop;
    for (unsigned color = 0; color < NES_COLOR_COUNT && !is_fixed; color++) {
        if (!pixels[color] || color == problem->backdrop) continue;
        uint32_t at = count++;
        for (; at > 1 && pixels[backdrops[at - 1]] < pixels[color]; at--) backdrops[at] = backdrops[at - 1];
        backdrops[at] = (uint8_t)color;
    }
    for (unsigned i = 0; i < USABLE_COLOR_COUNT && !is_fixed && pixels[backdrops[0]] && pixels[backdrops[count - 1]];
         i++)
        if (!pixels[usable_colors[i]]) backdrops[count++] = usable_colors[i];
    return count;
}

static bool start_palettes(const PaletteSearch *problem, uint8_t backdrop, Palettes *palettes) {
    *palettes = problem->fixed;
    palettes->colors[0] = backdrop;
    return cover_colors(palettes, problem->cells->needs.items, problem->cells->needs.count, NULL);
}

bool palettes_exist(const PaletteSearch *search) {
    uint8_t backdrops[NES_COLOR_COUNT];
    for (uint32_t i = 0, count = list_backdrops(search, backdrops); i < count; i++)
        if (start_palettes(search, backdrops[i], &(Palettes){0})) return true;
    return false;
}

Palettes palettes_nearly(const PaletteSearch *search, Arena scratch) {
    uint8_t backdrops[NES_COLOR_COUNT];
    uint32_t count = list_backdrops(search, backdrops), least = UINT32_MAX;
    Palettes best = search->fixed;
    for (uint32_t i = 0; i < (count <= PALETTE_ENTRIES ? count : NEARLY_BACKDROPS); i++) {
        Palettes palettes = search->fixed;
        palettes.colors[0] = backdrops[i];
        uint32_t uncovered =
            cover_most_colors(&palettes, search->cells->needs.items, search->cells->needs.count, scratch);
        if (uncovered >= least) continue;
        least = uncovered;
        best = palettes;
    }
    return best;
}

/* Lower is better. Any result that fits beats one that does not. */
static uint32_t score(const Searcher *searcher, uint8_t backdrop, uint32_t tile_count) {
    const PaletteSearch *problem = searcher->problem;
    if (tile_count > problem->room) return OVER_ROOM + tile_count;
    return 2 * tile_count + (backdrop == problem->backdrop ? 0 : 2 * problem->backdrop_worth + 1);
}

static bool is_out_of_effort(const Searcher *searcher) {
    uint64_t steps = 0;
    bool could_fit = false;
    for (uint32_t i = 0; i < searcher->trial_count; i++) {
        steps += sharing_steps(searcher->trials[i].sharing);
        could_fit |= sharing_lower_bound(searcher->trials[i].sharing) <= searcher->problem->room;
    }
    return steps > (searcher->best_score >= OVER_ROOM && could_fit ? SEARCH_MOST_STEPS : SEARCH_STEPS);
}

/* Keeps the trial's last count if it is the best so far. */
static void record(Searcher *searcher, const Trial *trial) {
    uint32_t value = score(searcher, trial->palettes.colors[0], trial->tile_count);
    if (value >= searcher->best_score) return;
    searcher->best_score = value;
    searcher->best->palettes = trial->palettes;
    for (uint32_t i = 0; i < searcher->problem->cells->cells.count; i++)
        searcher->best->choices[i] = sharing_choice(trial->sharing, i);
}

/* Keeps only sets that no other contains, for a further colour never costs a tile. */
static uint32_t add_candidate(ColorSet *sets, uint32_t count, ColorSet set) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!(set & ~sets[i])) return count;
    for (uint32_t i = 0; i < count; i++)
        if (sets[i] & ~set) sets[kept++] = sets[i];
    if (kept < MOST_CANDIDATES) sets[kept++] = set;
    return kept;
}

/* The sets of colours that a palette could hold instead. Each has the colours of the cells that only this palette can
 * show, so every cell stays showable. To those it adds all, all but one or none of the palette's present colours, and
 * the colours of some cell or of another palette. */
static uint32_t list_candidates(const PaletteSearch *problem, const Palettes *palettes, unsigned palette,
                                ColorSet *sets) {
    ColorSet given = palette_colors(&problem->fixed, palette) | color_bit(palettes->colors[0]), required = 0;
    ARRAY_FOR (need, &problem->cells->needs)
        if (cover_choices(palettes, need->colors) == 1U << palette) required |= need->colors;
    uint32_t count = 0, room = palette_room(&problem->fixed, palette);
    for (unsigned dropped = 0; dropped <= PALETTE_SLOTS; dropped++) {
        ColorSet own = dropped == PALETTE_SLOTS ? 0
                                                : palette_colors(palettes, palette) &
                                                      ~color_bit(palettes->colors[palette * PALETTE_SLOTS + dropped]);
        for (uint32_t i = 0; i < PALETTE_COUNT + problem->cells->needs.count; i++) {
            ColorSet extra =
                i < PALETTE_COUNT ? palette_colors(palettes, i) : problem->cells->needs.items[i - PALETTE_COUNT].colors;
            ColorSet set = (required | own | extra) & ~given;
            if (set && color_set_size(set) <= room) count = add_candidate(sets, count, set);
        }
    }
    return count;
}

/* Puts the set in the palette's free slots in one of six orders. False if that order leaves a colour out. */
static bool arrange(const PaletteSearch *problem, Palettes *palettes, unsigned palette, ColorSet set, unsigned order) {
    if (color_set_size(set) == 1 && order > 2) return false;
    for (unsigned i = 0; i < 3; i++) {
        unsigned entry = palette * PALETTE_SLOTS + slot_orders[order][i];
        palettes->colors[entry] = problem->fixed.colors[entry];
        if (!set || palettes->colors[entry] != NO_COLOR) continue;
        palettes->colors[entry] = color_set_first(set);
        set &= set - 1;
    }
    return !set;
}

static bool improve_palette(Searcher *searcher, Trial *trial, unsigned palette) {
    ColorSet sets[MOST_CANDIDATES];
    uint32_t count = list_candidates(searcher->problem, &trial->palettes, palette, sets), before = trial->tile_count;
    for (uint32_t i = 0; i < count * SLOT_ORDER_COUNT && trial->tile_count > sharing_lower_bound(trial->sharing) &&
                         !is_out_of_effort(searcher);
         i++) {
        Palettes palettes = trial->palettes;
        if (!arrange(searcher->problem, &palettes, palette, sets[i / SLOT_ORDER_COUNT], i % SLOT_ORDER_COUNT) ||
            !memcmp(palettes.colors, trial->palettes.colors, PALETTE_ENTRIES))
            continue;
        uint32_t tile_count = sharing_count(trial->sharing, &palettes);
        if (tile_count >= trial->tile_count) continue;
        trial->palettes = palettes;
        trial->tile_count = tile_count;
        record(searcher, trial);
    }
    return trial->tile_count < before;
}

/* Changes one palette at a time until none gains. */
static void descend(Searcher *searcher, Trial *trial, unsigned first_palette, uint32_t rival_count) {
    trial->tile_count = sharing_count(trial->sharing, &trial->palettes);
    record(searcher, trial);
    for (unsigned p = first_palette, idle = 0; idle < PALETTE_COUNT; p++)
        idle = improve_palette(searcher, trial, p % PALETTE_COUNT) ? 1 : idle + 1;
    if (trial->tile_count == sharing_lower_bound(trial->sharing) || trial->tile_count > rival_count) return;
    Trial improved = *trial;
    sharing_count(trial->sharing, &trial->palettes);
    improved.tile_count =
        sharing_improve(trial->sharing, &searcher->random, is_out_of_effort(searcher) ? 0 : IMPROVING_MOVES);
    record(searcher, &improved);
}

/* Changes several palettes at once, a step that the descent cannot take. It may also deal out their colours anew. */
static void shake(Searcher *searcher, Trial *trial) {
    const PaletteSearch *problem = searcher->problem;
    unsigned chosen = 0;
    while (color_set_size(chosen) < 2) chosen = random_below(&searcher->random, 1 << PALETTE_COUNT);
    if (random_below(&searcher->random, 4)) {
        for (unsigned i = 1; i < PALETTE_ENTRIES; i++)
            if (chosen >> i / PALETTE_SLOTS & 1) trial->palettes.colors[i] = problem->fixed.colors[i];
        cover_colors(&trial->palettes, problem->cells->needs.items, problem->cells->needs.count, &searcher->random);
    }
    for (; chosen; chosen &= chosen - 1) {
        unsigned palette = (unsigned)__builtin_ctz(chosen);
        ColorSet sets[MOST_CANDIDATES];
        uint32_t count = list_candidates(searcher->problem, &trial->palettes, palette, sets);
        Palettes palettes = trial->palettes;
        if (count && arrange(searcher->problem, &palettes, palette, sets[random_below(&searcher->random, count)],
                             random_below(&searcher->random, SLOT_ORDER_COUNT)))
            trial->palettes = palettes;
    }
}

static bool could_win(const Searcher *searcher, const Trial *trial) {
    return score(searcher, trial->palettes.colors[0], sharing_lower_bound(trial->sharing)) < searcher->best_score;
}

/* In rotation: the backdrop that leads, the one with the lowest bound, and each in turn. NULL if none can win. */
static Trial *next_trial(Searcher *searcher, uint32_t round) {
    Trial *next = NULL;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < searcher->trial_count; i++) {
        Trial *trial = &searcher->trials[(round / 3 + i) % searcher->trial_count];
        uint32_t rank = round % 3 == 0 ? trial->tile_count : round % 3 == 1 ? sharing_lower_bound(trial->sharing) : 0;
        if (rank >= least || !could_win(searcher, trial)) continue;
        least = rank;
        next = trial;
    }
    return next;
}

static void iterate(Searcher *searcher) {
    for (uint32_t round = 0, idle = 0; !is_out_of_effort(searcher); round++) {
        if (searcher->best_score < OVER_ROOM && idle++ > IDLE_ROUNDS) return;
        Trial *kept = next_trial(searcher, round);
        if (!kept) return;
        Trial trial = *kept;
        uint32_t before = searcher->best_score;
        shake(searcher, &trial);
        descend(searcher, &trial, random_below(&searcher->random, PALETTE_COUNT), kept->tile_count);
        if (trial.tile_count <= kept->tile_count) *kept = trial;
        if (searcher->best_score < before) idle = 0;
    }
}

/* Frees the entries that no cell came to use. */
static void trim(const PaletteSearch *problem, PaletteChoice *choice) {
    ColorSet used[PALETTE_COUNT] = {0};
    for (uint32_t i = 0; i < problem->cells->cells.count; i++)
        used[choice->choices[i]] |= problem->cells->cells.items[i].colors;
    for (unsigned i = 1; i < PALETTE_ENTRIES; i++)
        if (!(used[i / PALETTE_SLOTS] & color_bit(choice->palettes.colors[i])))
            choice->palettes.colors[i] = problem->fixed.colors[i];
}

bool palette_search(Arena *arena, const PaletteSearch *search, PaletteChoice *choice) {
    choice->choices = ARENA_ARRAY(arena, uint8_t, search->cells->cells.count);
    Arena scratch = *arena;
    Searcher searcher = {.problem = search, .best_score = UINT32_MAX, .best = choice};
    uint8_t backdrops[NES_COLOR_COUNT];
    for (uint32_t i = 0, count = list_backdrops(search, backdrops); i < count; i++) {
        Trial *trial = &searcher.trials[searcher.trial_count];
        if (score(&searcher, backdrops[i], 0) >= searcher.best_score ||
            !start_palettes(search, backdrops[i], &trial->palettes))
            continue;
        Arena before = scratch;
        trial->sharing = sharing_create(&scratch, search->cells, backdrops[i], search->known);
        if (!could_win(&searcher, trial)) {
            scratch = before;
            continue;
        }
        searcher.trial_count++;
        descend(&searcher, trial, 1, UINT32_MAX);
    }
    if (!searcher.trial_count) return false;
    iterate(&searcher);
    choice->is_least = true;
    for (uint32_t i = 0; i < searcher.trial_count; i++) choice->is_least &= !could_win(&searcher, &searcher.trials[i]);
    trim(search, choice);
    return true;
}
