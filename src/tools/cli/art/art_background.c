/* nespas art background. */
#include "assets/art/background/faults.h"
#include "assets/art/background/lossy.h"
#include "assets/art/background/screen.h"
#include "assets/art/formats/screen_tool/screen_tool.h"
#include "tools/cli/art/art_options.h"

/* The backdrop also fills the border and every blank tile, so a saving this small does not change it. */
enum { BACKDROP_WORTH_TILES = 2 };

static int refuse(Invocation *invocation, const ArtImport *import, const BackgroundRequest *request,
                  const Background *background) {
    Faults faults =
        faults_report(invocation->diags, request, background, ", or let '--lossy' find the closest picture");
    Diag *diag = ARRAY_LAST(&invocation->diags->list);
    OutputFile marked =
        art_output(import, ".faults.png",
                   faults_png(invocation->arena, request->layouts->drawing, &import->files.matcher.master, &faults));
    if (files_write(invocation->diags, &marked, 1)) diag_note(diag, (Span){0}, "%s marks them", marked.path);
    return STATUS_FAULT;
}

static void report(const Invocation *invocation, const Layout *layout, const Palettes *palettes, uint32_t tile_count,
                   const Loss *loss) {
    const Drawing *drawing = layout->drawing;
    if (option_given(invocation, "json")) {
        json_t *object = json_pack(
            "{si si si sb si si si sf sf}", "tiles", (int)tile_count, "scale", (int)drawing->scale, "top",
            (int)layout->top_row * TILE_SIDE, "exact", !loss->changed_pixels && !drawing->match.merged_count,
            "changed_pixels", (int)loss->changed_pixels, "changed_cells", (int)loss->changed_cells, "merged_tiles",
            (int)loss->merged_tiles, "mean_error", loss->mean_error, "max_error", loss->max_error);
        art_add_colors(object, palettes, drawing);
        command_print_json(object, 1);
        return;
    }
    printf("%s: %ux%u, %u tiles, %s\n", drawing->path, drawing->width, drawing->height, tile_count,
           loss->changed_pixels || drawing->match.merged_count ? "not exact" : "exact");
    art_print_colors(palettes, drawing);
    if (drawing->scale > 1) printf("The file is scaled %u times.\n", drawing->scale);
    if (layout->top_row) printf("The picture starts on line %u of the screen.\n", layout->top_row * TILE_SIDE);
    if (loss->changed_pixels)
        printf("Lost: %u pixels (%.1f%%) changed in %u cells, %u tiles merged; mean error %.2f, worst %.1f.\n",
               loss->changed_pixels, 100.0 * loss->changed_pixels / (drawing->width * drawing->height),
               loss->changed_cells, loss->merged_tiles, loss->mean_error, loss->max_error);
}

/* A picture of 224 lines whose colours fit both ways may repeat its tiles, and so fit, only one way. */
static Background solve(Arena *arena, const BackgroundRequest *request, Layout *layout) {
    Background background = background_solve(arena, request);
    if (background.verdict != BACKGROUND_NEEDS_TILES || !layout->top_row) return background;
    layout->top_row = 0;
    Background at_top = background_solve(arena, request);
    layout->top_row = at_top.verdict != BACKGROUND_FITS;
    return layout->top_row ? background : at_top;
}

static int run(Invocation *invocation) {
    Arena *arena = invocation->arena;
    bool is_map = option_given(invocation, "map"), dithers = option_given(invocation, "dither"),
         is_lossy = dithers || option_given(invocation, "lossy");
    ArtImport *import = ARENA_NEW(arena, ArtImport);
    int status = art_import_start(invocation, import);
    if (status) return status;
    Drawing drawing;
    if (!art_read_background(&import->files, invocation->operands.items[0], !is_map, &drawing) ||
        (!is_map && !screen_check_size(invocation->diags, &drawing, "crop it, or convert it with '--map'")))
        return command_report(invocation->diags);

    PatternTable *table = &import->tables[0];
    Layout layout = is_map ? (Layout){.drawing = &drawing} : screen_layout(&drawing, &import->fixed, *arena);
    BackgroundRequest request = {
        &layout, 1, import->fixed, table, pattern_table_count(table, TILE_FREE), BACKDROP_WORTH_TILES};
    Background background = solve(arena, &request, &layout);
    Loss loss = {0};
    if (!is_lossy) drawing_warn_of_merging(invocation->diags, &drawing);
    if (!is_lossy && background.verdict != BACKGROUND_FITS) return refuse(invocation, import, &request, &background);
    LabPalette master = lab_palette(&import->files.matcher.master);
    if (is_lossy && (background.verdict != BACKGROUND_FITS || drawing.pixels) &&
        !lossy_make_fit(arena, invocation->diags, &request, &master, dithers, &background, &loss))
        return STATUS_FAULT;
    faults_warn_of_lost_numbers(invocation->diags, &request, &background);

    TileMap map;
    tiling_place(arena, background.tilings, table, &map);
    if (!is_map) map = screen_from_map(arena, &map, layout.top_row, table);
    palettes_finish(&background.palettes);
    OutputFile outputs[] = {
        art_output(import, ".chr", (Bytes){(const uint8_t *)table->tiles, TABLE_BYTES}),
        is_map ? art_output(import, ".map", screen_tool_map(arena, &map))
               : art_output(import, ".nam", tile_map_encode(arena, &map)),
        art_output(import, ".pal", (Bytes){background.palettes.colors, PALETTE_ENTRIES}),
    };
    status = art_write(invocation, outputs, COUNT_OF(outputs));
    if (!status) report(invocation, &layout, &background.palettes, pattern_table_count(table, TILE_USED), &loss);
    return status;
}

static const Option options[] = {{"backdrop", 0, "COLOUR", "fix the backdrop, as in 0F"},
                                 {"lossy", 0, NULL, "if the picture does not fit, write the closest that does"},
                                 {"dither", 0, NULL, "the same, with ordered dithering"},
                                 {"map", 0, NULL, "take a picture of any size, and write PREFIX.map in place of .nam"},
                                 {0}};

const Command art_background_command = {
    .name = "art background",
    .operands = "IMAGE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Turn a picture into tiles (.chr), a nametable (.nam) and palettes (.pal)",
    .example = "nespas art background title.png -o build/title",
    .options = {art_import_options, options},
    .run = run,
};
