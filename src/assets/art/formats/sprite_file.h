/* The JSON that lists a sheet's metasprites. docs/art.md gives its fields. */
#pragma once

#include "assets/art/sprites/sprites.h"

Bytes sprite_file_encode(Arena *arena, const Sheet *sheet, const Metasprite *frames, bool is_tall);
/* Draws the frames in their rows again, with the tiles and palettes beside the file or named in `files`. */
bool sprite_file_draw(ArtFiles *files, const char *path, Drawing *drawing);
