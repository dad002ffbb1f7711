#include "assets/art/background/background.h"

#include <string.h>

#include "assets/art/background/fold.h"

typedef struct {
    Layout *layouts;
    uint32_t numbered_count;
    Interner known;
    Cells cells;
    PaletteSearch search;
} Attempt;

/* Where the first picture is transparent, what its file suggests; otherwise the commonest colour. */
static uint8_t natural_backdrop(const BackgroundRequest *request, const Cells *cells) {
    const Drawing *first = request->layouts[0].drawing;
    if (first->entries || memchr(first->colors, CLEAR, (size_t)first->width * first->height))
        return first->entries ? first->palettes.colors[0] : first->clear_color;
    uint8_t commonest = NES_BLACK;
    for (unsigned color = 0; color < NES_COLOR_COUNT; color++)
        if (cells->pixel_counts[color] > cells->pixel_counts[commonest]) commonest = (uint8_t)color;
    return commonest;
}

uint8_t background_likely_backdrop(const Layout *layout, Arena scratch) {
    Cells cells = cells_cut(&scratch, layout, 1, false);
    return natural_backdrop(&(BackgroundRequest){.layouts = layout}, &cells);
}

/* Earlier files have the first claim on each entry. */
static void prepare(Arena *arena, const BackgroundRequest *request, bool keeps_numbers, Attempt *attempt) {
    *attempt = (Attempt){.layouts = arena_copy(arena, request->layouts, request->layout_count, sizeof(Layout)),
                         .known = {.arena = arena, .key_bytes = sizeof(Pattern)}};
    Palettes fixed = request->fixed;
    for (Layout *layout = attempt->layouts; layout < attempt->layouts + request->layout_count; layout++) {
        layout->is_numbered = false;
        if (!keeps_numbers || !layout_can_be_numbered(layout, *arena)) continue;
        Palettes used = drawing_used_entries(layout->drawing);
        layout->is_numbered = palettes_merge(&fixed, &used);
        attempt->numbered_count += layout->is_numbered;
    }
    for (unsigned i = 0; i < TABLE_TILES; i++)
        if (request->table->states[i] == TILE_USED) interner_add(&attempt->known, &request->table->tiles[i]);
    attempt->cells = cells_cut(arena, attempt->layouts, request->layout_count, false);
    attempt->search = (PaletteSearch){
        &attempt->cells,        fixed, &attempt->known, request->room, natural_backdrop(request, &attempt->cells),
        request->backdrop_worth};
}

static void set_cell(Tiling *tiling, Area area, const Pattern *patterns, uint8_t palette) {
    for (uint32_t y = area.y / TILE_SIDE; y < (area.y + area.height) / TILE_SIDE; y++)
        for (uint32_t x = area.x / TILE_SIDE; x < (area.x + area.width) / TILE_SIDE; x++) {
            if (patterns) tiling->patterns[y * tiling->columns + x] = *patterns++;
            tiling->palettes[y * tiling->columns + x] = palette;
        }
}

static void tile_numbered(Attempt *attempt, uint32_t layout_count, Tiling *tilings, Arena *arena) {
    for (uint32_t i = 0; i < layout_count; i++) {
        const Drawing *drawing = attempt->layouts[i].drawing;
        for (uint32_t tile = 0; tile < tilings[i].columns * tilings[i].rows && attempt->layouts[i].is_numbered;
             tile++) {
            const uint8_t *corner =
                drawing->entries +
                ((size_t)(tile / tilings[i].columns) * drawing->width + tile % tilings[i].columns) * TILE_SIDE;
            uint8_t slots[TILE_PIXELS];
            for (unsigned k = 0; k < TILE_PIXELS; k++)
                slots[k] = corner[k / TILE_SIDE * drawing->width + k % TILE_SIDE] % PALETTE_SLOTS;
            tilings[i].patterns[tile] = pattern_from_slots(slots);
            interner_add(&attempt->known, &tilings[i].patterns[tile]);
        }
    }
    Arena scratch = *arena;
    Cells numbered = cells_cut(&scratch, attempt->layouts, layout_count, true);
    ARRAY_FOR (cell, &numbered.cells)
        set_cell(&tilings[cell->area.layout], cell->area, NULL,
                 (uint8_t)cell_numbered_palette(attempt->layouts[cell->area.layout].drawing, cell->area));
}

static uint32_t count_unknown(const Attempt *attempt, const Pattern *patterns, Arena scratch) {
    Interner unknown = {.arena = &scratch, .key_bytes = sizeof(Pattern)};
    for (uint32_t i = 0; i < attempt->cells.tile_numbers.count; i++)
        if (interner_find(&attempt->known, &patterns[i]) == INTERNER_ABSENT) interner_add(&unknown, &patterns[i]);
    return interner_count(&unknown);
}

static bool is_blank(const Cell *cell, const Pattern *patterns) {
    for (uint32_t i = 0; i < cell->tile_count; i++)
        if (!pattern_equal(&patterns[cell->first_tile + i], &(Pattern){0})) return false;
    return true;
}

/* Any palette shows a blank cell, but text there takes its colour. Such cells have palette 0, unless only other
 * pictures use that: then they get their own picture's commonest. */
static void repaint_blank_cells(const Cells *cells, uint32_t layout, const Pattern *patterns, PaletteChoice *choice) {
    uint32_t uses[PALETTE_COUNT] = {0};
    uint8_t commonest = 0;
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const Cell *cell = &cells->cells.items[i];
        if (cell->area.layout != layout || is_blank(cell, patterns)) continue;
        if (++uses[choice->choices[i]] > uses[commonest]) commonest = choice->choices[i];
    }
    if (uses[0] || !palette_colors(&choice->palettes, 0)) return;
    for (uint32_t i = 0; i < cells->cells.count; i++)
        if (cells->cells.items[i].area.layout == layout && is_blank(&cells->cells.items[i], patterns))
            choice->choices[i] = commonest;
}

