#include "assets/art/sprites/sheet_cuts.h"

#include <string.h>

#include "assets/art/sprites/sprite_palettes.h"

enum { BLOCK_WEIGHT = 4, BEHIND_BACKGROUND = 0x20 };

typedef struct {
    Stencil stencil;
    Cut cut;
    uint32_t sheet, number;
    /* If the cut is the artist's own: each piece's pixels, which may hide those of later pieces, and its priority. */
    Shape *shapes;
    uint64_t behind;
} Frame;

typedef struct {
    Arena *arena;
    Diags *diags;
    const CutRequest *request;
    bool *is_numbered;
    Palettes palettes, pinned;
    ARRAY(Frame) frames;
    unsigned orders[PALETTE_COUNT];
} Importer;

typedef ARRAY(ColorNeed) Needs;

static int sprite_height(const Importer *importer) { return importer->request->is_tall ? 2 * TILE_SIDE : TILE_SIDE; }

static void add_need(Interner *sets, Needs *needs, ColorSet colors, uint32_t uses) {
    if (!colors) return;
    uint32_t number = interner_add(sets, &colors);
    if (number == needs->count) ARRAY_PUSH(sets->arena, needs, ((ColorNeed){colors, 0}));
    needs->items[number].uses += uses;
}

/* The colours of each block on the frame's grid, and with less weight those of the whole frame. */
static ColorSet add_frame_needs(Interner *sets, Needs *needs, const Drawing *drawing, const SheetFrame *frame,
                                uint32_t height) {
    ColorSet blocks[FRAME_MOST_SIDE / TILE_SIDE + 1][FRAME_MOST_SIDE / TILE_SIDE + 1] = {0}, all = 0;
    for (uint32_t y = 0; y < frame->height; y++)
        for (uint32_t x = 0; x < frame->width; x++)
            blocks[y / height][x / TILE_SIDE] |=
                color_bit(drawing->colors[(size_t)(frame->y + y) * drawing->width + frame->x + x]);
    for (uint32_t y = 0; y * height < frame->height; y++)
        for (uint32_t x = 0; x * TILE_SIDE < frame->width; x++) {
            add_need(sets, needs, blocks[y][x], BLOCK_WEIGHT);
            all |= blocks[y][x];
        }
    add_need(sets, needs, all, 1);
    return all;
}

static ColorSet placed_colors(const Drawing *drawing, const PlacedSprite *placed) {
    ColorSet colors = 0;
    for (unsigned i = 0; i < 2 * TILE_PIXELS; i++) {
        uint8_t slot = pattern_slot(&placed->halves[i / TILE_PIXELS], i % TILE_SIDE, i / TILE_SIDE % TILE_SIDE);
        if (slot) colors |= color_bit(drawing->palettes.colors[placed->palette * PALETTE_SLOTS + slot]);
    }
    return colors;
}

/* A sheet keeps its entries if it shows none of 4, 8 and 12, and agrees with the sheets before it. */
static bool pin_entries(Importer *importer, const Sheet *sheet) {
    const Drawing *drawing = &sheet->drawing;
    if (!drawing->entries) return false;
    for (size_t i = 0; i < (size_t)drawing->width * drawing->height; i++)
        if (drawing->entries[i] % PALETTE_SLOTS == 0 && drawing->colors[i] != CLEAR) return false;
    Palettes used = drawing_used_entries(drawing);
    return palettes_merge(&importer->pinned, &used);
}

static bool choose_palettes(Importer *importer, bool keeps_numbers, bool keeps_spare_colors, ColorSet *all,
                            const Sheet **last) {
    const CutRequest *request = importer->request;
    Arena scratch = *importer->arena;
    Interner sets = {.arena = &scratch, .key_bytes = sizeof(ColorSet)};
    Needs needs = {0};
    importer->pinned = request->fixed;
    importer->pinned.colors[0] = NO_COLOR;
    *all = 0;
    for (uint32_t i = 0; i < request->sheet_count; i++) {
        const Sheet *sheet = &request->sheets[i];
        importer->is_numbered[i] = keeps_numbers && pin_entries(importer, sheet);
        if (importer->is_numbered[i]) continue;
        if (color_set_size(*all) <= SPRITE_COLORS) *last = sheet;
        ARRAY_FOR (frame, &sheet->frames) {
            if (frame->is_unused && !keeps_spare_colors) continue;
            *all |= add_frame_needs(&sets, &needs, &sheet->drawing, frame, (uint32_t)sprite_height(importer));
            ARRAY_FOR (placed, &frame->placed)
                add_need(&sets, &needs, placed_colors(&sheet->drawing, placed) & *all, BLOCK_WEIGHT);
        }
    }
    importer->palettes = importer->pinned;
    return sprite_palettes_choose(&importer->palettes, needs.items, needs.count, scratch);
}

