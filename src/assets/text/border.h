/* A window's frame and signs, drawn in the roles of window_art.h. */
#pragma once

#include "assets/art/formats/art_files.h"
#include "assets/art/window_art.h"

/* The frame's nine tiles come first, row by row. The middle one is the paper. lib/nes/text/layers.pas has these too. */
enum { BORDER_PAPER = 4, BORDER_CURSOR = 9, BORDER_MORE, BORDER_LESS, BORDER_TILE_COUNT };

typedef struct {
    Pattern tiles[BORDER_TILE_COUNT];
    uint8_t colors[ROLE_COUNT];
} Border;

Border border_standard(void);
/* From a picture of 24x24. A failure adds a diagnostic. */
bool border_read(ArtFiles *files, const char *path, Border *border);
