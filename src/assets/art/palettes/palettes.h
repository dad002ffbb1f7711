/* The four palettes of the background or of the sprites, and sets of NES colours. */
#pragma once

#include "assets/color/master.h"

enum { PALETTE_COUNT = 4, PALETTE_SLOTS = 4, PALETTE_ENTRIES = 16, NO_COLOR = 0xFF, NO_SLOT = 0xFF };

/* A bit for each NES colour. */
typedef uint64_t ColorSet;

/* In the PPU's order. Entry 0 is the backdrop; until `palettes_finish`, 4, 8, 12 and every free entry are NO_COLOR. */
typedef struct {
    uint8_t colors[PALETTE_ENTRIES];
} Palettes;

enum { SLOT_ORDER_COUNT = 6 };
/* Where each order sends slots 1, 2 and 3. Order 0 changes nothing. */
extern const uint8_t slot_orders[SLOT_ORDER_COUNT][3];

static inline ColorSet color_bit(unsigned color) { return color < NES_COLOR_COUNT ? (ColorSet)1 << color : 0; }
static inline uint8_t color_set_first(ColorSet set) { return (uint8_t)__builtin_ctzll(set); }
static inline unsigned color_set_size(ColorSet set) {
    unsigned size = 0;
    for (; set; set &= set - 1) size++;
    return size;
}

/* Such as "$0F $16 $27". */
const char *color_set_text(Arena *arena, ColorSet set);

Palettes palettes_empty(void);
/* The colours in slots 1 to 3. */
ColorSet palette_colors(const Palettes *palettes, unsigned palette);
unsigned palette_room(const Palettes *palettes, unsigned palette);
/* 0 for the backdrop, else the first slot that holds the colour, or NO_SLOT. */
uint8_t palette_slot(const Palettes *palettes, unsigned palette, uint8_t color);
/* Puts the colours that it lacks in its free slots, the darker first. There must be room. */
void palette_add(Palettes *palettes, unsigned palette, ColorSet colors);

/* Copies the entries that `other` sets, unless one of them disagrees. */
bool palettes_merge(Palettes *palettes, const Palettes *other);
/* Copies into the free entries only. */
void palettes_fill(Palettes *palettes, const Palettes *other);
/* Makes them fit for the PPU: free entries become greys, and every slot 0 the backdrop. */
void palettes_finish(Palettes *palettes);

/* From 16 bytes as the PPU takes them. $0D becomes $0F. */
Palettes palettes_from_bytes(const uint8_t *bytes);
