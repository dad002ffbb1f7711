/* The tiles of a program's windows: their frame, their signs and their letters.
 *
 * A window has no palette of its own, so its tiles are drawn in roles, not in slots. Building the project gives each
 * page of tiles a slot for each role, and each scene on it the palette in which that looks best. */
#pragma once

#include "assets/art/tiles.h"
#include "base/bitset.h"

/* They are also the slots of a font. */
enum { ROLE_PAPER, ROLE_SHADOW, ROLE_TRIM, ROLE_INK, ROLE_COUNT };

typedef struct {
    Pattern pattern;
    Bitset stages; /* At which it may show. */
    uint8_t tile;  /* The result. */
} WindowTile;

typedef struct {
    Span span; /* Of the first call that may open a window. */
    ARRAY(WindowTile) tiles;
    uint8_t colors[ROLE_COUNT]; /* Those that it should have. */
    Bitset stages;              /* At which a window may be open. */
    uint16_t *cycling_entries;  /* By stage: a bit for each palette entry whose colour may move. */

    /* Results, by stage: where in the 16 colours those two are, with a palette's slot 0 counted as its own. */
    uint8_t *paper_entries, *ink_entries;
} WindowArt;
