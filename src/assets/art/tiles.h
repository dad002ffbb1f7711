/* Tiles as the PPU stores them, a pattern table being filled, and grids of tile numbers. */
#pragma once

#include "assets/art/palettes/palettes.h"

enum {
    TILE_SIDE = 8,
    TILE_PIXELS = 64,
    TILE_BYTES = 16,
    TABLE_TILES = 256,
    TABLE_BYTES = TABLE_TILES * TILE_BYTES,
    CELL_SIDE = 16, /* What shares a palette. */
    SCREEN_COLUMNS = 32,
    SCREEN_ROWS = 30,
    SCREEN_BYTES = 1024,
    NO_TILE = -1,
};

/* Eight rows of the low bit, then eight of the high; the leftmost pixel is bit 7. */
typedef struct {
    uint8_t planes[TILE_BYTES];
} Pattern;

/* From 64 slots, row after row. */
Pattern pattern_from_slots(const uint8_t *slots);
bool pattern_equal(const Pattern *first, const Pattern *second);

static inline bool pattern_is_blank(const Pattern *pattern) { return pattern_equal(pattern, &(Pattern){0}); }
/* `attributes` is a sprite's, with the flips in bits 6 and 7. */
Pattern pattern_flipped(const Pattern *pattern, unsigned attributes);

static inline uint8_t pattern_slot(const Pattern *pattern, unsigned x, unsigned y) {
    return (uint8_t)((pattern->planes[y] >> (7 - x) & 1) | (pattern->planes[y + TILE_SIDE] >> (7 - x) & 1) << 1);
}

typedef enum { TILE_FREE, TILE_USED, TILE_RESERVED, TILE_CHANGING, TILE_OF_WINDOW } TileState;

/* A zeroed one is empty. A reserved tile is neither written nor shown. A changing one holds the first of its
 * pictures, and is never shared with an equal tile. Nor is a window's, whose slots are chosen last. */
typedef struct {
    Pattern tiles[TABLE_TILES];
    uint8_t states[TABLE_TILES];
} PatternTable;

uint32_t pattern_table_count(const PatternTable *table, TileState state);
/* Each gives a tile's number or NO_TILE. Adding reuses an equal tile, else takes the lowest free one. */
int pattern_table_find(const PatternTable *table, const Pattern *pattern);
int pattern_table_add(PatternTable *table, const Pattern *pattern);

/* A tile number and a palette number for each 8x8 pixels, row after row. */
typedef struct {
    uint32_t columns, rows;
    uint8_t *tiles, *palettes;
} TileMap;

TileMap tile_map_create(Arena *arena, uint32_t columns, uint32_t rows);
/* The tile numbers, then an attribute byte for each 4x4 tiles: for a screen, the 1024 bytes of a nametable. */
Bytes tile_map_encode(Arena *arena, const TileMap *map);
/* The reverse. `attributes` may be NULL. */
TileMap tile_map_decode(Arena *arena, uint32_t columns, uint32_t rows, const uint8_t *tiles, const uint8_t *attributes);
size_t tile_map_attribute_bytes(uint32_t columns, uint32_t rows);
