/* A picture to draw diagrams on. Everything is clipped to it. */
#pragma once

#include "assets/color/rgb.h"
#include "base/text.h"

typedef struct {
    int width, height;
    Rgb *pixels;
} Canvas;

enum { GLYPH_WIDTH = 6, GLYPH_HEIGHT = 9 };
enum { INK_PAPER = 0x16181E, INK_PANEL = 0x262A34, INK_RULE = 0x4A5162, INK_FAINT = 0xA0A8B8, INK_TEXT = 0xF2F4F8 };

Canvas canvas_create(Arena *arena, int width, int height);
void canvas_fill(Canvas *canvas, int x, int y, int width, int height, Rgb color);
/* Mixes in `percent` of a colour. */
void canvas_tint(Canvas *canvas, int x, int y, int width, int height, Rgb color, unsigned percent);
/* A line one pixel wide, just outside the rectangle. */
void canvas_frame(Canvas *canvas, int x, int y, int width, int height, Rgb color);
/* ASCII, up to 255 characters. Returns the X after it. */
int canvas_text(Canvas *canvas, int x, int y, int scale, Rgb color, const char *format, ...) PRINTF_LIKE(6, 7);
