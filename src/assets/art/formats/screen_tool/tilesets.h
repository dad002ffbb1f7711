/* The tiles and palettes that a file of tile numbers is drawn with. A tileset is 256 tiles; the editors call them A to
 * D. */
#pragma once

#include "assets/art/formats/screen_tool/session.h"

typedef struct {
    const char *path;
    Bytes chr;
    Bytes views;      /* NEXXT can fill a tileset from anywhere: for each tile, 4 bytes that say how far away it is. */
    uint32_t count;   /* At least 1. */
    uint32_t on_show; /* When the session was saved; otherwise 0. */
    bool is_chosen;   /* The user has named `on_show`. */
    Palettes palettes;
} Tilesets;

typedef struct {
    const char *path;
    const Session *session; /* NULL unless the file is one. */
    bool has_sprites;
    Bytes numbers; /* Its nametable or its metasprites, as a session would hold them. */
} TileUser;

/* A failure adds a diagnostic. */
bool tilesets_read(ArtFiles *files, TileUser user, Tilesets *tilesets);
/* Fills in 256 tiles. Those past the end of a short file are blank. */
void tilesets_take(const Tilesets *tilesets, uint32_t number, Pattern *tiles);
