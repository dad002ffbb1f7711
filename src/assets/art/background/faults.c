#include "assets/art/background/faults.h"

#include <stdlib.h>

enum { MOST_PLACES_NAMED = 8, MOST_TILES_COMPARED = 4096, MARK = 0xFF00FF };

typedef struct {
    Diags *diags;
    const BackgroundRequest *request;
    const Background *background;
    const char *last_remedy;
    Faults faults;
} Report;

static const char *path_of(const Report *report, Area area) {
    return report->request->layouts[area.layout].drawing->path;
}

/* Names the file too, unless it is the one that the message starts with. */
static const char *place(const Report *report, Area area) {
    const Drawing *drawing = report->request->layouts[area.layout].drawing;
    uint32_t scale = drawing->scale;
    if (drawing->corners) {
        area.x += drawing->corners[area.y / CELL_SIDE].x;
        area.y = drawing->corners[area.y / CELL_SIDE].y + area.y % CELL_SIDE;
    }
    bool is_other = report->faults.count && area.layout != report->faults.items[0].layout;
    return string_format(report->diags->arena, "%s%s(%u,%u)", is_other ? path_of(report, area) : "",
                         is_other ? " " : "", area.x * scale, area.y * scale);
}

static void note_more(const Report *report, Diag *diag) {
    if (report->faults.count > MOST_PLACES_NAMED)
        diag_note(diag, (Span){0}, "and %u more", report->faults.count - MOST_PLACES_NAMED);
}

/* The colour that has fewest pixels is the likeliest slip. */
static const char *describe_rarest(const Report *report, const Cell *cell) {
    const Drawing *drawing = report->request->layouts[cell->area.layout].drawing;
    uint32_t counts[CLEAR + 1] = {0};
    Area firsts[CLEAR + 1] = {0};
    for (uint32_t y = cell->area.y; y < cell->area.y + cell->area.height; y++)
        for (uint32_t x = cell->area.x; x < cell->area.x + cell->area.width; x++) {
            uint8_t color = drawing->colors[(size_t)y * drawing->width + x];
            if (!counts[color]++) firsts[color] = (Area){cell->area.layout, x, y, 1, 1};
        }
    uint8_t rarest = color_set_first(cell->colors);
    for (ColorSet rest = cell->colors; rest; rest &= rest - 1)
        if (counts[color_set_first(rest)] < counts[rarest]) rarest = color_set_first(rest);
    return string_format(report->diags->arena, "$%02X is on %u pixel%s, from %s", rarest, counts[rarest],
                         counts[rarest] == 1 ? "" : "s", place(report, firsts[rarest]));
}

static bool report_crowded_cells(Report *report) {
    Arena *arena = report->diags->arena;
    Diag *diag = NULL;
    ARRAY_FOR (cell, &report->background->cells.cells) {
        if (color_set_size(cell->colors) <= PALETTE_SLOTS) continue;
        ARRAY_PUSH(arena, &report->faults, cell->area);
        if (!diag)
            diag = diag_add_file(report->diags, DIAG_CELL_COLORS, path_of(report, cell->area),
                                 "%s: %u colours in one 16x16 cell, which can show the backdrop and 3 more",
                                 place(report, cell->area), color_set_size(cell->colors));
        if (report->faults.count <= MOST_PLACES_NAMED)
            diag_note(diag, (Span){0}, "the cell at %s has %s; %s", place(report, cell->area),
                      color_set_text(arena, cell->colors), describe_rarest(report, cell));
    }
    if (!diag) return false;
    note_more(report, diag);
    diag_remedy(diag, "repaint the rarest colour of each such cell%s", report->last_remedy);
    return true;
}