static void report_colors(Importer *importer, ColorSet all, const Sheet *sheet) {
    const Drawing *drawing = &sheet->drawing;
    Diag *diag = diag_add_file(importer->diags, DIAG_TOO_MANY_PALETTES, drawing->path,
                               "the sprites have %u colours, %s", color_set_size(all),
                               color_set_size(all) > SPRITE_COLORS ? "and four palettes hold 12"
                                                                   : "which do not fit beside the fixed palettes");
    size_t counts[CLEAR + 1] = {0}, firsts[CLEAR + 1] = {0};
    for (size_t i = (size_t)drawing->width * drawing->height; i-- > 0;) {
        counts[drawing->colors[i]]++;
        firsts[drawing->colors[i]] = i;
    }
    diag_note(diag, (Span){0}, "they are %s", color_set_text(importer->arena, all));
    for (unsigned named = 0; named < 3; named++) {
        unsigned rarest = CLEAR;
        for (unsigned color = 0; color < CLEAR; color++)
            if (counts[color] && (rarest == CLEAR || counts[color] < counts[rarest])) rarest = color;
        if (rarest == CLEAR) break;
        diag_note(diag, (Span){0}, "$%02X is on %zu of this sheet's pixels, from (%zu,%zu)", rarest, counts[rarest],
                  firsts[rarest] % drawing->width * drawing->scale, firsts[rarest] / drawing->width * drawing->scale);
        counts[rarest] = 0;
    }
    diag_remedy(diag, "repaint the rarest colours with others that the sprites have");
}

static Stencil make_stencil(Importer *importer, uint32_t sheet, const SheetFrame *frame) {
    const Drawing *drawing = &importer->request->sheets[sheet].drawing;
    uint32_t left = frame->width, top = frame->height, right = 0, bottom = 0;
    for (uint32_t y = 0; y < frame->height; y++)
        for (uint32_t x = 0; x < frame->width; x++) {
            if (drawing->colors[(size_t)(frame->y + y) * drawing->width + frame->x + x] == CLEAR) continue;
            left = MIN(left, x), top = MIN(top, y), right = MAX(right, x + 1), bottom = y + 1;
        }
    if (!right) return (Stencil){0};
    uint8_t slots[CLEAR + 1] = {0},
                          *pixels = ARENA_ARRAY(importer->arena, uint8_t, (size_t)(right - left) * (bottom - top)),
                          *next = pixels;
    for (unsigned i = 0; i < CLEAR * PALETTE_COUNT; i++) {
        uint8_t slot = palette_slot(&importer->palettes, i / CLEAR, (uint8_t)(i % CLEAR));
        if (slot != NO_SLOT) slots[i % CLEAR] |= (uint8_t)(slot << 2 * (i / CLEAR));
    }
    for (uint32_t y = top; y < bottom; y++)
        for (size_t at = (size_t)(frame->y + y) * drawing->width + frame->x + left, end = at + right - left; at < end;
             at++) {
            uint8_t color = drawing->colors[at];
            *next++ = slots[color];
            if (importer->is_numbered[sheet] && color != CLEAR)
                next[-1] =
                    (uint8_t)(drawing->entries[at] % PALETTE_SLOTS << 2 * (drawing->entries[at] / PALETTE_SLOTS));
        }
    return (Stencil){(int)(right - left), (int)(bottom - top), (int)(frame->left + left), (int)(frame->top + top),
                     pixels};
}

