/* An Aseprite file taken apart, as its docs/ase-file-specs.md describes it. Pixels are still packed. */
#pragma once

#include "assets/art/formats/film.h"

/* The value is the bytes of a pixel. */
typedef enum { PIXELS_INDEXED = 1, PIXELS_GREY = 2, PIXELS_RGBA = 4 } PixelFormat;

typedef struct {
    uint32_t id, tile_count, tile_width, tile_height;
    Bytes packed;          /* The tiles, one below another. Empty if they are in another file. */
    const uint8_t *pixels; /* Unpacked when first needed. */
} AseTileset;

typedef struct {
    const char *name;
    bool is_shown; /* It and its groups are visible, and it is not a reference layer. */
    bool is_background;
    const char *blender; /* The name of the layer or group that mixes it in a way other than Normal; or NULL. */
    uint8_t opacity;
    uint32_t tileset;
} AseLayer;

typedef enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILEMAP } CelKind;

/* What one layer holds in one frame. A linked cel has been given the image of its original. */
typedef struct {
    uint32_t layer, place; /* The second counts the cels of the file. */
    int32_t x, y, z_index;
    uint8_t opacity;
    CelKind kind;
    uint32_t width, height;                      /* In pixels, or for a tilemap in tiles. */
    uint32_t id_mask, x_flip, y_flip, axis_swap; /* The bits of a tilemap's 32-bit numbers. */
    Bytes data;
} AseCel;

typedef struct {
    Rgba colors[PICTURE_MOST_ENTRIES];
    uint32_t count;
} AsePalette;

typedef struct {
    uint32_t milliseconds;
    ARRAY(AseCel) cels;
    const AsePalette *palette;
} AseFrame;

typedef struct {
    uint32_t width, height;
    PixelFormat format;
    uint8_t clear_number; /* In an indexed file: the entry that is transparent on all but the background layer. */
    ARRAY(AseLayer) layers;
    ARRAY(AseTileset) tilesets;
    ARRAY(AseFrame) frames; /* Only the first, unless every frame is wanted. */
    ARRAY(FilmTag) tags;
} AseDocument;

/* Each adds a diagnostic when it fails. */
bool ase_parse(const PictureFile *file, AseDocument *document);
static inline bool ase_is_damaged(const PictureFile *file, const char *fault) {
    return film_is_damaged(file, "Aseprite file", fault);
}
