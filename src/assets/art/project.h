/* All the art of one program, sharing the pattern tables and the palettes.
 *
 * A page is 256 tiles. Pages 0 and 1 are the two pattern tables; a board that switches tiles may have more. Sprites
 * fill page 1 from its end. Images and glyphs have the same number on every page that a scene (a screen or a map)
 * uses, so they can be drawn on any. Each scene lies on one page and has its own palettes; images have theirs in
 * common with every scene that has room for them, maps before screens. */
#pragma once

#include "assets/art/font.h"
#include "assets/art/sprites/sprites.h"

enum { SPRITE_PAGE = 1 };

typedef enum { ART_SCREEN, ART_MAP, ART_IMAGES, ART_SPRITES, ART_FONT } ArtKind;

typedef struct {
    /* Given by the caller, who has read the file. */
    ArtKind kind;
    const char *path;
    TileSources sources;
    Span span;              /* Where the program names it, for a note on its faults. May be nowhere. */
    uint32_t width, height; /* Of one image or frame, in pixels; 0 for the whole picture, or what the file says. */
    const Drawing *drawing; /* Of a scene or of images. */
    uint32_t frame_height;  /* Of images: that of one picture in their file, which may hold an animation. */
    Sheet sheet;            /* Of sprites. */
    Font font;
    const bool *is_printed; /* A font's glyphs that need tiles, by character, 256 of them. NULL for all. */

    /* Scenes and images. A screen's map is 32x30. Images lie in one map, as in their sheet. */
    TileMap map;
    Palettes palettes;
    uint32_t page;
    bool suits_images; /* The scene has the images' palettes. */
    /* Sprites. */
    const Metasprite *frames;
    /* Fonts: the tile of each character; that of the space where there is none. */
    uint8_t glyph_tiles[256];
} ArtAsset;

typedef struct {
    ArtAsset *assets;
    uint32_t asset_count;
    bool has_tall_sprites;
    PatternTable *pages;                      /* At least two. They may start with tiles that are used or reserved. */
    uint32_t page_count;                      /* Building cuts it to those in use. */
    Palettes sprite_palettes, image_palettes; /* Results. Every Palettes that comes out is finished. */
} ArtProject;

/* Gives images that have no size that of their `drawing`, and checks that the drawing is whole images. */
bool art_size_images(ArtFiles *files, ArtAsset *asset);
/* Fills in the assets and the pages. A failure adds a diagnostic. */
bool art_project_build(ArtFiles *files, ArtProject *project);