/* The artist's palette if it still has its colours, else any that has them; or PALETTE_COUNT. */
static unsigned palette_for(const Importer *importer, const Drawing *drawing, const PlacedSprite *placed) {
    ColorSet colors = placed_colors(drawing, placed);
    for (unsigned step = 0; step < PALETTE_COUNT; step++) {
        unsigned palette = (placed->palette + step) % PALETTE_COUNT;
        if (!(colors & ~palette_colors(&importer->palettes, palette))) return palette;
    }
    return PALETTE_COUNT;
}

/* Draws one tile of a placed sprite into a half of a shape. A colour keeps its slot where it can, since a palette may
 * hold it twice. */
static void draw_placed(const Importer *importer, const uint8_t *colors, const Pattern *tile, unsigned palette,
                        unsigned half, Shape *shape) {
    for (unsigned i = 0; i < TILE_PIXELS; i++) {
        uint8_t slot = pattern_slot(tile, i % TILE_SIDE, i / TILE_SIDE);
        if (slot && importer->palettes.colors[palette * PALETTE_SLOTS + slot] != colors[slot])
            slot = palette_slot(&importer->palettes, palette, colors[slot]);
        shape_set(shape, i % TILE_SIDE, half * TILE_SIDE + i / TILE_SIDE, slot);
    }
}

/* Sprites that an artist placed already fit the console, and share their tiles in ways that no cut of the finished
 * picture finds again. They stay unless their size or their palettes are not the program's. */
static void keep_placed_sprites(Importer *importer, Frame *frame, bool is_thrifty) {
    const Sheet *sheet = &importer->request->sheets[frame->sheet];
    const SheetFrame *source = &sheet->frames.items[frame->number];
    bool is_tall = importer->request->is_tall;
    unsigned halves = sheet->has_tall_placed ? 2 : 1;
    if (!source->placed.count || is_tall > sheet->has_tall_placed ||
        source->placed.count * halves > (uint32_t)MOST_SPRITES << is_tall)
        return;
    Frame kept = *frame;
    kept.shapes = ARENA_ARRAY(importer->arena, Shape, source->placed.count * halves);
    ARRAY_FOR (placed, &source->placed) {
        unsigned palette = palette_for(importer, &sheet->drawing, placed);
        if (palette == PALETTE_COUNT) return;
        for (unsigned half = 0; half < halves; half++) {
            if (!is_tall && pattern_is_blank(&placed->halves[half])) continue;
            if (!is_tall || !half) {
                kept.behind |= (uint64_t)placed->is_behind << kept.cut.count;
                kept.cut.pieces[kept.cut.count++] =
                    (Piece){(int)placed->left - frame->stencil.left,
                            (int)(placed->top + half * TILE_SIDE) - frame->stencil.top, (uint8_t)palette};
            }
            draw_placed(importer, &sheet->drawing.palettes.colors[placed->palette * PALETTE_SLOTS],
                        &placed->halves[half], palette, is_tall ? half : 0, &kept.shapes[kept.cut.count - 1]);
        }
    }
    cut_count_lines(&kept.cut, sprite_height(importer));
    /* Where the artist's would lose sprites on a line, another cut may not. */
    if (kept.cut.most_on_a_line <= SPRITES_ON_A_LINE || is_thrifty) *frame = kept;
}

static bool is_flip_of(const Stencil *first, const Stencil *second, unsigned flips) {
    if (first->width != second->width || first->height != second->height) return false;
    for (int y = 0; y < first->height; y++)
        for (int x = 0; x < first->width; x++)
            if (first->pixels[y * first->width + x] !=
                second->pixels[(flips & FLIP_Y ? first->height - 1 - y : y) * first->width +
                               (flips & FLIP_X ? first->width - 1 - x : x)])
                return false;
    return true;
}

/* A frame that mirrors an earlier one is cut as its mirror image, and so needs no tiles. */
static bool copy_cut(const Importer *importer, Frame *frame) {
    for (const Frame *earlier = importer->frames.items; earlier < frame; earlier++)
        for (unsigned flips = 0; flips <= (FLIP_X | FLIP_Y); flips += FLIP_X) {
            if (earlier->shapes || !is_flip_of(&frame->stencil, &earlier->stencil, flips)) continue;
            frame->cut = earlier->cut;
            for (Piece *piece = frame->cut.pieces; piece < frame->cut.pieces + frame->cut.count; piece++) {
                if (flips & FLIP_X) piece->x = frame->stencil.width - TILE_SIDE - piece->x;
                if (flips & FLIP_Y) piece->y = frame->stencil.height - sprite_height(importer) - piece->y;
            }
            return true;
        }
    return false;
}

