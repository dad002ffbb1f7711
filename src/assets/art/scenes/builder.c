#include "assets/art/scenes/builder.h"

#include "assets/art/background/faults.h"

bool builder_solve(Builder *builder, const BackgroundRequest *request, Background *background) {
    *background = background_solve(builder->files->arena, request);
    if (background->verdict != BACKGROUND_FITS) return false;
    faults_warn_of_lost_numbers(builder->files->diags, request, background);
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        background->free_entries |= (uint16_t)((background->palettes.colors[i] == NO_COLOR) << i);
    palettes_finish(&background->palettes);
    return true;
}

bool builder_refuse(Builder *builder, const BackgroundRequest *request, const Background *background) {
    const char *reserve = background->verdict == BACKGROUND_NEEDS_TILES && request->room < TABLE_TILES
                              ? string_format(builder->files->arena, " --reserve 0-%u", TABLE_TILES - 1 - request->room)
                              : "";
    const char *remedy = string_format(
        builder->files->arena, "; 'nespas art background' marks them on a copy, and '--lossy%s' mends them", reserve);
    /* That command takes pictures, not Tiled's maps. */
    faults_report(builder->files->diags, request, background, request->layouts->drawing->corners ? "" : remedy);
    return false;
}
