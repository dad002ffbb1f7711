/* Draws centred lines of proportional text into a strip of pattern tiles, with a drop shadow in the second plane. */
#include "../port.h"
#define TILES 20
#define GLYPHS 27
static const char *const captions[4] = {"THE BRIDGE IS OUT", "BRING ME FIVE FEATHERS", "A QUIET NIGHT AT THE INN",
                                        "JUMP WITH B"};
static u8 font[GLYPHS * 8], widths[GLYPHS], ink[(TILES + 1) * 8], shadow[(TILES + 1) * 8];
static INLINE u8 glyph_of(char c) { return c == ' ' ? 0 : c - 'A' + 1; }
static u8 measure(const char *caption) {
    u8 width = 0;
    for (u8 i = 0; caption[i]; ++i) width += widths[glyph_of(caption[i])];
    return width;
}
static void stamp(u8 glyph, u8 x) {
    u8 from = glyph << 3, at = x & 0xF8, shift = x & 7;
    for (u8 row = 0; row < 7; ++row) {
        u16 bits = ((u16)font[from] << 8) >> shift;
        ink[at] |= HI(bits);
        ink[at + 8] = (u8)bits;
        ++from;
        ++at;
    }
}
static void cast_shadow(void) {
    for (u8 row = 0; row < 7; ++row) {
        u8 carry = 0;
        for (u8 at = row; at < TILES * 8; at += 8) {
            u8 above = ink[at];
            shadow[at + 1] = (above >> 1 | carry) & ~ink[at + 1];
            carry = above & 1 ? 0x80 : 0;
        }
    }
}
NOINLINE void draw_caption(const char *caption) {
    for (u8 i = 0; i < (TILES + 1) * 8; ++i) {
        ink[i] = 0;
        shadow[i] = 0;
    }
    u8 x = (u8)(TILES * 8 - measure(caption)) >> 1;
    for (u8 i = 0; caption[i]; ++i) {
        u8 g = glyph_of(caption[i]);
        if (g) stamp(g, x);
        x += widths[g];
    }
    cast_shadow();
}
int main(void) {
    u8 n;
    for (n = 0; n < GLYPHS; ++n) {
        widths[n] = 3 + (rnd() & 3);
        u8 mask = ~(0xFF >> (widths[n] - 1));
        for (u8 k = 0; k < 7; ++k) font[n * 8 + k] = rnd() & mask;
    }
    for (u8 pass = 0; pass < 10; ++pass) {
        u8 which = rnd() & 3;
        start_count();
        draw_caption(captions[which]);
        stop_count();
        for (n = 0; n < TILES * 8; ++n) {
            mix(ink[n]);
            mix(shadow[n]);
        }
    }
    finish();
    return 0;
}