Diag *sheet_report_frame(Diags *diags, const Sheet *sheet, uint32_t number, DiagKind kind, const char *fault) {
    const SheetFrame *place = &sheet->frames.items[number];
    return diag_add_file(diags, kind, sheet->drawing.path, "(%u,%u): frame %u %s", place->x * sheet->drawing.scale,
                         place->y * sheet->drawing.scale, number, fault);
}

/* Returns the number of frames cut. It gives up once the tiles are far too many, or a frame is too large. */
static uint32_t cut_frames(Importer *importer) {
    bool is_thrifty = importer->request->is_thrifty;
    uint32_t most_shapes = importer->request->most_shapes;
    Cutter cutter = {importer->request->is_tall, is_thrifty, {.arena = importer->arena, .key_bytes = sizeof(Shape)}};
    ARRAY_FOR (frame, &importer->frames) {
        keep_placed_sprites(importer, frame, is_thrifty);
        if (frame->shapes || !frame->stencil.width || copy_cut(importer, frame)) continue;
        bool is_cut = sprite_cut(&cutter, &frame->stencil, &frame->cut, *importer->arena);
        if (!is_cut)
            diag_remedy(sheet_report_frame(importer->diags, &importer->request->sheets[frame->sheet], frame->number,
                                           DIAG_FRAME_TOO_LARGE,
                                           "needs more than the console's 64 sprites, in every cut that was tried"),
                        "make it smaller, use 8x16 sprites, or check that its background is transparent");
        if (!is_cut) return UINT32_MAX;
        if (most_shapes && interner_count(&cutter.families) > most_shapes)
            return (uint32_t)(frame - importer->frames.items) + 1;
    }
    return importer->frames.count;
}

static Shape final_shape(const Importer *importer, const Frame *frame, uint32_t number, uint8_t *flips) {
    bool is_tall = importer->request->is_tall;
    Piece piece = frame->cut.pieces[number];
    Shape shape = frame->shapes ? frame->shapes[number] : piece_shape(&frame->stencil, piece, is_tall);
    return shape_unflipped(shape_reorder(shape, importer->orders[piece.palette]), is_tall, flips);
}

static uint32_t count_shapes(const Importer *importer, uint32_t frame_count, Arena scratch) {
    Interner shapes = {.arena = &scratch, .key_bytes = sizeof(Shape)};
    for (const Frame *frame = importer->frames.items; frame && frame < importer->frames.items + frame_count; frame++)
        for (uint32_t i = 0; i < frame->cut.count; i++) {
            Shape shape = final_shape(importer, frame, i, &(uint8_t){0});
            interner_add(&shapes, &shape);
        }
    return interner_count(&shapes);
}

/* Orders each palette's colours so that a recoloured frame uses the same tiles. Returns the number of shapes. */
static uint32_t order_slots(Importer *importer, uint32_t frame_count) {
    memset(importer->orders, 0, sizeof importer->orders);
    uint32_t least = count_shapes(importer, frame_count, *importer->arena);
    for (unsigned step = 0; step < 2 * PALETTE_COUNT * SLOT_ORDER_COUNT; step++) {
        unsigned palette = PALETTE_COUNT - 1 - step / SLOT_ORDER_COUNT % PALETTE_COUNT,
                 before = importer->orders[palette];
        if (palette_colors(&importer->pinned, palette) || !palette_colors(&importer->palettes, palette)) continue;
        importer->orders[palette] = step % SLOT_ORDER_COUNT;
        uint32_t count = count_shapes(importer, frame_count, *importer->arena);
        if (count >= least) importer->orders[palette] = before;
        least = MIN(least, count);
    }
    return least;
}

