/* The state of the 2C02 and 2C07 picture processors, and the arithmetic of their addresses.
 *
 * The PPU runs in spans: as many dots of one scanline as nothing disturbs. Each unit (background, sprite
 * evaluation, sprite output) can advance by any number of dots, and takes short cuts over whole tiles and lines.
 * Eight pixels travel in one uint64_t, a byte each, the leftmost lowest. */
#pragma once

#include "console/console.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rows of pixels are stored as little-endian words");

enum { PPU_CONTROL, PPU_MASK, PPU_STATUS, PPU_OAM_ADDRESS, PPU_OAM_DATA, PPU_SCROLL, PPU_ADDRESS, PPU_DATA };
enum {
    CONTROL_STEP_32 = 0x04,
    CONTROL_SPRITE_TABLE = 0x08,
    CONTROL_BACKGROUND_TABLE = 0x10,
    CONTROL_TALL_SPRITES = 0x20,
    CONTROL_NMI = 0x80
};
enum {
    MASK_GREYSCALE = 0x01,
    MASK_BACKGROUND_LEFT = 0x02,
    MASK_SPRITES_LEFT = 0x04,
    MASK_BACKGROUND = 0x08,
    MASK_SPRITES = 0x10,
    MASK_EMPHASIS = 0xE0,
    MASK_RENDERING = MASK_BACKGROUND | MASK_SPRITES
};
enum { STATUS_OVERFLOW = 0x20, STATUS_SPRITE_0_HIT = 0x40, STATUS_VBLANK = 0x80 };
enum { SPRITE_BEHIND = 0x20, SPRITE_FLIP_X = 0x40, SPRITE_FLIP_Y = 0x80 };
/* The fields of the address registers while rendering. */
enum { SCROLL_COARSE_X = 0x001F, SCROLL_HORIZONTAL = 0x041F, SCROLL_VERTICAL = 0x7BE0 };
enum { OAM_BYTES = 256, LINE_SPRITES = 8, LINE_DOTS = 341, VBLANK_LINE = 241, PALETTE_START = 0x3F00 };
/* In CPU cycles. A front-loading NES ignores four of the registers for so long after power-on. OAM is dynamic memory
 * that only drawing refreshes, and it keeps its bits for about so long beyond a VBlank. */
enum { PPU_WARM_UP_CYCLES = 29658, OAM_KEEPS_CYCLES = 3000 };

typedef struct {
    uint64_t front, back; /* The shift registers: 16 pixels. */
    uint8_t tile, palette, low, high, shifting_palette;
} BackgroundUnit;

typedef struct {
    uint64_t pixels; /* Those not yet shifted out. */
    uint8_t delay;   /* Dots until the first one. */
    uint8_t attributes;
} SpriteUnit;

typedef struct {
    uint8_t found[4 * LINE_SPRITES]; /* Secondary OAM. */
    uint8_t found_address, bytes_to_copy, latch;
    bool is_full, is_done, found_sprite_0;
    uint16_t next_dot; /* Evaluation runs only when something looks at it. */
} SpriteSearch;

typedef struct {
    int64_t time, next_event; /* In dots since power-on; as a CPU cycle. */
    uint16_t line, dot;       /* The next to run. */
    uint16_t pre_render_line;
    uint32_t frames;
    bool is_odd_frame, suppresses_vblank;

    uint8_t control, mask, status, oam_address, fine_x, read_buffer;
    uint8_t active_mask;      /* The mask reaches the renderer a little after it is written. */
    uint16_t address, scroll; /* Often called v and t. */
    bool toggle;
    int64_t mask_due, address_due, data_due; /* When delayed effects happen, in dots. */
    int64_t last_data_read_at;
    bool data_is_read;
    uint8_t open_bus;
    uint32_t open_bus_frame, open_bus_frames[8]; /* When it was last driven whole, and each bit apart. */

    uint8_t address_latch, fetched; /* The low address byte, held outside the PPU; the last byte that came back. */
    bool a12_is_high;
    int64_t a12_fell_at;

    BackgroundUnit background;
    SpriteSearch search;
    SpriteUnit sprites[LINE_SPRITES];
    bool shows_sprite_0, sprites_are_counting;
    uint8_t sprite_low;
    uint8_t corrupt_row; /* The row of OAM that row 0 overwrites when rendering resumes. */

    int64_t ready_at;         /* The CPU cycle from which it takes every write. */
    int64_t oam_refreshed_at; /* The last CPU cycle of drawing, or of a transfer. */

    uint8_t palette[32], oam[OAM_BYTES];
    bool colors_are_current, line_sprites_are_current;
    uint16_t colors[32];                       /* What each palette address shows under the mask. */
    uint64_t line_sprites[SCREEN_HEIGHT + 32]; /* A bit for each sprite that a line's evaluation finds. */
    uint16_t picture[SCREEN_PIXELS];
} Ppu;

