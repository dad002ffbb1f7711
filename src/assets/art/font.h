/* A font: glyphs of 8x8 in rows, in ASCII order from the space. It has no colours of its own. */
#pragma once

#include "assets/art/formats/art_files.h"

enum { FONT_FIRST_CHARACTER = ' ', FONT_MOST_GLYPHS = 256 - FONT_FIRST_CHARACTER };

typedef struct {
    const Pattern *glyphs;
    uint32_t count;
} Font;

/* The space's colour is the backdrop. The brightest other is slot 3, the darkest 1 and the third 2, unless the file
 * has exactly four entries, which are then the slots. A failure adds a diagnostic. */
bool font_read(ArtFiles *files, const char *path, Font *font);
