#include "assets/art/font.h"

#include "assets/color/oklab.h"

enum { MOST_INKS = 3 };

typedef struct {
    Rgb colors[MOST_INKS];
    unsigned count;
} Inks;

static bool is_paper(const Picture *picture, Rgba pixel) {
    return rgba_is_clear(pixel) ||
           (!rgba_is_clear(picture->pixels[0]) && rgba_color(pixel) == rgba_color(picture->pixels[0]));
}

static unsigned ink_number(const Inks *inks, Rgba pixel) {
    unsigned number = 0;
    while (number < inks->count && inks->colors[number] != rgba_color(pixel)) number++;
    return number;
}

/* The brightest first. */
static bool find_inks(ArtFiles *files, const char *path, const Picture *picture, Inks *inks) {
    for (uint32_t i = 0; i < picture->width * picture->height; i++) {
        Rgba pixel = picture->pixels[i];
        if (is_paper(picture, pixel) || ink_number(inks, pixel) < inks->count) continue;
        if (inks->count == MOST_INKS) {
            diag_remedy(
                diag_add_file(files->diags, DIAG_CELL_COLORS, path,
                              "(%u,%u): a font has at most 3 colours beside that of the space, and #%06X is a fourth",
                              i % picture->width, i / picture->width, rgba_color(pixel)),
                "draw it without smoothing");
            return false;
        }
        unsigned at = inks->count++;
        for (; at && lab_from_rgb(inks->colors[at - 1]).l < lab_from_rgb(rgba_color(pixel)).l; at--)
            inks->colors[at] = inks->colors[at - 1];
        inks->colors[at] = rgba_color(pixel);
    }
    return true;
}

bool font_read(ArtFiles *files, const char *path, Font *font) {
    Picture picture;
    Inks inks = {0};
    if (!art_read_picture(files, path, &picture)) return false;
    uint32_t columns = picture.width / TILE_SIDE, count = columns * (picture.height / TILE_SIDE);
    if (picture.width % TILE_SIDE || picture.height % TILE_SIDE || count > FONT_MOST_GLYPHS) {
        diag_remedy(diag_add_file(files->diags, DIAG_PICTURE_SIZE, path,
                                  "the picture is %ux%u, but a font is up to %d whole glyphs of 8x8", picture.width,
                                  picture.height, FONT_MOST_GLYPHS),
                    "start with the space, unscaled and with no gaps; 128x48 holds all of ASCII");
        return false;
    }
    if (!find_inks(files, path, &picture, &inks)) return false;
    bool is_numbered = picture.palette_count == PALETTE_SLOTS && picture.numbers[0] == 0;
    Pattern *glyphs = ARENA_ARRAY(files->arena, Pattern, count);
    for (uint32_t glyph = 0; glyph < count; glyph++) {
        uint8_t slots[TILE_PIXELS];
        for (unsigned i = 0; i < TILE_PIXELS; i++) {
            uint32_t at = (glyph / columns * TILE_SIDE + i / TILE_SIDE) * picture.width + glyph % columns * TILE_SIDE +
                          i % TILE_SIDE;
            unsigned ink = ink_number(&inks, picture.pixels[at]);
            slots[i] = is_numbered                              ? picture.numbers[at]
                       : is_paper(&picture, picture.pixels[at]) ? 0
                       : ink == 0                               ? 3
                       : ink + 1 == inks.count                  ? 1
                                                                : 2;
        }
        glyphs[glyph] = pattern_from_slots(slots);
    }
    *font = (Font){glyphs, count};
    return true;
}
