#include "assets/art/background/recolor.h"

#include <math.h>
#include <string.h>

/* In distances looked up. */
enum { MOST_STEPS = 120000000, MOST_IDLE_ROUNDS = 24, LANES = NES_COLOR_COUNT };

/* A cell's pixels that have one nearest NES colour, and what it costs to show them all in each colour. */
typedef struct {
    float costs[LANES];
} Patch;

typedef struct {
    const Palettes *fixed;
    ARRAY(Patch) patches;
    Ids starts; /* Of each cell's patches, and the end of the last. */
    uint64_t steps;
} Recolorer;

Lab recolor_target(const Drawing *drawing, const LabPalette *master, size_t pixel) {
    return drawing->pixels ? lab_from_rgb(rgba_color(drawing->pixels[pixel])) : master->colors[drawing->colors[pixel]];
}

static void add_patches(Arena *arena, Recolorer *recolorer, const Drawing *drawing, const LabPalette *master,
                        Area area) {
    Lab sums[CLEAR] = {0};
    float counts[CLEAR] = {0};
    for (uint32_t y = area.y; y < area.y + area.height; y++)
        for (size_t at = (size_t)y * drawing->width + area.x, left = area.width; left--; at++) {
            uint8_t color = drawing->colors[at];
            if (color == CLEAR) continue;
            Lab lab = recolor_target(drawing, master, at);
            sums[color] = (Lab){sums[color].l + lab.l, sums[color].a + lab.a, sums[color].b + lab.b};
            counts[color]++;
        }
    for (unsigned color = 0; color < CLEAR; color++) {
        if (counts[color] == 0) continue;
        Lab mean = {sums[color].l / counts[color], sums[color].a / counts[color], sums[color].b / counts[color]};
        Patch patch;
        for (unsigned i = 0; i < LANES; i++)
            patch.costs[i] = counts[color] * lab_distance_squared(mean, master->colors[i]);
        ARRAY_PUSH(arena, &recolorer->patches, patch);
    }
    ARRAY_PUSH(arena, &recolorer->starts, recolorer->patches.count);
}

/* The cost of a patch under a palette, leaving out one entry. */
static float patch_cost(const Patch *patch, const Palettes *palettes, unsigned palette, unsigned left_out) {
    float least = 1e12F;
    for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++) {
        unsigned entry = slot ? palette * PALETTE_SLOTS + slot : 0;
        if (entry != left_out && palettes->colors[entry] != NO_COLOR)
            least = MIN(least, patch->costs[palettes->colors[entry]]);
    }
    return least;
}

/* Adds to `totals` the cell's cost for each colour that the entry could have, the cell taking its best palette. */
static void add_entry_costs(Recolorer *recolorer, uint32_t cell, const Palettes *palettes, unsigned entry,
                            double *totals) {
    const Patch *first = recolorer->patches.items + recolorer->starts.items[cell],
                *end = recolorer->patches.items + recolorer->starts.items[cell + 1];
    float best[LANES], unaffected = INFINITY;
    for (unsigned i = 0; i < LANES; i++) best[i] = INFINITY;
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        float sums[LANES] = {0}, sum = 0;
        bool has_entry = entry == 0 || entry / PALETTE_SLOTS == p;
        for (const Patch *patch = first; patch < end; patch++) {
            float cost = patch_cost(patch, palettes, p, entry);
            sum += cost;
            if (has_entry)
                for (unsigned i = 0; i < LANES; i++) sums[i] += MIN(cost, patch->costs[i]);
        }
        if (has_entry)
            for (unsigned i = 0; i < LANES; i++) best[i] = MIN(best[i], sums[i]);
        else
            unaffected = MIN(unaffected, sum);
    }
    for (unsigned i = 0; i < LANES; i++) totals[i] += MIN(best[i], unaffected);
    recolorer->steps += (uint64_t)(end - first + 1) * LANES;
}

/* Gives each free entry in turn its best colour for some cells, until none changes. Returns their cost. */
static double optimise_entries(Recolorer *recolorer, Palettes *palettes, uint32_t first_cell, uint32_t end_cell,
                               unsigned entries) {
    double cost = INFINITY;
    for (unsigned entry = 1, idle = 0; idle < PALETTE_ENTRIES; entry = (entry + 1) % PALETTE_ENTRIES, idle++) {
        if (!(entries >> entry & 1) || (entry && entry % PALETTE_SLOTS == 0) ||
            recolorer->fixed->colors[entry] != NO_COLOR)
            continue;
        double totals[LANES] = {0};
        for (uint32_t cell = first_cell; cell < end_cell; cell++)
            add_entry_costs(recolorer, cell, palettes, entry, totals);
        uint8_t *color = &palettes->colors[entry];
        if (*color == NO_COLOR) *color = NES_BLACK;
        /* The margin keeps rounding from swapping equals for ever. */
        for (unsigned i = 0; i < USABLE_COLOR_COUNT; i++)
            if (totals[usable_colors[i]] < totals[*color] * 0.9999 - 0.01) {
                *color = usable_colors[i];
                idle = 0;
            }
        cost = totals[*color];
    }
    return cost;
}

