/* Artists' files as drawings, whichever program saved them. */
#pragma once

#include "assets/art/drawing.h"
#include "base/file_reader.h"

typedef struct {
    Arena *arena;
    Diags *diags;
    FileReader reader;
    ColorMatcher matcher;
    /* For files that hold only tile numbers. Without them, the tiles and palettes are in files of the same name. */
    const char *chr_path, *palette_path;
    int bank; /* Which 4 KiB of the tiles, or -1 to leave it to the file. */
} ArtFiles;

/* `master` may be NULL. */
ArtFiles art_files(Arena *arena, Diags *diags, FileReader reader, const MasterPalette *master);

/* Every function that can fail adds a diagnostic. */
bool art_read(ArtFiles *files, const char *path, Bytes *content);
bool art_read_png(ArtFiles *files, const char *path, Picture *picture);
/* Adds an error about the file's format, and returns false. */
bool art_refuse(ArtFiles *files, const char *path, const char *remedy, const char *format, ...) PRINTF_LIKE(4, 5);

/* A PNG, or a file of NES Screen Tool or NEXXT. A PNG that is a screen scaled up is shrunk if `may_be_scaled`.
 * The size is a multiple of 8. */
bool art_read_background(ArtFiles *files, const char *path, bool may_be_scaled, Drawing *drawing);
/* The tiles of a .chr file or of a ROM. */
bool art_read_tiles(ArtFiles *files, const char *path, Bytes *tiles);
/* The palettes of a 16-byte file, or one half of a 32-byte one. */
bool art_read_palettes(ArtFiles *files, const char *path, bool for_sprites, Palettes *palettes);
/* What an artist has named, as a program writes it: "Run left" becomes Run_left, and "1up" _1up. */
const char *art_identifier(Arena *arena, const char *title);
/* The file beside `path` that has another extension, in the same letter case. */
const char *art_sibling(Arena *arena, const char *path, const char *extension);