static void report_palettes(Report *report) {
    Arena *arena = report->diags->arena;
    const Palettes *nearly = &report->background->palettes;
    ColorSet all = 0, fixed = color_bit(report->request->fixed.colors[0]);
    Text palettes = {.arena = arena};
    for (unsigned p = 0; p < PALETTE_COUNT; p++) {
        fixed |= palette_colors(&report->request->fixed, p);
        text_printf(&palettes, " [%s]", color_set_text(arena, palette_colors(nearly, p)));
    }
    ARRAY_FOR (cell, &report->background->cells.cells) {
        all |= cell->colors;
        if (!cover_choices(nearly, cell->colors)) ARRAY_PUSH(arena, &report->faults, cell->area);
    }
    Diag *diag = diag_add_file(report->diags, DIAG_TOO_MANY_PALETTES, path_of(report, report->faults.items[0]),
                               "%s: no backdrop and four palettes of 3 colours%s show every 16x16 cell",
                               place(report, report->faults.items[0]), fixed ? ", with those that are fixed," : "");
    if (color_set_size(all) > 13)
        diag_note(diag, (Span){0}, "there are %u colours, and a screen can show 13", color_set_size(all));
    diag_note(diag, (Span){0}, "the backdrop $%02X with%s shows all but %u cell%s", nearly->colors[0],
              text_string(&palettes), report->faults.count, report->faults.count == 1 ? "" : "s");
    uint32_t named = 0;
    ARRAY_FOR (cell, &report->background->cells.cells)
        if (!cover_choices(nearly, cell->colors) && named++ < MOST_PLACES_NAMED)
            diag_note(diag, (Span){0}, "the cell at %s has %s", place(report, cell->area),
                      color_set_text(arena, cell->colors));
    note_more(report, diag);
    diag_remedy(diag, "repaint those cells with one of these palettes%s", report->last_remedy);
}

/* A tile, where it is first used, and the tile most like it. */
typedef struct {
    Area area, twin_area;
    uint32_t number, uses, difference;
} Spare;

static uint32_t pixels_between(const Pattern *first, const Pattern *second) {
    uint64_t different = 0;
    for (unsigned y = 0; y < TILE_SIDE; y++)
        different = different << 8 |
                    (uint8_t)((first->planes[y] ^ second->planes[y]) | (first->planes[y + 8] ^ second->planes[y + 8]));
    return (uint32_t)__builtin_popcountll(different);
}

static int by_ease(const void *first, const void *second) {
    const Spare *a = first, *b = second;
    int64_t order = (int64_t)a->uses * a->difference - (int64_t)b->uses * b->difference;
    return order ? (order > 0) - (order < 0) : (a->number < b->number) - (a->number > b->number);
}

/* The new tiles, those that are easiest to do without first. */
static Spare *list_spares(const Report *report, uint32_t *count) {
    Arena *arena = report->diags->arena;
    Interner patterns = {.arena = arena, .key_bytes = sizeof(Pattern)};
    ARRAY(Spare) spares = {0};
    for (uint32_t layout = 0; layout < report->request->layout_count; layout++) {
        const Tiling *tiling = &report->background->tilings[layout];
        for (uint32_t i = 0; i < tiling->columns * tiling->rows; i++) {
            if (pattern_table_find(report->request->table, &tiling->patterns[i]) != NO_TILE) continue;
            Area area = {layout, i % tiling->columns * TILE_SIDE, i / tiling->columns * TILE_SIDE, TILE_SIDE,
                         TILE_SIDE};
            uint32_t number = interner_add(&patterns, &tiling->patterns[i]);
            if (number == spares.count) ARRAY_PUSH(arena, &spares, ((Spare){area, area, number, 0, TILE_PIXELS + 1}));
            spares.items[number].uses++;
        }
    }
    /* Only earlier tiles count as twins, so that of two that are alike just one is named. */
    for (uint32_t i = 0; i < MIN(spares.count, (uint32_t)MOST_TILES_COMPARED); i++)
        for (uint32_t k = 0; k < i; k++) {
            uint32_t difference = pixels_between(interner_key(&patterns, i), interner_key(&patterns, k));
            Spare *spare = &spares.items[spares.items[i].uses <= spares.items[k].uses ? i : k];
            if (difference >= spare->difference) continue;
            spare->difference = difference;
            spare->twin_area = spares.items[spare == &spares.items[i] ? k : i].area;
        }
    if (spares.items) sort_stably(spares.items, spares.count, sizeof(Spare), by_ease);
    *count = spares.count;
    return spares.items;
}