/* Returns the number of new tiles. */
static uint32_t tile_searched(Arena *arena, Attempt *attempt, uint32_t layout_count, PaletteChoice *choice,
                              Tiling *tilings) {
    const Cells *cells = &attempt->cells;
    Pattern *patterns = ARENA_ARRAY(arena, Pattern, cells->tile_numbers.count);
    for (uint32_t i = 0; i < cells->cells.count; i++)
        for (uint32_t at = cells->cells.items[i].first_tile, left = cells->cells.items[i].tile_count; left--; at++)
            patterns[at] = pattern_from_colors(interner_key(&cells->tiles, cells->tile_numbers.items[at]),
                                               &choice->palettes, choice->choices[i]);
    if (count_unknown(attempt, patterns, *arena) > attempt->search.room)
        fold_palettes(&attempt->search, choice, patterns, *arena);
    for (uint32_t i = 0; i < layout_count && layout_count > 1; i++) repaint_blank_cells(cells, i, patterns, choice);
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        const Cell *cell = &cells->cells.items[i];
        set_cell(&tilings[cell->area.layout], cell->area, patterns + cell->first_tile, choice->choices[i]);
    }
    return count_unknown(attempt, patterns, *arena);
}

static Background solve(Arena *arena, const BackgroundRequest *request, Attempt *attempt) {
    Background background = {.tilings = ARENA_ARRAY(arena, Tiling, request->layout_count), .cells = attempt->cells};
    for (uint32_t i = 0; i < request->layout_count; i++) {
        const Layout *layout = &attempt->layouts[i];
        uint32_t columns = layout->drawing->width / TILE_SIDE, rows = layout->drawing->height / TILE_SIDE;
        bool lost_numbers = !layout->is_numbered && layout_can_be_numbered(layout, *arena);
        if (lost_numbers) {
            Palettes used = drawing_used_entries(layout->drawing);
            lost_numbers = palette_colors(&used, 1) | palette_colors(&used, 2) | palette_colors(&used, 3);
        }
        background.tilings[i] = (Tiling){columns, rows, ARENA_ARRAY(arena, Pattern, (size_t)columns * rows),
                                         ARENA_ARRAY(arena, uint8_t, (size_t)columns * rows), lost_numbers};
    }
    uint32_t given_count = interner_count(&attempt->known);
    tile_numbered(attempt, request->layout_count, background.tilings, arena);
    background.new_tile_count = interner_count(&attempt->known) - given_count;
    attempt->search.room -= MIN(attempt->search.room, background.new_tile_count);

    PaletteChoice choice;
    if (!palette_search(arena, &attempt->search, &choice)) {
        background.verdict = BACKGROUND_NEEDS_COLORS;
        background.palettes = palettes_nearly(&attempt->search, *arena);
        return background;
    }
    background.new_tile_count += tile_searched(arena, attempt, request->layout_count, &choice, background.tilings);
    background.verdict = background.new_tile_count > request->room ? BACKGROUND_NEEDS_TILES : BACKGROUND_FITS;
    background.is_least = choice.is_least;
    background.palettes = choice.palettes;
    for (uint32_t i = 0; i < request->layout_count; i++)
        if (attempt->layouts[i].is_numbered)
            palettes_fill(&background.palettes, &attempt->layouts[i].drawing->palettes);
    return background;
}

Background background_solve(Arena *arena, const BackgroundRequest *request) {
    Attempt attempt;
    prepare(arena, request, true, &attempt);
    Background background = solve(arena, request, &attempt);
    if (background.verdict == BACKGROUND_FITS || !attempt.numbered_count) return background;
    prepare(arena, request, false, &attempt);
    Background searched = solve(arena, request, &attempt);
    bool is_worse = background.verdict == BACKGROUND_NEEDS_TILES && searched.new_tile_count > background.new_tile_count;
    return is_worse ? background : searched;
}

bool background_fits_as_numbered(const BackgroundRequest *request, Arena scratch) {
    if (!request->layouts->drawing->entries) return false;
    Attempt attempt;
    prepare(&scratch, request, true, &attempt);
    return attempt.numbered_count == request->layout_count &&
           solve(&scratch, request, &attempt).verdict == BACKGROUND_FITS;
}

bool background_has_palettes(const BackgroundRequest *request, bool keeps_numbers, Arena scratch) {
    Attempt attempt;
    prepare(&scratch, request, keeps_numbers, &attempt);
    return palettes_exist(&attempt.search);
}

bool tiling_place(Arena *arena, const Tiling *tiling, PatternTable *table, TileMap *map) {
    PatternTable filled = *table;
    *map = tile_map_create(arena, tiling->columns, tiling->rows);
    size_t count = (size_t)tiling->columns * tiling->rows;
    memcpy(map->palettes, tiling->palettes, count);
    /* A cleared nametable shows tile 0, so the blank tile goes first. */
    static const Pattern blank;
    size_t first = 0;
    while (first < count && !pattern_equal(&tiling->patterns[first], &blank)) first++;
    if (first < count) pattern_table_add(&filled, &blank);
    for (size_t i = 0; i < count; i++) {
        int tile = pattern_table_add(&filled, &tiling->patterns[i]);
        if (tile == NO_TILE) return false;
        map->tiles[i] = (uint8_t)tile;
    }
    *table = filled;
    return true;
}
