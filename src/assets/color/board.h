/* An arcade board's colour hardware: PROMs that drive resistor ladders, and a mixer that addresses them. */
#pragma once

#include "assets/color/rgb.h"
#include "base/diagnostics/diag.h"

enum {
    COLOR_BOARD_GUN_COUNT = 3,
    COLOR_BOARD_MOST_ENTRIES = 65536,
    COLOR_BOARD_MOST_LAYERS = 13,
    COLOR_BOARD_ROW_ENTRIES = 16
};

typedef struct {
    uint32_t prom, bit;
    double ohms;
} ColorBoardPin;

/* Each `address` is the address bit that the part sets, as a mask. */
typedef struct {
    const char *name;
    uint32_t clear, address; /* The rearmost layer has neither. */
} ColorBoardLayer;

typedef struct {
    uint32_t line, address;
} ColorBoardSplit;

typedef struct {
    uint32_t width, first_line, last_line, address; /* All 0 on a board that never blanks. */
} ColorBoardWindow;

typedef struct {
    ARRAY(const char *) proms;
    uint32_t entry_count;
    ARRAY(ColorBoardPin) guns[COLOR_BOARD_GUN_COUNT];
    double pulldown_ohms; /* 0 for none. */
    uint32_t maximum;
    ARRAY(ColorBoardLayer) layers; /* Front to back. */
    ARRAY(ColorBoardSplit) splits;
    ColorBoardWindow visible;
} ColorBoard;

/* The colour at each address. `proms` holds `entry_count` bytes for each of the board's PROMs. */
Rgb *color_board_colors(Arena *arena, const ColorBoard *board, const Bytes *proms);

/* What the mixer puts on the address lines, given each layer's output, 0 to 15. The board must have layers. */
uint32_t color_board_address(const ColorBoard *board, const uint8_t *outputs, uint32_t x, uint32_t line);

/* Why a table holds fewer colours than entries. The first five add up to the number of entries. */
typedef struct {
    uint32_t blanked;        /* Read only outside the picture. */
    uint32_t in_copied_rows; /* In a row of 16 that is the same as an earlier one. */
    uint32_t unreachable;    /* The mixer never selects them. */
    uint32_t repeated;       /* The same colour as another entry that is left. */
    uint32_t visible;        /* The colours that can appear in the picture. */
    uint32_t distinct;       /* In the whole table. */
} ColorBoardCensus;

ColorBoardCensus color_board_census(const ColorBoard *board, const Rgb *colors, Arena scratch);