static void report_tiles(Report *report) {
    const Background *background = report->background;
    uint32_t room = report->request->room, count;
    const Spare *spares = list_spares(report, &count);
    for (uint32_t i = 0; i + room < count; i++) ARRAY_PUSH(report->diags->arena, &report->faults, spares[i].area);
    Diag *diag = diag_add_file(report->diags, background->is_least ? DIAG_TOO_MANY_TILES : DIAG_ART_SEARCH_STOPPED,
                               path_of(report, spares[0].area),
                               "the best arrangement found needs %u tiles, but there is room for %u", count, room);
    if (background->is_least)
        diag_note(diag, (Span){0}, "none needs fewer, unless a palette repeats a colour");
    else
        diag_note(diag, (Span){0}, "the search stopped at its limit of effort, so a better one may exist");
    for (uint32_t i = 0;
         i < MIN(report->faults.count, (uint32_t)MOST_PLACES_NAMED) && spares[i].difference <= TILE_PIXELS; i++)
        diag_note(diag, (Span){0}, "the tile at %s, used %u time%s, differs in %u pixel%s from that at %s",
                  place(report, spares[i].area), spares[i].uses, spares[i].uses == 1 ? "" : "s", spares[i].difference,
                  spares[i].difference == 1 ? "" : "s", place(report, spares[i].twin_area));
    diag_remedy(diag, "save %u by repeating others%s", count - room, report->last_remedy);
}

Faults faults_report(Diags *diags, const BackgroundRequest *request, const Background *background,
                     const char *last_remedy) {
    Report report = {diags, request, background, last_remedy, {0}};
    if (background->verdict == BACKGROUND_NEEDS_TILES)
        report_tiles(&report);
    else if (!report_crowded_cells(&report))
        report_palettes(&report);
    return report.faults;
}

Bytes faults_png(Arena *arena, const Drawing *drawing, const MasterPalette *master, const Faults *faults) {
    enum { DIM = CLEAR + 1, OUTLINE = 2 * DIM };
    Rgb colors[OUTLINE + 1] = {[OUTLINE] = MARK};
    for (unsigned i = 0; i <= CLEAR; i++) {
        colors[i] = master->colors[i == CLEAR ? drawing->clear_color : i];
        colors[DIM + i] = rgb_make(rgb_red(colors[i]) / 3, rgb_green(colors[i]) / 3, rgb_blue(colors[i]) / 3);
    }
    uint32_t scale = drawing->scale, width = drawing->width * scale, height = drawing->height * scale;
    uint8_t *numbers = ARENA_ARRAY(arena, uint8_t, (size_t)width * height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            numbers[(size_t)y * width + x] = DIM + drawing->colors[(size_t)(y / scale) * drawing->width + x / scale];
    ARRAY_FOR (area, faults)
        for (uint32_t y = 0; y < area->height * scale; y++)
            for (uint32_t x = 0; x < area->width * scale; x++) {
                uint8_t *number = &numbers[(size_t)(area->y * scale + y) * width + area->x * scale + x];
                bool is_edge = !x || !y || x + 1 == area->width * scale || y + 1 == area->height * scale;
                *number = is_edge ? OUTLINE : *number - DIM;
            }
    return png_encode_indexed(arena, width, height, numbers, colors, COUNT_OF(colors), false);
}

void faults_warn_of_lost_numbers(Diags *diags, const BackgroundRequest *request, const Background *background) {
    for (uint32_t i = 0; i < request->layout_count; i++)
        if (background->tilings[i].lost_numbers)
            diag_remedy(
                diag_add_file(
                    diags, DIAG_PICTURE_CHANGED, request->layouts[i].drawing->path,
                    "the picture is exact, but its palettes could not keep the numbers that the file gives them"),
                "give pictures that are shown together the same 16 entries, or save this one as RGB");
}
