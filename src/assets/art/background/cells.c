#include "assets/art/background/cells.h"

#include <string.h>

typedef ARRAY(Area) Areas;

static void list_areas(Arena *arena, const Layout *layout, uint32_t number, Areas *areas) {
    const Drawing *drawing = layout->drawing;
    if (layout->has_one_palette) {
        ARRAY_PUSH(arena, areas, ((Area){number, 0, 0, drawing->width, drawing->height}));
        return;
    }
    uint32_t image_width = layout->image_columns ? layout->image_columns * TILE_SIDE : drawing->width;
    uint32_t image_height = layout->image_rows ? layout->image_rows * TILE_SIDE : drawing->height;
    for (uint32_t y = 0, height; y < drawing->height; y += height) {
        height = MIN(CELL_SIDE - (y % image_height + layout->top_row * TILE_SIDE) % CELL_SIDE,
                     image_height - y % image_height);
        for (uint32_t x = 0, width; x < drawing->width; x += width) {
            width = MIN((uint32_t)CELL_SIDE, image_width - x % image_width);
            ARRAY_PUSH(arena, areas, ((Area){number, x, y, width, height}));
        }
    }
}

static void add_cell(Arena *arena, Cells *cells, const Drawing *drawing, Area area) {
    Cell cell = {.area = area, .first_tile = cells->tile_numbers.count};
    for (uint32_t top = area.y; top < area.y + area.height; top += TILE_SIDE)
        for (uint32_t left = area.x; left < area.x + area.width; left += TILE_SIDE, cell.tile_count++) {
            uint8_t tile[TILE_PIXELS];
            for (uint32_t y = 0; y < TILE_SIDE; y++)
                memcpy(tile + y * TILE_SIDE, drawing->colors + (size_t)(top + y) * drawing->width + left, TILE_SIDE);
            for (unsigned i = 0; i < TILE_PIXELS; i++) {
                cell.colors |= color_bit(tile[i]);
                cells->pixel_counts[tile[i]]++;
            }
            ARRAY_PUSH(arena, &cells->tile_numbers, interner_add(&cells->tiles, tile));
        }
    ARRAY_PUSH(arena, &cells->cells, cell);
}

Cells cells_cut(Arena *arena, const Layout *layouts, uint32_t count, bool numbered) {
    Cells cells = {.tiles = {.arena = arena, .key_bytes = TILE_PIXELS}};
    Areas areas = {0};
    for (uint32_t i = 0; i < count; i++)
        if (layouts[i].is_numbered == numbered) list_areas(arena, &layouts[i], i, &areas);
    Interner sets = {.arena = arena, .key_bytes = sizeof(ColorSet)};
    ARRAY_FOR (area, &areas) {
        add_cell(arena, &cells, layouts[area->layout].drawing, *area);
        ColorSet colors = ARRAY_LAST(&cells.cells).colors;
        uint32_t need = interner_add(&sets, &colors);
        if (need == cells.needs.count) ARRAY_PUSH(arena, &cells.needs, ((ColorNeed){colors, 0}));
        cells.needs.items[need].uses++;
    }
    return cells;
}

int cell_numbered_palette(const Drawing *drawing, Area area) {
    unsigned palettes = 0;
    for (uint32_t y = area.y; y < area.y + area.height; y++)
        for (uint32_t x = area.x; x < area.x + area.width; x++) {
            uint8_t entry = drawing->entries[(size_t)y * drawing->width + x];
            if (entry % PALETTE_SLOTS) palettes |= 1U << entry / PALETTE_SLOTS;
        }
    /* A cell of backdrop alone takes its palette from that entry, so an artist can choose the colour of text on it. */
    if (!palettes) return drawing->entries[(size_t)area.y * drawing->width + area.x] / PALETTE_SLOTS;
    return palettes & (palettes - 1) ? -1 : __builtin_ctz(palettes);
}

bool layout_can_be_numbered(const Layout *layout, Arena scratch) {
    if (!layout->drawing->entries) return false;
    Areas areas = {0};
    list_areas(&scratch, layout, 0, &areas);
    ARRAY_FOR (area, &areas)
        if (cell_numbered_palette(layout->drawing, *area) < 0) return false;
    return true;
}