static float cell_cost(const Recolorer *recolorer, uint32_t cell, const Palettes *palettes, unsigned *best_palette) {
    float least = INFINITY;
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        float sum = 0;
        for (uint32_t i = recolorer->starts.items[cell]; i < recolorer->starts.items[cell + 1]; i++)
            sum += patch_cost(&recolorer->patches.items[i], palettes, p, PALETTE_ENTRIES);
        if (sum >= least) continue;
        least = sum;
        *best_palette = p;
    }
    return least;
}

/* Hands one palette over to a cell that is badly served, and sees where that leads. */
static void search(Recolorer *recolorer, Palettes *palettes) {
    uint32_t cell_count = recolorer->starts.count - 1;
    double least = optimise_entries(recolorer, palettes, 0, cell_count, UINT16_MAX);
    Random random = {0};
    for (unsigned idle = 0, round = 0; idle++ < MOST_IDLE_ROUNDS && recolorer->steps < MOST_STEPS && least > 0.01;
         round++) {
        uint32_t worst = 0;
        unsigned palette = round % PALETTE_COUNT, unused;
        for (unsigned i = 0; i < 8; i++) {
            uint32_t cell = random_below(&random, cell_count);
            if (!i || cell_cost(recolorer, cell, palettes, &unused) > cell_cost(recolorer, worst, palettes, &unused))
                worst = cell;
        }
        Palettes alone = *recolorer->fixed, trial = *palettes;
        bool moves_backdrop = round % 5 == 4 && recolorer->fixed->colors[0] == NO_COLOR;
        if (moves_backdrop) trial.colors[0] = palettes->colors[palette * PALETTE_SLOTS + 1 + random_below(&random, 3)];
        alone.colors[0] = trial.colors[0];
        optimise_entries(recolorer, &alone, worst, worst + 1, 0xEU << palette * PALETTE_SLOTS);
        memcpy(trial.colors + palette * PALETTE_SLOTS, alone.colors + palette * PALETTE_SLOTS, PALETTE_SLOTS);
        double cost = optimise_entries(recolorer, &trial, 0, cell_count, UINT16_MAX);
        if (cost >= least * 0.9999) continue;
        least = cost;
        *palettes = trial;
        idle = 0;
    }
}

/* The nearest colour, or one of the two whose mixture is nearest. Mixing unlike colours is penalised: it is noisy. */
static unsigned pick_slot(const Lab *colors, Lab target, bool dithers, uint32_t x, uint32_t y) {
    static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    float least = INFINITY;
    unsigned slot = 0;
    for (unsigned i = 0; i < PALETTE_SLOTS; i++)
        for (unsigned k = i; k < (dithers ? PALETTE_SLOTS : i + 1); k++) {
            Lab from = colors[i], step = {colors[k].l - from.l, colors[k].a - from.a, colors[k].b - from.b};
            float length = lab_distance_squared(from, colors[k]);
            float along = (target.l - from.l) * step.l + (target.a - from.a) * step.a + (target.b - from.b) * step.b;
            float share = length > 0 ? MAX(0, MIN(1, along / length)) : 0;
            Lab mixture = {from.l + share * step.l, from.a + share * step.a, from.b + share * step.b};
            float cost = lab_distance_squared(target, mixture) + 0.1F * length * share * (1 - share);
            if (cost >= least) continue;
            least = cost;
            /* The same pixels are the light ones whichever slots the two colours have. */
            float threshold = ((float)bayer[y % 4][x % 4] + 0.5F) / 16;
            slot = share > (step.l > 0 ? threshold : 1 - threshold) ? k : i;
        }
    return slot;
}

Drawing recolor(Arena *arena, const Layout *layout, const LabPalette *master, const Palettes *fixed,
                const Palettes *start, bool dithers) {
    const Drawing *source = layout->drawing;
    Drawing drawing = {.path = source->path,
                       .width = source->width,
                       .height = source->height,
                       .scale = source->scale,
                       .colors = arena_copy(arena, source->colors, source->width, source->height),
                       .palettes = palettes_empty()};
    Arena scratch = *arena;
    Cells cells = cells_cut(&scratch, layout, 1, layout->is_numbered);
    Recolorer recolorer = {.fixed = fixed};
    ARRAY_PUSH(&scratch, &recolorer.starts, 0);
    ARRAY_FOR (cell, &cells.cells) add_patches(&scratch, &recolorer, source, master, cell->area);
    Palettes palettes = *fixed;
    palettes_fill(&palettes, start);
    search(&recolorer, &palettes);
    drawing.clear_color = palettes.colors[0];
    palettes_finish(&palettes);

    for (uint32_t i = 0; i < cells.cells.count; i++) {
        unsigned palette = 0;
        cell_cost(&recolorer, i, &palettes, &palette);
        const uint8_t *colors = palettes.colors + palette * PALETTE_SLOTS;
        Lab labs[PALETTE_SLOTS];
        for (unsigned slot = 0; slot < PALETTE_SLOTS; slot++) labs[slot] = master->colors[colors[slot]];
        Area area = cells.cells.items[i].area;
        for (uint32_t y = area.y; y < area.y + area.height; y++)
            for (uint32_t x = area.x; x < area.x + area.width; x++) {
                size_t at = (size_t)y * source->width + x;
                if (source->colors[at] != CLEAR)
                    drawing.colors[at] = colors[pick_slot(labs, recolor_target(source, master, at), dithers, x, y)];
            }
    }
    return drawing;
}
