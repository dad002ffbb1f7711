/* Artists' files as drawings, whichever program saved them. */
#pragma once

#include "assets/art/drawing.h"
#include "base/file_reader.h"

/* Where a file that holds tile numbers finds its tiles and palettes. What is not said here is looked for beside it. */
typedef struct {
    const char *chr_path, *palette_path; /* Either may be a session. */
    uint32_t tileset;                    /* Which 4 KiB of the tiles, from 1; or 0. */
    uint32_t palette_set;                /* Which of a session's four, from 1; or 0. */
} TileSources;

typedef struct {
    Arena *arena;
    Diags *diags;
    FileReader reader;
    ColorMatcher matcher;
    TileSources sources;
} ArtFiles;

/* `master` may be NULL. */
ArtFiles art_files(Arena *arena, Diags *diags, FileReader reader, const MasterPalette *master);

/* Takes what a program gives after the name of a file: each is empty, a file, a letter from A to D, or "FILE#LETTER". A
 * file lies beside `source_path`. */
TileSources tile_sources_parse(Arena *arena, const char *source_path, const char *tiles, const char *palettes);
/* Equal sources give equal text. */
const char *tile_sources_text(Arena *arena, TileSources sources);

/* Every function that can fail adds a diagnostic. */
bool art_read(ArtFiles *files, const char *path, Bytes *content);
bool art_read_film(ArtFiles *files, const char *path, Film *film);
/* Of an animation, the first frame. */
bool art_read_picture(ArtFiles *files, const char *path, Picture *picture);
/* Adds an error about the file's format, and returns false. */
bool art_refuse(ArtFiles *files, const char *path, const char *remedy, const char *format, ...) PRINTF_LIKE(4, 5);

/* A picture, or a file of NES Screen Tool or NEXXT. A screen that is scaled up is shrunk if `may_be_scaled`. The size
 * is a multiple of 8. */
bool art_read_background(ArtFiles *files, const char *path, bool may_be_scaled, Drawing *drawing);
/* The same, but with every frame of an animation, one below another. `frame_height` is that of one. */
bool art_read_images(ArtFiles *files, const char *path, Drawing *drawing, uint32_t *frame_height);
/* The tiles of a .chr file or of a ROM. */
bool art_read_tiles(ArtFiles *files, const char *path, Bytes *tiles);
/* The palettes of a 16-byte file, or one half of a 32-byte one. */
bool art_read_palettes(ArtFiles *files, const char *path, bool for_sprites, Palettes *palettes);

typedef ARRAY(const char *) Paths;
bool art_file_exists(const ArtFiles *files, const char *path);
/* The files with that extension in the folder of `neighbour`, in the order of their names. */
Paths art_files_beside(const ArtFiles *files, const char *neighbour, const char *extension);
/* The file that `owner` calls `name`. Such a name may have been written on another machine: where it leads nowhere, a
 * file that differs only in letter case will do, and so will one of that name beside `owner`. */
const char *art_find_named(const ArtFiles *files, const char *owner, const char *name);
/* The file beside `path` that has another extension, in the same letter case. */
const char *art_sibling(Arena *arena, const char *path, const char *extension);
