#include "assets/art/background/lossy.h"

#include <math.h>

#include "assets/art/background/merge.h"
#include "assets/art/background/recolor.h"

enum { LOSSY_MOST_PIXELS = 1 << 20 };

static void measure_loss(const Layout *layout, const Background *background, const LabPalette *master, Loss *loss,
                         Arena scratch) {
    const Drawing *source = layout->drawing;
    const Tiling *tiling = background->tilings;
    Cells cells = cells_cut(&scratch, layout, 1, layout->is_numbered);
    ARRAY_FOR (cell, &cells.cells) {
        uint32_t before = loss->changed_pixels;
        for (uint32_t y = cell->area.y; y < cell->area.y + cell->area.height; y++)
            for (uint32_t x = cell->area.x; x < cell->area.x + cell->area.width; x++) {
                size_t at = (size_t)y * source->width + x,
                       tile = (size_t)(y / TILE_SIDE) * tiling->columns + x / TILE_SIDE;
                uint8_t color =
                    background->palettes.colors[tiling->palettes[tile] * PALETTE_SLOTS +
                                                pattern_slot(&tiling->patterns[tile], x % TILE_SIDE, y % TILE_SIDE)];
                bool is_clear = source->colors[at] == CLEAR;
                Lab meant =
                    is_clear ? master->colors[background->palettes.colors[0]] : recolor_target(source, master, at);
                double error = lab_distance(meant, master->colors[color]);
                loss->changed_pixels += color != (is_clear ? background->palettes.colors[0] : source->colors[at]);
                loss->mean_error += error / ((double)source->width * source->height);
                loss->max_error = fmax(loss->max_error, error);
            }
        loss->changed_cells += loss->changed_pixels > before;
    }
}

bool lossy_make_fit(Arena *arena, Diags *diags, const BackgroundRequest *request, const LabPalette *master,
                    bool dithers, Background *background, Loss *loss) {
    const Drawing *source = request->layouts->drawing;
    *loss = (Loss){0};
    if ((size_t)source->width * source->height > LOSSY_MOST_PIXELS) {
        diag_remedy(diag_add_file(diags, DIAG_PICTURE_SIZE, source->path, "a lossy conversion takes at most %d pixels",
                                  LOSSY_MOST_PIXELS),
                    "convert the picture in parts");
        return false;
    }
    if (background->verdict == BACKGROUND_NEEDS_COLORS || source->pixels) {
        Drawing drawing = recolor(arena, request->layouts, master, &request->fixed, &background->palettes, dithers);
        Layout layout = {.drawing = &drawing, .top_row = request->layouts->top_row};
        BackgroundRequest changed = *request;
        changed.layouts = &layout;
        *background = background_solve(arena, &changed);
    }
    palettes_finish(&background->palettes);
    if (background->verdict == BACKGROUND_NEEDS_TILES) {
        if (!merge_tiles(background->tilings, &background->palettes, master, request->table, request->room, *arena)) {
            diag_remedy(
                diag_add_file(diags, DIAG_TOO_MANY_TILES, source->path,
                              "%u tiles cannot be merged into %u: merging starts from at most %d and needs room for 1",
                              background->new_tile_count, request->room, MERGE_MOST_TILES),
                "convert the picture in parts, or reserve fewer tiles");
            return false;
        }
        loss->merged_tiles = background->new_tile_count - request->room;
        background->verdict = BACKGROUND_FITS;
    }
    measure_loss(request->layouts, background, master, loss, *arena);
    return true;
}
