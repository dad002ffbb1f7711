/* What the asset flags name, read and validated. Everything lives in the arena given to assets_load. */
#pragma once

#include "assets/catalog/options.h"
#include "base/diagnostics/diag.h"
#include "base/file_reader.h"

enum {
    ASSETS_CHR_BYTES = 8192,
    ASSETS_COLUMNS = 32,
    ASSETS_ROWS = 30,
    ASSETS_TILE_BYTES = ASSETS_COLUMNS * ASSETS_ROWS,
    ASSETS_ATTRIBUTE_BYTES = 64,
    ASSETS_NAMETABLE_BYTES = ASSETS_TILE_BYTES + ASSETS_ATTRIBUTE_BYTES,
    ASSETS_OAM_SLOTS = 64,
    ASSETS_MAX_FRAMES = 256,
};

/* One hardware sprite of a frame, placed from the anchor. */
typedef struct {
    int8_t x, y;
    uint8_t tile, attributes;
} MetaspritePart;

typedef struct {
    int8_t x, y;
    uint8_t width, height;
} MetaspriteBox;

typedef struct {
    const char *name; /* "walk_0", in lower case. */
    uint32_t sheet;
    uint8_t duration_frames;
    MetaspriteBox box;
    const MetaspritePart *parts;
    uint32_t part_count;
} MetaspriteFrame;

/* Its frames are consecutive in Assets.frames. */
typedef struct {
    const char *name;
    uint32_t sheet, first_frame, last_frame;
    bool loops;
} MetaspriteAnimation;

/* One --metasprite file. */
typedef struct {
    const char *name, *path;
    uint32_t most_parts; /* In any one frame: the OAM slots that an instance takes. */
} MetaspriteSheet;

/* Bytes that no flag named are empty. */
typedef struct {
    Bytes chr, nametable;
    Bytes collision_map; /* A bit a tile, row by row; the leftmost of eight is bit 0. */
    bool is_mirroring_vertical;
    ARRAY(MetaspriteSheet) sheets;
    ARRAY(MetaspriteAnimation) animations;
    ARRAY(MetaspriteFrame) frames;
} Assets;

/* Reports every faulty file, and returns whether there was none. */
bool assets_load(Assets *assets, const AssetOptions *options, const char *source_path, FileReader reader, Diags *diags,
                 Arena *arena);

/* The tiles that nes.set_sprite_zero shows when there is no --chr: a whole CHR bank. */
Bytes assets_stock_chr(Arena *arena);
