/* The characters that a program's windows can show, their numbers as letters, and their tiles. */
#pragma once

#include "assets/catalog/catalog.h"
#include "assets/text/border.h"
#include "assets/text/breaks.h"
#include "assets/text/script.h"

/* lib/nes/text/reading.pas has the same numbers. */
enum {
    LETTER_END,
    LETTER_NEW_LINE,
    LETTER_NEW_PAGE,
    LETTER_PAUSE,
    LETTER_PLACE,
    LETTER_CONTINUE,
    LETTER_PASSAGE,
    LETTER_SPACE,
    LETTER_COUNT = 255,
};

/* Where a text may show: over which stages, and in which fonts. */
typedef struct {
    Bitset stages, fonts;
} Showing;

Showing showing_create(Arena *arena);
void showing_add(Showing into, Showing from);

typedef struct {
    Catalog *catalog;
    WindowArt art;
    Interner patterns; /* Numbers art.tiles. */
    uint32_t border_tiles[BORDER_TILE_COUNT];
    Interner codes;      /* Every character that may show. */
    Interner glyphs;     /* Each is a font and a character. */
    Ids glyph_tiles;     /* By glyph: its place in art.tiles. */
    Bitset fonts;        /* Those that any text may have. */
    Ids letters;         /* Once it is finished: the characters from LETTER_SPACE on. */
    Ids letters_by_code; /* And by place in `codes`, their letters. */
    uint32_t class_starts[BREAK_CLASS_COUNT];
} Alphabet;

Alphabet *alphabet_create(Catalog *catalog);
/* The frame and the signs show wherever a window does. A sign that the fonts have, such as ▶, is taken from them. */
void alphabet_add_border(Alphabet *alphabet, const Border *border, Showing showing);
/* False if none of the fonts has it. A font that lacks it borrows it from one that has. */
bool alphabet_add(Alphabet *alphabet, uint32_t code, Showing showing);
/* Replaces what the fonts lack by what they have, such as … by three dots, and reports the rest. */
Marks alphabet_spell(Alphabet *alphabet, Marks marks, Bitset fonts);
/* Numbers the letters. False after a report that there are too many. */
bool alphabet_finish(Alphabet *alphabet);

/* LETTER_SPACE for a character that was not added. */
uint32_t alphabet_letter(const Alphabet *alphabet, uint32_t code);
/* Once the catalog is built. */
uint32_t alphabet_tile(const Alphabet *alphabet, uint32_t font, uint32_t code);
