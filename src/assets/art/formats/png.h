/* PNG files in memory. Values are taken as stored: gamma and colour profiles are ignored, as pixel artists expect. */
#pragma once

#include "assets/art/picture.h"
#include "base/diagnostics/diag.h"

enum { PICTURE_MOST_SIDE = 32768, PICTURE_MOST_PIXELS = 1 << 24, PICTURE_FILE_LIMIT_BYTES = 64 << 20 };

/* Reads every kind of PNG into `arena`. A failure adds a diagnostic that names `path`. */
bool png_decode(Arena *arena, Diags *diags, const char *path, Bytes content, Picture *picture);

/* Width and height are at least 1. The top byte of an Rgb is ignored. */
Bytes png_encode_rgb(Arena *arena, uint32_t width, uint32_t height, const Rgb *pixels);
Bytes png_encode_rgba(Arena *arena, uint32_t width, uint32_t height, const Rgba *pixels);
/* At most 256 colours. With `zero_is_clear`, entry 0 is transparent. */
Bytes png_encode_indexed(Arena *arena, uint32_t width, uint32_t height, const uint8_t *numbers, const Rgb *palette,
                         uint32_t palette_count, bool zero_is_clear);
