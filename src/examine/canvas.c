#include "examine/canvas.h"

#include <stdio.h>

#include "base/array.h"

enum { SHEET_COLUMNS = 16, SHEET_ROWS = 8 };

/* Characters 32 to 127, sixteen to a band. */
static const char *const font_sheet[] = {
#include "examine/font.def"
};

Canvas canvas_create(Arena *arena, int width, int height) {
    Canvas canvas = {width, height, ARENA_ARRAY(arena, Rgb, (size_t)(width * height))};
    canvas_fill(&canvas, 0, 0, width, height, INK_PAPER);
    return canvas;
}

static unsigned mix(unsigned under, unsigned over, unsigned percent) {
    return (under * (100 - percent) + over * percent) / 100;
}

void canvas_tint(Canvas *canvas, int x, int y, int width, int height, Rgb color, unsigned percent) {
    for (int row = MAX(y, 0); row < MIN(y + height, canvas->height); row++) {
        for (int column = MAX(x, 0); column < MIN(x + width, canvas->width); column++) {
            Rgb *pixel = &canvas->pixels[row * canvas->width + column];
            *pixel = rgb_make(mix(rgb_red(*pixel), rgb_red(color), percent),
                              mix(rgb_green(*pixel), rgb_green(color), percent),
                              mix(rgb_blue(*pixel), rgb_blue(color), percent));
        }
    }
}

void canvas_fill(Canvas *canvas, int x, int y, int width, int height, Rgb color) {
    canvas_tint(canvas, x, y, width, height, color, 100);
}

void canvas_frame(Canvas *canvas, int x, int y, int width, int height, Rgb color) {
    canvas_fill(canvas, x - 1, y - 1, width + 2, 1, color);
    canvas_fill(canvas, x - 1, y + height, width + 2, 1, color);
    canvas_fill(canvas, x - 1, y, 1, height, color);
    canvas_fill(canvas, x + width, y, 1, height, color);
}

int canvas_text(Canvas *canvas, int x, int y, int scale, Rgb color, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++, x += GLYPH_WIDTH * scale) {
        int glyph = (*c >= ' ' && *c <= '~' ? *c : '?') - ' ';
        for (int row = 0; row < SHEET_ROWS; row++) {
            const char *dots =
                font_sheet[glyph / SHEET_COLUMNS * SHEET_ROWS + row] + glyph % SHEET_COLUMNS * GLYPH_WIDTH;
            for (int column = 0; column < GLYPH_WIDTH - 1; column++)
                if (dots[column] == '#') canvas_fill(canvas, x + column * scale, y + row * scale, scale, scale, color);
        }
    }
    return x;
}
