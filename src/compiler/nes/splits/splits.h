/* The plan of a program's raster splits.
 *
 * Each NMI runs the procedures given to nes.on_scanline, whose calls fill in a record (lib/nes/splits/recording.inc).
 * Timed code (compiler/lower/splits/splits.c) then writes the record to the PPU as the beam passes. The plan says what
 * is where in the record, and in which HBlank it is written. */
#pragma once

#include "compiler/check/types.h"

/* What tells the timed code where the beam is. The numbers are those of lib/nes/splits/recording.inc. */
typedef enum {
    CLOCK_NONE,
    /* These two wait for a flag of the last frame to fall, as the pre-render line starts. */
    CLOCK_OVERFLOW,    /* Nine sprites below the picture set it. */
    CLOCK_SPRITE_ZERO, /* A hit that the library plants on line 1 does. */
    CLOCK_IRQ,         /* The board's line counter. */
} SplitClock;

enum {
    DOTS_PER_LINE = 341,
    DOTS_PER_CYCLE = 3,
    PAL_LINE_CYCLES = 106, /* Fewer than NTSC has. */
    /* Turning the picture off outside these dots costs the next frame a pair of sprites. */
    OFF_FIRST_DOT = 318,
    OFF_LAST_DOT = 340,
    /* From this dot on it costs only the last two. On PAL the overflow clock is too unsteady for the narrower window,
     * so it keeps those two spare. */
    OFF_SPARED_DOT = 315,
    /* The earliest dot of the pre-render line at which a poll can see a flag down, and by how much it may be later on
     * NTSC: a loop of 7 cycles, and the dot that every other frame lacks. */
    FLAG_SEEN_DOT = 0,
    FLAG_SPREAD_DOTS = 21,
    /* New colours take two IRQs to time, and the first comes this many lines before the first write. */
    IRQ_LEAD_LINES = 3,
    BAND_COPY_CYCLES = 12, /* For each byte. */
};

/* Offsets in the record's head, and in each view. A view is what shows from some line down. */
enum {
    RECORD_HAS_BEGUN,
    RECORD_IS_PAL,
    RECORD_CONTROL,
    RECORD_COPIES_TABLES, /* Not 0 unless the frame is held. */
    RECORD_LAST_X,
    RECORD_NEXT_X,
    RECORD_NEXT_COLUMN,
    RECORD_FRACTION,
    RECORD_TOP_VIEW
};
enum { VIEW_MASK, VIEW_NAMETABLE, VIEW_Y, VIEW_X, VIEW_ADDRESS, VIEW_BACKDROP, VIEW_BYTES };

/* The work of one blank line's HBlank. */
typedef struct {
    enum { STEP_IDLE, STEP_ENTRY, STEP_PALETTE } kind; /* STEP_ENTRY writes a palette's entry 0 alone. */
    uint8_t entry;
    uint32_t first_at, colors_at; /* In the record: entry 0's value, and the three colours. */
} SplitStep;

typedef struct {
    Span span;
    uint32_t hook;                  /* Counts the calls of nes.on_scanline in the source. */
    uint32_t line;                  /* The first that shows the change. */
    uint32_t first_line, last_line; /* Those in whose HBlanks it writes. */
    uint32_t irq_line;              /* At whose end the board interrupts, unless the split follows closely. */
    uint8_t palettes;               /* A bit for each that it sets. */
    bool sets_backdrop, sets_scroll;
    bool has_own_scroll;                             /* It calls set_scroll or scroll_lines. */
    bool follows_closely;                            /* No IRQ fits between the split above and this one. */
    bool applies_camera, starts_bar, band_is_signed; /* A bar below the map counts as applying the camera. */
    Symbol *band, *band_rows;                        /* A table of X scrolls, and one of rows. Either may be NULL. */
    uint32_t view_at;
    ARRAY(SplitStep) steps;
} Split;

typedef struct {
    ARRAY(Split) list; /* From the top down. */
    SplitClock clock;
    bool holds_values; /* A frame for which the program is late plays the last record again. */
    uint32_t record_size;
    uint32_t blank_color_at[4]; /* By palette: what VBlank puts in its entry 0. */
    uint8_t first_clock_sprite;
    uint8_t marker_tile; /* For CLOCK_SPRITE_ZERO. */
    Symbol *record;
} Splits;

static inline uint32_t split_blank_lines(const Split *split) { return split->line - 1 - split->first_line; }
