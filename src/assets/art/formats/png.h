/* PNG files in memory. Values are taken as stored: gamma and colour profiles are ignored, as pixel artists expect. */
#pragma once

#include "assets/art/formats/film.h"

/* Reads every kind of PNG. A failure adds a diagnostic. */
bool png_decode(const PictureFile *file, Film *film);

/* Width and height are at least 1. The top byte of an Rgb is ignored. */
Bytes png_encode_rgb(Arena *arena, uint32_t width, uint32_t height, const Rgb *pixels);
Bytes png_encode_rgba(Arena *arena, uint32_t width, uint32_t height, const Rgba *pixels);
/* At most 256 colours. With `zero_is_clear`, entry 0 is transparent. */
Bytes png_encode_indexed(Arena *arena, uint32_t width, uint32_t height, const uint8_t *numbers, const Rgb *palette,
                         uint32_t palette_count, bool zero_is_clear);
