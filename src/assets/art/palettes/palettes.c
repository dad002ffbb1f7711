#include "assets/art/palettes/palettes.h"

#include <assert.h>
#include <string.h>

const uint8_t slot_orders[SLOT_ORDER_COUNT][3] = {{1, 2, 3}, {2, 1, 3}, {3, 1, 2}, {1, 3, 2}, {2, 3, 1}, {3, 2, 1}};

const char *color_set_text(Arena *arena, ColorSet set) {
    Text text = {.arena = arena};
    for (; set; set &= set - 1) text_printf(&text, "%s$%02X", text.length ? " " : "", color_set_first(set));
    return text_string(&text);
}

Palettes palettes_empty(void) {
    Palettes palettes;
    memset(palettes.colors, NO_COLOR, sizeof palettes.colors);
    return palettes;
}

ColorSet palette_colors(const Palettes *palettes, unsigned palette) {
    const uint8_t *colors = palettes->colors + palette * PALETTE_SLOTS;
    return color_bit(colors[1]) | color_bit(colors[2]) | color_bit(colors[3]);
}

unsigned palette_room(const Palettes *palettes, unsigned palette) {
    unsigned room = 0;
    for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++)
        room += palettes->colors[palette * PALETTE_SLOTS + slot] == NO_COLOR;
    return room;
}

uint8_t palette_slot(const Palettes *palettes, unsigned palette, uint8_t color) {
    if (color == palettes->colors[0]) return 0;
    for (unsigned slot = 1; slot < PALETTE_SLOTS; slot++)
        if (palettes->colors[palette * PALETTE_SLOTS + slot] == color) return (uint8_t)slot;
    return NO_SLOT;
}

/* Blacks, then row by row; in the two bright rows the grey is white. */
static unsigned brightness_rank(uint8_t color) {
    if ((color & 15) > 13 || color == 0x1D) return 0;
    if (color == 0x2D) return 1;
    return color == 0x20 || color == NES_WHITE ? color + 0x40U : color + 2U;
}

void palette_add(Palettes *palettes, unsigned palette, ColorSet colors) {
    colors &= ~palette_colors(palettes, palette);
    for (unsigned slot = 1; colors; slot++) {
        assert(slot < PALETTE_SLOTS);
        uint8_t *entry = &palettes->colors[palette * PALETTE_SLOTS + slot];
        if (*entry != NO_COLOR) continue;
        *entry = color_set_first(colors);
        for (ColorSet rest = colors; rest; rest &= rest - 1)
            if (brightness_rank(color_set_first(rest)) < brightness_rank(*entry)) *entry = color_set_first(rest);
        colors &= ~color_bit(*entry);
    }
}

bool palettes_merge(Palettes *palettes, const Palettes *other) {
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        if (palettes->colors[i] != NO_COLOR && other->colors[i] != NO_COLOR && palettes->colors[i] != other->colors[i])
            return false;
    palettes_fill(palettes, other);
    return true;
}

void palettes_fill(Palettes *palettes, const Palettes *other) {
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++)
        if (palettes->colors[i] == NO_COLOR) palettes->colors[i] = other->colors[i];
}

void palettes_finish(Palettes *palettes) {
    static const uint8_t greys[PALETTE_SLOTS] = {NES_BLACK, 0x00, 0x10, NES_WHITE};
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++) {
        if (palettes->colors[i] == NO_COLOR) palettes->colors[i] = greys[i % PALETTE_SLOTS];
        if (i % PALETTE_SLOTS == 0) palettes->colors[i] = palettes->colors[0];
    }
}

Palettes palettes_from_bytes(const uint8_t *bytes) {
    Palettes palettes;
    for (unsigned i = 0; i < PALETTE_ENTRIES; i++) {
        uint8_t color = bytes[i] % NES_COLOR_COUNT;
        palettes.colors[i] = i && i % PALETTE_SLOTS == 0 ? NO_COLOR : color == 0x0D ? NES_BLACK : color;
    }
    return palettes;
}
