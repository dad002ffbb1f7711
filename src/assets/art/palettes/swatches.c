#include "assets/art/palettes/swatches.h"

#include <string.h>

#include "assets/art/formats/png.h"
#include "assets/color/oklab.h"

enum { CELL_PIXELS = 16, ROW_CELLS = 16, SHEET_WIDTH = CELL_PIXELS * ROW_CELLS, DIGIT_WIDTH = 3, DIGIT_HEIGHT = 5 };

/* An octal digit is a row of three pixels. */
static const uint16_t hex_digits[16] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
                                        075757, 075717, 025755, 065656, 034443, 065556, 074647, 074644};

Bytes swatches_pal(Arena *arena, const Rgb *colors, uint32_t count) {
    Text out = {.arena = arena};
    for (uint32_t i = 0; i < count; i++)
        text_append(&out, (uint8_t[]){rgb_red(colors[i]), rgb_green(colors[i]), rgb_blue(colors[i])}, 3);
    return text_bytes(&out);
}

Bytes swatches_gpl(Arena *arena, const char *name, const Rgb *colors, uint32_t count) {
    Text out = {.arena = arena};
    text_printf(&out, "GIMP Palette\nName: %s\nColumns: %d\n#\n", string_printable(arena, name, strlen(name)),
                ROW_CELLS);
    for (uint32_t i = 0; i < count; i++)
        text_printf(&out, "%3u %3u %3u\t$%02X\n", rgb_red(colors[i]), rgb_green(colors[i]), rgb_blue(colors[i]), i);
    return text_bytes(&out);
}

static void draw_cell(Rgb *corner, Rgb color, uint32_t label) {
    for (unsigned y = 0; y < CELL_PIXELS; y++)
        for (unsigned x = 0; x < CELL_PIXELS; x++) corner[y * SHEET_WIDTH + x] = color;
    Rgb ink = lab_from_rgb(color).l > 60 ? 0 : 0xFFFFFF;
    unsigned digit_count = label > 0xFFF ? 4 : label > 0xFF ? 3 : 2;
    for (unsigned i = 0; i < digit_count; i++) {
        unsigned shape = hex_digits[label >> 4 * (digit_count - 1 - i) & 15];
        for (unsigned dot = 0; dot < DIGIT_WIDTH * DIGIT_HEIGHT; dot++)
            if (shape >> (DIGIT_WIDTH * DIGIT_HEIGHT - 1 - dot) & 1)
                corner[(1 + dot / DIGIT_WIDTH) * SHEET_WIDTH + 1 + i * (DIGIT_WIDTH + 1) + dot % DIGIT_WIDTH] = ink;
    }
}

Bytes swatches_png(Arena *arena, const Rgb *colors, const uint8_t *labels, uint32_t count) {
    uint32_t height = (count + ROW_CELLS - 1) / ROW_CELLS * CELL_PIXELS;
    Rgb *pixels = ARENA_ARRAY(arena, Rgb, (size_t)SHEET_WIDTH * height);
    for (uint32_t i = 0; i < count; i++)
        draw_cell(pixels + ((size_t)(i / ROW_CELLS) * SHEET_WIDTH + i % ROW_CELLS) * CELL_PIXELS, colors[i],
                  labels ? labels[i] : i);
    return png_encode_rgb(arena, SHEET_WIDTH, height, pixels);
}
