/* The glyphs that a catalog's fonts must print, and the tables that lead from a character to its tile. */
#pragma once

#include "assets/catalog/catalog.h"

/* Before the catalog is built. Afterwards the space is the font's first. */
void text_sort_printed(Arena *arena, ArtAsset *font);
/* After it is: the constants that lib/nes/tiles/glyphs.pas reads. */
void text_write_tables(Text *text, const Catalog *catalog);