static void list_pieces(const Importer *importer, const Frame *frame, ShapedFrame *shaped) {
    const Sheet *sheet = &importer->request->sheets[frame->sheet];
    shaped->most_on_a_line = frame->cut.most_on_a_line;
    for (uint32_t i = 0; i < frame->cut.count; i++) {
        const Piece *piece = &frame->cut.pieces[i];
        uint8_t flips;
        Shape shape = final_shape(importer, frame, i, &flips);
        ARRAY_PUSH(importer->arena, &shaped->pieces,
                   (ShapedPiece){(int8_t)(frame->stencil.left + piece->x - (int)sheet->anchor_x),
                                 (int8_t)(frame->stencil.top + piece->y - (int)sheet->anchor_y),
                                 flips | piece->palette | (frame->behind >> i & 1 ? BEHIND_BACKGROUND : 0), shape});
    }
}

/* It gives up first the colours of unused frames, and then the numbers that the files give their colours. */
static bool find_palettes(Importer *importer) {
    ColorSet all;
    const Sheet *last = importer->request->sheets;
    for (int keeps_numbers = true; keeps_numbers >= false; keeps_numbers--)
        for (int keeps_spare = importer->request->keeps_spare_colors; keeps_spare >= false; keeps_spare--)
            if (choose_palettes(importer, keeps_numbers, keeps_spare, &all, &last)) return true;
    report_colors(importer, all, last);
    return false;
}

static Palettes ordered_palettes(const Importer *importer) {
    Palettes palettes = palettes_empty();
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        if (i % PALETTE_SLOTS)
            palettes.colors[i - i % PALETTE_SLOTS +
                            slot_orders[importer->orders[i / PALETTE_SLOTS]][i % PALETTE_SLOTS - 1]] =
                importer->palettes.colors[i];
    return palettes;
}

bool sheets_cut(Arena *arena, Diags *diags, const CutRequest *request, SheetCuts *cuts) {
    *cuts = (SheetCuts){.frames = ARENA_ARRAY(arena, ShapedFrame *, request->sheet_count),
                        .is_numbered = ARENA_ARRAY(arena, bool, request->sheet_count)};
    Importer importer = {.arena = arena, .diags = diags, .request = request, .is_numbered = cuts->is_numbered};
    if (!find_palettes(&importer)) return false;
    for (uint32_t i = 0; i < request->sheet_count; i++) {
        const Sheet *sheet = &request->sheets[i];
        cuts->frames[i] = ARENA_ARRAY(arena, ShapedFrame, sheet->frames.count);
        for (uint32_t k = 0; k < sheet->frames.count; k++) {
            if (sheet->frames.items[k].is_unused) continue;
            Frame frame = {.stencil = make_stencil(&importer, i, &sheet->frames.items[k]), .sheet = i, .number = k};
            ARRAY_PUSH(arena, &importer.frames, frame);
        }
    }
    uint32_t frame_count = cut_frames(&importer);
    if (frame_count == UINT32_MAX) return false;
    cuts->shape_count = order_slots(&importer, frame_count);
    cuts->palettes = ordered_palettes(&importer);
    ARRAY_FOR (frame, &importer.frames) list_pieces(&importer, frame, &cuts->frames[frame->sheet][frame->number]);
    return true;
}

ColorSet sheet_colors(const Sheet *sheet) {
    ColorSet colors = 0;
    ARRAY_FOR (frame, &sheet->frames)
        for (uint32_t y = frame->y; y < frame->y + frame->height && !frame->is_unused; y++)
            for (uint32_t x = frame->x; x < frame->x + frame->width; x++)
                colors |= color_bit(sheet->drawing.colors[(size_t)y * sheet->drawing.width + x]);
    return colors;
}

void sheet_warn_of_full_lines(Diags *diags, const Sheet *sheet, const ShapedFrame *frames) {
    Diag *diag = NULL;
    for (uint32_t number = 0; number < sheet->frames.count; number++) {
        uint32_t most = frames[number].most_on_a_line;
        if (most <= SPRITES_ON_A_LINE) continue;
        if (diag) {
            if (diag->notes.count < SPRITES_ON_A_LINE) diag_note(diag, (Span){0}, "frame %u has %u", number, most);
            continue;
        }
        diag = sheet_report_frame(
            diags, sheet, number, DIAG_SPRITES_ON_A_LINE,
            string_format(diags->arena, "has %u sprites on one line, and the PPU shows only 8", most));
        diag_remedy(diag, "make it narrower, or keep to one palette where it is widest");
    }
}
