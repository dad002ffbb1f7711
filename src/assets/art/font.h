/* A font: glyphs of 8x8, each for one Unicode character. It has no colours of its own. */
#pragma once

#include "assets/art/formats/art_files.h"

enum { FONT_FIRST_CHARACTER = ' ', FONT_MOST_UNNAMED = 256 - FONT_FIRST_CHARACTER, FONT_MOST_GLYPHS = 4096 };

typedef struct {
    uint32_t code;
    Pattern pattern;
} Glyph;

typedef struct {
    ARRAY(Glyph) glyphs; /* By rising code, once sorted. The first is the space. */
} Font;

/* The glyphs lie in rows. `characters` names them in UTF-8, with a space for a place that is skipped; if it is NULL,
 * they are Latin-1 from the space on. A failure adds a diagnostic.
 *
 * The paper is the colour of the space's top left pixel. The brightest other is slot 3, the darkest 1 and the third 2,
 * unless the file has exactly four entries, which are then the slots. */
bool font_read(ArtFiles *files, const char *path, const char *characters, Font *font);
void font_sort(Font *font);
/* A small letter that the font lacks is shown as its capital, and a curly quote or a dash as the plain one. NULL if
 * there is no glyph to show. */
const Glyph *font_find(const Font *font, uint32_t code);

/* The character that the text starts with, and its size in bytes. A byte that starts no UTF-8 is Latin-1. */
uint32_t character_at(Bytes text, size_t *size);
/* Some systems write an accented letter as the letter and then the accent. This makes each such pair one character. */
const char *characters_composed(Arena *arena, const char *text);
bool character_is_accent(uint32_t code);
/* For a message: 'é' (U+00E9), or #13. */
const char *character_text(Arena *arena, uint32_t code);
