/* Chooses four palettes for some sheets, and cuts their frames into hardware sprites. The tiles get no numbers here. */
#pragma once

#include "assets/art/sheet.h"
#include "assets/art/sprites/sprite_cut.h"

enum { SPRITE_COLORS = 12, SPRITE_PALETTE_BITS = 0x03 };

typedef struct {
    int8_t x, y;        /* From the sheet's anchor. */
    uint8_t attributes; /* As in OAM. */
    Shape shape;
} ShapedPiece;

typedef struct {
    ARRAY(ShapedPiece) pieces;
    uint32_t most_on_a_line;
} ShapedFrame;

typedef struct {
    const Sheet *sheets;
    uint32_t sheet_count;
    bool is_tall;
    bool is_thrifty;         /* See Cutter. */
    bool keeps_spare_colors; /* Those of unused frames, if there is room: nes.use_palette may want them. */
    Palettes fixed;
    uint32_t most_shapes; /* Past so many it leaves the remaining frames blank. 0 for no limit. */
} CutRequest;

typedef struct {
    Palettes palettes;    /* Not finished, and without a backdrop. */
    ShapedFrame **frames; /* For each sheet. */
    bool *is_numbered;    /* For each sheet: its colours are in the entries that its file gives them. */
    uint32_t shape_count;
} SheetCuts;

/* A failure adds a diagnostic. */
bool sheets_cut(Arena *arena, Diags *diags, const CutRequest *request, SheetCuts *cuts);
/* Those of its frames that are used. */
ColorSet sheet_colors(const Sheet *sheet);
/* Adds a diagnostic that starts with the frame's place and number. */
Diag *sheet_report_frame(Diags *diags, const Sheet *sheet, uint32_t number, DiagKind kind, const char *fault);
/* Of frames with more than eight sprites on a line. */
void sheet_warn_of_full_lines(Diags *diags, const Sheet *sheet, const ShapedFrame *frames);
