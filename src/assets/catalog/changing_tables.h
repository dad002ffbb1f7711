/* Animated maps and streamed images, as the board can show them. A failure adds a diagnostic. */
#pragma once

#include "assets/catalog/catalog.h"

/* Before any tile is placed. */
bool changing_tiles_suit_board(const Catalog *catalog);
/* Once the project is built. Sets Catalog.changing_tables, and on a board that switches tiles adds banks to `chr`,
 * which holds the pages. */
bool changing_tables_write(Catalog *catalog, const ArtProject *project, Text *chr);