static inline bool ppu_is_on_drawn_line(const Ppu *ppu) {
    return ppu->line < SCREEN_HEIGHT || ppu->line == ppu->pre_render_line;
}

static inline bool ppu_is_drawing(const Ppu *ppu) {
    return ppu->active_mask & MASK_RENDERING && ppu_is_on_drawn_line(ppu);
}

static inline bool ppu_needs_warm_up(unsigned index) {
    return index == PPU_CONTROL || index == PPU_MASK || index == PPU_SCROLL || index == PPU_ADDRESS;
}

/* How long OAM may go without drawing or a transfer. */
static inline int ppu_oam_life_cycles(const Ppu *ppu) {
    return OAM_KEEPS_CYCLES + (ppu->pre_render_line - VBLANK_LINE) * LINE_DOTS / 3;
}

/* Each sprite palette's first entry is the same cell as a background palette's. */
static inline unsigned ppu_palette_cell(unsigned address) { return address & (address & 3 ? 31 : 15); }
static inline unsigned ppu_sprite_height(const Ppu *ppu) { return ppu->control & CONTROL_TALL_SPRITES ? 16 : 8; }

static inline unsigned ppu_name_address(unsigned address) { return 0x2000 | (address & 0x0FFF); }

static inline unsigned ppu_attribute_address(unsigned address) {
    return 0x23C0 | (address & 0x0C00) | (address >> 4 & 0x38) | (address >> 2 & 7);
}

static inline unsigned ppu_attribute_shift(unsigned address) { return (address >> 4 & 4) | (address & 2); }

static inline unsigned ppu_tile_row_address(const Ppu *ppu, unsigned tile, unsigned address) {
    return (ppu->control & CONTROL_BACKGROUND_TABLE ? 0x1000u : 0) | tile << 4 | address >> 12;
}

/* The low plane of a row of a sprite, given its four bytes. */
static inline unsigned ppu_sprite_row_address(const Ppu *ppu, const uint8_t *sprite, unsigned row) {
    unsigned tile = sprite[1];
    if (sprite[2] & SPRITE_FLIP_Y) row = ~row;
    if (ppu->control & CONTROL_TALL_SPRITES) return (tile & 1) << 12 | (tile & 0xFE) << 4 | (row & 8) << 1 | (row & 7);
    return (ppu->control & CONTROL_SPRITE_TABLE ? 0x1000u : 0) | tile << 4 | (row & 7);
}

static inline uint16_t ppu_next_column(unsigned address) {
    return (uint16_t)((address & SCROLL_COARSE_X) == SCROLL_COARSE_X ? address ^ SCROLL_HORIZONTAL : address + 1);
}

#define EACH_PIXEL UINT64_C(0x0101010101010101)

/* The multiplier lays copies of a byte 9 bits apart, which puts each of its bits at the top of a byte. */
static inline uint64_t ppu_row_pixels(uint8_t low, uint8_t high) {
    const uint64_t copies = UINT64_C(0x8040201008040201);
    return (low * copies >> 7 & EACH_PIXEL) | (high * copies >> 6 & EACH_PIXEL << 1);
}
